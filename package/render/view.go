package render

import (
	"math"

	pack "github.com/jengine-go/jengine/package"
)

// View maps the world to the screen. At first the two are the same.
type View struct {
	Center   pack.Vec // the point of the world in the middle of the screen
	Zoom     float64  // 2 shows things twice as large
	Rotation float64  // of the viewer, in degrees clockwise

	size pack.Vec
}

func (v *View) zoom() float64 {
	if v.Zoom > 0 {
		return v.Zoom
	}
	return 1
}

// ToScreen returns where a point of the world is on the screen.
func (v *View) ToScreen(p pack.Vec) pack.Vec {
	return p.Sub(v.Center).Rotate(-v.Rotation).Scale(v.zoom()).Add(v.size.Scale(0.5))
}

// ToWorld returns the point of the world under a point of the screen.
func (v *View) ToWorld(p pack.Vec) pack.Vec {
	return p.Sub(v.size.Scale(0.5)).Scale(1 / v.zoom()).Rotate(v.Rotation).Add(v.Center)
}

func (v *View) matrix() (m matrix) {
	m.place(v.ToScreen(pack.Vec{}), -v.Rotation, pack.V(v.zoom(), v.zoom()))
	return m
}

// matrix takes (x, y) to (a·x + c·y + x0, b·x + d·y + y0).
type matrix struct{ a, b, c, d, x0, y0 float64 }

// place makes m scale, then turn, then move.
func (m *matrix) place(at pack.Vec, degrees float64, scale pack.Vec) {
	sin, cos := 0.0, 1.0
	if degrees != 0 {
		sin, cos = math.Sincos(degrees * math.Pi / 180)
	}
	m.a, m.b, m.c, m.d, m.x0, m.y0 = cos*scale.X, sin*scale.X, -sin*scale.Y, cos*scale.Y, at.X, at.Y
}

// join makes m apply inner and then outer. It may be either of them.
func (m *matrix) join(outer, inner *matrix) {
	m.a, m.b, m.c, m.d, m.x0, m.y0 = outer.a*inner.a+outer.c*inner.b, outer.b*inner.a+outer.d*inner.b,
		outer.a*inner.c+outer.c*inner.d, outer.b*inner.c+outer.d*inner.d,
		outer.a*inner.x0+outer.c*inner.y0+outer.x0, outer.b*inner.x0+outer.d*inner.y0+outer.y0
}

func (m *matrix) apply(x, y float64) (float32, float32) {
	return float32(m.a*x + m.c*y + m.x0), float32(m.b*x + m.d*y + m.y0)
}
