package tilemap

import (
	"fmt"
	"image"
	"math"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/tilemap/internal/tiled"
)

// pictureParts returns the parts that draw an LDtk entity's tile as the editor does.
func (s *System) pictureParts(l *Layer, o *tiled.Object) ([]pack.Part, error) {
	picture, size := o.Picture, pack.Vec(o.Size)
	if s.renderer == nil || size.X == 0 || size.Y == 0 {
		return nil, nil
	}
	scale := pictureScale(picture, size)
	source := picture.Source
	if picture.Mode == "Cover" || picture.Mode == "FullSizeCropped" {
		source = croppedAbout(source, size.Scale(1/scale), pack.Vec(picture.Pivot))
	}
	tile := tiled.Tile{Image: tiled.Image{Path: picture.Path}, Corner: pointOf(source.Min), Size: pointOf(source.Size())}
	cut, err := s.collectionImage(&tile)
	if err != nil {
		return nil, err
	}
	img := *cut
	if scale != 0 { // the picture keeps its shape, and lines up with the entity at the pivot
		img.Size = size.Scale(1 / scale)
		img.Offset = img.Size.Sub(cut.Size).Mul(pack.Vec(picture.Pivot))
	}
	// A sprite finds its image by name, so the picture is added to the library under one.
	name := fmt.Sprintf("%s/%v in %v at %v", picture.Path, source, img.Size, img.Offset)
	s.library.Add(name, &img)
	parts := []pack.Part{render.Sprite{Image: pack.Asset(name), Size: size, Color: faded(l.tint(pack.Color{}), o)}}
	switch picture.Mode {
	case "Repeat":
		parts = append(parts, render.Tiled{})
	case "NineSlice":
		borders := picture.Borders
		parts = append(parts, render.NineSlice{
			Top: float64(borders[0]), Right: float64(borders[1]), Bottom: float64(borders[2]), Left: float64(borders[3]), Repeat: true,
		})
	}
	if l.invisible() {
		parts = append(parts, render.Style{Hidden: true})
	}
	return parts, nil
}

// pictureScale returns how much a picture is enlarged on an entity of some size, or 0 if it is made to fill that.
func pictureScale(picture *tiled.Picture, size pack.Vec) float64 {
	across, down := size.X/float64(picture.Source.Dx()), size.Y/float64(picture.Source.Dy())
	switch picture.Mode {
	case "FitInside":
		return min(across, down)
	case "Cover":
		return max(across, down)
	case "FullSizeCropped", "FullSizeUncropped":
		return 1
	}
	return 0
}

// croppedAbout returns the part of a rectangle that is at most some size, and that shares its pivot.
func croppedAbout(r image.Rectangle, most, pivot pack.Vec) image.Rectangle {
	crop := func(start, length int, most, pivot float64) (int, int) {
		kept := max(math.Round(min(most, float64(length))), 1)
		start += int(math.Round((float64(length) - kept) * min(max(pivot, 0), 1)))
		return start, start + int(kept)
	}
	left, right := crop(r.Min.X, r.Dx(), most.X, pivot.X)
	top, bottom := crop(r.Min.Y, r.Dy(), most.Y, pivot.Y)
	return image.Rect(left, top, right, bottom)
}

func pointOf(p image.Point) tiled.Point { return tiled.Point{X: float64(p.X), Y: float64(p.Y)} }
