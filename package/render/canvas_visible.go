package render

import (
	"math"

	pack "github.com/jengine-go/jengine/package"
)

// Visible returns the smallest upright rectangle of the canvas's own space that covers the screen, so that
// a caller can skip what is outside it. It is empty for a canvas that is scaled to nothing.
func (c *Canvas) Visible() pack.Rect {
	m, half := c.matrix, c.renderer.host.Size().Scale(0.5)
	if !c.final {
		view := c.renderer.View.matrix()
		m.join(&view, &m)
	}
	det := m.a*m.d - m.b*m.c
	x, y := half.X-m.x0, half.Y-m.y0
	center := pack.V(m.d*x-m.c*y, m.a*y-m.b*x).Scale(1 / det)
	size := pack.V(math.Abs(m.d*half.X)+math.Abs(m.c*half.Y), math.Abs(m.b*half.X)+math.Abs(m.a*half.Y)).Scale(2 / math.Abs(det))
	if sum := center.X + center.Y + size.X + size.Y; math.IsNaN(sum) || math.IsInf(sum, 0) {
		return pack.Rect{}
	}
	return pack.RectAround(center, size)
}

// maxRepeats bounds the copies that Repeat draws, for a tiny image or a view zoomed far out.
const maxRepeats = 1 << 16

// Repeat draws copies of a quad, edge to edge, across the screen, down it, or both. It leaves out the quad
// itself, and draws at most 65,536 copies.
func (c *Canvas) Repeat(q Quad, across, down bool) {
	visible, own := c.Visible(), q.Area
	axis := func(repeat bool, at, size, from, length float64) (first float64, count int) {
		if size = math.Abs(size); !repeat || !(size > 0) || math.IsInf(size, 0) {
			return 0, 1
		}
		// The spares cover an area that is flipped, and so reaches back from its corner.
		return math.Floor((from - at) / size), int(min(math.Ceil(length/size)+2, maxRepeats))
	}
	left, columns := axis(across, own.X, own.W, visible.X, visible.W)
	top, rows := axis(down, own.Y, own.H, visible.Y, visible.H)
	for row := range min(rows, maxRepeats/columns) {
		for column := range columns {
			if x, y := left+float64(column), top+float64(row); x != 0 || y != 0 {
				q.Area.X, q.Area.Y = own.X+x*math.Abs(own.W), own.Y+y*math.Abs(own.H)
				c.Quad(q)
			}
		}
	}
}

// Fixed reports whether the canvas is fixed to the screen, and not in the world.
func (c *Canvas) Fixed() bool { return c.screen }
