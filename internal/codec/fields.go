// Package codec converts between typed Go values and plain data: nil, bool, float64, string, []any
// and map[string]any. Files may also give int64 and uint64, for integers that a float64 cannot hold.
package codec

import (
	"reflect"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// MaxDepth is how deeply data may nest.
const MaxDepth = 200

// MaxInteger is the largest integer that a script's number holds along with all below it.
const MaxInteger = 1 << 53

type (
	// Marshaler is a type that chooses its own plain form.
	Marshaler interface{ MarshalData() (any, error) }
	// Unmarshaler is a type that reads its own plain form, over its present value.
	Unmarshaler interface{ UnmarshalData(data any) error }
	// Enum is a string type with a fixed set of values. The empty string is always allowed.
	Enum interface{ Enum() []string }
	// Opaque is a handle, such as a script's function, that passes through as it is.
	Opaque interface{ Opaque() }
)

// Field is an exported struct field as files and scripts see it.
type Field struct {
	reflect.StructField
	Key       string // the json tag's name, or the Go name in snake_case
	OmitEmpty bool
}

// fieldCache holds what follows from a type alone, so engines can share it.
var fieldCache sync.Map

// Fields lists a struct type's fields in order, with those of embedded structs in place.
func Fields(t reflect.Type) []Field {
	cached, _ := fieldCache.Load(t)
	if fields, ok := cached.([]Field); ok {
		return fields
	}
	var fields []Field
	for f := range t.Fields() {
		key, options, _ := strings.Cut(f.Tag.Get("json"), ",")
		switch {
		case key == "-":
		case f.Anonymous && f.Type.Kind() == reflect.Struct:
			for _, inner := range Fields(f.Type) {
				inner.Index = slices.Concat(f.Index, inner.Index)
				fields = append(fields, inner)
			}
		case f.IsExported() && f.Type.Kind() != reflect.Func && f.Type.Kind() != reflect.Chan:
			if key == "" {
				key = snakeCase(f.Name)
			}
			fields = append(fields, Field{f, key, strings.Contains(options, "omit")})
		}
	}
	fieldCache.Store(t, fields)
	return fields
}

// FieldByKey finds a field. Its error names the nearest key.
func FieldByKey(t reflect.Type, key string) (*Field, error) {
	fields := Fields(t)
	for i := range fields {
		if fields[i].Key == key {
			return &fields[i], nil
		}
	}
	return nil, unknownField(key, fields)
}

func snakeCase(name string) string {
	var out []rune
	letters := []rune(name)
	for i, r := range letters {
		if i > 0 && unicode.IsUpper(r) && (unicode.IsLower(letters[i-1]) || i+1 < len(letters) && unicode.IsLower(letters[i+1])) {
			out = append(out, '_')
		}
		out = append(out, unicode.ToLower(r))
	}
	return string(out)
}
