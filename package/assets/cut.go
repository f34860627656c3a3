package assets

import (
	"fmt"
	"image"
	"strconv"

	pack "github.com/jengine-go/jengine/package"
)

// cut is a frame as a file describes it, whatever the format.
type cut struct {
	name    string
	region  region
	size    image.Point // before clear edges were trimmed away
	offset  image.Point // of the region within that size
	pivot   pack.Vec
	borders Borders
	seconds float64
}

// cutOf returns a cut that is all of a picture.
func cutOf(picture *Image, seconds float64) cut {
	size := picture.Source.Size()
	return cut{region: region{from: picture, stored: image.Rectangle{Max: size}}, size: size, seconds: seconds}
}

// regionIn returns a part of a page, or an error if the page has no such part.
func regionIn(page *Image, corner, size image.Point, rotated bool) (region, error) {
	room := page.Source.Size()
	if min(corner.X, corner.Y, size.X, size.Y) < 0 || size.X > room.X-corner.X || size.Y > room.Y-corner.Y {
		return region{}, outsideError(page, corner, size)
	}
	return region{from: page, stored: image.Rectangle{Max: size}.Add(corner), rotated: rotated}, nil
}

func outsideError(page *Image, corner, size image.Point) error {
	return fmt.Errorf("%d by %d at (%d, %d) is not inside the image, which is %d by %d",
		size.X, size.Y, corner.X, corner.Y, page.Source.Dx(), page.Source.Dy())
}

// cutOut copies the pixels of some cuts to new textures, and returns an image for each.
func cutOut(cuts []cut) ([]*Image, error) {
	regions := make([]region, len(cuts))
	for i, c := range cuts {
		regions[i] = c.region
	}
	images, err := repack(regions)
	for i, img := range images {
		img.Size = vecOf(cuts[i].size)
		img.Offset = vecOf(cuts[i].offset)
		img.Pivot = cuts[i].pivot
		img.Borders = cuts[i].borders
	}
	return images, err
}

// addCuts appends a frame for each cut.
func (s *sheet) addCuts(cuts []cut) error {
	if err := checkFrameCount(len(s.frames) + len(cuts)); err != nil {
		return err
	}
	images, err := cutOut(cuts)
	for i, img := range images {
		position := len(s.frames)
		s.add(frame{name: s.uniqueName(cuts[i].name, position), image: img, seconds: cuts[i].seconds, number: position})
	}
	return err
}

func checkFrameCount(count int) error {
	if count > maxFrames {
		return fmt.Errorf("there are %d frames, and the limit is %d", count, maxFrames)
	}
	return nil
}

// uniqueName makes a frame's name differ from all earlier ones, by adding its position. Aseprite's array may leave
// names out or repeat them, and no frame may replace another, because tags go by position.
func (s *sheet) uniqueName(name string, position int) string {
	if name == "" {
		name = strconv.Itoa(position)
	}
	for {
		if _, taken := s.byName[name]; !taken {
			return name
		}
		name += " " + strconv.Itoa(position)
	}
}
