package assets

import (
	"regexp"
	"strings"

	"github.com/jengine-go/jengine/package/assets/internal/aseprite"
)

// asepritePath matches the path of a file that Aseprite has saved. It captures the file, and the layers that follow a "#".
var asepritePath = regexp.MustCompile(`(?i)^(.*\.ase(?:prite)?)(?:#(.*))?$`)

func isAseprite(name string) bool { return asepritePath.MatchString(name) }

// readAseprite reads a sprite as it was saved. The image is its first frame.
func (r *reader) readAseprite(name string) (*Image, *sheet, error) {
	match := asepritePath.FindStringSubmatch(name)
	file, layers := match[1], match[2]
	data, err := r.readFile(file)
	if err != nil {
		return nil, nil, err
	}
	sprite, err := aseprite.Read(data)
	if err == nil && layers != "" {
		err = sprite.Choose(strings.Split(layers, ","))
	}
	if err != nil {
		return nil, nil, inFile(file, err)
	}
	img, s, err := spriteSheet(sprite)
	return img, s, inFile(file, err)
}

// spriteSheet returns a sprite's first frame, on a texture of its own, and a sheet of them all.
func spriteSheet(sprite *aseprite.Sprite) (*Image, *sheet, error) {
	pictures, err := sprite.Draw()
	if err != nil {
		return nil, nil, err
	}
	cuts := make([]cut, len(pictures))
	for i := range pictures {
		cuts[i] = cutOf(NewImage(pictures[i]), float64(sprite.Frames[i].Milliseconds)/1000)
		pictures[i] = nil // so that a large sprite is not held three times over
	}
	s := newSheet()
	s.isStill = len(cuts) == 1 && len(sprite.Tags) == 0
	if err := s.addCuts(cuts); err != nil {
		return nil, nil, err
	}
	for i := range sprite.Tags { // the editor can leave a tag reaching past the last frame
		sprite.Tags[i].To = min(sprite.Tags[i].To, len(cuts)-1)
	}
	if _, err := s.addTags(sprite.Tags, &numbering{numbers: countFrom(0, len(cuts)), firstLayer: len(cuts)}); err != nil {
		return nil, nil, err
	}
	if err := s.addSlices(sprite.Slices); err != nil {
		return nil, nil, err
	}
	first := cuts[0].region.from
	first.Pivot = s.frames[0].image.Pivot
	first.Borders = s.frames[0].image.Borders
	return first, s, nil
}
