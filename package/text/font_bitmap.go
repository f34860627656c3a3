package text

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"slices"

	"github.com/go-text/typesetting/harfbuzz"
	"github.com/jengine-go/jengine/package/assets"
	classes "golang.org/x/text/unicode/bidi"
)

// bitmapFont is a BMFont. Its glyphs go by their characters, and its units are its pixels.
type bitmapFont struct {
	sizes    fontMetrics
	glyphs   map[rune]bitmapGlyph
	kernings map[[2]rune]int
	pages    map[int]bitmapPage
}

type bitmapGlyph struct {
	source  image.Rectangle // within its page
	offset  image.Point     // of its top left, from its origin on the baseline
	advance int
	page    int
}

type bitmapPage struct {
	image  *assets.Image
	opaque bool // it is white on black, and not on clear
}

func newBitmapPage(img *assets.Image) bitmapPage {
	return bitmapPage{image: img, opaque: img.Texture.Pixels.SubImage(img.Source).(*image.RGBA).Opaque()}
}

// missingBitmapGlyph is the id that BMFont gives to the glyph for characters that it lacks.
const missingBitmapGlyph = -1

func (f *bitmapFont) metrics() fontMetrics { return f.sizes }

func (f *bitmapFont) has(r rune) bool {
	_, ok := f.glyphs[r]
	return ok
}

// shape kerns, and turns round what reads from right to left. A bitmap font has no rules for joining letters.
func (f *bitmapFont) shape(into []shapedGlyph, r *run) []shapedGlyph {
	first := len(into)
	for at := r.start; at < r.end; {
		end := at + 1
		for end < r.end && r.owners[end] == r.owners[at] {
			end++
		}
		into = f.appendGrapheme(into, r.line[at:end], at, r.rightToLeft)
		at = end
	}
	glyphs := into[first:]
	if r.rightToLeft {
		slices.Reverse(glyphs)
	}
	for i := 1; i < len(glyphs); i++ {
		glyphs[i-1].advance += f.kernings[[2]rune{rune(glyphs[i-1].id), rune(glyphs[i].id)}]
	}
	return into
}

func (f *bitmapFont) appendGrapheme(into []shapedGlyph, grapheme []rune, cluster int, rightToLeft bool) []shapedGlyph {
	if !hasAll(f.has, grapheme) {
		grapheme = composed(grapheme)
	}
	for _, r := range grapheme {
		if rightToLeft {
			r = []rune(classes.ReverseString(string(r)))[0] // a bracket faces the other way
		}
		switch {
		case harfbuzz.IsDefaultIgnorable(r):
			continue
		case f.has(r):
		case classOf(r) == classes.WS || r == '\u00A0':
			r = ' '
		case f.has(missingBitmapGlyph):
			r = missingBitmapGlyph
		default:
			r = '?'
		}
		into = append(into, shapedGlyph{id: glyphID(r), cluster: cluster, advance: f.glyphs[r].advance})
	}
	return into
}

func (f *bitmapFont) picture(id glyphID, _, _ float64) glyphPicture {
	g := f.glyphs[rune(id)]
	if g.source.Empty() {
		return glyphPicture{}
	}
	page := f.pages[g.page]
	pixels := image.NewRGBA(image.Rectangle{Min: g.offset, Max: g.offset.Add(g.source.Size())})
	draw.Draw(pixels, pixels.Rect, page.image.Texture.Pixels, page.image.Source.Min.Add(g.source.Min), draw.Src)
	if page.opaque {
		for y := pixels.Rect.Min.Y; y < pixels.Rect.Max.Y; y++ {
			for x := pixels.Rect.Min.X; x < pixels.Rect.Max.X; x++ {
				was := pixels.RGBAAt(x, y)
				pixels.SetRGBA(x, y, color.RGBA{R: was.R, G: was.G, B: was.B, A: max(was.R, was.G, was.B)})
			}
		}
	}
	return glyphPicture{pixels: pixels}
}

// checkGlyph refuses a glyph that is not all on its page.
func (f *bitmapFont) checkGlyph(g bitmapGlyph) error {
	page, ok := f.pages[g.page]
	switch {
	case g.source.Empty():
		return nil
	case !ok:
		return fmt.Errorf("there is no page %d", g.page)
	case !g.source.In(image.Rectangle{Max: page.image.Source.Size()}):
		return fmt.Errorf("the character's box %v is outside its page, which is %v", g.source, page.image.Source.Size())
	case max(g.source.Dx(), g.source.Dy()) > maxGlyphSide:
		return fmt.Errorf("the character is %v, and the limit is %d pixels a side", g.source.Size(), maxGlyphSide)
	}
	return nil
}
