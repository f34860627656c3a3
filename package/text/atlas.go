package text

import (
	"image"
	"image/draw"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
)

// Sizes in the atlas, in pixels.
const (
	pageSide         = 1024
	glyphBorder      = 1 // left clear around each glyph, and drawn with it, so that its edges are smooth when it is scaled
	maxOutlinePixels = 32
	maxGlyphSide     = pageSide - 2*(maxOutlinePixels+4*glyphBorder)
)

// When the cache holds more than this, it starts afresh.
const (
	maxPages  = 16
	maxGlyphs = 1 << 16
)

// glyphKey is one way of drawing a glyph. Its numbers are in the pixels of the picture.
type glyphKey struct {
	face        typeface
	id          glyphID
	pixelsPerEm float32
	shift       float32 // a part of a pixel, to the right
	outline     float32 // 0 for the glyph itself
}

// sprite is a glyph in the atlas.
type sprite struct {
	image   *assets.Image // nil if it is blank
	area    pack.Rect     // from the glyph's origin
	colored bool
}

// glyphCache packs glyphs onto shared textures, so that text is drawn in few batches.
type glyphCache struct {
	sprites       map[glyphKey]sprite
	smooth, sharp shelves // for outlines, and for bitmap fonts
}

// clear lets go of the pages, and does not write over them, since the frame so far may have drawn from them.
func (c *glyphCache) clear() {
	*c = glyphCache{sprites: map[glyphKey]sprite{}, smooth: shelves{smooth: true}}
}

// sprite returns a glyph, and draws it the first time. Only then can it fail.
func (c *glyphCache) sprite(key glyphKey) (sprite, error) {
	if found, ok := c.sprites[key]; ok {
		return found, nil
	}
	if c.smooth.pages+c.sharp.pages > maxPages || len(c.sprites) >= maxGlyphs {
		c.clear()
	}
	made, err := c.makeSprite(key)
	c.sprites[key] = made
	return made, err
}

func (c *glyphCache) makeSprite(key glyphKey) (_ sprite, err error) {
	defer recoverDamage(&err)
	picture := key.face.picture(key.id, float64(key.pixelsPerEm), float64(key.shift))
	if picture.pixels == nil {
		return sprite{}, nil
	}
	pages := &c.smooth
	if key.face.metrics().bitmap {
		pages = &c.sharp
	}
	if key.outline > 0 {
		picture = glyphPicture{pixels: grow(picture.pixels, float64(key.outline), pages.smooth)}
	}
	bounds := picture.pixels.Rect.Inset(-glyphBorder)
	img := pages.reserve(bounds.Size())
	draw.Draw(img.Texture.Pixels, img.Source.Inset(glyphBorder), picture.pixels, picture.pixels.Rect.Min, draw.Src)
	img.Texture.ChangedIn(img.Source)
	area := pack.Rect{X: float64(bounds.Min.X), Y: float64(bounds.Min.Y), W: float64(bounds.Dx()), H: float64(bounds.Dy())}
	return sprite{image: img, area: area, colored: picture.colored}, nil
}

// shelves fills pages row by row. It holds only the page being filled: a full one lives for as long as its glyphs do.
type shelves struct {
	smooth    bool
	page      *assets.Image
	pages     int
	next      image.Point
	rowHeight int
}

// reserve returns a blank part of a page.
func (s *shelves) reserve(size image.Point) *assets.Image {
	if s.next.X+size.X > pageSide {
		s.next = image.Pt(0, s.next.Y+s.rowHeight)
		s.rowHeight = 0
	}
	if s.page == nil || s.next.Y+size.Y > pageSide {
		page := assets.NewImage(image.NewRGBA(image.Rect(0, 0, pageSide, pageSide)))
		page.Texture.Smooth = s.smooth
		*s = shelves{smooth: s.smooth, page: page, pages: s.pages + 1}
	}
	img := s.page.Sub(image.Rectangle{Min: s.next, Max: s.next.Add(size)})
	s.next.X += size.X
	s.rowHeight = max(s.rowHeight, size.Y)
	return img
}
