package released_test

import (
	"testing"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/audio"
	"github.com/jengine-go/jengine/package/camera"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/light"
	"github.com/jengine-go/jengine/package/physics"
	"github.com/jengine-go/jengine/scaler"
)

// These are the checks of the games that are new in v0.2.0. Each is made at the end of a replay, and at the end of a game
// that was resumed from a save. That plays under the newest rules, so they leave it some room.

func checkYard(t *testing.T, h *pack.Host) {
	wantBag(t, h, find(t, h, "Game"), "Log", "", `{"hits": 2, "gate": 3, "broke": 1}`)
	wantEqual(t, "the rope, which has broken,", h.Find("Rope"), 0)
	wantNear(t, "the cart", position(t, h, "Cart"), pack.V(291.7, 277.5), 2)
	wantNear(t, "the crate that was moved", position(t, h, "High"), pack.V(500.2, 276), 1)
	wantNear(t, "the crate that was under it", position(t, h, "Low"), pack.V(560, 276), 1)
	wantComponent(t, h, find(t, h, "Low"), "rigid", `{"asleep": true}`)
	wantNear(t, "the flag on the vane", position(t, h, "Flag"), pack.V(223.5, 32.6), 1)
	wantNear(t, "the piston", position(t, h, "Piston"), pack.V(380, 60), 1)
	wantNear(t, "the weight on the spring", position(t, h, "Weight"), pack.V(450, 111.8), 1)
	wantNear(t, "the bob", position(t, h, "Bob"), pack.V(501.2, 61.5), 1)
}

func checkWarren(t *testing.T, h *pack.Host) {
	game := find(t, h, "Game")
	wantBag(t, h, game, "Log", "", `{"shots": [1, 2], "biters": 1}`)
	wantBag(t, h, game, "Kinds", "found", `[3, "3,4", "0.5,-2", "1970-01-02T00:00:00.000Z",
		"1180591620717411303424 Infinity NaN null", true, "0,2", true, true, "z,a", 5]`)
	wantEqual(t, "the count of rats", len(h.Tagged("rat")), 11)
	wantNear(t, "the first cat", position(t, h, "Cat 1"), pack.V(272.3, 63.1), 1)
	wantNear(t, "the second cat", position(t, h, "Cat 2"), pack.V(219.5, 144), 1)
	wantNear(t, "the guard, who went round the shut door,", position(t, h, "Guard"), pack.V(126.2, 143.6), 2)
}

func checkShop(t *testing.T, h *pack.Host) {
	game := find(t, h, "Game")
	wantBag(t, h, game, "Log", "coins", `3`)
	wantBag(t, h, game, "Log", "answer", `1`)
	wantBag(t, h, game, "Log", "haggled", `2`)
	wantBetween(t, "the seconds walked", bagNumber(t, h, game, "Log", "walked"), 0.2, 0.25)
	wantComponent(t, h, find(t, h, "Wrap"), "ui_toggle", `{"on": true}`)
	wantComponent(t, h, find(t, h, "Oil"), "ui_slider", `{"value": 3}`)
	wantComponent(t, h, find(t, h, "Wick"), "ui_dropdown", `{"selected": 1}`)
	wantComponent(t, h, find(t, h, "Name"), "ui_field", `{"text": "Zoë12"}`)
	wantComponent(t, h, find(t, h, "Pages"), "ui_tabs", `{"selected": 1}`)
	wantFamily(t, h, find(t, h, "Basket"), nil, []string{"Lamp"})
	wantEqual(t, "the binding", input.From(h).Bindings("haggle"), []input.Button{"k"})
}

func checkTour(t *testing.T, h *pack.Host) {
	status := scaler.From(h).Status(find(t, h, "Game"))
	wantBetween(t, "the distance", status.Distance, 24.7, 24.9)
	wantEqual(t, "whether the car is off the road", status.OffRoad, false)
}

func checkFair(t *testing.T, h *pack.Host) {
	visitor := find(t, h, "Visitor")
	wantBag(t, h, visitor, "Log", "", `{"tickets": 4, "landings": 4, "left_lawn": true, "turns": 5, "takings": 15}`)
	wantBag(t, h, visitor, "Kinds", "found", `[4, "catdog", "taken", "pitched", "secondlist", true, true, 5,
		"{\"gone\":null,\"list\":[1,null]}"]`)
	wantComponent(t, h, visitor, "health", `{"current": 7}`)
	wantComponent(t, h, visitor, "machine", `{"state": "dizzy"}`)
	wantNear(t, "the visitor", position(t, h, "Visitor"), pack.V(226, 152), 1)
	wantNear(t, "the lantern", position(t, h, "Lantern"), pack.V(223.9, 131.7), 1)
	wantNear(t, "the boat", position(t, h, "Boat"), pack.V(81.4, 90), 0.1)
	wantComponent(t, h, find(t, h, "Boat"), "booth", `{"sold": 5}`)
	wantComponent(t, h, find(t, h, "Wheel"), "transform", `{"rotation": 180}`)
	wantComponent(t, h, find(t, h, "Stall"), "style", `{"opacity": 0.5}`)
	wantComponent(t, h, find(t, h, "Lantern"), "light", `{"color": "#0000ff"}`)
	wantComponent(t, h, find(t, h, "Post"), "map_object", `{"id": 7, "class": "sign"}`)
	wantEqual(t, "the balloon, whose time is up,", h.Find("Balloon"), 0)
	wantEqual(t, "the zoom", camera.From(h).Zoom, 1.25)
	wantEqual(t, "gravity", physics.From(h).Gravity(), pack.V(0, 700))
	wantEqual(t, "the ambient light", light.From(h).Ambient, pack.RGB(0x302040))
	wantEqual(t, "whether the music plays", audio.From(h).Music().Playing(), true)
}
