package hud

import (
	"image"

	"github.com/jengine-go/jengine/package/assets"
)

// Sizes in the atlas, in pixels.
const (
	pageSide     = 512
	glyphGap     = 1 // left clear around each glyph, so that its neighbours do not bleed in
	maxGlyphSide = pageSide - 2*glyphGap
)

// glyphAtlas packs glyphs in rows onto shared textures, called pages, so that text is drawn in few batches.
// It holds only the page being filled: a full one lives for as long as its glyphs do.
type glyphAtlas struct {
	page      *assets.Image
	next      image.Point // where the next glyph goes
	rowHeight int         // of the tallest glyph in the row being filled
}

// reserve finds room for a glyph, and returns it as a blank image for the caller to draw into.
func (a *glyphAtlas) reserve(size image.Point) *assets.Image {
	if a.next.X+size.X+glyphGap > pageSide { // the row is full
		a.next = image.Pt(glyphGap, a.next.Y+a.rowHeight+glyphGap)
		a.rowHeight = 0
	}
	if a.page == nil || a.next.Y+size.Y+glyphGap > pageSide {
		a.page = assets.NewImage(image.NewRGBA(image.Rect(0, 0, pageSide, pageSide)))
		a.next = image.Pt(glyphGap, glyphGap)
		a.rowHeight = 0
	}
	img := a.page.Sub(image.Rectangle{Min: a.next, Max: a.next.Add(size)})
	a.next.X += size.X + glyphGap
	a.rowHeight = max(a.rowHeight, size.Y)
	img.Texture.ChangedIn(img.Source)
	return img
}
