package replay_test

import (
	"testing"

	"github.com/jengine-go/jengine"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
)

// This file holds the code of docs/testing.md. testdata/bug.replay holds Right for 90 frames, and then Left for 15.
// It is also the proof that files of version 1 still replay, so do not record it again to make a test pass.

func options() []jengine.Option {
	return []jengine.Option{
		jengine.WithSize(160, 90),
		jengine.WithScene("room", func(h *pack.Host) error {
			hero := h.Spawn(pack.Name("Hero"), transform.At(20, 45), render.Rect{Size: pack.V(10, 10)})
			pack.FixedUpdate.On(h, func(float64) {
				at := &transform.From(h).Of(hero).Position
				at.X = min(at.X+2*input.From(h).Axis(input.Left, input.Right), 155)
			})
			return nil
		}),
	}
}

func heroX(eng *jengine.Engine) float64 {
	h := eng.Host()
	return transform.From(h).Of(h.Find("Hero")).Position.X
}

func TestWalking(t *testing.T) {
	eng, err := jengine.New(options()...)
	if err != nil {
		t.Fatal(err)
	}
	defer eng.Close()
	if err := eng.Host().WaitForLoads(t.Context()); err != nil {
		t.Fatal(err)
	}

	input.From(eng.Host()).Press(input.Right)
	for range 30 {
		eng.Step(pack.FixedStep)
	}

	if x := heroX(eng); x != 80 {
		t.Errorf("after half a second the hero is at %v, want 80", x)
	}
	if err := eng.Host().Err(); err != nil {
		t.Error(err)
	}
	jengine.WantScreenshot(t, eng, "testdata/walked.png")
}

func TestBugReport(t *testing.T) {
	t.Parallel()
	eng := jengine.Replay(t, "testdata/bug.replay", options()...)
	jengine.WantScreenshot(t, eng, "testdata/bug.png")
}

func TestTheHeroLeavesTheWall(t *testing.T) {
	eng := jengine.ReplayInput(t, "testdata/bug.replay", options()...)
	if x := heroX(eng); x != 125 {
		t.Errorf("the hero is at %v, want 125", x)
	}
}
