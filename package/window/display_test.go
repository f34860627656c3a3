//go:build e2e

package window_test

import (
	"fmt"
	"image"
	"image/color"
	"strings"
	"testing"

	"github.com/jengine-go/jengine/internal/testkit/e2e"
)

func TestInARealWindow(t *testing.T) {
	program, display := e2e.Build(t, "./testdata/probe"), e2e.NewDisplay(t, 64, 64)

	t.Run("an image too large for the card is an error, not a crash", func(t *testing.T) {
		out, _ := display.Command(program, "-frames", "3", "-width", "100000").CombinedOutput()
		if !strings.Contains(string(out), "an image of 100000 by 1 is not drawn") || strings.Contains(string(out), "panic") {
			t.Fatalf("it printed:\n%s", out)
		}
	})

	t.Run("a resized image gives back its memory on the card", func(t *testing.T) {
		out, err := display.Command(program, "-frames", "40", "-resize").Output()
		var mebibytes int
		if _, scanErr := fmt.Sscanf(string(out), "MiB: %d", &mebibytes); err != nil || scanErr != nil || mebibytes > 20 {
			t.Fatalf("%v, and it printed:\n%s", err, out)
		}
	})

	t.Run("the game sees Enter, but not that of Alt+Enter", func(t *testing.T) {
		display.Open("Probe", program)
		seen := func(p *image.RGBA) color.RGBA { return p.RGBAAt(24, 24) }
		display.Do("key", "Return")
		display.Await("Enter", func(p *image.RGBA) bool { return seen(p) == color.RGBA{B: 1, A: 255} })
		display.Do("keydown", "alt", "key", "Return", "keydown", "space")
		last := display.Await("Alt and Space", func(p *image.RGBA) bool { return seen(p).R == 255 && seen(p).G == 255 })
		if enters := seen(last).B; enters != 1 {
			t.Errorf("the game saw Enter %d times, want once", enters)
		}
	})
}
