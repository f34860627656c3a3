package assets

import (
	"image"
	"strconv"
	"strings"

	"github.com/jengine-go/jengine/package/assets/internal/aseprite"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/plaindata"
)

// jsonTag is an [aseprite.Tag] as it is exported.
type jsonTag struct {
	Name      string
	From, To  int
	Direction tagDirection
	Repeat    quotedInt
}

func (t jsonTag) tag() aseprite.Tag {
	direction := string(t.Direction)
	if t.To == 0 { // a tag that is written by hand may leave it out
		t.To = t.From
	}
	return aseprite.Tag{
		Name: t.Name, From: t.From, To: t.To, Repeat: int(t.Repeat),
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

// jsonSlice is an [aseprite.Slice] as it is exported.
type jsonSlice struct {
	Name string
	Keys []struct {
		Frame          int
		Bounds, Center jsonRect
		Pivot          *struct{ X, Y int32 }
	}
}

func (s jsonSlice) slice() aseprite.Slice {
	slice := aseprite.Slice{Name: s.Name}
	for _, k := range s.Keys {
		key := aseprite.SliceKey{Frame: k.Frame, Bounds: k.Bounds.rectangle(), Center: k.Center.rectangle()}
		if k.Pivot != nil {
			key.Pivot = &image.Point{X: int(k.Pivot.X), Y: int(k.Pivot.Y)}
		}
		slice.Keys = append(slice.Keys, key)
	}
	return slice
}

// addAsepriteMeta adds the tags and the slices of an exported sheet.
func (s *sheet) addAsepriteMeta(data any) error {
	var tagged struct {
		Meta struct {
			Tags []jsonTag `json:"frameTags"`
		}
	}
	if err := script.DecodeWith(data, &tagged, script.DecodeOptions{IgnoreUnknown: true}); err != nil {
		return err
	}
	var tags []aseprite.Tag
	for _, t := range tagged.Meta.Tags {
		tags = append(tags, t.tag())
	}
	// Other tools write tags in the same way, and theirs simply go by position.
	app := strings.ToLower(textAt(data, "meta", "app"))
	isFromAseprite := strings.Contains(app, "aseprite") || strings.Contains(app, "libresprite") || isAseprite(s.frames[0].name)
	var numbers *numbering
	if isFromAseprite {
		numbers = numberFrames(s.names(), tags, textAt(data, "meta", "version"))
	}
	if i, err := s.addTags(tags, numbers); err != nil {
		return plaindata.At("meta", plaindata.At("frameTags", plaindata.At(strconv.Itoa(i), err)))
	}
	if !isFromAseprite {
		return nil
	}
	var sliced struct{ Meta struct{ Slices []jsonSlice } }
	if err := script.DecodeWith(data, &sliced, script.DecodeOptions{IgnoreUnknown: true}); err != nil {
		return err
	}
	var slices []aseprite.Slice
	for _, slice := range sliced.Meta.Slices {
		slices = append(slices, slice.slice())
	}
	if err := s.addSlices(slices); err != nil {
		return plaindata.At("meta", plaindata.At("slices", err))
	}
	return nil
}
