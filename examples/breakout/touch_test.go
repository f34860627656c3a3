package main

import (
	"math"
	"strings"
	"testing"

	"github.com/jengine-go/jengine/examples/internal/touchtest"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
)

func TestItIsPlayedByTouchAlone(t *testing.T) {
	t.Parallel()
	for _, lang := range []string{"lua", "js"} {
		t.Run(lang, func(t *testing.T) {
			g := enginetest.Start(t, options(lang)...)
			g.Frames(1)
			left, right := touchtest.Thumbs(t, g.Host)
			left.TapAt(pack.V(320, 300))
			touchtest.Screen(t, g.Host, "breakout")
			if hint := words(g, "Hint"); !strings.HasSuffix(hint, "TAP to serve") {
				t.Fatalf("after a tap on the title, the hint is %q", hint)
			}

			left.HoldAt(pack.V(200, 300))
			g.Frames(40)
			if math.Abs(x(g, "Paddle")-200) > 1 {
				t.Errorf("the paddle is at %v, and the finger at 200", x(g, "Paddle"))
			}
			for range 400 {
				left.HoldAt(pack.V(x(g, "Ball"), 300))
			}
			if words(g, "Score") == "0" || words(g, "Lives") != "♥♥♥" {
				t.Errorf("following the ball scored %s, and left %s", words(g, "Score"), words(g, "Lives"))
			}

			for _, want := range []bool{true, false} {
				right.Tap("Pause")
				if g.Paused() != want {
					t.Errorf("after a tap on Pause, paused is %v", g.Paused())
				}
			}
		})
	}
}
