package codec

import (
	"encoding"
	"fmt"
	"reflect"
	"slices"

	"github.com/jengine-go/jengine/script/plaindata"
)

// isCustom reports whether a type reads its own plain form.
func isCustom(out reflect.Value) bool {
	switch out.Addr().Interface().(type) {
	case plaindata.Unmarshaler, encoding.TextUnmarshaler:
		return true
	}
	return false
}

// fillCustom has a value read its own plain form.
func fillCustom(data any, out reflect.Value) error {
	unshare(out)
	if err := allocateEmbedded(out); err != nil {
		return err
	}
	switch custom := out.Addr().Interface().(type) {
	case plaindata.Unmarshaler:
		return explainEmbedded(custom.UnmarshalData(data), data, out.Type())
	case encoding.TextUnmarshaler:
		if text, ok := data.(string); ok {
			return custom.UnmarshalText([]byte(text))
		}
	}
	return plaindata.Mismatch("a string", data)
}

// readsItself reports whether an embedded field has a method that reads a plain form, which Go promotes to the struct around it.
func readsItself(f reflect.StructField) bool {
	if !f.Anonymous {
		return false
	}
	t := f.Type
	if t.Kind() != reflect.Pointer {
		t = reflect.PointerTo(t)
	}
	return t.Implements(reflect.TypeFor[plaindata.Unmarshaler]()) || t.Implements(reflect.TypeFor[encoding.TextUnmarshaler]())
}

// allocateEmbedded gives a value to each nil pointer that a promoted method would be called on.
func allocateEmbedded(out reflect.Value) error {
	if out.Kind() != reflect.Struct {
		return nil
	}
	for i := range out.NumField() {
		f, field := out.Type().Field(i), out.Field(i)
		if !readsItself(f) {
			continue
		}
		if field.Kind() == reflect.Pointer && field.IsNil() {
			if !field.CanSet() {
				return fmt.Errorf("%s embeds a nil pointer to the private type %s: embed it by value", out.Type(), f.Type.Elem())
			}
			field.Set(reflect.New(f.Type.Elem()))
		}
		if err := allocateEmbedded(reflect.Indirect(field)); err != nil {
			return err
		}
	}
	return nil
}

// explainEmbedded adds to an error of UnmarshalData its likely cause, if data has a field that the struct declares beside an embedded
// type such as pack.Vec. That type's promoted method reads the whole struct, and knows no such field.
func explainEmbedded(err error, data any, t reflect.Type) error {
	given, isMap := data.(map[string]any)
	if err == nil || !isMap || t.Kind() != reflect.Struct {
		return err
	}
	givesOwnField := slices.ContainsFunc(plaindata.Fields(t), func(f plaindata.Field) bool { return len(f.Index) == 1 && given[f.Key] != nil })
	for f := range t.Fields() {
		if givesOwnField && readsItself(f) {
			return fmt.Errorf("%w (%s embeds %s, and so may have its UnmarshalData: give that field a name)", err, t, f.Type)
		}
	}
	return err
}
