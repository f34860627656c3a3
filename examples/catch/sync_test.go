package main

import (
	"testing"

	"github.com/jengine-go/jengine"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/transform"
)

func TestCatchingAndMissingPassTheSyncTest(t *testing.T) {
	h := jengine.SyncTest(t, 1, options()...).Host()
	keys, transforms := input.From(h), transform.From(h)
	// The basket heads for the lowest star for seven seconds, and then runs off to the left.
	for frame := 0; h.Scene() == "play" && !h.Quitting(); frame++ {
		gap := -100.0
		if stars := h.Tagged("star"); frame < 7*60 && len(stars) > 0 {
			gap = transforms.Of(stars[0]).Position.X - transforms.Of(h.Find("Basket")).Position.X
		}
		keys.Release(input.Left, input.Right)
		if gap < -10 {
			keys.Press(input.Left)
		} else if gap > 10 {
			keys.Press(input.Right)
		}
		h.Step(pack.FixedStep)
	}
	if score, err := pack.SceneArgs[int](h); score == 0 || err != nil {
		t.Errorf("the score is %d (%v)", score, err)
	}
}
