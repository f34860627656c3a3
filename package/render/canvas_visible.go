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
		m = view.after(m)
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
