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

// Repeat draws a quad, and copies of it edge to edge across the screen, down it, or both.
// It draws at most 65,536 copies.
func (c *Canvas) Repeat(q Quad, across, down bool) {
	visible := c.Visible()
	axis := func(repeat bool, at, size, from, length float64) (first float64, count int) {
		if size = math.Abs(size); !repeat || !(size > 0) || math.IsInf(size, 0) {
			return at, 1
		}
		// One spare at each end covers an area that is flipped, and so reaches back from its corner.
		return at + (math.Floor((from-at)/size)-1)*size, int(min(math.Ceil(length/size)+3, maxRepeats))
	}
	left, columns := axis(across, q.Area.X, q.Area.W, visible.X, visible.W)
	top, rows := axis(down, q.Area.Y, q.Area.H, visible.Y, visible.H)
	for y := range min(rows, maxRepeats/columns) {
		for x := range columns {
			q.Area.X, q.Area.Y = left+float64(x)*math.Abs(q.Area.W), top+float64(y)*math.Abs(q.Area.H)
			c.Quad(q)
		}
	}
}
