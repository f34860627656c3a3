package tilemap

import (
	"math"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/polygon"
	"github.com/jengine-go/jengine/package/tilemap/internal/grid"
	"github.com/jengine-go/jengine/package/tilemap/internal/tiled"
)

const (
	// lineThickness, in pixels, is how deep a polyline blocks below itself, since an outline needs an area.
	lineThickness = 1
	// curveTolerance, in pixels, is how far the straight sides that stand for a curve may cut into it.
	curveTolerance = 0.25
	// maxQuarterSides bounds the straight sides of a quarter of an ellipse.
	maxQuarterSides = 16
)

// figure is the real shape of something that blocks: a polygon, which may be concave, or a line through its points.
type figure struct {
	points []pack.Vec
	isLine bool
}

// figureOf returns an object's shape, in its layer's space.
func figureOf(o *tiled.Object) figure {
	size := pack.Vec(o.Size)
	own := figure{isLine: o.Shape == "polyline" || len(o.Points) == 2}
	switch {
	case len(o.Points) > 0:
		for _, p := range o.Points {
			own.points = append(own.points, pack.Vec(p))
		}
	case size.X == 0 || size.Y == 0:
		own = figure{points: []pack.Vec{{}, size}, isLine: true}
	case o.Shape == "ellipse":
		own.points = roundedCorners(size, size.Scale(0.5))
	case o.Shape == "capsule":
		radius := min(size.X, size.Y) / 2
		own.points = roundedCorners(size, pack.V(radius, radius))
	default:
		own.points = cornersOf(pack.Rect{W: size.X, H: size.Y})
	}
	return own.mapped(func(p pack.Vec) pack.Vec { return objectToLayer(o, p) })
}

// cornersOf returns a rectangle's corners, clockwise from the top left.
func cornersOf(r pack.Rect) []pack.Vec { return pack.Solid{Bounds: r}.AppendCorners(nil) }

// roundedCorners returns the outline of a box at (0, 0) whose corners are quarters of an ellipse, clockwise.
func roundedCorners(size, radii pack.Vec) (points []pack.Vec) {
	// A chord that spans the angle a lies up to radius * a * a / 8 inside its circle.
	widestAngle := math.Sqrt(8 * curveTolerance / max(math.Abs(radii.X), math.Abs(radii.Y)))
	sides := min(max(grid.Floor(math.Pi/2/widestAngle), 1), maxQuarterSides-1) + 1
	arc := make([]pack.Vec, sides+1)
	for i := range sides {
		arc[i] = pack.V(-1, 0).Rotate(90 * float64(i) / float64(sides))
	}
	arc[sides] = pack.V(0, -1)
	for _, center := range cornersOf(pack.Rect{X: radii.X, Y: radii.Y, W: size.X - radii.X - radii.X, H: size.Y - radii.Y - radii.Y}) {
		for i, direction := range arc {
			points = append(points, center.Add(direction.Mul(radii)))
			arc[i] = pack.V(-direction.Y, direction.X) // a quarter turn on, for the next corner
		}
	}
	return points
}

// mapped returns a copy of the figure with each point moved.
func (f figure) mapped(move func(pack.Vec) pack.Vec) figure {
	return figure{points: mapPoints(f.points, move), isLine: f.isLine}
}

func mapPoints(points []pack.Vec, move func(pack.Vec) pack.Vec) []pack.Vec {
	moved := make([]pack.Vec, len(points))
	for i, p := range points {
		moved[i] = move(p)
	}
	return moved
}

// convexParts cuts a figure, which is measured in pixels, into polygons that can each be a [pack.Hull].
func (f figure) convexParts() (parts [][]pack.Vec, err error) {
	if !f.isLine && len(f.points) > 1 {
		return polygon.ConvexParts(f.points, pack.MaxHullPoints)
	}
	for i := 1; i < len(f.points); i++ {
		from, to := f.points[i-1], f.points[i]
		if from == to {
			continue
		}
		if to.X < from.X {
			from, to = to, from
		}
		along := to.Sub(from).Unit()
		down := pack.V(-along.Y, along.X).Scale(lineThickness)
		parts = append(parts, []pack.Vec{from, to, to.Add(down), from.Add(down)})
	}
	return parts, nil
}
