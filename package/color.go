package pack

import (
	"encoding/hex"
	"math"
	"reflect"
	"strconv"
	"strings"

	"github.com/jengine-go/jengine/internal/codec"
	"github.com/jengine-go/jengine/package/portable"
	"github.com/jengine-go/jengine/script/plaindata"
)

// Color is an sRGB colour with each channel from 0 to 1, not premultiplied. It is an image/color.Color.
// Files and scripts write it as "#rgb", "#rgba", "#rrggbb", "#rrggbbaa", or a list of three or four numbers from 0 to 1.
//
// The zero colour stands for "not set", which as a tint is white. So the transparent black that [Color.Fade] and
// [Color.Lerp] give, and that "#0000" and [0, 0, 0, 0] are read as, differs from it by a trace that nothing shows.
// Both are written "#00000000", and that text is read as the zero colour. To tell whether a colour is clear, test its A.
type Color struct{ R, G, B, A float32 }

const (
	zeroColorText  = "#00000000" // the written form of the zero colour
	clearBlackText = "#0000"     // a form that is read as transparent black
)

// asSet returns the colour, but transparent black in place of the zero colour, so that it is not taken for "not set".
func (c Color) asSet() Color {
	const trace = 1e-12 // far below one step of a 16-bit channel
	if c == (Color{}) {
		c.B = trace
	}
	return c
}

// clearsBlack reports whether a write to a component sets the alpha of a black colour to 0, as one to "color.a" may.
// That would leave the zero colour. It also returns the path of the colour.
func clearsBlack(component reflect.Value, field string, data any) (colorField string, ok bool) {
	colorField, isAlpha := strings.CutSuffix(field, ".a")
	if !isAlpha {
		return "", false
	}
	alpha, err := codec.AsNumber(data)
	if err != nil || alpha != 0 {
		return "", false
	}
	written, _ := codec.Read(component, colorField) // the write itself reports a bad path
	text, _ := written.(string)
	return colorField, strings.HasPrefix(text, "#000000")
}

// RGB returns an opaque colour from its hex digits, as in RGB(0xffb703).
func RGB(digits uint32) Color {
	return Color{float32(digits>>16&255) / 255, float32(digits>>8&255) / 255, float32(digits&255) / 255, 1}
}

// Fade returns the colour with its alpha multiplied. The zero colour stays unset, unless it is faded right out.
func (c Color) Fade(opacity float64) Color {
	if c == (Color{}) && opacity > 0 {
		return c
	}
	c.A = float32(c.A * float32(opacity))
	return c.asSet()
}

// Lerp returns the colour a fraction t of the way from c to o. It is the zero colour only if both are.
func (c Color) Lerp(o Color, t float64) Color {
	if c == (Color{}) && o == c {
		return c
	}
	k := float32(t)
	mixed := Color{c.R + float32((o.R-c.R)*k), c.G + float32((o.G-c.G)*k), c.B + float32((o.B-c.B)*k), c.A + float32((o.A-c.A)*k)}
	return mixed.asSet()
}

// RGBA returns the premultiplied channels, as image/color wants them.
func (c Color) RGBA() (r, g, b, a uint32) {
	return level(c.R*c.A, 0xffff), level(c.G*c.A, 0xffff), level(c.B*c.A, 0xffff), level(c.A, 0xffff)
}

// level converts a channel to a whole number from 0 to top.
func level(channel float32, top float64) uint32 {
	return uint32(portable.Int64(math.Round(float64(min(max(channel, 0), 1)) * top)))
}

// String returns "#rrggbb", or "#rrggbbaa" if the colour is not opaque.
func (c Color) String() string {
	channels := []byte{byte(level(c.R, 255)), byte(level(c.G, 255)), byte(level(c.B, 255)), byte(level(c.A, 255))}
	if channels[3] == 255 {
		channels = channels[:3]
	}
	return "#" + hex.EncodeToString(channels)
}

// MarshalData gives scripts the colour as its String.
func (c Color) MarshalData() (any, error) { return c.String(), nil }

// UnmarshalData reads any of the colour's written forms.
func (c *Color) UnmarshalData(data any) error {
	var channels []float32
	switch form := data.(type) {
	case string:
		channels = hexChannels(form)
	case []any:
		channels = listedChannels(form)
	}
	if len(channels) == 3 {
		channels = append(channels, 1)
	}
	if len(channels) != 4 {
		return plaindata.Mismatch(`a colour, as "#rrggbb" or three or four numbers from 0 to 1`, data)
	}
	*c = Color{channels[0], channels[1], channels[2], channels[3]}
	if data != zeroColorText {
		*c = c.asSet()
	}
	return nil
}

// hexChannels reads "#" and one or two hex digits for each channel. It returns nil for any other text.
func hexChannels(text string) []float32 {
	digits, ok := strings.CutPrefix(text, "#")
	n, err := strconv.ParseUint(digits, 16, 32)
	if !ok || err != nil || len(digits) > len("rrggbbaa") {
		return nil
	}
	count, bits := len(digits), 4
	if count >= 6 && count%2 == 0 {
		count, bits = count/2, 8
	}
	top := uint64(1)<<bits - 1
	channels := make([]float32, count, len("rrggbbaa")) // a fixed capacity, which leaves room for an alpha
	for i := range channels {
		channels[i] = float32(n>>(bits*(count-1-i))&top) / float32(top)
	}
	return channels
}

// listedChannels reads numbers from 0 to 1. It returns nil if the list holds anything else.
func listedChannels(list []any) []float32 {
	channels := make([]float32, len(list))
	for i, item := range list {
		n, err := codec.AsNumber(item)
		if err != nil || n < 0 || n > 1 {
			return nil
		}
		channels[i] = float32(n)
	}
	return channels
}
