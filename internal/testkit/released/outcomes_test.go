package released_test

import (
	"testing"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/camera"
	"github.com/jengine-go/jengine/package/transform"
	"github.com/jengine-go/jengine/realm"
	"github.com/jengine-go/jengine/scaler"
)

// These checks show that something happened in each game, since a game that stood still would match its hashes too.
// They run on every processor, so they allow for rounding: the last digit is left to the hashes.

func position(t *testing.T, h *pack.Host, name string) pack.Vec {
	t.Helper()
	return transform.From(h).Of(find(t, h, name)).Position
}

func wantNear(t *testing.T, what string, got, want pack.Vec, pixels float64) {
	t.Helper()
	if near := got.Sub(want).Len() <= pixels; !near {
		t.Errorf("%s is at %v, want within %v of %v", what, got, pixels, want)
	}
}

// A heap turns a difference in the last digit into another heap, so these bounds are wide.
func checkHeap(t *testing.T, h *pack.Host) {
	game := find(t, h, "Game")
	wantBag(t, h, game, "Log", "spawned", `60`)
	wantBetween(t, "the count of hits", bagNumber(t, h, game, "Log", "hits"), 500, 3000)
	wantBetween(t, "the count of pieces left", float64(len(h.Tagged("piece"))), 25, 55)
	wantBetween(t, "the y of the ball, which began at -20,", position(t, h, "Ball").Y, 0, 172)
	wantNear(t, "the paddle, which began at x = 120,", position(t, h, "Paddle"), pack.V(109.5, 120), 0.01)
}

func checkHills(t *testing.T, h *pack.Host) {
	wantBag(t, h, find(t, h, "Hero"), "Log", "", `{"coins": 4, "jumps": 4, "landings": 6}`)
	wantNear(t, "the hero", position(t, h, "Hero"), pack.V(697.4, 154), 1)
	wantNear(t, "the barrel that the hero pushed", position(t, h, "Barrel"), pack.V(718.2, 154), 1)
	wantNear(t, "the firefly", position(t, h, "Firefly"), pack.V(673.2, 139.2), 1)
	wantNear(t, "the camera", camera.From(h).Position, pack.V(712, 117.6), 1)
	wantBetween(t, "the zoom", camera.From(h).Zoom, 1.209, 1.211)
}

func checkTweens(t *testing.T, h *pack.Host) {
	game := find(t, h, "Game")
	wantBag(t, h, game, "Log", "arrived", `25`)
	wantBag(t, h, game, "Log", "ticks", `30`)
	wantBag(t, h, game, "Log", "cancelled_ticks", `10`)
	wantBag(t, h, game, "Log", "paused_frames", `12`)
	for _, dot := range h.Tagged("dot") {
		wantBetween(t, "the x of "+h.Name(dot), transform.From(h).Of(dot).Position.X, 199.99, 200.01)
	}
	wantNear(t, "the cursor", position(t, h, "Cursor"), pack.V(280, 140), 0.01)
	wantComponent(t, h, find(t, h, "Arm"), "rect", `{"color": "#0088ff"}`)
}

func checkMaths(t *testing.T, h *pack.Host) {
	game := find(t, h, "Game")
	wantBag(t, h, game, "Log", "", `{"wakes": 8, "rolls": 2, "typed": "π≈3"}`)
	wantBag(t, h, game, "known", "results", `[1024, 9, 1]`)
	wantBetween(t, "the count of bags, one to a function,", float64(len(h.BagsOf(game))), 30, 40)
	wantNear(t, "the dot that chases the pointer", position(t, h, "Game"), pack.V(100.08, 49.99), 0.01)
}

func checkRoad(t *testing.T, h *pack.Host) {
	game := find(t, h, "Game")
	status := scaler.From(h).Status(game)
	wantEqual(t, "the route", status.Route, []string{"shore", "ridge"})
	wantBetween(t, "the distance", status.Distance, 450, 456)
	wantBetween(t, "the clock", status.Clock, 55.2, 55.3)
	wantBag(t, h, game, "Log", "left_road", `true`)
	wantBag(t, h, game, "Seen", "", `{"started": true, "bumped": true, "fork": true, "checkpoint": true, "extended": true}`)
}

func checkVale(t *testing.T, h *pack.Host) {
	state := realm.From(h).Game(find(t, h, "Game")).State()
	wantEqual(t, "the map", state.Map, "field")
	wantEqual(t, "the square", []int{state.X, state.Y}, []int{6, 1}) // two further on, had the load failed
	wantEqual(t, "the hour and minute", []int{state.Hour, state.Minute}, []int{19, 10})
	wantEqual(t, "the gold", state.Gold, 20)
	wantEqual(t, "the flags", state.Flags, map[string]int{"sack": 1, "lamp": 1, "bought": 1, "boar_beaten": 1})
	wantEqual(t, "the size of the party", len(state.Party), 2)
	wantEqual(t, "the leader's level", state.Party[0].Level, 2)
}

func checkChat(t *testing.T, h *pack.Host) {
	game := find(t, h, "Game")
	wantBag(t, h, game, "Log", "messages", `["welcome", "you said hello", "you said grüße"]`)
	wantBag(t, h, game, "Log", "states", `["connecting", "connected", "closed"]`)
	wantBag(t, h, game, "Log", "responses", `[
		{"id": "scores", "status": 201, "body": "best: 12"},
		{"id": "lost", "status": 404, "body": "404 page not found\n"}]`)
}
