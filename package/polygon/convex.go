// Package polygon cuts polygons into triangles, for drawing, and into convex parts, for physics, and finds the rectangle around them.
// It is pure geometry, with the same bits on every machine.
// A polygon is its corners in order, either way round, and at most [MaxPoints] of them.
package polygon

import (
	"errors"
	"fmt"
	"math"
	"slices"

	pack "github.com/jengine-go/jengine/package"
)

// MaxPoints is the most corners that a polygon may have, since cutting it costs up to the square of their number.
const MaxPoints = 2048

// ConvexParts returns convex polygons that cover exactly what a polygon does. Each goes clockwise on the screen, and has
// from 3 to maxCorners corners. Repeated points, and points on a straight side, are dropped. It is an error if the
// polygon has no area, or if its sides cross or touch.
func ConvexParts(points []pack.Vec, maxCorners int) ([][]pack.Vec, error) {
	corners, err := simpleCorners(points)
	if err != nil {
		return nil, err
	}
	if len(corners) <= maxCorners && isConvex(corners) {
		return [][]pack.Vec{corners}, nil
	}
	var triangulator Triangulator
	return joinTriangles(corners, triangulator.Triangles(corners), maxCorners), nil
}

// simpleCorners checks a polygon, and returns the points at which it turns, clockwise on the screen.
func simpleCorners(points []pack.Vec) ([]pack.Vec, error) {
	if len(points) > MaxPoints {
		return nil, fmt.Errorf("the polygon has %d points, and the limit is %d", len(points), MaxPoints)
	}
	for _, p := range points {
		if size := p.Dot(p); math.IsNaN(size) || math.IsInf(size, 0) {
			return nil, fmt.Errorf("the polygon's point %v is not a place", p)
		}
	}
	corners := turningPoints(points)
	if len(corners) < 3 {
		return nil, errors.New("the polygon has no area: it needs three points that are not in a line")
	}
	if err := checkSidesApart(corners); err != nil {
		return nil, err
	}
	if doubleArea(corners) < 0 {
		slices.Reverse(corners)
	}
	return corners, nil
}

// turningPoints returns a copy of a polygon without the points at which it does not turn.
func turningPoints(points []pack.Vec) []pack.Vec {
	corners := slices.Clone(points)
	// Dropping a point can straighten its neighbour, so this goes round until a whole lap drops none.
	for i, kept := 0, 0; len(corners) >= 3 && kept < len(corners); {
		i %= len(corners)
		if turnAtCorner(corners, i) == 0 {
			corners = slices.Delete(corners, i, i+1)
			kept = 0
			continue
		}
		kept++
		i++
	}
	return corners
}

func turnAtCorner(corners []pack.Vec, i int) float64 {
	count := len(corners)
	return turnAt(corners[(i+count-1)%count], corners[i], corners[(i+1)%count])
}

// doubleArea is above zero for a polygon that goes clockwise on the screen.
func doubleArea(points []pack.Vec) float64 {
	area := 0.0
	for i := range points {
		area += turnAt(points[0], points[i], points[(i+1)%len(points)])
	}
	return area
}

// isConvex takes corners that go clockwise, and whose sides do not cross.
func isConvex(corners []pack.Vec) bool {
	for i := range corners {
		if turnAtCorner(corners, i) < 0 {
			return false
		}
	}
	return true
}

// checkSidesApart fails if two sides that are not neighbours share a point.
func checkSidesApart(corners []pack.Vec) error {
	count := len(corners)
	for i := range count {
		for j := i + 2; j < count && (j+1)%count != i; j++ {
			a, b, c, d := corners[i], corners[i+1], corners[j], corners[(j+1)%count]
			if sidesMeet(a, b, c, d) {
				return fmt.Errorf("the polygon's side from %v to %v meets the one from %v to %v", a, b, c, d)
			}
		}
	}
	return nil
}

func sidesMeet(a, b, c, d pack.Vec) bool {
	apartOnX := max(a.X, b.X) < min(c.X, d.X) || max(c.X, d.X) < min(a.X, b.X)
	apartOnY := max(a.Y, b.Y) < min(c.Y, d.Y) || max(c.Y, d.Y) < min(a.Y, b.Y)
	return !apartOnX && !apartOnY && straddles(a, b, c, d) && straddles(c, d, a, b)
}

// straddles reports whether c and d are not both on one side of the line through a and b.
func straddles(a, b, c, d pack.Vec) bool {
	toC, toD := turnAt(a, b, c), turnAt(a, b, d)
	return min(toC, toD) <= 0 && max(toC, toD) >= 0
}

// side is from one of a polygon's corners to another, by their indexes.
type side struct{ from, to uint32 }

// joinTriangles takes away each cut between triangles that leaves what it joins convex: Hertel and Mehlhorn's method.
func joinTriangles(corners []pack.Vec, triangles []uint32, maxCorners int) [][]pack.Vec {
	var parts [][]uint32
	partWith := map[side]int{}
	for triangle := range slices.Chunk(triangles, 3) {
		part := slices.Clone(triangle)
		for i := range triangle {
			cut := side{triangle[i], triangle[(i+1)%3]}
			neighbour, shared := partWith[side{cut.to, cut.from}]
			if !shared {
				continue
			}
			joined := slices.Concat(startingAt(part, cut.to)[:len(part)-1], startingAt(parts[neighbour], cut.from)[:len(parts[neighbour])-1])
			if len(joined) <= maxCorners && isConvex(pointsAt(corners, joined)) {
				part = joined
				parts[neighbour] = nil
			}
		}
		for i := range part {
			partWith[side{part[i], part[(i+1)%len(part)]}] = len(parts)
		}
		parts = append(parts, part)
	}
	var result [][]pack.Vec
	for _, part := range parts {
		if points := turningPoints(pointsAt(corners, part)); len(points) >= 3 {
			result = append(result, points)
		}
	}
	return result
}

// startingAt returns a ring of corners, turned so that one of them is first.
func startingAt(ring []uint32, first uint32) []uint32 {
	i := slices.Index(ring, first)
	return slices.Concat(ring[i:], ring[:i])
}

func pointsAt(corners []pack.Vec, indexes []uint32) []pack.Vec {
	points := make([]pack.Vec, len(indexes))
	for i, index := range indexes {
		points[i] = corners[index]
	}
	return points
}
