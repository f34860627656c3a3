package render

import (
	"strings"

	pack "github.com/jengine-go/jengine/package"
)

// Origin names a point of a rectangle. Left empty, it is the centre.
type Origin string

// The nine origins.
const (
	TopLeft     Origin = "top_left"
	Top         Origin = "top"
	TopRight    Origin = "top_right"
	Left        Origin = "left"
	Center      Origin = "center"
	Right       Origin = "right"
	BottomLeft  Origin = "bottom_left"
	Bottom      Origin = "bottom"
	BottomRight Origin = "bottom_right"
)

// Enum lists the origins, for files and editors.
func (Origin) Enum() []string {
	return strings.Fields("top_left top top_right left center right bottom_left bottom bottom_right")
}

// Fraction returns the point, from (0, 0) at the top left to (1, 1).
func (o Origin) Fraction() pack.Vec {
	f := pack.V(0.5, 0.5)
	if o == "" {
		return f
	}
	if strings.HasSuffix(string(o), "left") {
		f.X = 0
	} else if strings.HasSuffix(string(o), "right") {
		f.X = 1
	}
	if strings.HasPrefix(string(o), "top") {
		f.Y = 0
	} else if strings.HasPrefix(string(o), "bottom") {
		f.Y = 1
	}
	return f
}

// Place returns the rectangle of a size that has this point at (0, 0).
func (o Origin) Place(size pack.Vec) pack.Rect {
	corner := o.Fraction().Mul(size)
	return pack.Rect{X: -corner.X, Y: -corner.Y, W: size.X, H: size.Y}
}
