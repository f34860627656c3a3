package hud

import (
	_ "embed"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// pixelFont has a line for each character: the character, then its rows of five pixels from the top.
// Capitals are seven rows tall, and two more hang below the line.
//
//go:embed font.txt
var pixelFont string

const (
	// The built-in font's cell, at a size of 10.
	cellWidth, cellHeight, cellAscent = 6, 10, 8

	maxSize  = 256
	maxFaces = 64 // kept at once; text whose size is animated would otherwise fill memory
	pageSide = 512
)

type glyph struct {
	image   *assets.Image // nil for a space
	area    pack.Rect     // from the pen, at the top of the line
	advance float64
}

// face is a font at one size.
type face struct {
	lineHeight float64
	glyphs     map[rune]glyph
	outline    font.Face // for the built-in font, the characters that it lacks
	ascent     float64
	scale      float64 // of the built-in font; 0 for any other
}

type faceKey struct {
	font pack.Asset
	size int
}

// fonts makes glyphs as they are first needed, and packs them into shared textures.
type fonts struct {
	host   *pack.Host
	parsed map[pack.Asset]*opentype.Font
	faces  map[faceKey]*face
	pixel  map[rune]*assets.Image
	page   *assets.Image
	pen    image.Point
	shelf  int // the height of the row of glyphs being filled
}

// usable brings a size into the range that is drawn.
func usable(size float64) float64 {
	if !(size > 1) {
		return 1
	}
	return min(size, maxSize)
}

func (f *fonts) face(path pack.Asset, size float64) (*face, error) {
	key := faceKey{path, int(math.Round(usable(size)))}
	if path == "" { // whole multiples keep its pixels square
		key.size = cellHeight * max((key.size+cellHeight/2)/cellHeight, 1)
	}
	if cached := f.faces[key]; cached != nil {
		return cached, nil
	}
	parsed, err := f.parse(path)
	if err != nil {
		return nil, err
	}
	outline, err := opentype.NewFace(parsed, &opentype.FaceOptions{Size: float64(key.size), DPI: 72, Hinting: font.HintingFull})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	metrics := outline.Metrics()
	made := &face{lineHeight: float64(metrics.Height.Ceil()), ascent: float64(metrics.Ascent.Ceil()), glyphs: map[rune]glyph{}, outline: outline}
	if path == "" {
		made.scale = float64(key.size / cellHeight)
		made.lineHeight, made.ascent = cellHeight*made.scale, cellAscent*made.scale
	}
	if f.faces == nil || len(f.faces) >= maxFaces {
		f.faces = map[faceKey]*face{}
	}
	f.faces[key] = made
	return made, nil
}

func (f *fonts) parse(path pack.Asset) (_ *opentype.Font, err error) {
	if parsed := f.parsed[path]; parsed != nil {
		return parsed, nil
	}
	data := gomono.TTF
	if path != "" {
		if data, err = f.host.ReadFile(string(path)); err != nil {
			return nil, err
		}
	}
	parsed, err := opentype.Parse(data)
	if err != nil {
		return nil, fmt.Errorf("%s: not a TrueType or OpenType font that can be read: %w", path, err)
	}
	f.parsed[path] = parsed
	return parsed, nil
}

func (f *fonts) glyph(in *face, r rune) glyph {
	g, ok := in.glyphs[r]
	if !ok {
		g = f.makeGlyph(in, r)
		in.glyphs[r] = g
	}
	return g
}

func (f *fonts) makeGlyph(in *face, r rune) (g glyph) {
	if r == '\t' {
		return glyph{advance: 4 * f.glyph(in, ' ').advance}
	} else if unicode.IsControl(r) {
		return g
	}
	if k := in.scale; k > 0 {
		if img := f.pixelGlyph(r); img != nil {
			return glyph{img, pack.Rect{Y: k, W: img.Size.X * k, H: img.Size.Y * k}, cellWidth * k}
		}
	}
	// Measured first, because a damaged font can ask for a picture of gigabytes.
	if box, advance, _ := in.outline.GlyphBounds(r); max(span(box.Min.X, box.Max.X), span(box.Min.Y, box.Max.Y)) >= pageSide-1 {
		return glyph{advance: float64(advance.Round())}
	}
	bounds, mask, at, advance, _ := in.outline.Glyph(fixed.Point26_6{}, r)
	g.advance = float64(advance.Round())
	if mask != nil && !bounds.Empty() {
		g.image = f.reserve(bounds.Size())
		draw.DrawMask(g.image.Texture.Pixels, g.image.Source, image.White, image.Point{}, mask, at, draw.Src)
		g.area = pack.Rect{X: float64(bounds.Min.X), Y: in.ascent + float64(bounds.Min.Y), W: g.image.Size.X, H: g.image.Size.Y}
	}
	return g
}

// span counts the whole pixels that cover a stretch.
func span(from, to fixed.Int26_6) float64 {
	return math.Ceil(float64(to)/64) - math.Floor(float64(from)/64)
}

func (f *fonts) pixelGlyph(r rune) *assets.Image {
	if f.pixel == nil {
		f.pixel = map[rune]*assets.Image{}
		for line := range strings.Lines(pixelFont) {
			fields := strings.Fields(line)
			img := f.reserve(image.Pt(cellWidth-1, len(fields)-1))
			for y, row := range fields[1:] {
				for x, dot := range row {
					if dot == '#' {
						img.Texture.Pixels.Set(img.Source.Min.X+x, img.Source.Min.Y+y, color.White)
					}
				}
			}
			character, _ := utf8.DecodeRuneInString(line)
			f.pixel[character] = img
		}
	}
	return f.pixel[r]
}

// reserve finds room for a glyph, with a clear pixel around it.
func (f *fonts) reserve(size image.Point) *assets.Image {
	if f.pen.X+size.X+1 > pageSide {
		f.pen, f.shelf = image.Pt(1, f.pen.Y+f.shelf+1), 0
	}
	if f.page == nil || f.pen.Y+size.Y+1 > pageSide {
		f.page, f.pen, f.shelf = assets.NewImage(image.NewRGBA(image.Rect(0, 0, pageSide, pageSide))), image.Pt(1, 1), 0
	}
	img := f.page.Sub(image.Rectangle{f.pen, f.pen.Add(size)})
	f.pen.X, f.shelf = f.pen.X+size.X+1, max(f.shelf, size.Y)
	img.Texture.Changed()
	return img
}
