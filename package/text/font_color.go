package text

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype/tables"
	"golang.org/x/image/draw"
)

// colorPicture draws an emoji that the font has as a PNG, or as layers of plain colour. It gives nil for any other glyph.
func (f *outlineFont) colorPicture(id font.GID, scale float64) *image.RGBA {
	if data, ok := f.face.GlyphDataColor(id); ok {
		if layers, plain := data.Paint.(tables.PaintColrLayersResolved); plain {
			return f.drawLayers(layers, scale)
		}
	}
	if data, ok := f.face.GlyphDataBitmap(id); ok && data.Format == font.PNG {
		return f.drawPNG(id, data.Data, scale)
	}
	return nil
}

func (f *outlineFont) drawLayers(layers tables.PaintColrLayersResolved, scale float64) *image.RGBA {
	const mostLayers = 256
	var picture *image.RGBA
	for _, layer := range layers[:min(len(layers), mostLayers)] {
		outline, _ := f.face.GlyphDataOutline(font.GID(layer.GlyphID))
		shape := fillOutline(outline, scale, 0)
		if shape == nil {
			continue
		}
		picture = widened(picture, shape.Rect)
		if picture == nil {
			return nil
		}
		draw.DrawMask(picture, shape.Rect, image.NewUniform(f.paletteColor(layer.PaletteIndex)), image.Point{}, shape, shape.Rect.Min, draw.Over)
	}
	return picture
}

// widened returns a picture, which may be nil, with room for an area too. It gives nil if that is too large for the atlas.
func widened(picture *image.RGBA, area image.Rectangle) *image.RGBA {
	if picture == nil {
		return image.NewRGBA(area)
	}
	if area.In(picture.Rect) {
		return picture
	}
	bounds := picture.Rect.Union(area)
	if max(bounds.Dx(), bounds.Dy()) > maxGlyphSide {
		return nil
	}
	wider := image.NewRGBA(bounds)
	draw.Draw(wider, picture.Rect, picture, picture.Rect.Min, draw.Src)
	return wider
}

func (f *outlineFont) paletteColor(index uint16) color.Color {
	if palettes := f.face.CPAL; len(palettes) > 0 && int(index) < len(palettes[0]) {
		c := palettes[0][index]
		return color.NRGBA{R: c.Red, G: c.Green, B: c.Blue, A: c.Alpha}
	}
	return color.White
}

func (f *outlineFont) drawPNG(id font.GID, file []byte, scale float64) *image.RGBA {
	header, err := png.DecodeConfig(bytes.NewReader(file))
	if err != nil || max(header.Width, header.Height) > pageSide {
		return nil
	}
	source, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		return nil
	}
	box, _ := f.face.GlyphExtents(id)
	pixel := func(units float32) float64 { return math.Round(float64(units) * scale) }
	bounds, ok := pixelBounds(pixel(box.XBearing), pixel(-box.YBearing), pixel(box.XBearing+box.Width), pixel(-box.YBearing-box.Height))
	if !ok {
		return nil
	}
	picture := image.NewRGBA(bounds)
	draw.BiLinear.Scale(picture, bounds, source, source.Bounds(), draw.Src, nil)
	return picture
}
