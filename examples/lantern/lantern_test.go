package main

import (
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
	"github.com/jengine-go/jengine/package/camera"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
)

// table is a game under test, whose keepers are played by a controller.
type table struct {
	*enginetest.Game
	t    *testing.T
	game *game // the latest try
}

// sit starts at the title, with a way for the test to see the game's state.
func sit(t *testing.T, control controller) *table {
	t.Helper()
	tb := &table{t: t}
	watch := func(g *game, k *keeper) intent {
		tb.game = g
		return control(g, k)
	}
	tb.Game = enginetest.Start(t, options("title", watch)...)
	tb.restart()
	return tb
}

// restart presses Enter at a banner, and waits for the iris to open on a new try.
func (tb *table) restart() {
	tb.t.Helper()
	last := tb.game
	input.From(tb.Host).Tap(input.Enter)
	tb.until("a new try", 1, func() bool { return tb.game != last })
	tb.Frames(30)
}

// until plays, with no drawing, until something has happened.
func (tb *table) until(what string, seconds float64, done func() bool) {
	tb.t.Helper()
	for deadline := tb.Time() + seconds; !done(); tb.Tick() {
		if tb.Time() > deadline {
			tb.t.Fatalf("waited %v seconds for %s", seconds, what)
		}
	}
}

func (tb *table) place(seat int) pack.Vec { return tb.game.position(tb.game.keepers[seat].entity) }

// stainedPixels counts what has been painted on the floor.
func (tb *table) stainedPixels() (count int) {
	stains, err := assets.From(tb.Host).Image("stains")
	if err != nil {
		tb.t.Fatal(err)
	}
	for i := 3; i < len(stains.Texture.Pixels.Pix); i += 4 {
		if stains.Texture.Pixels.Pix[i] > 0 {
			count++
		}
	}
	return count
}

func standStill(*game, *keeper) intent { return intent{} }

func TestTheAutopilotWinsAndTheNextTryStartsClean(t *testing.T) {
	t.Parallel()
	tb := sit(t, pilot)
	tb.until("the end", 90, func() bool { return tb.game.outcome != playing })
	if tb.game.outcome != won || tb.game.litBraziers() != 4 || tb.stainedPixels() == 0 {
		t.Fatalf("outcome %v, with %d braziers lit and %d pixels stained", tb.game.outcome, tb.game.litBraziers(), tb.stainedPixels())
	}
	tb.Frames(70)
	tb.restart()
	if tb.game.litBraziers() != 0 || tb.stainedPixels() != 0 {
		t.Errorf("the next try has %d braziers lit and %d pixels stained", tb.game.litBraziers(), tb.stainedPixels())
	}
}

func TestKeepersWhoStandStillLose(t *testing.T) {
	t.Parallel()
	tb := sit(t, standStill)
	tb.until("both to fall", 90, func() bool { return tb.game.outcome == lost })
}

func TestATouchRaisesAFallenKeeper(t *testing.T) {
	t.Parallel()
	tb := sit(t, pilot)
	fallen := &tb.game.keepers[0]
	fallen.hearts = 0
	tb.Frames(2)
	if !fallen.isDown() {
		t.Fatal("the keeper got up alone")
	}
	tb.until("the rescue", 5, func() bool { return fallen.hearts == 1 })
}

func TestABeamBurnsOnlyWhatItFallsOn(t *testing.T) {
	t.Parallel()
	tb := sit(t, standStill)
	k := &tb.game.keepers[1] // faces right
	transform.From(tb.Host).Of(k.entity).Position = centerOf(cell{X: 20, Y: 11})
	for offset, want := range map[pack.Vec]bool{{X: 30}: true, {X: -30}: false, {X: 20, Y: 30}: false, {X: 80}: false /* in a wall */} {
		if got := tb.game.inBeam(k, tb.place(1).Add(offset)); got != want {
			t.Errorf("at %v from the keeper, in the beam: %v", offset, got)
		}
	}
}

func TestEachKeeperHasItsOwnKeysAndGamepad(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		seat, pad   int
		down, flare input.Button
	}{{0, 0, "s", input.Space}, {1, 0, input.Down, input.Enter}, {0, 1, input.StickDown, input.PadA}, {1, 2, input.PadDown, input.PadA}} {
		tb := sit(t, readControls)
		input.From(tb.Host).Inject(input.Event{Button: c.down, ID: c.pad, Value: 1}, input.Event{Button: c.flare, ID: c.pad, Value: 1})
		tb.Frames(20)
		for seat := range tb.game.keepers {
			walked, flared := tb.place(seat).Y > tb.game.starts[seat].Y+10, tb.game.keepers[seat].charge() < 1
			if want := seat == c.seat; walked != want || flared != want {
				t.Errorf("with %+v, keeper %d walked: %v, and flared: %v", c, seat, walked, flared)
			}
		}
	}
}

func TestAFallGreysOnlyThatKeepersHalf(t *testing.T) {
	t.Parallel()
	tb := sit(t, standStill)
	tb.game.keepers[0].hearts = 0
	tb.Frames(2)
	shot := render.From(tb.Host).Screenshot()
	colorfulness := func(seat int) int {
		view, err := camera.From(tb.Host).Viewport(tb.game.keepers[seat].view)
		if err != nil {
			t.Fatal(err)
		}
		cloak := view.ToScreen(tb.place(seat).Add(pack.V(-3, -5)))
		c := shot.RGBAAt(int(cloak.X), int(cloak.Y))
		return int(max(c.R, c.G, c.B) - min(c.R, c.G, c.B))
	}
	if left, right := colorfulness(0), colorfulness(1); left > 8 || right < 60 {
		t.Errorf("the channels of the fallen keeper's cloak differ by %d, and those of the other's by %d", left, right)
	}
}

func TestPlayPassesTheSyncTest(t *testing.T) {
	t.Parallel()
	var latest *game
	// The braziers are nearly lit from the start, so that the whole game is short.
	h := jengine.SyncTest(t, 1, options("play", func(g *game, k *keeper) intent {
		latest = g
		for i := range g.braziers {
			g.braziers[i].heat = max(g.braziers[i].heat, 0.98)
		}
		return pilot(g, k)
	})...).Host()
	for frame := 0; frame < 1800 && (latest == nil || latest.outcome == playing); frame++ {
		h.Step(pack.FixedStep)
	}
	if latest.outcome != won {
		t.Errorf("the outcome is %v", latest.outcome)
	}
}
