package render

import (
	"image"
	"image/color"
	"math"
	"slices"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
)

// outlineOf returns the white ring of some width around an image. It is larger than the image by that on each side.
func (r *Renderer) outlineOf(img *assets.Image, width int) assets.Image {
	key := derivedKey{kind: derivedOutline, from: img.Texture, source: img.Source, detail: uint64(width)}
	ring := r.derive(key, func() *image.RGBA { return drawRing(img, width) })
	grown := float64(2 * width)
	return assets.Image{Texture: ring, Source: ring.Pixels.Rect, Size: img.Size.Add(pack.V(grown, grown)), Offset: img.Offset}
}

func drawRing(img *assets.Image, width int) *image.RGBA {
	size := img.Source.Inset(-width).Size()
	alphas := make([]uint8, 0, size.X*size.Y)
	for y := range size.Y {
		for x := range size.X {
			alphas = append(alphas, pixelIn(img.Texture, img.Source, image.Pt(x-width, y-width)).A)
		}
	}
	greatest := dilate(alphas, size.X, width)
	return newPixels(size, func(at image.Point) color.RGBA {
		own, nearby := int(alphas[at.Y*size.X+at.X]), int(greatest[at.Y*size.X+at.X])
		if own == math.MaxUint8 {
			return color.RGBA{}
		}
		// This much, behind the image's own pixel, makes the two as opaque as the most opaque nearby.
		return whiteWithAlpha(uint8(math.MaxUint8 * (nearby - own) / (math.MaxUint8 - own)))
	})
}

// dilate returns, for each value of a grid, the greatest within a radius of it. The grid has zeros for that far in from each
// edge. A disc is a stack of rows, so the cost grows with the radius, and not with its square.
func dilate(grid []uint8, columns, radius int) []uint8 {
	greatest := make([]uint8, len(grid))
	widened := slices.Clone(grid) // the greatest within reach, along the row
	reach := 0
	for rows := radius; rows >= 0; rows-- { // from the disc's narrow ends to its middle
		for (reach+1)*(reach+1)+rows*rows <= radius*radius {
			reach++
			raise(widened[reach:], grid)
			raise(widened, grid[reach:])
		}
		raise(greatest[rows*columns:], widened)
		raise(greatest, widened[rows*columns:])
	}
	return greatest
}

// raise sets each value to the one at its index in a second list, if that is greater.
func raise(values, others []uint8) {
	for i := range min(len(values), len(others)) {
		values[i] = max(values[i], others[i])
	}
}
