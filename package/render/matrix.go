package render

import (
	"math"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/portable"
)

// matrix is an affine transform. It takes (x, y) to (a·x + c·y + x0, b·x + d·y + y0).
// Its methods run for every sprite, so they write in place and copy no matrix.
type matrix struct{ a, b, c, d, x0, y0 float64 }

// set makes m scale, then rotate, then move to a position.
func (m *matrix) set(position pack.Vec, degrees float64, scale pack.Vec) {
	sin, cos := 0.0, 1.0
	if degrees != 0 {
		sin, cos = portable.Sincos(degrees * math.Pi / 180)
	}
	m.a, m.b = cos*scale.X, sin*scale.X
	m.c, m.d = -sin*scale.Y, cos*scale.Y
	m.x0, m.y0 = position.X, position.Y
}

// multiply makes m apply inner and then outer. m may be either of them: this is one assignment, so that all six
// results are worked out before any is stored.
func (m *matrix) multiply(outer, inner *matrix) {
	m.a, m.b, m.c, m.d, m.x0, m.y0 = float64(outer.a*inner.a)+float64(outer.c*inner.b), float64(outer.b*inner.a)+float64(outer.d*inner.b),
		float64(outer.a*inner.c)+float64(outer.c*inner.d), float64(outer.b*inner.c)+float64(outer.d*inner.d),
		float64(outer.a*inner.x0)+float64(outer.c*inner.y0)+outer.x0, float64(outer.b*inner.x0)+float64(outer.d*inner.y0)+outer.y0
}

// apply transforms a point, to the precision of a [Vertex].
func (m *matrix) apply(x, y float64) (float32, float32) {
	return float32(float64(m.a*x) + float64(m.c*y) + m.x0), float32(float64(m.b*x) + float64(m.d*y) + m.y0)
}

func identity() matrix { return matrix{a: 1, d: 1} }

// moved returns a matrix that moves a point, and then applies m.
func (m *matrix) moved(by pack.Vec) matrix {
	moved := *m
	moved.x0 += float64(m.a*by.X) + float64(m.c*by.Y)
	moved.y0 += float64(m.b*by.X) + float64(m.d*by.Y)
	return moved
}

// boundsOf returns the centre and half the size of the upright box around an area, once m is applied.
func (m *matrix) boundsOf(area pack.Rect) (center, half pack.Vec) {
	x, y := m.apply(area.X+float64(area.W/2), area.Y+float64(area.H/2))
	half.X = float64((math.Abs(m.a*area.W) + math.Abs(m.c*area.H)) / 2)
	half.Y = float64((math.Abs(m.b*area.W) + math.Abs(m.d*area.H)) / 2)
	return pack.V(float64(x), float64(y)), half
}

// sourceOf returns the smallest upright rectangle that m takes to one that covers an area. It is empty if m has no inverse.
func (m *matrix) sourceOf(area pack.Rect) pack.Rect {
	half := area.Size().Scale(0.5)
	det := float64(m.a*m.d) - float64(m.b*m.c)
	x, y := area.Center().X-m.x0, area.Center().Y-m.y0
	center := pack.V(float64(m.d*x)-float64(m.c*y), float64(m.a*y)-float64(m.b*x)).Scale(1 / det)
	size := pack.V(math.Abs(m.d*half.X)+math.Abs(m.c*half.Y), math.Abs(m.b*half.X)+math.Abs(m.a*half.Y)).Scale(2 / math.Abs(det))
	if !isFinite(center.X + center.Y + size.X + size.Y) {
		return pack.Rect{}
	}
	return pack.RectAround(center, size)
}

func isFinite(number float64) bool { return !math.IsNaN(number) && !math.IsInf(number, 0) }
