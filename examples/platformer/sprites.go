package main

import (
	"fmt"
	"image"
	"io/fs"
	"path"
	"strings"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
)

// loadSprites makes each file in assets/art an image of that name. A file is clips, with an empty line between
// them. A clip is a line with its name and frames a second, and then its frames side by side, a letter to a pixel.
func loadSprites(h *pack.Host) error {
	names, err := fs.Glob(h.Assets(), "art/*.txt")
	if err != nil {
		return err
	}
	library := assets.From(h)
	for _, file := range names {
		text, err := h.ReadFile(file)
		if err != nil {
			return err
		}
		name := strings.TrimSuffix(path.Base(file), ".txt")
		for block := range strings.SplitSeq(strings.ReplaceAll(string(text), "\r", ""), "\n\n") {
			s, err := parseStrip(block)
			if err == nil {
				err = s.addTo(library, name)
			}
			if err != nil {
				return fmt.Errorf("%s: %w", file, err)
			}
		}
	}
	return nil
}

// strip is the frames of one clip.
type strip struct {
	name   string
	fps    float64
	frames []*image.RGBA
}

func (s strip) addTo(library *assets.Library, sprite string) error {
	clip := assets.Clip{FPS: s.fps}
	for i, frame := range s.frames {
		clip.Frames = append(clip.Frames, fmt.Sprint(s.name, i))
		library.AddFrame(sprite, clip.Frames[i], assets.NewImage(frame))
	}
	return library.AddClip(sprite, s.name, clip)
}

func palette() map[rune]uint32 {
	return map[rune]uint32{
		'k': 0x2b1b2e, 'w': 0xfff3dc, 'o': 0xf58a33, 'O': 0xc9581f, 't': 0x2fc4b2, 'c': 0xb5e6f5,
		'b': 0x5e3a2e, 'n': 0xa66b3c, 'N': 0xd9a05e, 'y': 0xffd23f, 'Y': 0xe0921e, 'r': 0xe8434f, 'R': 0xa62844,
		's': 0xc0c6d9, 'S': 0x6f7594, 'v': 0xb85ce0, 'V': 0xe8b0ff, 'u': 0x7d3aad,
	}
}

func parseStrip(block string) (s strip, err error) {
	const maxSide = 64
	lines := strings.Split(strings.TrimSpace(block), "\n")
	if _, err := fmt.Sscan(lines[0], &s.name, &s.fps); err != nil || len(lines) < 2 || len(lines) > maxSide+1 {
		return s, fmt.Errorf("the clip %q needs a name, a rate and from 1 to %d rows", lines[0], maxSide)
	}
	colors := palette()
	for y, line := range lines[1:] {
		rows := strings.Fields(line)
		if len(rows) == 0 || len(rows) > maxSide || y > 0 && len(rows) != len(s.frames) {
			return s, fmt.Errorf("clip %s, row %d: it has %d frames", s.name, y+1, len(rows))
		}
		for i, row := range rows {
			if y == 0 {
				s.frames = append(s.frames, image.NewRGBA(image.Rect(0, 0, min(len(row), maxSide), len(lines)-1)))
			}
			if width := s.frames[i].Rect.Dx(); len(row) != width {
				return s, fmt.Errorf("clip %s, row %d: frame %d is %d wide, not %d", s.name, y+1, i+1, len(row), width)
			}
			for x, letter := range row {
				if hex, ok := colors[letter]; ok {
					s.frames[i].Set(x, y, pack.RGB(hex))
				} else if letter != '.' {
					return s, fmt.Errorf("clip %s, row %d: %q is not in the palette", s.name, y+1, letter)
				}
			}
		}
	}
	return s, nil
}
