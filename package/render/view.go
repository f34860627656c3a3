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

func (v *View) matrix() matrix {
	return placed(v.ToScreen(pack.Vec{}), -v.Rotation, pack.V(v.zoom(), v.zoom()))
}

// matrix takes (x, y) to (a·x + c·y + x0, b·x + d·y + y0).
type matrix struct{ a, b, c, d, x0, y0 float64 }

func placed(at pack.Vec, degrees float64, scale pack.Vec) matrix {
	if degrees == 0 {
		return matrix{a: scale.X, d: scale.Y, x0: at.X, y0: at.Y}
	}
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	return matrix{cos * scale.X, sin * scale.X, -sin * scale.Y, cos * scale.Y, at.X, at.Y}
}

// after returns the matrix that applies first and then m.
func (m *matrix) after(first matrix) matrix {
	return matrix{
		m.a*first.a + m.c*first.b, m.b*first.a + m.d*first.b,
		m.a*first.c + m.c*first.d, m.b*first.c + m.d*first.d,
		m.a*first.x0 + m.c*first.y0 + m.x0, m.b*first.x0 + m.d*first.y0 + m.y0,
	}
}

func (m *matrix) apply(x, y float64) (float32, float32) {
	return float32(m.a*x + m.c*y + m.x0), float32(m.b*x + m.d*y + m.y0)
}
