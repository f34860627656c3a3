package polygon

import pack "github.com/jengine-go/jengine/package"

// Bounds returns the smallest upright rectangle that holds some points. For none it is the zero rectangle.
func Bounds(points ...pack.Vec) pack.Rect {
	if len(points) == 0 {
		return pack.Rect{}
	}
	low, high := points[0], points[0]
	for _, p := range points[1:] {
		low = pack.V(min(low.X, p.X), min(low.Y, p.Y))
		high = pack.V(max(high.X, p.X), max(high.Y, p.Y))
	}
	return pack.Rect{X: low.X, Y: low.Y, W: high.X - low.X, H: high.Y - low.Y}
}
