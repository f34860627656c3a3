package codec

import (
	"encoding"
	"reflect"
	"slices"

	"github.com/jengine-go/jengine/script/plaindata"
)

// Decode fills *target from plain data. Struct fields that the data leaves out keep their values; lists
// and maps are replaced whole. Anything lossy or unknown is an error, and then target is unchanged.
func Decode(data, target any) error { return DecodeValue(data, reflect.ValueOf(target).Elem()) }

// DecodeValue is Decode into an addressable value.
func DecodeValue(data any, target reflect.Value) error {
	return fillAtomically(data, target, decoder{}.fill)
}

// DecodeWith is Decode, less strictly. With ignoreUnknown it passes over the keys that target has no field for. With
// mergeMaps a map keeps the entries that the data leaves out, and the others are decoded over their present values.
func DecodeWith(data, target any, ignoreUnknown, mergeMaps bool) error {
	out := reflect.ValueOf(target).Elem()
	if ignoreUnknown {
		data = withoutUnknown(data, out.Type())
	}
	return fillAtomically(data, out, decoder{mergeMaps: mergeMaps}.fill)
}

// decoder holds the choices of one decoding. The zero value is that of Decode.
type decoder struct {
	mergeMaps bool // see DecodeWith
}

// fillAtomically fills a copy of target, which takes its place if all goes well.
func fillAtomically(data any, target reflect.Value, fill func(any, reflect.Value) error) error {
	copied := reflect.New(target.Type()).Elem()
	copied.Set(target)
	if err := fill(data, copied); err != nil {
		return err
	}
	target.Set(copied)
	return nil
}

// isCustom reports whether a type reads its own plain form.
func isCustom(out reflect.Value) bool {
	switch out.Addr().Interface().(type) {
	case plaindata.Unmarshaler, encoding.TextUnmarshaler:
		return true
	}
	return false
}

// fill writes to out, but never through it: what out's pointers, slices and maps lead to is left alone.
func (d decoder) fill(data any, out reflect.Value) error {
	if isCustom(out) {
		return fillCustom(data, out)
	}
	switch out.Kind() {
	case reflect.Struct:
		return eachField(data, out, func(_ *plaindata.Field, data any, field reflect.Value) error { return d.fill(data, field) })
	case reflect.Slice, reflect.Array:
		return d.fillList(data, out)
	case reflect.Map:
		return d.fillMap(data, out)
	case reflect.Pointer:
		return d.fillPointer(data, out)
	case reflect.Interface:
		return d.fillInterface(data, out)
	default:
		return fillScalar(data, out)
	}
}

func fillCustom(data any, out reflect.Value) error {
	unshare(out)
	switch custom := out.Addr().Interface().(type) {
	case plaindata.Unmarshaler:
		return custom.UnmarshalData(data)
	case encoding.TextUnmarshaler:
		if text, ok := data.(string); ok {
			return custom.UnmarshalText([]byte(text))
		}
	}
	return plaindata.Mismatch("a string", data)
}

// eachField visits the fields of a struct that data gives, by their exact keys.
func eachField(data any, out reflect.Value, visit func(f *plaindata.Field, data any, field reflect.Value) error) error {
	given, err := AsMap(data)
	if err != nil {
		return err
	}
	keys := make([]string, 0, 16) // most fit on the stack
	for key := range given {
		keys = append(keys, key)
	}
	slices.Sort(keys)
	for _, key := range keys {
		f, err := plaindata.FieldByKey(out.Type(), key)
		if err != nil {
			return err
		}
		field := out.FieldByIndex(f.Index)
		if given[key] == nil && !nullable(field) {
			continue // as in Lua, where a nil field is an absent one
		}
		if err := visit(f, given[key], field); err != nil {
			return plaindata.At(key, err)
		}
	}
	return nil
}

func isScalar(v reflect.Value) bool {
	return v.CanInt() || v.CanUint() || v.CanFloat() || v.Kind() == reflect.Bool || v.Kind() == reflect.String
}

func nullable(v reflect.Value) bool {
	k := v.Kind()
	return k == reflect.Pointer || k == reflect.Interface || k == reflect.Slice || k == reflect.Map
}

func (d decoder) fillPointer(data any, out reflect.Value) error {
	if data == nil {
		out.SetZero()
		return nil
	}
	p := reflect.New(out.Type().Elem())
	if !out.IsNil() {
		p.Elem().Set(out.Elem())
	}
	out.Set(p)
	return d.fill(data, p.Elem())
}

func (d decoder) fillInterface(data any, out reflect.Value) error {
	switch {
	case data == nil:
		out.SetZero()
	case d.mergeMaps && hasEntries(out.Elem()) && isMap(data):
		held := reflect.New(out.Elem().Type()).Elem() // what an interface holds cannot be set in place
		held.Set(out.Elem())
		if err := d.fill(data, held); err != nil {
			return err
		}
		out.Set(held)
	case reflect.TypeOf(data).AssignableTo(out.Type()):
		out.Set(reflect.ValueOf(cloneData(data)))
	case out.Type().Implements(reflect.TypeFor[plaindata.Opaque]()):
		return plaindata.Mismatch("a function", data)
	default:
		return plaindata.Mismatch("a Go "+out.Type().String(), data)
	}
	return nil
}
