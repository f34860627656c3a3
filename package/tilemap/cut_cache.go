package tilemap

import (
	"image"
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
func (s *System) cutTiles(img *assets.Image, part image.Rectangle, grid assets.Grid) ([]*assets.Image, error) {
	key := cutKey{image: weak.Make(img), part: part, grid: grid}
	if tiles := s.cutCache[key]; tiles != nil {
		return tiles, nil
	}
	tiles, err := img.Sub(part.Sub(img.Source.Min)).Cut(grid)
	if err == nil {
		s.cutCache[key] = tiles
	}
	return tiles, err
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
