package route

import (
	"math"
	"math/bits"
)

// openSearchRings is how many columns and rows away [Grid.NearestOpen] looks.
const openSearchRings = 4

// Slide moves a round walker, and returns where it ends up. It slides along walls, and passes through none at any speed.
// One that starts inside a wall is put in the middle of the [Grid.NearestOpen] cell, or moves freely if there is none.
func (g *Grid) Slide(from, move Point, radius float64) Point {
	to := from.plus(move)
	if !from.inRange() || !to.inRange() {
		return from
	}
	t := g.tiling
	cell := t.cellAt(from)
	if g.isWall(cell) {
		if open, found := g.NearestOpen(from); found {
			return g.Center(open)
		}
		return to
	}
	if g.wallsBeside(cell) == 0 && move.dot(move) < t.halfWidth*t.halfWidth { // it cannot come within its radius of any
		return to
	}
	if end := t.cellAt(to); end != cell {
		cell = end
		if hit, blocked := g.Raycast(from, to); blocked {
			const gap = 1e-3 // of half a cell: far enough from the wall that rounding leaves the walker outside it
			to = hit.Point.plus(from.minus(hit.Point).unit().times(gap * t.halfWidth))
			cell = t.cellAt(to)
		}
	}
	pushed := g.pushOut(cell, to, g.fit(radius))
	if g.isWall(cell) || pushed != to && g.isWall(t.cellAt(pushed)) { // as in the sharp corner of a diamond
		return from
	}
	return pushed
}

// pushOut moves a circle whose middle is in a cell away from the walls around that cell.
func (g *Grid) pushOut(cell Cell, p Point, radius float64) Point {
	walls := g.wallsBeside(cell)
	if walls == 0 {
		return p
	}
	t := g.tiling
	center := g.Center(cell)
	for ; walls != 0; walls &= walls - 1 { // sides come first, and as a rule leave the corners nothing to do
		step := bits.TrailingZeros8(walls)
		local := p.minus(center)
		var away Point
		if step < len(t.sides) {
			away = local.minus(t.sides[step].nearest(local))
		} else {
			away = local.minus(t.layout.Corners[step-len(t.sides)])
		}
		if squared := away.dot(away); squared > 0 && squared < radius*radius {
			p = p.plus(away.times(radius/math.Sqrt(squared) - 1))
		}
	}
	return p
}

// wallsBeside returns a bit for each step from a cell that leads into a wall. The cell need not be on the grid.
func (g *Grid) wallsBeside(cell Cell) (walls uint8) {
	if g.Contains(cell) {
		return g.wallsAround[g.index(cell)]
	}
	for i := range g.tiling.steps {
		if g.isWall(g.tiling.neighbour(cell, i)) {
			walls |= 1 << i
		}
	}
	return walls
}

// nearest returns the point of the side that is closest to p.
func (s *side) nearest(p Point) Point {
	share := p.minus(s.start).dot(s.along) / s.along.dot(s.along)
	return s.start.plus(s.along.times(min(max(share, 0), 1)))
}

// NearestOpen returns the cell under a point if it is open, and otherwise the open cell whose middle is closest.
// It reports false if there is none within four columns and rows.
func (g *Grid) NearestOpen(p Point) (nearest Cell, found bool) {
	under := g.CellAt(p)
	if g.Cost(under) != Wall {
		return under, true
	}
	least := math.Inf(1)
	for row := -openSearchRings; row <= openSearchRings; row++ {
		for column := -openSearchRings; column <= openSearchRings; column++ {
			c := under.plus(Cell{column, row})
			if g.Cost(c) == Wall {
				continue
			}
			if away := g.Center(c).minus(p); away.dot(away) < least {
				nearest, least, found = c, away.dot(away), true
			}
		}
	}
	return nearest, found
}
