package typings

import (
	"encoding"
	"encoding/json"
	"reflect"
	"time"

	"github.com/jengine-go/jengine/script/plaindata"
)

// richShape describes a type that [script.WithRichValues] gives a form of its own. ok is false for any other.
func (c *catalog) richShape(t reflect.Type, dir direction) (s shape, ok bool) {
	// either is for a type that a script is given in one form, and may give in others too.
	either := func(given shape, others ...shape) (shape, bool) {
		if dir == output {
			return given, true
		}
		return union(append([]shape{given}, others...)...), true
	}
	number, text := newShape(kindNumber), newShape(kindString)
	switch {
	case t == reflect.TypeFor[time.Time]():
		return either(newShape(kindTime), number, text)
	case t == reflect.TypeFor[time.Duration]():
		return either(number, text)
	case choosesPlainForm(t, dir):
		return shape{}, false
	case dir == output && implements[json.Marshaler](t), dir == input && implements[json.Unmarshaler](t):
		return newShape(kindAny), true
	case t.Kind() == reflect.Slice && t.Elem() == reflect.TypeFor[byte]():
		return either(newShape(kindBytes), text, c.listOf(number, dir))
	case t.Kind() == reflect.Int64 || t.Kind() == reflect.Uint64 || t == reflect.TypeFor[json.Number]():
		return either(union(number, newShape(kindBigInteger)), text)
	}
	return shape{}, false
}

// choosesPlainForm reports whether a type has a method for plain data or for text, which counts before one for JSON.
func choosesPlainForm(t reflect.Type, dir direction) bool {
	if dir == input {
		return implements[plaindata.Unmarshaler](t) || implements[encoding.TextUnmarshaler](t)
	}
	return implements[plaindata.Marshaler](t) || implements[encoding.TextMarshaler](t)
}
