package assets

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"strconv"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/plaindata"
)

// jsonFrame is a frame as Aseprite and TexturePacker write it.
type jsonFrame struct {
	Filename string
	Frame    *jsonRect // where it is in the image; the width and height are those of the upright picture
	Rotated  bool
	Trimmed  *jsonRect `json:"spriteSourceSize"` // the part of the original picture that trimming left
	Original *jsonRect `json:"sourceSize"`       // the size before trimming
	Duration float64   // milliseconds

	// TexturePacker's exporters have two names for each of these. All are about the picture before trimming.
	Pivot, Anchor ifItFits[pack.Vec] // a fraction of the size
	Borders       ifItFits[Borders]
	Center        ifItFits[jsonRect] `json:"scale9Borders"`
}

// jsonRect is a rectangle, or only a size, in pixels.
type jsonRect struct{ X, Y, W, H int32 }

func (r jsonRect) corner() image.Point { return image.Pt(int(r.X), int(r.Y)) }
func (r jsonRect) size() image.Point   { return image.Pt(int(r.W), int(r.H)) }

func (r jsonRect) rectangle() image.Rectangle { return image.Rectangle{Max: r.size()}.Add(r.corner()) }

// ifItFits is a field that is left nil when it has another shape. People keep notes of their own in a frame, such as
// "anchor": "feet", and those must not keep the atlas from opening.
type ifItFits[T any] struct{ value *T }

func (f *ifItFits[T]) UnmarshalData(data any) error {
	var value T
	if script.Decode(data, &value) == nil {
		f.value = &value
	}
	return nil
}

// jsonCuts returns the frames of a page in the file's order, whether they are an array or a hash with some keys.
func jsonCuts(page *Image, frames any, keys []string) ([]cut, error) {
	list, isList := frames.([]any)
	hash, isHash := frames.(map[string]any)
	for _, key := range keys {
		list = append(list, hash[key])
	}
	switch {
	case !isList && !isHash:
		return nil, plaindata.Mismatch("a list or a map", frames)
	case len(list) == 0:
		return nil, errors.New("there are none")
	}
	if err := checkFrameCount(len(list)); err != nil {
		return nil, err
	}
	cuts := make([]cut, len(list))
	for i, data := range list {
		var f jsonFrame
		key := strconv.Itoa(i)
		if isHash {
			key = keys[i]
			f.Filename = key
		}
		err := script.DecodeWith(data, &f, script.DecodeOptions{IgnoreUnknown: true})
		if err == nil {
			cuts[i], err = f.cutFrom(page)
		}
		if err != nil {
			return nil, plaindata.At(key, err)
		}
	}
	return cuts, nil
}

// cutFrom checks the frame, and returns it as a part of its page.
func (f *jsonFrame) cutFrom(page *Image) (cut, error) {
	switch {
	case f.Frame == nil:
		return cut{}, errors.New(`it has no "frame"`)
	case f.Original != nil && min(f.Original.W, f.Original.H) < 1:
		err := fmt.Errorf("it is %d by %d, and must be at least 1 by 1", f.Original.W, f.Original.H)
		return cut{}, plaindata.At("sourceSize", err)
	case f.Duration < 0:
		return cut{}, plaindata.At("duration", fmt.Errorf("it is %g, and cannot be negative", f.Duration))
	}
	stored := f.Frame.size()
	if f.Rotated {
		stored = image.Pt(stored.Y, stored.X)
	}
	part, err := regionIn(page, f.Frame.corner(), stored, f.Rotated)
	if err != nil || part.stored.Empty() {
		return cut{}, plaindata.At("frame", outsideError(page, f.Frame.corner(), stored))
	}
	part.stored = part.stored.Inset(f.innerPadding())
	c := cut{name: f.Filename, region: part, size: part.size(), seconds: f.Duration / 1000}
	if f.Original != nil && f.Trimmed != nil {
		c.size = f.Original.size()
		c.offset = f.Trimmed.corner()
	}
	if pivot := cmp.Or(f.Anchor.value, f.Pivot.value); pivot != nil {
		c.pivot = pivotAt(*pivot, pack.V(1, 1))
	}
	if center := f.Center.value; center != nil {
		c.borders = bordersAround(center.rectangle(), c.size)
	} else if b := f.Borders.value; b != nil && min(b.Left, b.Top, b.Right, b.Bottom) >= 0 {
		c.borders = *b
	}
	return c, nil
}

// innerPadding returns the clear pixels that Aseprite has put on each side of the picture. It counts them into "frame", and
// states them nowhere else.
func (f *jsonFrame) innerPadding() int {
	if f.Trimmed == nil || min(f.Trimmed.W, f.Trimmed.H) < 1 {
		return 0
	}
	extra := f.Frame.size().Sub(f.Trimmed.size())
	if extra.X != extra.Y || extra.X < 0 || extra.X%2 != 0 {
		return 0
	}
	return extra.X / 2
}
