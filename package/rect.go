package pack

// Rect is an upright rectangle, from its top left corner.
type Rect struct{ X, Y, W, H float64 }

// RectAround returns the rectangle of a size with its centre at a point.
func RectAround(center, size Vec) Rect {
	return Rect{center.X - float64(size.X/2), center.Y - float64(size.Y/2), size.X, size.Y}
}

// Min returns the top left corner.
func (r Rect) Min() Vec { return Vec{r.X, r.Y} }

// Max returns the bottom right corner.
func (r Rect) Max() Vec { return Vec{r.X + r.W, r.Y + r.H} }

// Size returns the width and height.
func (r Rect) Size() Vec { return Vec{r.W, r.H} }

// Center returns the middle.
func (r Rect) Center() Vec { return Vec{r.X + float64(r.W/2), r.Y + float64(r.H/2)} }

// Contains reports whether p is inside. The left and top edges count; the others do not.
func (r Rect) Contains(p Vec) bool { return p.X >= r.X && p.X < r.X+r.W && p.Y >= r.Y && p.Y < r.Y+r.H }

// Overlaps reports whether the two share more than an edge.
func (r Rect) Overlaps(o Rect) bool {
	return r.X < o.X+o.W && o.X < r.X+r.W && r.Y < o.Y+o.H && o.Y < r.Y+r.H
}
