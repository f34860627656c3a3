package route

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// diagonalLength is the length of a step across a corner. It is the root of 2 to 16 binary places, so that sums of steps
// are exact, and ways of the same length really tie.
const diagonalLength = 92682.0 / 65536

const (
	maxSteps = 8    // from one cell: across four sides and four corners
	minWidth = 1e-3 // of a cell, in the layout's units, so that no point's column or row overflows
)

// tiling is what a [Layout] implies. The steps from a cell are numbered: first one across each side, and then, if there
// are four sides, one across each corner.
type tiling struct {
	layout          Layout
	plain           bool  // a cell's sides are Across and Down
	firstCorner     Point // where column 0 and row 0 begin, if they are
	toColumn, toRow Point // their dot products with the way from there give a column and a row
	sides           []side
	steps           []step
	halfWidth       float64 // the radius of the largest circle that fits in a cell, and through each of its sides

	// A cell's place on the two axes along which steps go. It is not its column and row if the grid is staggered.
	perTwoColumns, perTwoRows Cell
	ofParity                  [4]Cell
}

// side is one side of a cell, counted from the cell's middle.
type side struct {
	start, along Point
	normal       Point   // points out
	depth        float64 // from the middle, along the normal
}

// step is the move to one neighbour.
type step struct {
	offset    [4]Cell // by the parity of the cell that it starts from
	direction Point
	length    float64
	reverse   uint8 // the step that undoes it
	beside    uint8 // for a diagonal, a bit for each of the two steps that must be open too
}

func newTiling(layout Layout) (*tiling, error) {
	t := &tiling{layout: layout, plain: len(layout.Corners) == 0, halfWidth: math.Inf(1)}
	corners := slices.Clone(layout.Corners)
	if t.plain {
		a, b := layout.Across.plus(layout.Down).times(0.5), layout.Across.minus(layout.Down).times(0.5)
		corners = []Point{b, a, b.times(-1), a.times(-1)}
	}
	t.layout.Corners = corners
	t.firstCorner = layout.Origin.minus(layout.Across.plus(layout.Down).times(0.5))
	if len(corners) != 4 && len(corners) != 6 {
		return nil, fmt.Errorf("a cell has %d corners, and must have 4 or 6", len(corners))
	}
	points := append([]Point{layout.Origin, layout.Across, layout.Down, layout.OddRow, layout.OddColumn}, corners...)
	if i := slices.IndexFunc(points, func(p Point) bool { return !p.inRange() }); i >= 0 {
		return nil, fmt.Errorf("the layout has the point %v, and the limit is %g along each axis", points[i], maxCoordinate)
	}
	t.addSides()
	if wide := t.halfWidth >= minWidth/2 && layout.Across.cross(layout.Down) != 0; !wide {
		return nil, fmt.Errorf("a cell must be convex, and at least %g wide", minWidth)
	}
	if !t.addSteps() {
		return nil, errors.New("cells with these corners do not fit together at these distances")
	}
	t.findAxes()
	t.toColumn.X, t.toRow.X = Point{X: 1}.inBasis(layout.Across, layout.Down)
	t.toColumn.Y, t.toRow.Y = Point{Y: 1}.inBasis(layout.Across, layout.Down)
	return t, nil
}

func (t *tiling) addSides() {
	corners := t.layout.Corners
	turn := math.Copysign(1, corners[0].cross(corners[1]))
	for i, start := range corners {
		along := corners[(i+1)%len(corners)].minus(start)
		normal := Point{along.Y, -along.X}.times(turn).unit()
		t.sides = append(t.sides, side{start: start, along: along, normal: normal, depth: normal.dot(start)})
		t.halfWidth = min(t.halfWidth, normal.dot(start), float64(along.length()/2))
	}
}

// across returns the way from the middle of a cell to that of the cell beyond the side.
func (s *side) across() Point { return s.start.times(2).plus(s.along) }

// addSteps reports false if there is no cell where a neighbour should be.
func (t *tiling) addSteps() bool {
	count := len(t.sides)
	for i := range t.sides {
		if !t.addStep(t.sides[i].across(), step{length: 1, reverse: uint8((i + count/2) % count)}) {
			return false
		}
	}
	if count != 4 {
		return true
	}
	for i, corner := range t.layout.Corners {
		diagonal := step{length: diagonalLength, reverse: uint8(4 + (i+2)%4), beside: 1<<i | 1<<((i+3)%4)}
		if !t.addStep(corner.times(2), diagonal) {
			return false
		}
	}
	return true
}

// addStep finds the cell that a move leads to, from a cell of each parity.
func (t *tiling) addStep(move Point, s step) bool {
	const farthest = 2 // columns or rows to a neighbour
	s.direction = move.unit()
	for parity := range s.offset {
		from := Cell{parity & 1, parity >> 1}
		wanted := t.layout.center(from).plus(move)
		for row := -farthest; row <= farthest; row++ {
			for column := -farthest; column <= farthest; column++ {
				if miss := t.layout.center(from.plus(Cell{column, row})).minus(wanted); miss.length() < t.halfWidth/1000 {
					s.offset[parity] = Cell{column, row}
				}
			}
		}
		if s.offset[parity] == (Cell{}) {
			return false
		}
	}
	t.steps = append(t.steps, s)
	return true
}

// findAxes takes two sides for the axes. Of a hexagon's they are the first and the third, so that the second is their sum.
func (t *tiling) findAxes() {
	first, second := t.sides[0].across(), t.sides[len(t.sides)/2-1].across()
	onAxes := func(c Cell) Cell {
		a, b := t.layout.center(c).minus(t.layout.Origin).inBasis(first, second)
		return Cell{int(math.Round(a)), int(math.Round(b))}
	}
	t.perTwoColumns, t.perTwoRows = onAxes(Cell{Column: 2}), onAxes(Cell{Row: 2})
	for parity := range t.ofParity {
		t.ofParity[parity] = onAxes(Cell{parity & 1, parity >> 1})
	}
}

func (t *tiling) neighbour(c Cell, step int) Cell { return c.plus(t.steps[step].offset[c.parity()]) }

// stepsBetween returns the length of the shortest way between two cells if nothing is in the way.
func (t *tiling) stepsBetween(from, to Cell, diagonal bool) float64 {
	columns, rows := to.Column>>1-from.Column>>1, to.Row>>1-from.Row>>1
	start, end := t.ofParity[from.parity()], t.ofParity[to.parity()]
	a := columns*t.perTwoColumns.Column + rows*t.perTwoRows.Column + end.Column - start.Column
	b := columns*t.perTwoColumns.Row + rows*t.perTwoRows.Row + end.Row - start.Row
	long, short := max(a, -a, b, -b), min(max(a, -a), max(b, -b))
	switch {
	case len(t.sides) == 6:
		return float64(max(long, a-b, b-a))
	case diagonal:
		return float64(long-short) + float64(float64(short)*diagonalLength)
	}
	return float64(long + short)
}

// cellAt returns the cell under a point, which must be in range.
func (t *tiling) cellAt(p Point) Cell {
	const nudge = 1e-9 // of a cell, so that rounding never moves a point on a cell's first edge into the cell before
	local := p.minus(t.firstCorner)
	cell := Cell{floor(local.dot(t.toColumn) + nudge), floor(local.dot(t.toRow) + nudge)}
	if t.plain {
		return cell
	}
	return t.correct(cell, p)
}

// floor is much quicker than math.Floor on a processor that is not known to have an instruction for it.
func floor(x float64) int {
	n := int(x)
	if float64(n) > x {
		return n - 1
	}
	return n
}

// correct steps from a guess at the cell under a point to the cell itself.
func (t *tiling) correct(cell Cell, p Point) Cell {
	const mostCorrections = 4 // the guess is never more steps away
	for range mostCorrections {
		local := p.minus(t.layout.center(cell))
		beyond, furthest := -1, 0.0
		for i := range t.sides {
			if out := t.sides[i].normal.dot(local) - t.sides[i].depth; out > furthest {
				beyond, furthest = i, out
			}
		}
		if beyond < 0 {
			break
		}
		cell = t.neighbour(cell, beyond)
	}
	return cell
}
