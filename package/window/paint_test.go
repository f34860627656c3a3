//go:build e2e

package window_test

import (
	"fmt"
	"image"
	"image/color"
	"strconv"
	"strings"
	"testing"

	"github.com/jengine-go/jengine/internal/testkit/e2e"
)

func TestDrawingInARealWindow(t *testing.T) {
	program := e2e.Build(t, "./testdata/stage")

	t.Run("a broken shader is reported, and the game goes on without it", func(t *testing.T) {
		display := e2e.NewDisplay(t, 64, 64)
		const start = "//kage:unit pixels\npackage main\nfunc Fragment(dst vec4, src vec2, color vec4) vec4 {\n"
		for body, want := range map[string][]string{
			"return imageSrc0At(src).grba + imageSrc2AtFromSrc0Pos(src)\n}": {"shows {0 255 0 255}"},
			"return colour\n}": {"test.kage:4:8", "shows {255 0 0 255}"},
			"return again()\n}\nfunc again() vec4 {\nreturn again()\n}": {"test.kage:7:8", "shows {255 0 0 255}"},
		} {
			out, _ := display.Command(program, "-frames", "5", "-shader", start+body).CombinedOutput()
			for _, part := range append(want, "frame 4") {
				if !strings.Contains(string(out), part) {
					t.Errorf("want %q, and it printed:\n%s", part, out)
				}
			}
		}
	})

	t.Run("textures that are drawn once give back their memory on the card", func(t *testing.T) {
		out, err := e2e.NewDisplay(t, 64, 64).Command(program, "-frames", "100", "-churn").Output()
		var mebibytes int
		if _, scanErr := fmt.Sscanf(string(out), "MiB: %d", &mebibytes); err != nil || scanErr != nil || mebibytes > 200 {
			t.Fatalf("%v, and it printed:\n%s", err, out)
		}
	})

	for _, c := range []struct {
		resolution string
		fills      bool
	}{{"game", true}, {"hud", true}, {"window", false}} {
		t.Run(fmt.Sprint("the game finds the pointer with ", c), func(t *testing.T) {
			display := e2e.NewDisplay(t, 300, 150)
			display.Open("Stage", program, "-resolution", c.resolution, "-fill="+strconv.FormatBool(c.fills))
			red, green := color.RGBA{R: 255, A: 255}, color.RGBA{G: 255, A: 255}
			display.Await("the first frame", func(p *image.RGBA) bool { return p.RGBAAt(20, 20) == red }) // it sets its size until then
			display.Do("getwindowfocus", "windowsize", "300", "150")
			places := []image.Point{{200, 120}, {90, 30}}
			if c.fills {
				places = append(places, image.Pt(20, 70)) // where a bar would be
			}
			for _, at := range places {
				display.Do("mousemove", strconv.Itoa(at.X), strconv.Itoa(at.Y))
				display.Await(fmt.Sprint("a mark at ", at), func(p *image.RGBA) bool {
					return p.RGBAAt(at.X, at.Y) == green && p.RGBAAt(150, 140) == red && (p.RGBAAt(290, 140) == red) == c.fills
				})
			}
		})
	}
}
