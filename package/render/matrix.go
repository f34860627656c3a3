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
