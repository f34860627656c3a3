package assets

import (
	"fmt"
	"image"
	"strconv"
)

// Grid describes a sheet of frames of one size, in pixels.
type Grid struct {
	Width   int `doc:"Of one frame."`
	Height  int `doc:"Of one frame."`
	Margin  int `doc:"Above and to the left of the first frame."`
	Spacing int `doc:"Between frames."`
}

// Cut returns the whole cells of a grid, row by row, copied so that none bleeds into another.
func (img *Image) Cut(g Grid) ([]*Image, error) {
	tooSmall := min(g.Width, g.Height) < 1 || min(g.Margin, g.Spacing) < 0
	tooLarge := max(g.Width, g.Height, g.Margin, g.Spacing) > maxSide
	if tooSmall || tooLarge {
		return nil, fmt.Errorf("the grid's cells are %d by %d with margin %d and spacing %d: a size must be from 1 to %d, and a gap from 0",
			g.Width, g.Height, g.Margin, g.Spacing, maxSide)
	}
	size := img.Source.Size()
	stride := image.Pt(g.Width+g.Spacing, g.Height+g.Spacing) // from one cell to the next
	// The last cell needs no spacing after it.
	columns := (size.X - g.Margin + g.Spacing) / stride.X
	rows := (size.Y - g.Margin + g.Spacing) / stride.Y
	if columns < 1 || rows < 1 {
		return nil, fmt.Errorf("no cell of %d by %d fits in the image, which is %d by %d", g.Width, g.Height, size.X, size.Y)
	}
	if columns*rows > maxFrames {
		return nil, fmt.Errorf("the grid has %d cells, and the limit is %d", columns*rows, maxFrames)
	}
	regions := make([]region, columns*rows)
	for i := range regions {
		column, row := i%columns, i/columns
		corner := image.Pt(g.Margin+column*stride.X, g.Margin+row*stride.Y)
		regions[i] = region{from: img, stored: image.Rect(0, 0, g.Width, g.Height).Add(corner)}
	}
	return repack(regions)
}

// Slice cuts an image into a grid of frames named "0", "1" and so on, in place of any frames and clips that it had.
func (l *Library) Slice(path string, g Grid) error {
	img, err := l.Image(path)
	if err != nil {
		return err
	}
	s, err := gridSheet(img, g)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	e := l.entryOf(path)
	e.sheet = s
	e.edits = edits{grid: &g}
	l.version++
	return nil
}

// gridSheet returns a sheet with a frame for each cell of a grid, named by its position.
func gridSheet(img *Image, g Grid) (*sheet, error) {
	cells, err := img.Cut(g)
	if err != nil {
		return nil, err
	}
	s := newSheet()
	for i, cell := range cells {
		s.add(frame{name: strconv.Itoa(i), image: cell})
	}
	return s, nil
}
