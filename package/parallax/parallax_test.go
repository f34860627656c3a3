package parallax_test

import (
	"image"
	"image/color"
	"testing"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
	"github.com/jengine-go/jengine/package/parallax"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
)

// look holds the view some way from its start, as a camera would.
func look(h *pack.Host, by pack.Vec) {
	h.System("look", pack.PhasePreRender, 0, func(float64) { render.From(h).View.Center = h.Size().Scale(0.5).Add(by) })
}

func TestDriftAndOwnMovesAddToTheScroll(t *testing.T) {
	g := enginetest.Start(t)
	e := g.Spawn(transform.At(10, 10), parallax.Layer{Factor: pack.V(0.5, 1), Drift: pack.V(0, 60)})
	want := func(at pack.Vec) {
		t.Helper()
		if got := transform.From(g.Host).Of(e).Position; got.Sub(at).Len() > 1e-6 {
			t.Fatalf("it is at %v, want %v", got, at)
		}
	}
	look(g.Host, pack.V(100, 100))
	g.Frames(3)
	want(pack.V(60, 13))
	g.Call("transform_move", e, 5, 0)
	g.Call("parallax_set_factor", e, 0, 1)
	g.SetPaused(true)
	g.Frames(3)
	want(pack.V(115, 13))
	ecs.Remove[parallax.Layer](g.World(), e)
	want(pack.V(15, 13))
	g.Add(e, parallax.Layer{RepeatX: true})
	g.WantError("only a sprite can repeat")
}

func TestARepeatCoversEachPixelOnce(t *testing.T) {
	glass := image.NewRGBA(image.Rect(0, 0, 1, 1))
	glass.SetRGBA(0, 0, color.RGBA{R: 100, A: 100})
	for i, by := range []pack.Vec{{}, {X: -1234.3, Y: 77.7}, {X: 1e6, Y: -1e5}} {
		g := enginetest.Start(t)
		assets.From(g.Host).Add("glass", assets.NewImage(glass))
		r := render.From(g.Host)
		r.Background = pack.RGB(0)
		g.Spawn(transform.At(40, 40), render.Sprite{Image: "glass", Size: pack.V(70, 50), FlipX: i == 1},
			parallax.Layer{Factor: pack.V(0.3, 0.6), RepeatX: true, RepeatY: true})
		look(g.Host, by)
		g.Frames(1)
		screen := r.Screenshot()
		for p := 0; p < len(screen.Pix); p += 4 {
			if screen.Pix[p] != 100 {
				t.Fatalf("looking at %v, pixel %d has red %d", by, p/4, screen.Pix[p])
			}
		}
	}
}
