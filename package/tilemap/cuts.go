package tilemap

import (
	"image"
	"maps"
	"weak"

	"github.com/jengine-go/jengine/package/assets"
)

// cutKey does not keep its image alive, because a game may make a new tileset for each level.
type cutKey struct {
	image weak.Pointer[assets.Image]
	part  image.Rectangle
	grid  assets.Grid
}

// cut returns the tiles in a part of an image's texture. Maps that cut it the same way share them.
func (s *System) cut(img *assets.Image, part image.Rectangle, grid assets.Grid) ([]*assets.Image, error) {
	key := cutKey{weak.Make(img), part, grid}
	if tiles := s.cuts[key]; tiles != nil {
		return tiles, nil
	}
	tiles, err := img.Sub(part.Sub(img.Source.Min)).Cut(grid)
	if err == nil {
		s.cuts[key] = tiles
	}
	return tiles, err
}

// forgetCuts lets go of the tiles of images that are gone.
func (s *System) forgetCuts() {
	maps.DeleteFunc(s.cuts, func(key cutKey, _ []*assets.Image) bool { return key.image.Value() == nil })
}

// followSmoothing keeps cut tiles as sharp or as smooth as the image that they came from.
func (s *System) followSmoothing() {
	for key, tiles := range s.cuts {
		if img := key.image.Value(); img != nil && tiles[0].Texture.Smooth != img.Texture.Smooth {
			for _, tile := range tiles {
				tile.Texture.Smooth = img.Texture.Smooth
			}
		}
	}
}
