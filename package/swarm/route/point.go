package route

import "math"

// maxCoordinate bounds a point along each axis. Any that is further out is in no cell.
const maxCoordinate = 1e12

// Cell is a place on a grid. Columns and rows count from 0.
type Cell struct{ Column, Row int }

func (c Cell) plus(o Cell) Cell { return Cell{c.Column + o.Column, c.Row + o.Row} }

// parity tells odd columns and rows from even ones, which on a staggered grid have other neighbours. It is from 0 to 3.
func (c Cell) parity() int { return c.Column&1 | c.Row&1<<1 }

// Point is a place or a direction, in the units of a [Layout]. It converts to and from jengine's pack.Vec.
type Point struct{ X, Y float64 }

// The conversions in these methods keep the compiler from fusing a product with a sum, which would differ between machines.

func (p Point) plus(o Point) Point    { return Point{p.X + o.X, p.Y + o.Y} }
func (p Point) minus(o Point) Point   { return Point{p.X - o.X, p.Y - o.Y} }
func (p Point) times(k float64) Point { return Point{float64(p.X * k), float64(p.Y * k)} }
func (p Point) dot(o Point) float64   { return float64(p.X*o.X) + float64(p.Y*o.Y) }
func (p Point) cross(o Point) float64 { return float64(p.X*o.Y) - float64(p.Y*o.X) }
func (p Point) length() float64       { return math.Sqrt(p.dot(p)) }

// unit returns p with length 1, or zero for zero.
func (p Point) unit() Point {
	if length := p.length(); length > 0 {
		return p.times(1 / length)
	}
	return Point{}
}

// inRange is false for a point that is too far out, or NaN.
func (p Point) inRange() bool {
	return math.Abs(p.X) <= maxCoordinate && math.Abs(p.Y) <= maxCoordinate
}

// inBasis returns how many of a and how many of b add up to p.
func (p Point) inBasis(a, b Point) (ofA, ofB float64) {
	area := a.cross(b)
	return p.cross(b) / area, a.cross(p) / area
}
