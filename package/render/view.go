package render

import (
	pack "github.com/jengine-go/jengine/package"
)

// View maps the world to the screen. At first the two are the same.
type View struct {
	Center   pack.Vec // the point of the world in the middle of the screen
	Zoom     float64  // 2 shows things twice as large
	Rotation float64  // of the viewer, in degrees clockwise

	size pack.Vec `keep:"-"` // of the screen
}

// zoom returns Zoom, or 1 if that is not above zero.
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

// matrix returns ToScreen as a matrix.
func (v *View) matrix() (m matrix) {
	m.set(v.ToScreen(pack.Vec{}), -v.Rotation, pack.V(v.zoom(), v.zoom()))
	return m
}

// shows reports whether a point, in the screen's coordinates, is on the screen.
func (v *View) shows(x, y float32) bool {
	return x >= 0 && y >= 0 && float64(x) <= v.size.X && float64(y) <= v.size.Y
}
