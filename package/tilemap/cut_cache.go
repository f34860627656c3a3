package tilemap

import (
	"image"
	"image/draw"
	"maps"
	"weak"

	"github.com/jengine-go/jengine/package/assets"
)

// cutKey is one way of cutting an image into tiles. It does not keep the image alive, because
// a game may make a new tileset for each level.
type cutKey struct {
	image weak.Pointer[assets.Image]
	part  image.Rectangle
	grid  assets.Grid
}

// cutTiles returns the tiles in a part of an image's texture. Maps that cut it the same way share them.
// Where the part goes past the image's right or bottom edge, it is clear.
func (s *System) cutTiles(img *assets.Image, part image.Rectangle, grid assets.Grid) ([]*assets.Image, error) {
	key := cutKey{image: weak.Make(img), part: part, grid: grid}
	if tiles := s.cutCache[key]; tiles != nil {
		return tiles, nil
	}
	sheet := img.Sub(part.Sub(img.Source.Min))
	if sheet.Source != part {
		sheet = padded(sheet, part.Size())
	}
	tiles, err := sheet.Cut(grid)
	if err == nil {
		s.cutCache[key] = tiles
	}
	return tiles, err
}

// padded returns a copy of an image, at the top left of a clear one of some size.
func padded(img *assets.Image, size image.Point) *assets.Image {
	pixels := image.NewRGBA(image.Rectangle{Max: size})
	draw.Draw(pixels, image.Rectangle{Max: img.Source.Size()}, img.Texture.Pixels, img.Source.Min, draw.Src)
	texture := &assets.Texture{Pixels: pixels, Smooth: img.Texture.Smooth}
	return (&assets.Image{Texture: texture, Source: pixels.Rect}).Sub(pixels.Rect)
}

// pruneCutCache lets go of the tiles of images that are gone.
func (s *System) pruneCutCache() {
	maps.DeleteFunc(s.cutCache, func(key cutKey, _ []*assets.Image) bool { return key.image.Value() == nil })
}

// syncSmoothing keeps cut tiles as sharp or as smooth as the image that they came from.
func (s *System) syncSmoothing() {
	for key, tiles := range s.cutCache {
		if img := key.image.Value(); img != nil && tiles[0].Texture.Smooth != img.Texture.Smooth {
			for _, tile := range tiles {
				tile.Texture.Smooth = img.Texture.Smooth
			}
		}
	}
}
