package grid

import (
	"image"
	"math"

	pack "github.com/jengine-go/jengine/package"
)

// Order is the way in which orthogonal cells are visited, row by row. The zero value is reading order.
type Order struct{ Leftward, Upward bool }

// Visit calls visit for each of a block's cells whose box overlaps or touches an area. Cells that are not orthogonal
// come from the top of the screen down and then from the left, whatever the order, so that near ones cover far ones.
func (g *Grid) Visit(cells image.Rectangle, area pack.Rect, order Order, visit func(cell image.Point)) {
	switch {
	case g.Kind == Orthogonal:
		g.visitRows(cells, area, order, visit)
	case g.Kind == Isometric:
		g.visitDiagonals(cells, area, visit)
	case g.StaggerX:
		g.visitShiftedColumns(cells, area, visit)
	default:
		g.visitShiftedRows(cells, area, visit)
	}
}

// line is boxes along one axis, of which box i goes from (i + shift) * step for a length of size.
type line struct{ shift, step, size float64 }

// touching returns the boxes, of those from first up to end, that overlap or touch a stretch of the line.
func (l line) touching(start, length float64, first, end int) (from, to int) {
	low := math.Ceil((start-l.size)/l.step - l.shift)
	high := math.Floor((start+length)/l.step-l.shift) + 1
	if !(low <= high) { // NaN too
		return 0, 0
	}
	return int(min(max(low, float64(first)), float64(end))), int(min(max(high, float64(first)), float64(end)))
}

func (g *Grid) visitRows(cells image.Rectangle, area pack.Rect, order Order, visit func(image.Point)) {
	left, right := line{step: g.Size.X, size: g.Size.X}.touching(area.X, area.W, cells.Min.X, cells.Max.X)
	top, bottom := line{step: g.Size.Y, size: g.Size.Y}.touching(area.Y, area.H, cells.Min.Y, cells.Max.Y)
	for y := top; y < bottom; y++ {
		for x := left; x < right; x++ {
			cell := image.Pt(x, y)
			if order.Leftward {
				cell.X = right - 1 - (x - left)
			}
			if order.Upward {
				cell.Y = bottom - 1 - (y - top)
			}
			visit(cell)
		}
	}
}

// visitDiagonals goes along the diagonals of an isometric block, which are level on the screen. It counts columns, rows
// and diagonals from the block's first cell, so that their sums are small.
func (g *Grid) visitDiagonals(cells image.Rectangle, area pack.Rect, visit func(image.Point)) {
	first := g.Box(cells.Min)
	width, height := cells.Dx(), cells.Dy()
	top, bottom := line{step: g.Size.Y / 2, size: g.Size.Y}.touching(area.Y-first.Y, area.H, 0, width+height)
	for diagonal := top; diagonal < bottom; diagonal++ {
		across := line{shift: float64(-float64(diagonal) / 2), step: g.Size.X, size: g.Size.X}
		left, right := across.touching(area.X-first.X, area.W, max(diagonal-height+1, 0), min(diagonal+1, width))
		for column := left; column < right; column++ {
			visit(cells.Min.Add(image.Pt(column, diagonal-column)))
		}
	}
}

func (g *Grid) visitShiftedRows(cells image.Rectangle, area pack.Rect, visit func(image.Point)) {
	top, bottom := line{step: g.step().Y, size: g.Size.Y}.touching(area.Y, area.H, cells.Min.Y, cells.Max.Y)
	for row := top; row < bottom; row++ {
		left, right := line{shift: g.shift(row), step: g.Size.X, size: g.Size.X}.touching(area.X, area.W, cells.Min.X, cells.Max.X)
		for column := left; column < right; column++ {
			visit(image.Pt(column, row))
		}
	}
}

// visitShiftedColumns goes along each row twice: first its columns that are not shifted down, and then those that are.
func (g *Grid) visitShiftedColumns(cells image.Rectangle, area pack.Rect, visit func(image.Point)) {
	left, right := line{step: g.step().X, size: g.Size.X}.touching(area.X, area.W, cells.Min.X, cells.Max.X)
	firstY := float64(float64(cells.Min.Y) * g.Size.Y)
	top, bottom := line{step: g.Size.Y / 2, size: g.Size.Y}.touching(area.Y-firstY, area.H, 0, 2*cells.Dy())
	for halfRow := top; halfRow < bottom; halfRow++ {
		first := left
		if isLowerHalf := halfRow%2 == 1; isLowerHalf != (g.shift(left) > 0) {
			first++
		}
		for column := first; column < right; column += 2 {
			visit(image.Pt(column, cells.Min.Y+halfRow/2))
		}
	}
}
