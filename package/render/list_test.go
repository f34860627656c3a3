package render_test

import (
	"slices"
	"testing"

	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/render"
)

// Runs of quads share their indices, until a mesh or an unseen target comes between.
func TestEveryTriangleOfLongMixedRunsIsListed(t *testing.T) {
	t.Parallel()
	for _, step := range []float64{1, -1} { // in order as drawn, and the reverse
		g := enginetest.Start(t)
		r := render.From(g.Host)
		var want [][]float32 // the X of each corner, for each thing drawn
		pack.Render.On(g.Host, func(float64) {
			c := r.Screen(0)
			for i := range 1200 {
				x := float32(i) / 2
				area := pack.Rect{X: float64(x), W: 1, H: 1}
				switch c.Z += step; {
				case i%450 == 299:
					c.Target(area)
				case i%500 == 499:
					c.Mesh(nil, []render.Point{{Position: area.Min()}, {Position: area.Max()}, {Position: area.Center()}}, []int{2, 1, 0})
					want = append(want, []float32{x + 0.5, x + 1, x})
				default:
					c.Rect(area, green)
					want = append(want, []float32{x, x + 1, x + 1, x, x + 1, x})
				}
			}
		})
		g.Frames(1)
		var got []float32
		for _, run := range r.List().Runs {
			for _, i := range run.Indices {
				got = append(got, run.Vertices[i].X)
			}
		}
		if step < 0 {
			slices.Reverse(want)
		}
		if !slices.Equal(got, slices.Concat(want...)) {
			t.Errorf("with Z going by %v, the list's %d corners are not those drawn", step, len(got))
		}
	}
}
