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

// pixelFontText has a line for each character: the character, then its rows of five pixels from the top.
// Capitals are seven rows tall, and two more hang below the line.
//
//go:embed font.txt
var pixelFontText string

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

// width returns how many pixels some text takes on one line. It draws nothing, so measuring takes little memory.
func (textFace *face) width(text string) float64 {
	width := 0.0
	for _, r := range text {
		width += textFace.advance(r)
	}
	return width
}

// advance returns the pixels from a character's place to the next one's.
func (textFace *face) advance(r rune) float64 {
	advance, known := textFace.advances[r]
	if known {
		return advance
	}
	switch {
	case r == '\t':
		advance = spacesPerTab * textFace.advance(' ')
	case isInvisible(r):
		advance = 0
	case textFace.pixelFont[r] != nil:
		advance = cellWidth * textFace.pixelScale
	default:
		_, outlineAdvance, _ := textFace.outline.GlyphBounds(r)
		advance = float64(outlineAdvance.Round())
	}
	textFace.advances[r] = advance
	return advance
}

// isInvisible reports whether a character only steers how others are shown. A font that lacks it would draw a box.
func isInvisible(r rune) bool {
	isFormat := unicode.Is(unicode.Cf, r) && !unicode.Is(unicode.Prepended_Concatenation_Mark, r) // those are Arabic and other signs
	return isFormat || unicode.In(r, unicode.Cc, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
}

// makeGlyph takes a character from the pixel font if that is the face and has it, and otherwise from the outlines.
func (f *fontCache) makeGlyph(textFace *face, r rune) glyph {
	g := glyph{advance: textFace.advance(r)}
	switch img := textFace.pixelFont[r]; {
	case isInvisible(r) || unicode.IsSpace(r): // a space is blank even if the font lacks it
	case img != nil:
		scale := textFace.pixelScale
		g.image = img
		g.area = pack.Rect{Y: scale, W: img.Size.X * scale, H: img.Size.Y * scale} // the top row of the cell is blank
	default:
		g.image, g.area = f.rasterize(textFace, r)
	}
	return g
}

// rasterize draws a character's outline into the atlas, and returns the image and the area of its glyph.
// The image is nil for one that is blank, or too large for a page.
func (f *fontCache) rasterize(textFace *face, r rune) (*assets.Image, pack.Rect) {
	// Measured first, because a damaged font can ask for a picture of gigabytes.
	box, _, _ := textFace.outline.GlyphBounds(r)
	longestSide := max(pixelsCovered(box.Min.X, box.Max.X), pixelsCovered(box.Min.Y, box.Max.Y))
	if longestSide > maxGlyphSide {
		return nil, pack.Rect{}
	}
	bounds, mask, maskOrigin, _, _ := textFace.outline.Glyph(fixed.Point26_6{}, r)
	if mask == nil || bounds.Empty() {
		return nil, pack.Rect{}
	}
	img := f.atlas.reserve(bounds.Size())
	draw.DrawMask(img.Texture.Pixels, img.Source, image.White, image.Point{}, mask, maskOrigin, draw.Src)
	return img, pack.Rect{X: float64(bounds.Min.X), Y: textFace.ascent + float64(bounds.Min.Y), W: img.Size.X, H: img.Size.Y}
}

// pixelsCovered counts the whole pixels that a stretch touches. Its ends are in 64ths of a pixel.
func pixelsCovered(from, to fixed.Int26_6) float64 {
	return math.Ceil(float64(to)/64) - math.Floor(float64(from)/64)
}

// pixelFont returns the characters of the built-in font.
func (f *fontCache) pixelFont() map[rune]*assets.Image {
	if f.pixelGlyphs == nil {
		f.loadPixelFont()
	}
	return f.pixelGlyphs
}

// loadPixelFont draws every character of the built-in font into the atlas.
func (f *fontCache) loadPixelFont() {
	f.pixelGlyphs = map[rune]*assets.Image{}
	for entry := range strings.Lines(pixelFontText) {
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
