package route

import (
	"fmt"
	"math"
	"slices"
)

const (
	// Wall is the cost of a cell that cannot be entered.
	Wall = 0
	// MinCost is the least that an open cell costs.
	MinCost = 0.001
	// MaxCost is the most that a cell costs.
	MaxCost = 1_000_000
	// MaxCells is the most cells that a grid has: 2,048 by 2,048.
	MaxCells = 1 << 22
)

// Grid is a rectangle of cells, each a wall or open at some cost. Make one with [NewGrid].
type Grid struct {
	tiling        *tiling
	width, height int
	costs         []float64 // row by row
	wallsAround   []uint8   // for each cell, a bit for each step that leads into a wall
	changes       uint64    // counts those to costs, so that a field can tell when it is out of date
	low, high     Point     // the corners of a box that holds all the cells

	lowestCost float64 // no open cell costs less
	atLowest   int     // how many cost that; with none, it has to be found again

	paths search
}

// NewGrid returns a grid whose cells all cost 1.
func NewGrid(width, height int, layout Layout) (*Grid, error) {
	if width < 1 || height < 1 || width > MaxCells/height {
		return nil, fmt.Errorf("the grid is %d by %d, and must have from 1 to %d cells", width, height, MaxCells)
	}
	tiling, err := newTiling(layout)
	if err != nil {
		return nil, err
	}
	g := &Grid{
		tiling: tiling, width: width, height: height, costs: slices.Repeat([]float64{1}, width*height),
		wallsAround: make([]uint8, width*height), low: layout.Origin, high: layout.Origin,
	}
	for _, beyond := range [...]Cell{{-2, -2}, {width + 1, -2}, {-2, height + 1}, {width + 1, height + 1}} {
		p := g.Center(beyond)
		g.low = Point{min(g.low.X, p.X), min(g.low.Y, p.Y)}
		g.high = Point{max(g.high.X, p.X), max(g.high.Y, p.Y)}
	}
	return g, nil
}

// Size returns the number of columns and of rows.
func (g *Grid) Size() (width, height int) { return g.width, g.height }

// Contains reports whether a cell is on the grid.
func (g *Grid) Contains(c Cell) bool {
	return uint(c.Column) < uint(g.width) && uint(c.Row) < uint(g.height)
}

// Center returns the middle of a cell, which need not be on the grid.
func (g *Grid) Center(c Cell) Point { return g.tiling.layout.center(c) }

// CellAt returns the cell under a point. It need not be on the grid, and for NaN it is not.
func (g *Grid) CellAt(p Point) Cell {
	if !p.inRange() {
		return Cell{math.MinInt32, math.MinInt32}
	}
	return g.tiling.cellAt(p)
}

// AppendCorners appends a cell's corners, in order round it.
func (g *Grid) AppendCorners(into []Point, c Cell) []Point {
	center := g.Center(c)
	for _, corner := range g.tiling.layout.Corners {
		into = append(into, center.plus(corner))
	}
	return into
}

// Cost returns what it costs to cross a cell. It is [Wall] for one that is not on the grid.
func (g *Grid) Cost(c Cell) float64 {
	if !g.Contains(c) {
		return Wall
	}
	return g.costs[g.index(c)]
}

// CheckCost returns an error unless a cell can have this cost.
func CheckCost(cost float64) error {
	if cost == Wall || cost >= MinCost && cost <= MaxCost {
		return nil
	}
	return fmt.Errorf("the cost is %g, and must be 0 for a wall, or from %g to %d", cost, MinCost, MaxCost)
}

// SetCost makes a cell a [Wall], or open at a cost. The grid's fields follow by themselves.
func (g *Grid) SetCost(c Cell, cost float64) error {
	if !g.Contains(c) {
		return fmt.Errorf("column %d, row %d is outside the grid, which is %d by %d", c.Column, c.Row, g.width, g.height)
	}
	if err := CheckCost(cost); err != nil {
		return fmt.Errorf("column %d, row %d: %w", c.Column, c.Row, err)
	}
	old := g.costs[g.index(c)]
	if old == cost {
		return nil
	}
	g.costs[g.index(c)] = cost
	g.changes++
	if g.atLowest > 0 && old == g.lowestCost {
		g.atLowest--
	}
	if g.atLowest > 0 {
		g.countIfLowest(cost)
	}
	if old == Wall || cost == Wall {
		g.flipWallBits(c)
	}
	return nil
}

// flipWallBits tells a cell's neighbours that it has become a wall, or has ceased to be one.
func (g *Grid) flipWallBits(c Cell) {
	for i := range g.tiling.steps {
		if next := g.tiling.neighbour(c, i); g.Contains(next) {
			g.wallsAround[g.index(next)] ^= 1 << g.tiling.steps[i].reverse
		}
	}
}

func (g *Grid) countIfLowest(cost float64) {
	switch {
	case cost == g.lowestCost:
		g.atLowest++
	case cost != Wall && cost < g.lowestCost:
		g.lowestCost, g.atLowest = cost, 1
	}
}

// cheapest returns the lowest cost of any open cell. It is exact, and not just a bound, since it decides how ties break.
func (g *Grid) cheapest() float64 {
	if g.atLowest == 0 {
		g.lowestCost = MaxCost
		for _, cost := range g.costs {
			g.countIfLowest(cost)
		}
	}
	return g.lowestCost
}

func (g *Grid) index(c Cell) int { return c.Row*g.width + c.Column }

// isWall is false off the grid, where no path goes but nothing blocks a line or a walker.
func (g *Grid) isWall(c Cell) bool { return g.Contains(c) && g.costs[g.index(c)] == Wall }

// openSteps returns a bit for each step that can be taken from a cell.
func (g *Grid) openSteps(c Cell, diagonal bool) (open uint8) {
	steps := g.tiling.steps
	if !diagonal {
		steps = steps[:len(g.tiling.sides)]
	}
	for i := range steps {
		if s := &steps[i]; open&s.beside == s.beside && g.Cost(c.plus(s.offset[c.parity()])) != Wall {
			open |= 1 << i
		}
	}
	return open
}

// stepCost returns the cost of an open step between two cells, by their indexes.
func (g *Grid) stepCost(from, to, step int) float64 {
	return float64(float64((g.costs[from]+g.costs[to])*g.tiling.steps[step].length) / 2)
}
