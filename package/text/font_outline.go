package text

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"math"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/harfbuzz"
	"golang.org/x/image/vector"
)

// outlineFont is a TrueType or OpenType font.
//
// It is shaped in its own whole units, and scaled afterwards. So widths are the same on every machine and at every density.
type outlineFont struct {
	face    *font.Face
	shaping *harfbuzz.Font
	buffer  *harfbuzz.Buffer // keeps the plans that it has made for this font
	sizes   fontMetrics
}

// parseOutlineFont reads a TTF, OTF or WOFF file, or one font of a collection.
func parseOutlineFont(file []byte, index int) (_ typeface, err error) {
	defer recoverDamage(&err)
	if err := checkTables(file); err != nil {
		return nil, err
	}
	loaders, err := opentype.NewLoaders(bytes.NewReader(file))
	if err != nil {
		return nil, fmt.Errorf("the file is damaged: %w", err)
	}
	if index < 0 || index >= len(loaders) {
		return nil, fmt.Errorf("the file has %d fonts, counted from #0", len(loaders))
	}
	if err := checkOutlines(loaders[index]); err != nil {
		return nil, err
	}
	loader, err := withoutGradients(loaders[index])
	if err != nil {
		return nil, fmt.Errorf("the file is damaged: %w", err)
	}
	parsed, err := font.NewFont(loader)
	if err != nil {
		return nil, fmt.Errorf("the file is damaged: %w", err)
	}
	f := &outlineFont{face: font.NewFace(parsed), buffer: harfbuzz.NewBuffer()}
	f.shaping = harfbuzz.NewFont(f.face)
	f.sizes = measureFont(f.face)
	return f, nil
}

var errDamagedFont = errors.New("a font is damaged")

// recoverDamage turns a panic into an error. The shaper trusts some of a font's tables, which it reads only as they are used.
func recoverDamage(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("%w: %v", errDamagedFont, cause)
	}
}

func measureFont(face *font.Face) fontMetrics {
	em := float64(face.Upem())
	extents, ok := face.FontHExtents()
	if !ok || extents.Ascender <= 0 {
		return fontMetrics{em: em, ascent: em * 0.8, descent: em * 0.2}
	}
	halfGap := float64(float64(max(extents.LineGap, 0)) / 2)
	return fontMetrics{em: em, ascent: float64(extents.Ascender) + halfGap, descent: math.Abs(float64(extents.Descender)) + halfGap}
}

func (f *outlineFont) metrics() fontMetrics { return f.sizes }

func (f *outlineFont) has(r rune) bool {
	id, ok := f.face.NominalGlyph(r)
	return ok && id != 0
}

func (f *outlineFont) shape(into []shapedGlyph, r *run) []shapedGlyph {
	b := f.buffer
	b.Clear()
	b.AddRunes(r.line, r.start, r.end-r.start)
	b.Props = harfbuzz.SegmentProperties{Language: r.language, Script: r.script, Direction: harfbuzz.LeftToRight}
	if r.rightToLeft {
		b.Props.Direction = harfbuzz.RightToLeft
	}
	b.Shape(f.shaping, nil)
	for i, info := range b.Info {
		at := b.Pos[i]
		into = append(into, shapedGlyph{
			id: glyphID(info.Glyph), cluster: info.Cluster, advance: int(at.XAdvance), offset: image.Pt(int(at.XOffset), -int(at.YOffset)),
		})
	}
	return into
}

func (f *outlineFont) picture(id glyphID, pixelsPerEm, shift float64) glyphPicture {
	scale := pixelsPerEm / f.sizes.em
	if pixels := f.colorPicture(font.GID(id), scale); pixels != nil {
		return glyphPicture{pixels: pixels, colored: true}
	}
	outline, _ := f.face.GlyphDataOutline(font.GID(id))
	return glyphPicture{pixels: fillOutline(outline, scale, shift)}
}

// fillOutline draws an outline in white. It gives nil for one that is empty, or too large for the atlas.
func fillOutline(outline font.GlyphOutline, scale, shift float64) *image.RGBA {
	place := func(p opentype.SegmentPoint) (x, y float64) {
		return float64(float64(p.X)*scale) + shift, float64(float64(-p.Y) * scale)
	}
	left, top, right, bottom := math.Inf(1), math.Inf(1), math.Inf(-1), math.Inf(-1)
	for i := range outline.Segments {
		for _, p := range outline.Segments[i].ArgsSlice() {
			x, y := place(p)
			left, top, right, bottom = min(left, x), min(top, y), max(right, x), max(bottom, y)
		}
	}
	bounds, ok := pixelBounds(left, top, right, bottom)
	if !ok {
		return nil
	}
	at := func(p opentype.SegmentPoint) (float32, float32) {
		x, y := place(p)
		return float32(x - float64(bounds.Min.X)), float32(y - float64(bounds.Min.Y))
	}
	pen := vector.NewRasterizer(bounds.Dx(), bounds.Dy())
	for _, segment := range outline.Segments {
		x0, y0 := at(segment.Args[0])
		x1, y1 := at(segment.Args[1])
		x2, y2 := at(segment.Args[2])
		switch segment.Op {
		case opentype.SegmentOpMoveTo:
			pen.ClosePath()
			pen.MoveTo(x0, y0)
		case opentype.SegmentOpLineTo:
			pen.LineTo(x0, y0)
		case opentype.SegmentOpQuadTo:
			pen.QuadTo(x0, y0, x1, y1)
		case opentype.SegmentOpCubeTo:
			pen.CubeTo(x0, y0, x1, y1, x2, y2)
		}
	}
	pen.ClosePath()
	pixels := image.NewRGBA(bounds)
	pen.DrawOp = draw.Src
	pen.Draw(pixels, bounds, image.White, image.Point{})
	return pixels
}

// pixelBounds returns the whole pixels that a glyph's box touches. A damaged font can ask for gigabytes, which is refused.
func pixelBounds(left, top, right, bottom float64) (bounds image.Rectangle, ok bool) {
	nearOrigin := max(math.Abs(left), math.Abs(top)) < 16*maxGlyphSide
	if !nearOrigin || !(right > left && right-left < maxGlyphSide && bottom > top && bottom-top < maxGlyphSide) {
		return bounds, false
	}
	return image.Rect(int(math.Floor(left)), int(math.Floor(top)), int(math.Ceil(right)), int(math.Ceil(bottom))), true
}
