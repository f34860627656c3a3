//go:build e2e

package main

import (
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jengine-go/jengine/internal/testkit/e2e"
)

// paddleX finds the paddle in a picture of the game, by its colour on its row.
func paddleX(picture *image.RGBA) int {
	for x := 104; x < 536; x++ {
		if c := picture.RGBAAt(x, 338); c.R == 0xe8 && c.G == 0xec && c.B == 0xff {
			return x
		}
	}
	return -1
}

// bricks counts the places in the wall that are brighter than the floor.
func bricks(picture *image.RGBA) (n int) {
	for i := range 72 {
		if c := picture.RGBAAt(122+36*(i%12), 56+16*(i/12)); max(c.R, c.G, c.B) > 0xc0 {
			n++
		}
	}
	return n
}

func TestPlayInARealWindow(t *testing.T) {
	program, display := e2e.Build(t, "."), e2e.NewDisplay(t, 640, 360)
	software := filepath.Join(t.TempDir(), "title.png")
	if out, err := display.Command(program, "-headless", "-frames", "2", "-screenshot", software).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	display.Open("Breakout", program, "-seed", "1")
	title := display.Await("the title screen", func(p *image.RGBA) bool { return bricks(p) == 72 && paddleX(p) > 0 })

	// The stated tolerance: at most 0.1% of pixels differ by more than 2 of 255 in any channel.
	if share := e2e.Differing(title, e2e.ReadPNG(t, software), 2); share > 0.001 {
		t.Errorf("%.3f%% of the window's pixels differ from the software rasteriser's", 100*share)
	} else {
		t.Logf("%.3f%% of pixels differ", 100*share)
	}

	display.Do("keydown", "Left")
	display.Await("the paddle to move left", func(p *image.RGBA) bool { x := paddleX(p); return x > 0 && x < paddleX(title)-40 })
	display.Do("keyup", "Left")
	display.Await("a brick to break", func(p *image.RGBA) bool {
		display.Do("key", "space")
		return bricks(p) < 72
	})
}

func TestWithNoDisplayItNamesHeadless(t *testing.T) {
	cmd := e2e.Command(t, e2e.Build(t, "."))
	cmd.Env = append(os.Environ(), "DISPLAY=", "WAYLAND_DISPLAY=")
	out, _ := cmd.CombinedOutput()
	if cmd.ProcessState.ExitCode() != 1 || !strings.Contains(string(out), "-headless") {
		t.Fatalf("exit code %d, with:\n%s", cmd.ProcessState.ExitCode(), out)
	}
}
