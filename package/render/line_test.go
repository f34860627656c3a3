package render_test

import (
	"math"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
)

// distanceTo returns how far a point is from a line's middle, leaving out what is beyond its square-cut ends.
func distanceTo(line render.Line, p pack.Vec) float64 {
	nearest, last := math.Inf(1), len(line.Points)-1
	for i, from := range line.Points {
		if line.Closed || (i > 0 && i < last) {
			nearest = min(nearest, p.Distance(from))
		}
		along := line.Points[(i+1)%len(line.Points)].Sub(from)
		share := p.Sub(from).Dot(along) / along.Dot(along)
		if (line.Closed || i < last) && share >= 0 && share <= 1 {
			nearest = min(nearest, p.Distance(from.Add(along.Scale(share))))
		}
	}
	return nearest
}

func TestALineHasNoGapAndBlendsOnce(t *testing.T) {
	t.Parallel()
	zigzag := []pack.Vec{{X: 8, Y: 8}, {X: 30, Y: 8}, {X: 50, Y: 8}, {X: 50, Y: 30}, {X: 22, Y: 24}, {X: 36, Y: 54}}
	var ring []pack.Vec
	for degrees := 0.0; degrees < 360; degrees += 10 {
		ring = append(ring, pack.V(20, 0).Rotate(-degrees).Add(pack.V(32, 32)))
	}
	for name, c := range map[string]struct {
		line       render.Line
		mayOverlap bool
	}{
		"turning both ways": {line: render.Line{Points: zigzag, Width: 9}},
		"thin":              {line: render.Line{Points: zigzag, Width: 2}},
		"closed and curved": {line: render.Line{Points: ring, Width: 12, Closed: true}},
		"turning back":      {line: render.Line{Points: []pack.Vec{{X: 8, Y: 8}, {X: 50, Y: 40}, {X: 8, Y: 8}}, Width: 9}, mayOverlap: true},
		"a repeated point":  {line: render.Line{Points: []pack.Vec{zigzag[0], zigzag[2], zigzag[2], zigzag[3]}, Width: 9}, mayOverlap: true},
	} {
		const slack = 0.45 // pixels: a join is a polygon, and a thin line has none
		const once = 128
		g := enginetest.Start(t, jengine.WithSize(64, 64))
		render.From(g.Host).Background = pack.RGB(0)
		c.line.Color = red.Fade(0.5)
		g.Spawn(transform.At(0, 0), c.line)
		g.Frames(1)
		picture := render.From(g.Host).Screenshot()
		for i := range 64 * 64 {
			x, y := i%64, i/64
			depth := c.line.Width/2 - distanceTo(c.line, pack.V(float64(x)+0.5, float64(y)+0.5))
			got := picture.RGBAAt(x, y).R
			if (depth > slack && got < once) || (depth < -slack && got > 0) || (got > once && !c.mayOverlap) {
				t.Errorf("%s: (%d, %d) is %.2f inside the line, and its red is %d", name, x, y, depth, got)
				break
			}
		}
	}
}
