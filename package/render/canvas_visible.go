package render

import (
	"math"

	pack "github.com/jengine-go/jengine/package"
)

// Visible returns the smallest upright rectangle of the canvas's own space that covers the screen, so that
// a caller can skip what is outside it. It is empty for a canvas that is scaled to nothing.
func (c *Canvas) Visible() pack.Rect {
	m := c.matrix
	half := c.renderer.host.Size().Scale(0.5)
	if !c.inScreenSpace {
		view := c.renderer.View.matrix()
		m.multiply(&view, &m)
	}
	// Take the screen's middle and its size back through the inverse of the matrix.
	det := float64(m.a*m.d) - float64(m.b*m.c)
	x, y := half.X-m.x0, half.Y-m.y0
	center := pack.V(float64(m.d*x)-float64(m.c*y), float64(m.a*y)-float64(m.b*x)).Scale(1 / det)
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
	visible := c.Visible()
	original := q.Area
	left, columns := repeatRange(across, original.X, original.W, visible.X, visible.W)
	top, rows := repeatRange(down, original.Y, original.H, visible.Y, visible.H)
	for row := range min(rows, maxRepeats/columns) {
		for column := range columns {
			x, y := left+float64(column), top+float64(row)
			if x == 0 && y == 0 { // the quad itself
				continue
			}
			q.Area.X = original.X + float64(x*math.Abs(original.W))
			q.Area.Y = original.Y + float64(y*math.Abs(original.H))
			c.Quad(q)
		}
	}
}

// repeatRange returns the copies of a quad that cover what is visible along one axis: the number of the first, where
// the quad itself is 0, and how many there are.
func repeatRange(repeat bool, start, size, visibleStart, visibleSize float64) (first float64, count int) {
	size = math.Abs(size)
	usable := size > 0 && !math.IsInf(size, 0)
	if !repeat || !usable {
		return 0, 1
	}
	// One more for the copies that are only partly in view, and one for a quad that is flipped, and so reaches back
	// from its corner.
	const spares = 2
	return math.Floor((visibleStart - start) / size), int(min(math.Ceil(visibleSize/size)+spares, maxRepeats))
}

// Fixed reports whether the canvas is fixed to the screen, and not in the world.
func (c *Canvas) Fixed() bool { return c.fixed }
