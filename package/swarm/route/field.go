package route

import (
	"fmt"
	"math"
	"math/bits"
	"slices"
)

// MaxGoals is the most goals that a [FlowField] has.
const MaxGoals = math.MaxUint16

// FlowField knows the cheapest way from every cell to the nearest of its goals. Make one with [NewFlowField].
//
// It searches outward from the goals only as far as it is asked about, and starts again when a cell's cost changes or a goal
// moves to another cell. So on a large grid it costs only the area that the walkers are in. No answer depends on that.
type FlowField struct {
	grid     *Grid
	diagonal bool
	goals    []Point
	starts   []Cell  // the cell of each goal; off the grid for one that has none
	aims     []Point // where the way to each ends: on it, or in the middle of that cell if it is in a wall
	spare    []Cell
	changes  uint64 // the grid's, when starts were found
	search   search
}

// NewFlowField returns a field with no goals. diagonal allows steps across corners.
func NewFlowField(g *Grid, diagonal bool) *FlowField {
	f := &FlowField{grid: g, diagonal: diagonal, changes: g.changes}
	f.search.begin(g, diagonal)
	return f
}

// SetGoals replaces the goals with a copy of these. One that is in a wall or off the grid is reached from the
// [Grid.NearestOpen] cell. Of several in one cell, the first counts.
func (f *FlowField) SetGoals(goals []Point) error {
	if len(goals) > MaxGoals {
		return fmt.Errorf("the field has %d goals, and the limit is %d", len(goals), MaxGoals)
	}
	f.goals = append(f.goals[:0], goals...)
	f.update()
	return nil
}

// update begins the search again, unless the grid and the goals' cells are as they were.
func (f *FlowField) update() {
	starts := f.spare[:0]
	f.aims = f.aims[:0]
	for _, goal := range f.goals {
		cell, found := f.grid.NearestOpen(goal)
		if !found {
			cell = Cell{-1, -1}
		}
		if f.grid.CellAt(goal) != cell {
			goal = f.grid.Center(cell)
		}
		starts, f.aims = append(starts, cell), append(f.aims, goal)
	}
	f.starts, f.spare = starts, f.starts
	if f.changes == f.grid.changes && slices.Equal(f.starts, f.spare) {
		return
	}
	f.changes = f.grid.changes
	f.search.begin(f.grid, f.diagonal)
	for i, cell := range f.starts {
		if f.grid.Contains(cell) {
			f.search.offer(cell, 0, uint16(i), noStep)
		}
	}
}

func (f *FlowField) reach(c Cell) *node {
	if f.changes != f.grid.changes {
		f.update()
	}
	return f.search.reach(c)
}

// Cost returns the cost of the way from a cell to its nearest goal. Like the other methods, it reports false if there is no way.
func (f *FlowField) Cost(c Cell) (float64, bool) {
	if n := f.reach(c); n != nil {
		return n.cost, true
	}
	return 0, false
}

// Next returns the cell after one on the way to its nearest goal. For a goal's own cell that is the same cell.
func (f *FlowField) Next(c Cell) (Cell, bool) {
	n := f.reach(c)
	if n == nil || n.back == noStep {
		return c, n != nil
	}
	return f.grid.tiling.neighbour(c, int(n.back)), true
}

// Toward returns the direction for a walker at a point, with length 1, and the index of the goal that it leads to. Over open
// ground it points straight at the goal, at any angle. It is zero on the goal itself.
func (f *FlowField) Toward(p Point) (direction Point, goal int, found bool) {
	c := f.grid.CellAt(p)
	n := f.reach(c)
	if n == nil {
		return Point{}, 0, false
	}
	if n.state == settled {
		n.state = f.classify(c, n)
	}
	switch {
	case n.state == winding:
		direction = f.grid.tiling.steps[n.back].direction
	case n.back == noStep:
		direction = f.goals[n.source].minus(p).unit()
	default:
		direction = f.aims[n.source].minus(p).unit()
	}
	return direction, int(n.source), true
}

// classify finds whether a walker can head straight for the goal from a cell. It can if each step that would be best on
// an empty grid is a best step on this one, since the straight line runs between those steps.
func (f *FlowField) classify(c Cell, n *node) nodeState {
	const rounding = 1e-9 // of a cost
	g, goal := f.grid, f.starts[n.source]
	open, left := g.openSteps(c, f.diagonal), g.tiling.stepsBetween(c, goal, f.diagonal)
	for i, step := range g.tiling.steps {
		next := g.tiling.neighbour(c, i)
		if g.tiling.stepsBetween(next, goal, f.diagonal)+step.length != left {
			continue
		}
		if open&(1<<i) == 0 {
			return winding
		}
		// An open step leads to a cell that can be reached.
		after := f.search.reach(next)
		if after.source != n.source || after.cost+g.stepCost(g.index(c), g.index(next), i)-n.cost > rounding*n.cost {
			return winding
		}
	}
	return straight
}

// Away returns the direction for a walker that flees, in which the way to the nearest goal grows fastest, and the index of
// that goal. It is zero in a dead end.
func (f *FlowField) Away(p Point) (direction Point, goal int, found bool) {
	g := f.grid
	c := g.CellAt(p)
	n := f.reach(c)
	if n == nil {
		return Point{}, 0, false
	}
	const lean = 0.01 // of a step's gain: enough to choose the most direct of equal steps
	outward := p.minus(f.goals[n.source]).unit()
	best := 0.0
	for open := g.openSteps(c, f.diagonal); open != 0; open &= open - 1 {
		i := bits.TrailingZeros8(open)
		next, step := g.tiling.neighbour(c, i), &g.tiling.steps[i]
		gain := (f.search.reach(next).cost - n.cost) / g.stepCost(g.index(c), g.index(next), i)
		if score := gain * (1 + float64(lean*outward.dot(step.direction))); score > best {
			direction, best = step.direction, score
		}
	}
	return direction, int(n.source), true
}
