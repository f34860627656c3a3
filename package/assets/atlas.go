package assets

import (
	"errors"
	"fmt"
	"image"
	"maps"
	"slices"
	"strconv"
	"strings"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/plaindata"
)

// atlasFrame is a frame as Aseprite and TexturePacker write it.
type atlasFrame struct {
	Filename string
	Frame    *atlasRect // where it is in the image; the width and height are those of the upright picture
	Rotated  bool
	Trimmed  *atlasRect `json:"spriteSourceSize"` // the part of the original picture that trimming left
	Original *atlasRect `json:"sourceSize"`       // the size before trimming
	Duration float64    // milliseconds

	key string // its name or position in the file's "frames", for errors
}

// atlasRect is a rectangle, or only a size, in pixels.
type atlasRect struct{ X, Y, W, H int32 }

// frameTag is Aseprite's name for a run of frames. It becomes a clip.
type frameTag struct {
	Name      string
	From, To  int
	Direction tagDirection
	Repeat    quotedInt
}

func (t frameTag) clip() Clip {
	direction := string(t.Direction)
	return Clip{
		From: t.From, To: t.To, Passes: int(t.Repeat),
		Reverse: strings.HasSuffix(direction, "reverse"), PingPong: strings.HasPrefix(direction, "pingpong"),
	}
}

// tagDirection is the order in which a tag's frames play.
type tagDirection string

func (tagDirection) Enum() []string {
	return strings.Fields("forward reverse pingpong pingpong_reverse")
}

// quotedInt is a whole number that may be in quotes, as Aseprite writes a tag's repeat count.
type quotedInt int

func (q *quotedInt) UnmarshalData(data any) error {
	if text, ok := data.(string); ok {
		if n, err := strconv.Atoi(text); err == nil {
			data = float64(n)
		}
	}
	return script.Decode(data, (*int)(q))
}

// atlasSheet cuts an image into the frames that an Aseprite or TexturePacker file lists, and adds the file's clips.
func atlasSheet(file *plaindata.JSONFile, img *Image) (*sheet, error) {
	frames, err := atlasFrames(file)
	if err != nil {
		return nil, plaindata.At("frames", err)
	}
	regions := make([]region, len(frames))
	for i, f := range frames {
		regions[i], err = f.region(img.Source.Size())
		if err != nil {
			return nil, plaindata.At("frames", plaindata.At(f.key, err))
		}
	}
	images, err := repack(img, regions)
	if err != nil {
		return nil, plaindata.At("frames", err)
	}
	s := newSheet()
	for i, f := range frames {
		if f.Original != nil && f.Trimmed != nil {
			images[i].Size = pack.V(float64(f.Original.W), float64(f.Original.H))
			images[i].Offset = pack.V(float64(f.Trimmed.X), float64(f.Trimmed.Y))
		}
		s.add(frame{name: s.uniqueName(f.Filename, i), image: images[i], seconds: f.Duration / 1000})
	}
	if err := s.addAtlasClips(file.Data); err != nil {
		return nil, err
	}
	return s, nil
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

// atlasFrames returns the frames in the file's order, whether they are a hash or an array.
func atlasFrames(file *plaindata.JSONFile) ([]atlasFrame, error) {
	top, _ := file.Data.(map[string]any)
	list, isList := top["frames"].([]any)
	hash, isHash := top["frames"].(map[string]any)
	keys := file.Keys("frames")
	for _, key := range keys {
		list = append(list, hash[key])
	}
	switch {
	case !isList && !isHash:
		return nil, plaindata.Mismatch("a list or a map", top["frames"])
	case len(list) == 0:
		return nil, errors.New("there are none")
	case len(list) > maxFrames:
		return nil, fmt.Errorf("there are %d, and the limit is %d", len(list), maxFrames)
	}
	frames := make([]atlasFrame, len(list))
	for i, data := range list {
		f := &frames[i]
		f.key = strconv.Itoa(i)
		if isHash {
			f.key = keys[i]
			f.Filename = keys[i]
		}
		if err := script.DecodeKnown(data, f); err != nil {
			return nil, plaindata.At(f.key, err)
		}
	}
	return frames, nil
}

// region checks the frame, and returns where its pixels are in an image of the given size.
func (f *atlasFrame) region(imageSize image.Point) (region, error) {
	if f.Frame == nil {
		return region{}, errors.New(`it has no "frame"`)
	}
	x, y, w, h := int(f.Frame.X), int(f.Frame.Y), int(f.Frame.W), int(f.Frame.H)
	if f.Rotated {
		w, h = h, w
	}
	wellFormed := min(x, y) >= 0 && min(w, h) >= 1
	fits := w <= imageSize.X-x && h <= imageSize.Y-y
	switch {
	case !wellFormed || !fits:
		err := fmt.Errorf("%d by %d at (%d, %d) is not inside the image, which is %d by %d", w, h, x, y, imageSize.X, imageSize.Y)
		return region{}, plaindata.At("frame", err)
	case f.Original != nil && min(f.Original.W, f.Original.H) < 1:
		err := fmt.Errorf("it is %d by %d, and must be at least 1 by 1", f.Original.W, f.Original.H)
		return region{}, plaindata.At("sourceSize", err)
	case f.Duration < 0:
		return region{}, plaindata.At("duration", fmt.Errorf("it is %g, and cannot be negative", f.Duration))
	}
	return region{stored: image.Rect(x, y, x+w, y+h), rotated: f.Rotated}, nil
}

// addAtlasClips makes a clip of each of TexturePacker's "animations" and each of Aseprite's tags.
func (s *sheet) addAtlasClips(data any) error {
	var atlas struct {
		Animations map[string][]string
		Meta       struct {
			Tags []frameTag `json:"frameTags"`
		}
	}
	if err := script.DecodeKnown(data, &atlas); err != nil {
		return err
	}
	framesListed := 0
	for _, name := range slices.Sorted(maps.Keys(atlas.Animations)) {
		if err := s.addClipFromFile(name, Clip{Frames: atlas.Animations[name]}, &framesListed); err != nil {
			return plaindata.At("animations", plaindata.At(name, err))
		}
	}
	for i, tag := range slices.Backward(atlas.Meta.Tags) { // backward, so that of two with one name the first stays
		if tag.Name == "" { // it would take the place of the clip of all frames
			continue
		}
		if err := s.addClipFromFile(tag.Name, tag.clip(), &framesListed); err != nil {
			err = fmt.Errorf("tag %q: %w", tag.Name, err)
			return plaindata.At("meta", plaindata.At("frameTags", plaindata.At(strconv.Itoa(i), err)))
		}
	}
	return nil
}
