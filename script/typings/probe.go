package typings

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/jengine-go/jengine/internal/codec"
	"github.com/jengine-go/jengine/script/plaindata"
)

// sampleFunction stands for a script's function, which is the one kind of data that hardly any type reads.
type sampleFunction struct{}

func (sampleFunction) Opaque() {}

// probe finds the forms that a type's UnmarshalData reads, which reflection cannot see, by offering it samples.
type probe struct {
	target    reflect.Type
	wrongKind string // the type's error for a function, and so for any kind of data that it does not read
}

// reads reports whether the type takes any of the samples, or refuses one for a reason other than its kind:
// `unknown preset "a"` shows that strings are read.
func (p probe) reads(samples ...any) bool {
	return slices.ContainsFunc(samples, func(sample any) bool { return decodeErrorText(p.target, sample) != p.wrongKind })
}

// unmarshalerShape describes a type that has UnmarshalData, as the union of the forms that it reads.
func (c *catalog) unmarshalerShape(t reflect.Type) shape {
	p := probe{target: t, wrongKind: decodeErrorText(t, sampleFunction{})}
	if p.wrongKind == "" { // it takes even a function
		return newShape(kindAny)
	}
	var forms []shape
	if form, ok := c.mapForm(p); ok {
		forms = append(forms, form)
	}
	if p.reads("a", zeroText(t)) {
		forms = append(forms, newShape(kindString))
	}
	if p.reads(0.0, 1.0) {
		forms = append(forms, newShape(kindNumber))
	}
	if p.reads(true) {
		forms = append(forms, newShape(kindBool))
	}
	if form, ok := c.listForm(p); ok {
		forms = append(forms, form)
	}
	return union(forms...)
}

// mapForm returns the shape of the maps that a type reads, if it reads any.
func (c *catalog) mapForm(p probe) (shape, bool) {
	t := p.target
	fields := zeroFields(t)
	if !p.reads(map[string]any{}, fields) {
		return shape{}, false
	}
	if t.Kind() == reflect.Map || (len(fields) > 0 && takesOwnFields(t)) {
		return c.shapeOfKind(directedType{Type: t, direction: input}), true
	}
	readsEntries := p.reads(map[string]any{"a": 0.0})
	if p.reads([]any{}) && !readsEntries && t.Kind() != reflect.Struct { // the empty map may only have passed for an empty list
		return shape{}, false
	}
	return newShape(kindMap, newShape(kindAny)), true
}

// listForm returns the shape of the lists that a type reads, if it reads any.
func (c *catalog) listForm(p probe) (shape, bool) {
	numbers := []any{0.0, 0.0, 0.0, 0.0} // a vector has two, and a colour or a rectangle up to four
	readsNumbers := p.reads(numbers[:1], numbers[:2], numbers[:3], numbers)
	if readsNumbers && p.target.Kind() == reflect.Struct && allFieldsAreNumbers(p.target) {
		return c.listOf(newShape(kindNumber), input), true
	}
	if readsNumbers || p.reads([]any{"a"}, []any{map[string]any{}}) {
		return c.listOf(newShape(kindAny), input), true
	}
	return shape{}, false
}

// marshalerShape describes a type that has MarshalData. Only one that writes even its zero value as text is known.
func marshalerShape(t reflect.Type) shape {
	if zeroText(t) != "" {
		return newShape(kindString)
	}
	return newShape(kindAny)
}

// zeroFields returns a struct's fields as a map, whatever form the struct chooses for itself. For any other type the map
// is empty.
func zeroFields(t reflect.Type) map[string]any {
	fields := map[string]any{}
	if t.Kind() == reflect.Struct {
		for _, f := range plaindata.Fields(t) {
			fields[f.Key] = zeroData(f.Type)
		}
	}
	return fields
}

// takesOwnFields reports whether none of a struct's fields is refused as unknown.
func takesOwnFields(t reflect.Type) bool {
	for _, f := range plaindata.Fields(t) {
		if strings.Contains(decodeErrorText(t, map[string]any{f.Key: nil}), "unknown field") {
			return false
		}
	}
	return true
}

func allFieldsAreNumbers(t reflect.Type) bool {
	for _, f := range plaindata.Fields(t) {
		if !isNumber(f.Type) {
			return false
		}
	}
	return true
}

// decodeErrorText returns the error that a type gives for data, without the part that describes the data.
// It is "" if the type takes the data.
func decodeErrorText(t reflect.Type, data any) (text string) {
	defer func() {
		if recovered := recover(); recovered != nil {
			text = "panic"
		}
	}()
	if err := codec.DecodeValue(data, reflect.New(t).Elem()); err != nil {
		text, _, _ = strings.Cut(fmt.Sprint(err), ", got ")
	}
	return text
}

// zeroData returns what a type's zero value is written as, or nil if it cannot be.
func zeroData(t reflect.Type) (data any) {
	defer func() { _ = recover() }() // MarshalData may not expect a zero value
	data, _ = codec.EncodeValue(reflect.New(t))
	return data
}

// zeroText returns zeroData if that is a string, and otherwise "".
func zeroText(t reflect.Type) string {
	text, _ := zeroData(t).(string)
	return text
}
