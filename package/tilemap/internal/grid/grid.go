// Package grid is the geometry of cells: rectangles, diamonds or hexagons. It says where a cell is, which cell is at a
// point, and which cells are neighbours. It is pure, and gives the same bits on every machine.
package grid

import (
	"image"
	"math"

	pack "github.com/jengine-go/jengine/package"
)

// Kind is how cells are laid out.
type Kind int

// The layouts. Staggered cells are hexagons, or diamonds if their Side is 0.
const (
	Orthogonal Kind = iota
	Isometric
	Staggered
)

// Grid is an endless field of cells, each in an upright box. A cell is an [image.Point] of its column and its row.
type Grid struct {
	Kind Kind
	Size pack.Vec // of a cell's box

	// Rows is the height of an isometric map. The first cell of the last row touches x = 0.
	Rows int

	StaggerX    bool    // every other column is shifted down, and not every other row to the right
	StaggerEven bool    // the even ones are shifted, and not the odd ones
	Side        float64 // the length of a hexagon's two sides that are upright, or with StaggerX level
}

// Box returns the upright rectangle around a cell.
func (g *Grid) Box(cell image.Point) pack.Rect {
	column, row := float64(cell.X), float64(cell.Y)
	var corner pack.Vec
	switch {
	case g.Kind == Orthogonal:
		corner = pack.V(column, row).Mul(g.Size)
	case g.Kind == Isometric:
		corner = pack.V(column-row+float64(g.Rows)-1, column+row).Mul(g.Size).Scale(0.5)
	case g.StaggerX:
		corner = pack.V(column, row+g.shift(cell.X)).Mul(g.step())
	default:
		corner = pack.V(column+g.shift(cell.Y), row).Mul(g.step())
	}
	return pack.Rect{X: corner.X, Y: corner.Y, W: g.Size.X, H: g.Size.Y}
}

// Center returns the middle of a cell.
func (g *Grid) Center(cell image.Point) pack.Vec {
	if g.Kind == Orthogonal {
		return pack.V(float64(cell.X)+0.5, float64(cell.Y)+0.5).Mul(g.Size)
	}
	return g.Box(cell).Center()
}

// shift returns by what part of a cell a staggered row or column is shifted.
func (g *Grid) shift(index int) float64 {
	if isEven := index&1 == 0; isEven == g.StaggerEven {
		return 0.5
	}
	return 0
}

// step returns the distance between staggered columns, and between rows. Along the staggered axis the boxes overlap.
func (g *Grid) step() pack.Vec {
	if g.StaggerX {
		return pack.V((g.Size.X+g.Side)/2, g.Size.Y)
	}
	return pack.V(g.Size.X, (g.Size.Y+g.Side)/2)
}

// transposed returns a staggered grid with x and y swapped, so that the code for shifted rows serves shifted columns too.
func (g *Grid) transposed() *Grid {
	return &Grid{Kind: g.Kind, Size: swapVec(g.Size), StaggerX: !g.StaggerX, StaggerEven: g.StaggerEven, Side: g.Side}
}

func swapVec(v pack.Vec) pack.Vec           { return pack.V(v.Y, v.X) }
func swapCell(cell image.Point) image.Point { return image.Pt(cell.Y, cell.X) }

// Corners returns a cell's shape as fractions of its box, clockwise on the screen.
func (g *Grid) Corners() []pack.Vec {
	switch {
	case g.Kind == Orthogonal:
		return []pack.Vec{{}, {X: 1}, {X: 1, Y: 1}, {Y: 1}}
	case g.Kind == Isometric || g.Side == 0:
		return []pack.Vec{{X: 0.5}, {X: 1, Y: 0.5}, {X: 0.5, Y: 1}, {Y: 0.5}}
	case g.StaggerX:
		tip := float64((1 - g.Side/g.Size.X) / 2)
		return []pack.Vec{{X: tip}, {X: 1 - tip}, {X: 1, Y: 0.5}, {X: 1 - tip, Y: 1}, {X: tip, Y: 1}, {Y: 0.5}}
	default:
		tip := float64((1 - g.Side/g.Size.Y) / 2)
		return []pack.Vec{{X: 0.5}, {X: 1, Y: tip}, {X: 1, Y: 1 - tip}, {X: 0.5, Y: 1}, {Y: 1 - tip}, {Y: tip}}
	}
}

// CellAt returns the cell whose shape holds a point.
func (g *Grid) CellAt(point pack.Vec) image.Point {
	x, y := point.X/g.Size.X, point.Y/g.Size.Y
	switch {
	case g.Kind == Orthogonal:
		return image.Pt(Floor(x), Floor(y))
	case g.Kind == Isometric:
		x -= float64(float64(g.Rows) / 2)
		return image.Pt(Floor(y+x), Floor(y-x))
	case g.StaggerX:
		return swapCell(g.transposed().cellInShiftedRows(swapVec(point)))
	default:
		return g.cellInShiftedRows(point)
	}
}

// cellInShiftedRows finds the lowest box that holds a point. Its top corners belong to the row above.
func (g *Grid) cellInShiftedRows(point pack.Vec) image.Point {
	inRow := func(row int) image.Point { return image.Pt(Floor(point.X/g.Size.X-g.shift(row)), row) }
	cell := inRow(Floor(point.Y / g.step().Y))
	box := g.Box(cell)
	fromMiddle := math.Abs(point.X-box.Center().X) / box.W
	if topEdge := float64(fromMiddle * (box.H - g.Side)); point.Y-box.Y < topEdge {
		return inRow(max(cell.Y, math.MinInt32+1) - 1)
	}
	return cell
}

// Floor rounds down to a number that fits in 32 bits, and takes NaN as 0. Go's own conversion of a float that is
// out of range differs between processors.
func Floor(n float64) int {
	if math.IsNaN(n) {
		return 0
	}
	return int(min(max(math.Floor(n), math.MinInt32), math.MaxInt32))
}

// Extent returns the upright rectangle around a block of cells, which must not be empty.
func (g *Grid) Extent(cells image.Rectangle) pack.Rect {
	low := g.Box(cells.Min).Min()
	if g.Kind == Orthogonal {
		size := pack.V(float64(cells.Dx()), float64(cells.Dy())).Mul(g.Size)
		return pack.Rect{X: low.X, Y: low.Y, W: size.X, H: size.Y}
	}
	high := low
	// The outermost cells are at the block's corners, or next to them if those are shifted.
	last := cells.Max.Sub(image.Pt(1, 1))
	for _, row := range [...]int{cells.Min.Y, min(cells.Min.Y+1, last.Y), last.Y} {
		for _, column := range [...]int{cells.Min.X, min(cells.Min.X+1, last.X), last.X} {
			box := g.Box(image.Pt(column, row))
			low = pack.V(min(low.X, box.X), min(low.Y, box.Y))
			high = pack.V(max(high.X, box.Max().X), max(high.Y, box.Max().Y))
		}
	}
	return pack.Rect{X: low.X, Y: low.Y, W: high.X - low.X, H: high.Y - low.Y}
}

// Neighbors returns the steps from a cell to those around it. The first sides of them lead across its sides, going round.
// The rest, up to all, lead across its corners: the first of those is between the first two sides, and so on.
func (g *Grid) Neighbors(cell image.Point) (steps [8]image.Point, sides, all int) {
	if g.Kind != Staggered {
		return [8]image.Point{{0, -1}, {1, 0}, {0, 1}, {-1, 0}, {1, -1}, {1, 1}, {-1, 1}, {-1, -1}}, 4, 8
	}
	if g.StaggerX {
		cell = swapCell(cell)
	}
	left, right := -1, 0 // the steps to the columns of the cells in the rows above and below
	if g.shift(cell.Y) > 0 {
		left, right = 0, 1
	}
	steps, sides, all = [8]image.Point{{right, -1}, {right, 1}, {left, 1}, {left, -1}, {1, 0}, {0, 2}, {-1, 0}, {0, -2}}, 4, 8
	if g.Side > 0 {
		steps, sides, all = [8]image.Point{{right, -1}, {1, 0}, {right, 1}, {left, 1}, {-1, 0}, {left, -1}}, 6, 6
	}
	if g.StaggerX {
		for i, step := range steps {
			steps[i] = swapCell(step)
		}
	}
	return steps, sides, all
}
