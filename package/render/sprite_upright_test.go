package render_test

import (
	"image"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
)

// A sprite with a style is always drawn through a canvas, so it shows what the short way must give.
func TestUprightSpritesHaveTheVerticesOfAnyOther(t *testing.T) {
	t.Parallel()
	verticesWith := func(extra ...pack.Part) (all []render.Vertex) {
		g := enginetest.Start(t)
		assets.From(g.Host).Add("dot", assets.NewImage(image.NewRGBA(image.Rect(0, 0, 7, 5))))
		dice := rand.New(rand.NewPCG(1, 2))
		between := func(low, high float64) float64 { return low + (high-low)*dice.Float64() }
		for i := range 200 {
			at := transform.At(between(-100, 700), between(-100, 500)).WithZ(float64(i % 3))
			at.Scale = pack.V(between(-3, 3), between(-3, 3))
			sprite := render.Sprite{
				Image: "dot", Color: pack.Color{R: 0.3, G: 1, B: 0.7, A: float32(between(0.1, 1.2))}, FlipX: i%2 == 0, FlipY: i%5 == 0,
				Origin: []render.Origin{"", render.TopLeft, render.Bottom}[i%3],
			}
			g.Spawn(append([]pack.Part{at, sprite}, extra...)...)
		}
		r := render.From(g.Host)
		pack.Render.On(g.Host, func(float64) { r.View.Center, r.View.Zoom = pack.V(301.5, 170.25), 1.3 })
		g.Frames(2)
		for _, run := range r.List().Runs {
			all = append(all, run.Vertices...)
		}
		return all
	}
	short, general := verticesWith(), verticesWith(render.Style{Opacity: 1})
	if len(short) < 100 || !reflect.DeepEqual(short, general) {
		t.Errorf("the short way gave %d vertices, which differ from the canvas's %d", len(short), len(general))
	}
}
