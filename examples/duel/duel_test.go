package main

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/rigid"
	"github.com/jengine-go/jengine/package/text"
	"github.com/jengine-go/jengine/package/transform"
)

// longestMatch is more ticks than 90 seconds and the pauses for nine goals take.
const longestMatch = 130 * 60

func start(t *testing.T, opts ...jengine.Option) *enginetest.Game {
	t.Helper()
	g := enginetest.Start(t, append(options(), opts...)...)
	g.Frames(2)
	return g
}

func place(h *pack.Host, name string) *pack.Vec { return &transform.From(h).Of(h.Find(name)).Position }

func label(h *pack.Host, name string) string {
	return ecs.Get[text.Label](h.World(), h.Find(name)).Text
}

func score(h *pack.Host) string { return label(h, "Goals 1") + ":" + label(h, "Goals 2") }

func phase(g *enginetest.Game) any {
	return g.Call("Entity.get_custom", g.Find("Referee"), "Match", "phase")
}

// playUntil runs ticks until the match is in a phase.
func playUntil(t *testing.T, g *enginetest.Game, want string) {
	t.Helper()
	for range longestMatch {
		if phase(g) == want {
			return
		}
		g.Tick()
	}
	t.Fatalf("the phase is still %v and not %s, at %s", phase(g), want, score(g.Host))
}

// takeSides has people press keys, and plays until the kick-off.
func takeSides(t *testing.T, g *enginetest.Game, keys ...input.Button) {
	t.Helper()
	for _, key := range keys {
		input.From(g.Host).Tap(key)
	}
	g.Frames(3)
	playUntil(t, g, "play")
}

func TestTheBotsPlayAMatchToItsEndAndThenAnother(t *testing.T) {
	t.Parallel()
	g := start(t)
	playUntil(t, g, "over")
	var ember, frost int
	if _, err := fmt.Sscanf(score(g.Host), "%d:%d", &ember, &frost); err != nil {
		t.Fatal(err)
	}
	winner := map[bool]string{true: "Ember wins!", false: "Frost wins!"}[ember > frost]
	if banner := label(g.Host, "Banner"); max(ember, frost) != 5 || banner != winner {
		t.Errorf("the match ended at %d:%d with %q", ember, frost, banner)
	}
	playUntil(t, g, "ready")
	if got := score(g.Host); got != "0:0" {
		t.Errorf("the next match starts at %s", got)
	}
}

func TestTheBotBeatsAPersonWhoStandsStill(t *testing.T) {
	t.Parallel()
	g := start(t)
	takeSides(t, g, "s")
	playUntil(t, g, "over")
	if got := label(g.Host, "Banner"); got != "Frost wins!" {
		t.Errorf("the match ended at %s with %q", score(g.Host), got)
	}
	g.Frames(150)
	if phase(g) != "over" {
		t.Fatal("the rematch did not wait for the person")
	}
	input.From(g.Host).Tap("s")
	g.Frames(2)
	if phase(g) != "ready" {
		t.Errorf("after a kick the phase is %v", phase(g))
	}
}

func TestEachPersonTakesOverFromTheBotWithTheirOwnKeys(t *testing.T) {
	t.Parallel()
	g := start(t)
	isBot := func() []bool {
		return []bool{strings.Contains(label(g.Host, "Hint 1"), "bot"), strings.Contains(label(g.Host, "Hint 2"), "bot")}
	}
	takeSides(t, g, input.Down)
	if got := isBot(); !slices.Equal(got, []bool{true, false}) {
		t.Fatalf("after an arrow key the bots are %v", got)
	}
	playUntil(t, g, "goal")
	takeSides(t, g, "s")
	if got := isBot(); slices.Contains(got, true) || score(g.Host) != "0:0" {
		t.Fatalf("with two people the bots are %v, and the score is %s", got, score(g.Host))
	}
	input.From(g.Host).Press("a", input.Up)
	g.Frames(15)
	if ember, frost := place(g.Host, "Ember"), place(g.Host, "Frost"); ember.X > 85 || ember.Y < 280 || frost.X < 509 || frost.Y > 210 {
		t.Errorf("Ember ran to %v, and Frost jumped to %v", ember, frost)
	}
}

func TestAShotThatIsKickedBackFliesFaster(t *testing.T) {
	t.Parallel()
	g := start(t)
	takeSides(t, g, "s", input.Down)
	ball := ecs.Get[rigid.Body](g.World(), g.Find("Ball"))
	shoot := func(key input.Button, from pack.Vec) float64 {
		*place(g.Host, "Ball"), ball.Velocity = from, pack.Vec{}
		input.From(g.Host).Tap(key)
		g.Frames(10)
		return ball.Velocity.X
	}
	first, second := shoot("s", pack.V(168, 285)), shoot(input.Down, pack.V(472, 285))
	if first < 400 || -second < first+80 {
		t.Errorf("the shot flew at %v, and came back at %v", first, second)
	}
}

func TestNobodyCanPinTheBallOnAGoal(t *testing.T) {
	t.Parallel()
	g := start(t)
	takeSides(t, g, "s", input.Down)
	ecs.Get[rigid.Body](g.World(), g.Find("Ball")).Velocity = pack.Vec{}
	*place(g.Host, "Ball"), *place(g.Host, "Frost") = pack.V(628, 175), pack.V(594, 172)
	input.From(g.Host).Press(input.Right)
	g.Frames(120)
	if ball := place(g.Host, "Ball"); ball.X > 560 {
		t.Errorf("after two seconds the ball is at %v", ball)
	}
}

func TestTheGamePassesTheSyncTest(t *testing.T) {
	t.Parallel()
	h := jengine.SyncTest(t, 0, options()...).Host()
	keys := input.From(h)
	for frame := range 330 {
		switch frame {
		case 5:
			keys.Press("d", "w")
		case 100:
			keys.Tap("s")
		case 140:
			*place(h, "Ball") = pack.V(625, 280) // for the slow motion, the confetti and the next round
		}
		h.Step(pack.FixedStep)
	}
	if got := label(h, "Goals 1"); got == "0" {
		t.Error("the test saw no goal")
	}
}
