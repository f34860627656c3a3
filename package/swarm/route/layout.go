package route

// Layout says where a grid's cells are, and what shape they have. Cells that share a side are neighbours. It can describe
// any grid of equal parallelograms or hexagons: upright, isometric or staggered, and turned, stretched or mirrored.
type Layout struct {
	Origin Point // the middle of cell (0, 0)
	Across Point // from one column to the next, not counting OddColumn
	Down   Point // from one row to the next, not counting OddRow

	OddRow    Point // shifts the cells of rows 1, 3, 5 and so on
	OddColumn Point // shifts the cells of columns 1, 3, 5 and so on

	// Corners go round a cell, counted from its middle. There are four or six, and the cells must fit with no gaps.
	// With none, a cell's sides are Across and Down.
	Corners []Point
}

// Squares lays out upright cells of a size, with the top left corner of the first at (0, 0).
func Squares(width, height float64) Layout {
	return Layout{Origin: Point{width, height}.times(0.5), Across: Point{X: width}, Down: Point{Y: height}}
}

// Diamonds lays out isometric cells of a size, with the top corner of the first at (0, 0). Columns run down to the right, and rows
// down to the left.
func Diamonds(width, height float64) Layout {
	half := Point{width, height}.times(0.5)
	return Layout{Origin: Point{Y: half.Y}, Across: half, Down: Point{-half.X, half.Y}}
}

// Hexagons lays out cells of a size with a corner at the top. Odd rows are shifted to the right, and the box around the first
// cell starts at (0, 0).
func Hexagons(width, height float64) Layout {
	half := Point{width, height}.times(0.5)
	side := half.times(0.5).Y
	return Layout{
		Origin: half, Across: Point{X: width}, Down: Point{Y: half.Y + side}, OddRow: Point{X: half.X},
		Corners: []Point{{half.X, -side}, {half.X, side}, {0, half.Y}, {-half.X, side}, {-half.X, -side}, {0, -half.Y}},
	}
}

func (l *Layout) center(c Cell) Point {
	center := l.Origin.plus(l.Across.times(float64(c.Column))).plus(l.Down.times(float64(c.Row)))
	if c.Row&1 != 0 {
		center = center.plus(l.OddRow)
	}
	if c.Column&1 != 0 {
		center = center.plus(l.OddColumn)
	}
	return center
}
