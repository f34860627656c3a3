package main

import (
	"math"
	"slices"

	pack "github.com/jengine-go/jengine/package"
)

// slope is a tile whose top is a slanted line. Both its shape and its picture come from that line.
type slope struct {
	symbol      byte    // in a layout
	left, right float64 // how far below the cell's top the line meets each side, in tiles
	plank       bool    // it is a wooden ramp, which the hero can jump up through, and not ground
}

const (
	slopeCount = 9
	noSlope    = -1
)

func slopes() [slopeCount]slope {
	return [...]slope{
		{symbol: '/', left: 1, right: 0},
		{symbol: '\\', left: 0, right: 1},
		{symbol: 'u', left: 1, right: 0.5}, // "uU" goes gently up
		{symbol: 'U', left: 0.5, right: 0},
		{symbol: 'D', left: 0, right: 0.5}, // "Dd" goes gently down
		{symbol: 'd', left: 0.5, right: 1},
		{symbol: 'C', left: 0, right: 2}, // C over c is a cliff, too steep to stand on
		{symbol: 'c', left: -1, right: 1},
		{symbol: 'r', left: 1, right: 0, plank: true},
	}
}

// slopeAt returns the index of the slope in a cell of a layout, or noSlope.
func slopeAt(rows []string, x, y int) int {
	all := slopes()
	return slices.IndexFunc(all[:], func(s slope) bool { return s.symbol == symbolAt(rows, x, y) })
}

// symbolUnder returns what a layout has in the cell into which the slope's picture goes on.
func (s slope) symbolUnder() rune {
	if s.plank {
		return '.'
	}
	return '#'
}

// corners returns the part of the cell that is under the line. (0, 0) is the cell's top left, and (1, 1) its bottom right.
func (s slope) corners() []pack.Vec {
	onLine := func(y float64) pack.Vec { // the nearest point to a height that is inside the cell
		y = min(max(y, 0), 1)
		return pack.V((y-s.left)/(s.right-s.left), y)
	}
	first, last := onLine(s.left), onLine(s.right)
	return []pack.Vec{{Y: first.Y}, first, last, {X: last.X, Y: 1}, {Y: 1}}
}

// slopePixel paints a slope. y goes on past its tile, into the one under it, where its grass or its board ends.
func (c course) slopePixel(s slope, x, y int) pack.Color {
	rise := s.right - s.left
	below := float64(y) + 0.5 - s.left*tileSize - rise*(float64(x)+0.5)
	row := int(math.Floor(below))
	switch {
	case row < 0:
		return pack.Color{}
	case s.plank:
		return plankPixel(x, row*4/5) // a slanted board is taller than it is thick
	case math.Abs(rise) > 1: // no grass grows on a cliff
		return c.soilPixel(0, x, y%tileSize, row, below/math.Abs(rise))
	}
	return c.soilPixel(openAbove, x, y%tileSize, row, below)
}
