package assets

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/jengine-go/jengine/package/assets/internal/aseprite"
)

var (
	errTagNotExported = errors.New("none of its frames is in the sheet: they were empty, or another tag was exported")
	errTagUnknowable  = errors.New("the sheet has only some of the sprite's frames, and their names do not tell which: " +
		"export it with Aseprite's own item filename, or use the .aseprite file")
)

// addTags makes a clip of each tag. With no numbering, tags go by position. With an error it returns the position of the tag.
func (s *sheet) addTags(tags []aseprite.Tag, n *numbering) (failed int, err error) {
	framesOf := s.applyNumbering(n)
	seen := map[string]bool{"": true} // a tag with no name would take the place of the clip of all frames
	for i, tag := range tags {
		if seen[tag.Name] {
			continue
		}
		clip := Clip{From: tag.From, To: tag.To, Passes: tag.Repeat, Reverse: tag.Reverse, PingPong: tag.PingPong}
		if n != nil {
			clip.Frames, err = framesOf(tag)
		}
		if err != nil {
			s.unusableClips[tag.Name] = err
			continue
		}
		if err := s.addClipFromFile(tag.Name, clip); err != nil {
			return i, fmt.Errorf("tag %q: %w", tag.Name, err)
		}
		seen[tag.Name] = true
	}
	return 0, nil
}

// applyNumbering tells each frame its number in the sprite. It returns a function that gives the names of a tag's frames.
func (s *sheet) applyNumbering(n *numbering) func(aseprite.Tag) ([]string, error) {
	if n == nil || n.numbers == nil {
		return func(aseprite.Tag) ([]string, error) { return nil, errTagUnknowable }
	}
	names := map[int]string{}
	for i, number := range slices.Backward(n.numbers) { // backward, so that of two with one number the first stays
		s.frames[i].number = number
		if i < n.firstLayer {
			names[number] = s.frames[i].name
		}
	}
	numbers := slices.Sorted(maps.Keys(names))
	return func(tag aseprite.Tag) (found []string, err error) {
		i, _ := slices.BinarySearch(numbers, tag.From)
		for ; i < len(numbers) && numbers[i] <= tag.To; i++ {
			found = append(found, names[numbers[i]])
		}
		if found == nil {
			return nil, errTagNotExported
		}
		return found, nil
	}
}
