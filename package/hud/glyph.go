package hud

import (
	_ "embed"
	"image"
	"image/color"
	"image/draw"
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
	"golang.org/x/image/math/fixed"
)

// pixelFont has a line for each character: the character, then its rows of five pixels from the top.
// Capitals are seven rows tall, and two more hang below the line.
//
//go:embed font.txt
var pixelFont string

// spacesPerTab is the fixed width of a tab. There are no tab stops.
const spacesPerTab = 4

// glyph is one character of a face, ready to draw.
type glyph struct {
	image   *assets.Image // nil if it draws nothing, as a space does
	area    pack.Rect     // where the image goes, from the character's place at the top of the line
	advance float64       // pixels to the next character's place
}

// glyph returns a character of a face, and makes it the first time.
func (f *fontCache) glyph(textFace *face, r rune) glyph {
	g, ok := textFace.glyphs[r]
	if !ok {
		g = f.makeGlyph(textFace, r)
		textFace.glyphs[r] = g
	}
	return g
}

// makeGlyph takes a character from the pixel font if that is the face and has it, and otherwise from the outlines.
func (f *fontCache) makeGlyph(textFace *face, r rune) glyph {
	if r == '\t' {
		return glyph{advance: spacesPerTab * f.glyph(textFace, ' ').advance}
	}
	if unicode.IsControl(r) {
		return glyph{}
	}
	if scale := textFace.pixelScale; scale > 0 {
		if img := f.pixelGlyph(r); img != nil {
			// The top row of the cell is blank.
			area := pack.Rect{Y: scale, W: img.Size.X * scale, H: img.Size.Y * scale}
			return glyph{image: img, area: area, advance: cellWidth * scale}
		}
	}
	return f.rasterize(textFace, r)
}

// rasterize draws a character's outline into the atlas. One that is too large for a page is left blank.
func (f *fontCache) rasterize(textFace *face, r rune) glyph {
	// Measured first, because a damaged font can ask for a picture of gigabytes.
	box, advance, _ := textFace.outline.GlyphBounds(r)
	longestSide := max(pixelsCovered(box.Min.X, box.Max.X), pixelsCovered(box.Min.Y, box.Max.Y))
	if longestSide > maxGlyphSide {
		return glyph{advance: float64(advance.Round())}
	}
	bounds, mask, maskOrigin, advance, _ := textFace.outline.Glyph(fixed.Point26_6{}, r)
	g := glyph{advance: float64(advance.Round())}
	if mask == nil || bounds.Empty() {
		return g
	}
	g.image = f.atlas.reserve(bounds.Size())
	draw.DrawMask(g.image.Texture.Pixels, g.image.Source, image.White, image.Point{}, mask, maskOrigin, draw.Src)
	g.area = pack.Rect{X: float64(bounds.Min.X), Y: textFace.ascent + float64(bounds.Min.Y), W: g.image.Size.X, H: g.image.Size.Y}
	return g
}

// pixelsCovered counts the whole pixels that a stretch touches. Its ends are in 64ths of a pixel.
func pixelsCovered(from, to fixed.Int26_6) float64 {
	return math.Ceil(float64(to)/64) - math.Floor(float64(from)/64)
}

// pixelGlyph returns a character of the built-in font, or nil if it lacks that one.
func (f *fontCache) pixelGlyph(r rune) *assets.Image {
	if f.pixelGlyphs == nil {
		f.loadPixelFont()
	}
	return f.pixelGlyphs[r]
}

// loadPixelFont draws every character of the built-in font into the atlas.
func (f *fontCache) loadPixelFont() {
	f.pixelGlyphs = map[rune]*assets.Image{}
	for entry := range strings.Lines(pixelFont) {
		rows := strings.Fields(entry)[1:]
		img := f.atlas.reserve(image.Pt(cellWidth-1, len(rows))) // the cell's last column is the gap between letters
		for y, row := range rows {
			for x, dot := range row {
				if dot == '#' {
					img.Texture.Pixels.Set(img.Source.Min.X+x, img.Source.Min.Y+y, color.White)
				}
			}
		}
		character, _ := utf8.DecodeRuneInString(entry)
		f.pixelGlyphs[character] = img
	}
}
