// Package textart turns the examples' pixel art, which is written as text, into sprites.
package textart

import (
	"fmt"
	"image"
	"io/fs"
	"path"
	"strings"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
)

// Palette gives the colour of each letter in an art file. A dot is a clear pixel.
type Palette map[rune]uint32

// Load makes each file in assets/art an image of that name. A file is clips, with an empty line between
// them. A clip is a line with its name and frames a second, and then its frames side by side, a letter to a pixel.
func Load(h *pack.Host, colors Palette) error {
	files, err := fs.Glob(h.Assets(), "art/*.txt")
	if err != nil {
		return err
	}
	for _, file := range files {
		text, err := h.ReadFile(file)
		if err != nil {
			return err
		}
		name := strings.TrimSuffix(path.Base(file), ".txt")
		if err := addSprite(assets.From(h), name, string(text), colors); err != nil {
			return fmt.Errorf("%s: %w", file, err)
		}
	}
	return nil
}

// addSprite adds each clip in the text of an art file to the library, under the image's name.
func addSprite(library *assets.Library, name, text string, colors Palette) error {
	text = strings.ReplaceAll(text, "\r", "")
	for block := range strings.SplitSeq(text, "\n\n") {
		clip, err := parseClip(block, colors)
		if err != nil {
			return err
		}
		if err := clip.addTo(library, name); err != nil {
			return err
		}
	}
	return nil
}

// artClip is one animation of an art file.
type artClip struct {
	name   string
	fps    float64
	frames []*image.RGBA
}

// addTo adds the clip and its frames to a sprite. The frames of the clip "run" are named run0, run1 and so on.
func (c artClip) addTo(library *assets.Library, sprite string) error {
	clip := assets.Clip{FPS: c.fps}
	for i, frame := range c.frames {
		frameName := fmt.Sprint(c.name, i)
		library.AddFrame(sprite, frameName, assets.NewImage(frame))
		clip.Frames = append(clip.Frames, frameName)
	}
	return library.AddClip(sprite, c.name, clip)
}

// parseClip reads one clip: its header line, and then a line for each row of pixels, with spaces between the frames.
func parseClip(block string, colors Palette) (artClip, error) {
	const (
		maxSide   = 64 // pixels
		maxFrames = 64
	)
	lines := strings.Split(strings.TrimSpace(block), "\n")
	header, rows := lines[0], lines[1:]
	var clip artClip
	_, err := fmt.Sscan(header, &clip.name, &clip.fps)
	if err != nil || len(rows) == 0 || len(rows) > maxSide {
		return clip, fmt.Errorf("the clip %q needs a name, a rate and from 1 to %d rows", header, maxSide)
	}
	for y, row := range rows {
		frameRows := strings.Fields(row)
		unlikeFirstRow := y > 0 && len(frameRows) != len(clip.frames)
		if len(frameRows) == 0 || len(frameRows) > maxFrames || unlikeFirstRow {
			return clip, fmt.Errorf("clip %s, row %d: it has %d frames", clip.name, y+1, len(frameRows))
		}
		for i, letters := range frameRows {
			if y == 0 { // the first row says how many frames there are, and how wide
				bounds := image.Rect(0, 0, min(len(letters), maxSide), len(rows))
				clip.frames = append(clip.frames, image.NewRGBA(bounds))
			}
			frame := clip.frames[i]
			if width := frame.Rect.Dx(); len(letters) != width {
				return clip, fmt.Errorf("clip %s, row %d: frame %d is %d wide, not %d", clip.name, y+1, i+1, len(letters), width)
			}
			for x, letter := range letters {
				if letter == '.' {
					continue
				}
				hex, ok := colors[letter]
				if !ok {
					return clip, fmt.Errorf("clip %s, row %d: %q is not in the palette", clip.name, y+1, letter)
				}
				frame.Set(x, y, pack.RGB(hex))
			}
		}
	}
	return clip, nil
}
