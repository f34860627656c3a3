package tiled

import "cmp"

// TextStyle is how a text object is drawn.
type TextStyle struct {
	Size           float64 // in pixels
	Color          Color
	Wrap           bool
	HAlign, VAlign string // left, center, right or justify; top, center or bottom; empty for the first
}

// textFile is a text as Tiled's JSON has it.
type textFile struct {
	Text           string
	Pixelsize      float64
	Color          optionalColor
	Wrap           bool
	Halign, Valign string
}

func (def *textFile) style() *TextStyle {
	const defaultSize = 16
	style := &TextStyle{Size: cmp.Or(def.Pixelsize, defaultSize), Color: black, Wrap: def.Wrap, HAlign: def.Halign, VAlign: def.Valign}
	if def.Color.given {
		style.Color = def.Color.value
	}
	return style
}
