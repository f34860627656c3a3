package capture

import (
	"fmt"
	"math"
	"reflect"

	"github.com/jengine-go/jengine/internal/codec"
	"github.com/jengine-go/jengine/net/internal/wire"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/plaindata"
)

// leaf is one value of a part, and the way to it.
type leaf struct {
	wire.Field
	name       string // its whole path, as keys and rules write it
	index      []int  // in a Go component
	isFraction bool   // it is a float, and so can have a precision
	flaw       string // why no client could be given it, if none could
}

func (l *leaf) read(from source) (wire.Value, error) {
	if !from.value.IsValid() {
		return l.readPlain(from)
	}
	value := from.value
	for _, i := range l.index {
		value = value.Field(i)
	}
	switch l.Kind {
	case wire.Number:
		return l.readNumber(value)
	case wire.Flag:
		return flagValue(value.Bool()), nil
	case wire.Text:
		return wire.Value{Text: value.String()}, nil
	}
	data, err := codec.EncodeValue(value)
	if err != nil {
		return wire.Value{}, err
	}
	addOmitted(data, value)
	return dataValue(data)
}

// addOmitted puts in a struct's plain form the fields that encoding has left out, for being nil or empty. A client decodes it
// over the struct that it has, where those would keep their old values. Lists and maps are replaced whole, so they need none.
func addOmitted(data any, value reflect.Value) {
	for value.Kind() == reflect.Pointer {
		value = value.Elem()
	}
	fields, isMap := data.(map[string]any)
	if !isMap || value.Kind() != reflect.Struct || codec.HasOwnForm(value.Type()) {
		return
	}
	for _, field := range plaindata.Fields(value.Type()) {
		inner := value.FieldByIndex(field.Index)
		if _, isThere := fields[field.Key]; !isThere {
			fields[field.Key], _ = codec.EncodeValue(inner) // a zero that has no plain form is null
		}
		addOmitted(fields[field.Key], inner)
	}
}

func (l *leaf) readNumber(value reflect.Value) (wire.Value, error) {
	switch {
	case value.CanFloat():
		return l.numberValue(value.Float())
	case value.CanInt() && -plaindata.MaxInteger <= value.Int() && value.Int() <= plaindata.MaxInteger:
		return wire.Value{Number: float64(value.Int())}, nil
	case value.CanUint() && value.Uint() <= plaindata.MaxInteger:
		return wire.Value{Number: float64(value.Uint())}, nil
	}
	return wire.Value{}, fmt.Errorf("%v is past 2^53, and would not arrive exactly", value)
}

// readPlain reads a bag, or a script's component, whose fields may hold anything by now.
func (l *leaf) readPlain(from source) (wire.Value, error) {
	data, err := from.plain(l.Path)
	if err != nil {
		return wire.Value{}, err
	}
	switch l.Kind {
	case wire.Number:
		if data == nil && len(l.References) > 0 { // a script's way to say "no entity"
			return wire.Value{}, nil
		}
		number, err := codec.AsNumber(data)
		return wire.Value{Number: l.Round(number)}, err
	case wire.Flag:
		var flag bool
		err := script.Decode(data, &flag)
		return flagValue(flag), err
	case wire.Text:
		var text string
		err := script.Decode(data, &text)
		return wire.Value{Text: text}, err
	}
	return dataValue(data)
}

func (l *leaf) numberValue(number float64) (wire.Value, error) {
	if math.IsNaN(number) || math.IsInf(number, 0) {
		return wire.Value{}, fmt.Errorf("%v is not a finite number", number)
	}
	return wire.Value{Number: l.Round(number)}, nil
}

func flagValue(flag bool) wire.Value {
	if flag {
		return wire.Value{Number: 1}
	}
	return wire.Value{}
}

func dataValue(data any) (wire.Value, error) {
	text, err := wire.EncodeData(data)
	return wire.Value{Text: string(text)}, err
}
