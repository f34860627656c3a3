package codec

import (
	"encoding"
	"maps"
	"reflect"
	"slices"

	"github.com/mitchellh/mapstructure"
)

// Decode fills *target from plain data. Struct fields that the data leaves out keep their values; lists
// and maps are replaced whole. Anything lossy or unknown is an error, and then target is unchanged.
func Decode(data, target any) error { return DecodeValue(data, reflect.ValueOf(target).Elem()) }

// DecodeValue is Decode into an addressable value.
func DecodeValue(data any, target reflect.Value) error {
	draft := reflect.New(target.Type()).Elem()
	draft.Set(target)
	if err := fill(data, draft); err != nil {
		return err
	}
	target.Set(draft)
	return nil
}

// fill writes to out, but never through it: what out's pointers, slices and maps lead to is left alone.
func fill(data any, out reflect.Value) error {
	switch out.Addr().Interface().(type) {
	case Unmarshaler, encoding.TextUnmarshaler:
		return fillCustom(data, out)
	}
	switch out.Kind() {
	case reflect.Struct:
		return fillStruct(data, out)
	case reflect.Slice, reflect.Array:
		return fillList(data, out)
	case reflect.Map:
		return fillMap(data, out)
	case reflect.Pointer:
		return fillPointer(data, out)
	case reflect.Interface:
		return fillInterface(data, out)
	default:
		return fillScalar(data, out)
	}
}

func fillCustom(data any, out reflect.Value) error {
	unshare(out)
	switch custom := out.Addr().Interface().(type) {
	case Unmarshaler:
		return custom.UnmarshalData(data)
	case encoding.TextUnmarshaler:
		if text, ok := data.(string); ok {
			return custom.UnmarshalText([]byte(text))
		}
	}
	return Mismatch("a string", data)
}

// fillStruct gives mapstructure only exact field names and scalars that are known to fit. Left to
// itself it truncates numbers, merges lists into their defaults and guesses at letter case.
func fillStruct(data any, out reflect.Value) error {
	given, err := AsMap(data)
	if err != nil {
		return err
	}
	scalars := make(map[string]any, len(given))
	for _, key := range slices.Sorted(maps.Keys(given)) {
		f, err := FieldByKey(out.Type(), key)
		if err != nil {
			return err
		}
		field := out.FieldByIndex(f.Index)
		if given[key] == nil && !nullable(field) {
			continue // as in Lua, where a nil field is an absent one
		}
		if isScalar(field) && len(f.Index) == 1 {
			checked := reflect.New(f.Type).Elem()
			err = fill(given[key], checked)
			scalars[f.Name] = checked.Interface()
		} else {
			err = fill(given[key], field)
		}
		if err != nil {
			return At(key, err)
		}
	}
	if len(scalars) == 0 {
		return nil
	}
	decoder, err := mapstructure.NewDecoder(&mapstructure.DecoderConfig{
		Result:      out.Addr().Interface(),
		TagName:     "-",
		ErrorUnused: true,
		MatchName:   func(key, field string) bool { return key == field },
	})
	if err != nil {
		return err
	}
	return decoder.Decode(scalars)
}

func isScalar(v reflect.Value) bool {
	return v.CanInt() || v.CanUint() || v.CanFloat() || v.Kind() == reflect.Bool || v.Kind() == reflect.String
}

func nullable(v reflect.Value) bool {
	k := v.Kind()
	return k == reflect.Pointer || k == reflect.Interface || k == reflect.Slice || k == reflect.Map
}

func fillPointer(data any, out reflect.Value) error {
	if data == nil {
		out.SetZero()
		return nil
	}
	p := reflect.New(out.Type().Elem())
	if !out.IsNil() {
		p.Elem().Set(out.Elem())
	}
	out.Set(p)
	return fill(data, p.Elem())
}

func fillInterface(data any, out reflect.Value) error {
	switch {
	case data == nil:
		out.SetZero()
	case reflect.TypeOf(data).AssignableTo(out.Type()):
		out.Set(reflect.ValueOf(cloneData(data)))
	case out.Type().Implements(reflect.TypeFor[Opaque]()):
		return Mismatch("a function", data)
	default:
		return Mismatch("a Go "+out.Type().String(), data)
	}
	return nil
}
