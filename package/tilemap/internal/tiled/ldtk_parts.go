package tiled

import "image"

// Package ldtk gives its levels as a [Map] too. These are the parts of one that only it fills in.

// Art is how a layer of an LDtk level is drawn. LDtk stacks tiles in a cell, fades them and puts them off the grid.
type Art struct {
	Width  int
	Cells  []uint32 // as the file has them: an integer layer's values, or else the top tile of each cell
	Stamps []Stamp  // in drawing order
	// ByCell lists the stamps, cell after cell. Those of cell i are from CellStart[i] to CellStart[i+1].
	ByCell, CellStart []int32
	Reach             float64 // the most pixels that a stamp sticks out of its cell

	Palette   map[uint32]Color // of an integer layer's values
	AutoTiled bool             // so an integer layer's cells show their stamps, and not their colours

	Scale float64 // at which parallax draws the layer
	Shift Point   // and how far it moves it

	Spills bool  // some of the layer lies outside the level, where it is cut off
	Corner Point // the level's top left, from the layer's

	Fill     Color     // of the whole level, if this is its background
	Backdrop *Backdrop // and the image on that
}

// Stamp is one tile where it is drawn.
type Stamp struct {
	Tile   uint32 // with its flips
	Cell   int32  // the index of the cell that holds its middle, or of the nearest
	Corner Point
	Alpha  float32
}

// Backdrop is a level's image: a rectangle of the level that is filled with copies of it. Most hold only a part of one copy.
type Backdrop struct {
	Path           string
	Position, Size Point // of the rectangle
	Scale          Point // of the image
	Offset         Point // of one copy, from the rectangle's top left
}

// Picture is a part of an image, and how it fills an entity.
type Picture struct {
	Path    string
	Source  image.Rectangle
	Mode    string // LDtk's tileRenderMode, such as FitInside
	Pivot   Point
	Borders [4]int // for NineSlice: top, right, bottom and left
}
