package render

import pack "github.com/jengine-go/jengine/package"

// Lettering is the optional resource through which a package, such as tilemap, draws plain words without linking a font.
// Package hud provides it. A game calls hud or text itself.
type Lettering interface {
	// DrawCaption draws words on a canvas, for this frame. A font that cannot be read is reported.
	DrawCaption(c *Canvas, caption Caption)
}

// Caption is words in a box, for [Lettering] to draw.
type Caption struct {
	Text  string
	Box   pack.Rect
	Font  pack.Asset // a TTF or OTF file, or empty for the built-in font
	Size  float64    // in pixels; the built-in font, which is wide, is made smaller if it would overflow the box
	Color pack.Color
	Align Origin // the point of the box that the words keep to; empty for the centre
	Wrap  bool   // lines break at the box's width
}
