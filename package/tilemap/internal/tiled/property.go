package tiled

import (
	"strconv"
	"strings"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/plaindata"
)

// Color is red, green, blue and alpha, each from 0 to 1.
type Color [4]float32

var (
	white = Color{1, 1, 1, 1}
	black = Color{0, 0, 0, 1}
)

// optionalColor is a colour that may be absent.
type optionalColor struct {
	value Color
	given bool
}

// UnmarshalData reads "#rrggbb" or "#aarrggbb", with or without the hash sign.
func (c *optionalColor) UnmarshalData(data any) error {
	text, isText := data.(string)
	if isText && text == "" {
		return nil
	}
	text = strings.TrimPrefix(text, "#")
	if len(text) == len("rrggbb") {
		text = "ff" + text // opaque
	}
	n, err := strconv.ParseUint(text, 16, 32)
	if err != nil || len(text) != len("aarrggbb") {
		return plaindata.Mismatch(`a colour, as "#rrggbb" or "#aarrggbb"`, data)
	}
	channel := func(shift int) float32 { return float32(n>>shift&255) / 255 }
	*c = optionalColor{value: Color{channel(16), channel(8), channel(0), channel(24)}, given: true}
	return nil
}

// ParseColor reads "#rrggbb" or "#aarrggbb". It gives the zero colour for "".
func ParseColor(text string) (Color, error) {
	var c optionalColor
	err := c.UnmarshalData(text)
	return c.value, err
}

// property is one custom property, as a file has it.
type property struct {
	Name, Type string
	Value      any
	items      properties // of a list, or the members of a class
}

// UnmarshalData also checks that the value is of the property's type.
func (p *property) UnmarshalData(data any) error {
	type plain property // without this method, which would otherwise call itself
	if err := script.DecodeWith(data, (*plain)(p), script.DecodeOptions{IgnoreUnknown: true}); err != nil {
		return err
	}
	var err error
	switch p.Type {
	case "int", "float", "object":
		var number float64
		err = script.Decode(p.Value, &number)
		p.Value = number
	case "bool":
		err = script.Decode(p.Value, new(bool))
	case "color":
		err = script.Decode(p.Value, new(optionalColor))
	case "list":
		err = script.Decode(p.Value, &p.items)
	case "class":
		err = p.decodeMembers()
	}
	if err != nil {
		return plaindata.At("value", err)
	}
	return nil
}

// decodeMembers reads the value of a class, which is a list of properties in TMX, and bare values by name in JSON.
func (p *property) decodeMembers() error {
	switch members := p.Value.(type) {
	case []any:
		return script.Decode(members, &p.items)
	case map[string]any:
		p.items = bareMembers(members)
	}
	return nil
}

// bareMembers gives the members of a class in JSON, which has no types for them, those that their values show.
// Text in the form "#aarrggbb" is a colour. A file cannot be told from text.
func bareMembers(values map[string]any) (members properties) {
	for name, value := range values {
		member := property{Name: name, Value: value}
		switch value := value.(type) {
		case map[string]any:
			member.Type = "class"
			member.items = bareMembers(value)
		case []any:
			if script.Decode(value, &member.items) == nil { // a list's items do say their types
				member.Type = "list"
			}
		case string:
			if strings.HasPrefix(value, "#") && new(optionalColor).UnmarshalData(value) == nil {
				member.Type = "color"
			}
		}
		members = append(members, member)
	}
	return members
}

// resolve returns the value in the engine's terms: a path starts at the root, and not at the file that it is written
// in, and a colour is "#rrggbbaa", and not "#aarrggbb".
func (p *property) resolve(file string) any {
	text, _ := p.Value.(string)
	switch digits := strings.TrimPrefix(text, "#"); {
	case p.Type == "file":
		return ResolvePath(file, text)
	case p.Type == "color" && len(digits) == len("aarrggbb"):
		return "#" + digits[2:] + digits[:2]
	case p.Type == "class":
		return p.items.resolve(file)
	case p.Type == "list":
		values := make([]any, len(p.items))
		for i := range values {
			values[i] = p.items[i].resolve(file)
		}
		return values
	}
	return p.Value
}

// properties is a list of custom properties, as a file has it.
type properties []property

// resolve returns the values by name.
func (ps properties) resolve(file string) map[string]any {
	values := make(map[string]any, len(ps))
	for _, p := range ps {
		values[p.Name] = p.resolve(file)
	}
	return values
}
