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

// packedFrame is a frame as Aseprite and TexturePacker write it.
type packedFrame struct {
	Filename string
	Frame    *box // its width and height are those of the upright picture
	Rotated  bool
	Kept     *box    `json:"spriteSourceSize"`
	Whole    *box    `json:"sourceSize"`
	Duration float64 // milliseconds

	key string // in the file's "frames"
}

type box struct{ X, Y, W, H int32 }

type tag struct {
	Name      string
	From, To  int
	Direction direction
	Repeat    count
}

type direction string

func (direction) Enum() []string { return strings.Fields("forward reverse pingpong pingpong_reverse") }

// count is a number that Aseprite writes in quotes.
type count int

func (c *count) UnmarshalData(data any) error {
	if text, ok := data.(string); ok {
		if n, err := strconv.Atoi(text); err == nil {
			data = float64(n)
		}
	}
	return script.Decode(data, (*int)(c))
}

func packedSheet(file *plaindata.JSONFile, img *Image) (*sheet, error) {
	frames, err := packedFrames(file)
	if err != nil {
		return nil, plaindata.At("frames", err)
	}
	cuts := make([]cut, len(frames))
	for i, f := range frames {
		if cuts[i], err = f.cut(img.Source.Size()); err != nil {
			return nil, plaindata.At("frames", plaindata.At(f.key, err))
		}
	}
	images, err := repack(img, cuts)
	if err != nil {
		return nil, plaindata.At("frames", err)
	}
	s := newSheet()
	for i, f := range frames {
		if f.Whole != nil && f.Kept != nil {
			images[i].Size, images[i].Offset = pack.V(float64(f.Whole.W), float64(f.Whole.H)), pack.V(float64(f.Kept.X), float64(f.Kept.Y))
		}
		// Aseprite's array may leave names out or repeat them, and its tags go by position.
		name := f.Filename
		if name == "" {
			name = strconv.Itoa(i)
		}
		for _, taken := s.index[name]; taken; _, taken = s.index[name] {
			name += " " + strconv.Itoa(i)
		}
		s.add(frame{name, images[i], f.Duration / 1000})
	}
	return s, s.addTags(file.Data)
}

// packedFrames returns the frames in the file's order, whether they are a hash or an array.
func packedFrames(file *plaindata.JSONFile) ([]packedFrame, error) {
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
	frames := make([]packedFrame, len(list))
	for i, data := range list {
		f := &frames[i]
		if f.key = strconv.Itoa(i); isHash {
			f.key, f.Filename = keys[i], keys[i]
		}
		if err := script.DecodeKnown(data, f); err != nil {
			return nil, plaindata.At(f.key, err)
		}
	}
	return frames, nil
}

func (f *packedFrame) cut(within image.Point) (cut, error) {
	if f.Frame == nil {
		return cut{}, errors.New(`it has no "frame"`)
	}
	x, y, w, h := int(f.Frame.X), int(f.Frame.Y), int(f.Frame.W), int(f.Frame.H)
	if f.Rotated {
		w, h = h, w
	}
	switch {
	case min(x, y) < 0 || min(w, h) < 1 || w > within.X-x || h > within.Y-y:
		return cut{}, plaindata.At("frame", fmt.Errorf("%d by %d at (%d, %d) is not inside the image, which is %d by %d", w, h, x, y, within.X, within.Y))
	case f.Whole != nil && min(f.Whole.W, f.Whole.H) < 1:
		return cut{}, plaindata.At("sourceSize", fmt.Errorf("it is %d by %d, and must be at least 1 by 1", f.Whole.W, f.Whole.H))
	case f.Duration < 0:
		return cut{}, plaindata.At("duration", fmt.Errorf("it is %g, and cannot be negative", f.Duration))
	}
	return cut{image.Rect(x, y, x+w, y+h), f.Rotated}, nil
}

func (s *sheet) addTags(data any) error {
	var def struct {
		Animations map[string][]string
		Meta       struct {
			Tags []tag `json:"frameTags"`
		}
	}
	if err := script.DecodeKnown(data, &def); err != nil {
		return err
	}
	listed := 0
	for _, name := range slices.Sorted(maps.Keys(def.Animations)) {
		if err := s.addFromFile(name, Clip{Frames: def.Animations[name]}, &listed); err != nil {
			return plaindata.At("animations", plaindata.At(name, err))
		}
	}
	for i, t := range slices.Backward(def.Meta.Tags) { // of two with one name, the first stays
		if t.Name == "" { // it would take the place of the clip of all frames
			continue
		}
		err := s.addFromFile(t.Name, Clip{
			From: t.From, To: t.To, Passes: int(t.Repeat),
			Reverse: strings.HasSuffix(string(t.Direction), "reverse"), PingPong: strings.HasPrefix(string(t.Direction), "pingpong"),
		}, &listed)
		if err != nil {
			return plaindata.At("meta", plaindata.At("frameTags", plaindata.At(strconv.Itoa(i), fmt.Errorf("tag %q: %w", t.Name, err))))
		}
	}
	return nil
}
