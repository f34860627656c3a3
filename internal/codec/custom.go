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
func fillCustom(data any, out reflect.Value) (err error) {
	defer blameNilEmbedded(out, &err)
	unshare(out)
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

// marshal has a plaindata.Marshaler or an encoding.TextMarshaler give its own plain form.
func marshal(custom any) (_ any, err error) {
	defer blameNilEmbedded(reflect.ValueOf(custom), &err)
	if own, ok := custom.(plaindata.Marshaler); ok {
		return own.MarshalData()
	}
	text, err := custom.(encoding.TextMarshaler).MarshalText()
	return string(text), err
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

// blameNilEmbedded is deferred around a call of v's own form. Go promotes the methods of an embedded pointer or interface, and they
// panic while it is nil: that becomes an error. The field cannot be made beforehand, as v may have a method that wants it nil.
func blameNilEmbedded(v reflect.Value, err *error) {
	cause := recover()
	if cause == nil {
		return
	}
	v = reflect.Indirect(v)
	embedded := nilEmbedded(v)
	if embedded == nil {
		panic(cause)
	}
	*err = fmt.Errorf("%s embeds %s, which is nil: give that field a name (%v)", v.Type(), embedded, cause)
}

// nilEmbedded returns the type of a pointer or an interface that v embeds and that is nil, if there is one.
func nilEmbedded(v reflect.Value) reflect.Type {
	if v.Kind() != reflect.Struct {
		return nil
	}
	for _, f := range reflect.VisibleFields(v.Type()) {
		field, err := v.FieldByIndexErr(f.Index)
		canBeNil := f.Type.Kind() == reflect.Pointer || f.Type.Kind() == reflect.Interface
		if err == nil && f.Anonymous && canBeNil && field.IsNil() {
			return f.Type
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
