package tiled

import (
	"strconv"
	"strings"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/plaindata"
)

// Color is red, green, blue and alpha, each from 0 to 1.
type Color [4]float32

var white = Color{1, 1, 1, 1}

// color is a colour that may be absent.
type color struct {
	value Color
	given bool
}

// UnmarshalData reads "#rrggbb" or "#aarrggbb", with or without the hash sign.
func (c *color) UnmarshalData(data any) error {
	text, isText := data.(string)
	if isText && text == "" {
		return nil
	}
	if text = strings.TrimPrefix(text, "#"); len(text) == 6 {
		text = "ff" + text
	}
	n, err := strconv.ParseUint(text, 16, 32)
	if err != nil || len(text) != 8 {
		return plaindata.Mismatch(`a colour, as "#rrggbb" or "#aarrggbb"`, data)
	}
	channel := func(shift int) float32 { return float32(n>>shift&255) / 255 }
	*c = color{Color{channel(16), channel(8), channel(0), channel(24)}, true}
	return nil
}

type property struct {
	Name, Type string
	Value      any
	items      properties // of a list
}

func (p *property) UnmarshalData(data any) error {
	type plain property
	if err := script.DecodeKnown(data, (*plain)(p)); err != nil {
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
		err = script.Decode(p.Value, new(color))
	case "list":
		err = script.Decode(p.Value, &p.items)
	}
	if err != nil {
		return plaindata.At("value", err)
	}
	return nil
}

// value makes a colour or a path, written in a file, mean the same anywhere in the engine.
func (p *property) value(file string) any {
	text, _ := p.Value.(string)
	switch digits := strings.TrimPrefix(text, "#"); {
	case p.Type == "file":
		return beside(file, text)
	case p.Type == "color" && len(digits) == 8:
		return "#" + digits[2:] + digits[:2]
	case p.Type == "list":
		values := make([]any, len(p.items))
		for i := range values {
			values[i] = p.items[i].value(file)
		}
		return values
	}
	return p.Value
}

type properties []property

func (ps properties) resolve(file string) map[string]any {
	values := make(map[string]any, len(ps))
	for _, p := range ps {
		values[p.Name] = p.value(file)
	}
	return values
}
