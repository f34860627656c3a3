package route

import "math"

// Hit is where a line first meets a wall.
type Hit struct {
	Cell   Cell
	Point  Point
	Normal Point // points out of the wall; zero for a line that is out of range
}

// Raycast returns the first wall between two points. A line that touches a wall's corner hits it, so none slips between two
// walls that meet at a corner. Off the grid nothing is in the way, and nor is the cell that the line starts in, so a tower
// that is a wall can look out. A line to or from NaN hits at its start.
func (g *Grid) Raycast(from, to Point) (Hit, bool) { return g.walk(from, to, g.isWall) }

// Sees reports whether no wall is between two points, or within a radius to either side of that line. As in [Grid.Raycast],
// the cell that it starts in does not count.
func (g *Grid) Sees(from, to Point, radius float64) bool {
	_, blocked := g.Raycast(from, to)
	return !blocked && g.flanksAreClear(from, to, radius)
}

// flanksAreClear casts a line to each side of one. No wall fits between them, since the radius is under half a cell.
func (g *Grid) flanksAreClear(from, to Point, radius float64) bool {
	along := to.minus(from).unit()
	aside := Point{along.Y, -along.X}.times(g.fit(radius))
	if aside == (Point{}) {
		return true
	}
	own := g.CellAt(from)
	blocks := func(c Cell) bool { return c != own && g.isWall(c) }
	isClear := func(start, end Point) bool {
		_, blocked := g.walk(start, end, blocks)
		return !blocked && !blocks(g.CellAt(start))
	}
	return isClear(from.plus(aside), to.plus(aside)) && isClear(from.minus(aside), to.minus(aside))
}

// fit cuts a radius down to one that passes, with a little to spare, through a gap of one cell.
func (g *Grid) fit(radius float64) float64 {
	if radius > 0 {
		return min(radius, 0.95*g.tiling.halfWidth)
	}
	return 0 // for NaN too
}

// walk visits the cells that a line enters, from side to side, until one blocks.
func (g *Grid) walk(from, to Point, blocks func(Cell) bool) (Hit, bool) {
	if !from.inRange() || !to.inRange() {
		return Hit{Cell: g.CellAt(from), Point: from}, true
	}
	from, to, near := g.clip(from, to)
	if !near {
		return Hit{}, false
	}
	t := g.tiling
	cell, line := t.cellAt(from), to.minus(from)
	const tie = 1e-9 // of the line's length: two sides that it crosses so close together are crossed at their corner
	for {
		local := from.minus(g.Center(cell))
		var crossings [maxSteps]float64 // the share of the line at which it leaves by each side
		exit := 0
		for i := range t.sides {
			crossings[i] = t.sides[i].crossing(local, line)
			if crossings[i] < crossings[exit] {
				exit = i
			}
		}
		if crossings[exit] > 1 {
			return Hit{}, false
		}
		for i := range t.sides {
			if next := t.neighbour(cell, i); crossings[i] <= crossings[exit]+tie && blocks(next) {
				return Hit{Cell: next, Point: from.plus(line.times(crossings[exit])), Normal: Point{}.minus(t.sides[i].normal)}, true
			}
		}
		cell = t.neighbour(cell, exit)
	}
}

// crossing returns the share of a line at which it passes out over a side, which is infinite if it never does.
// start is counted from the cell's middle.
func (s *side) crossing(start, line Point) float64 {
	const parallel = 1e-12 // anything less is rounding, in a line that runs along the side
	outward := s.normal.dot(line)
	if outward <= parallel*(math.Abs(line.X)+math.Abs(line.Y)) {
		return math.Inf(1)
	}
	return (s.depth - s.normal.dot(start)) / outward
}

// clip cuts a line down to the part that is near the grid, so that a long one costs no more than the grid is wide.
func (g *Grid) clip(from, to Point) (start, end Point, near bool) {
	line := to.minus(from)
	first, last := 0.0, 1.0
	for _, axis := range [...]struct{ at, move, low, high float64 }{
		{from.X, line.X, g.low.X, g.high.X}, {from.Y, line.Y, g.low.Y, g.high.Y},
	} {
		if axis.move != 0 {
			a, b := (axis.low-axis.at)/axis.move, (axis.high-axis.at)/axis.move
			first, last = max(first, min(a, b)), min(last, max(a, b))
		} else if axis.at < axis.low || axis.at > axis.high {
			return from, to, false
		}
	}
	return from.plus(line.times(first)), from.plus(line.times(last)), first <= last
}
