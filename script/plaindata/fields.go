package plaindata

import (
	"reflect"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// Field is an exported struct field as files and scripts see it.
type Field struct {
	reflect.StructField
	Key       string // the json tag's name, or the Go name in snake_case
	OmitEmpty bool   // its tag says omitempty or omitzero
}

// fieldCache holds what follows from a type alone, so engines can share it.
var fieldCache sync.Map

// Fields lists a struct type's fields in order, with those of embedded structs in place. The slice is shared:
// do not change it.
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
				key = SnakeCase(f.Name)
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

// SnakeCase returns the key that a Go name goes by, as max_speed for MaxSpeed.
func SnakeCase(name string) string {
	var out []rune
	letters := []rune(name)
	for i, r := range letters {
		afterLower := i > 0 && unicode.IsLower(letters[i-1])
		beforeLower := i > 0 && i+1 < len(letters) && unicode.IsLower(letters[i+1]) // the P of HTTPPort
		if unicode.IsUpper(r) && (afterLower || beforeLower) {
			out = append(out, '_')
		}
		out = append(out, unicode.ToLower(r))
	}
	return string(out)
}
