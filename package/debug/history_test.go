package debug_test

import (
	"math"
	"testing"

	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/debug"
	"github.com/jengine-go/jengine/package/input"
)

// counting starts a game that counts its fixed steps.
func counting(t *testing.T) (*enginetest.Game, *int) {
	t.Helper()
	g := enginetest.Start(t)
	steps := new(0)
	pack.Keep(g.Host, "steps", steps)
	pack.FixedUpdate.On(g.Host, func(float64) { *steps++ })
	return g, steps
}

func TestF4StepsBackAndPlayGoesOnFromThere(t *testing.T) {
	t.Parallel()
	for _, checked := range []bool{false, true} {
		g, steps := counting(t)
		if checked {
			g.StartSyncTest()
		}
		g.Frames(5)
		tap(g, "f1", pack.FixedStep)
		g.Frames(2)
		for i, press := range []struct {
			key    input.Button
			steps  int
			paused bool
		}{{"f4", 7, true}, {"f4", 6, true}, {"f4", 6, true}, {"f3", 7, true}, {"f3", 8, true}, {"f4", 7, true}, {"f1", 9, false}} {
			tap(g, press.key, pack.FixedStep)
			g.Frames(1)
			if *steps != press.steps || g.Paused() != press.paused {
				t.Fatalf("sync test %v, press %d: got step %d and paused %v, want %+v", checked, i+1, *steps, g.Paused(), press)
			}
		}
	}
}

func TestHistoryHoldsTenSecondsAndOnlyWhileItIsUsed(t *testing.T) {
	t.Parallel()
	g, steps := counting(t)
	history := debug.From(g.Host).History()
	g.Frames(10)
	enginetest.Contains(t, history.GoBack(0), "no history")

	release := history.Use()
	g.Frames(700)
	if length, _ := history.Span(); math.Abs(length-10) > 0.02 {
		t.Errorf("it holds %v seconds", length)
	}
	for _, move := range []struct{ ago, steps int }{{2, 590}, {9, 170}, {0, 710}} {
		g.Report(history.GoBack(float64(move.ago)))
		g.Frames(2)
		if *steps != move.steps {
			t.Errorf("%d seconds ago the game was at step %d, want %d", move.ago, *steps, move.steps)
		}
	}
	release()
	g.Frames(1)
	enginetest.Contains(t, history.GoBack(0), "no history")
}

func TestALargeWorldHasAShorterHistory(t *testing.T) {
	t.Parallel()
	g, _ := counting(t)
	for range 60_000 {
		g.World().Spawn()
	}
	history := debug.From(g.Host).History()
	defer history.Use()()
	g.Frames(15)
	if length, _ := history.Span(); math.Round(length*60) != 9 {
		t.Errorf("it holds %v seconds, want ten moments", length)
	}
}
