package codec

import (
	"context"
	"errors"
	"fmt"
	"reflect"

	"github.com/jengine-go/jengine/script/plaindata"
)

// Decode fills *target from plain data. Struct fields that the data leaves out keep their values; lists
// and maps are replaced whole. Anything lossy or unknown is an error, and then target is unchanged.
func Decode(data, target any) error { return DecodeValue(data, reflect.ValueOf(target).Elem()) }

// DecodeValue is Decode into an addressable value.
func DecodeValue(data any, target reflect.Value) error { return plain.DecodeValue(data, target) }

// DecodeWith is Decode, less strictly. With ignoreUnknown it passes over the keys that target has no field for. With
// mergeMaps a map keeps the entries that the data leaves out, and the others are decoded over their present values.
func DecodeWith(data, target any, ignoreUnknown, mergeMaps bool) error {
	out := reflect.ValueOf(target).Elem()
	if ignoreUnknown {
		data = withoutUnknown(data, out.Type())
	}
	return decoder{Codec: plain, mergeMaps: mergeMaps}.fillAtomically(data, out)
}

// decoder holds the choices of one decoding.
type decoder struct {
	*Codec
	mergeMaps bool // see DecodeWith
	viewItems *int // how many items have been copied out of views
}

// fillAtomically fills a copy of target, which takes its place if all goes well.
func (d decoder) fillAtomically(data any, target reflect.Value) error {
	copied := reflect.New(target.Type()).Elem()
	copied.Set(target)
	if err := d.start(data, copied); err != nil {
		return err
	}
	target.Set(copied)
	return nil
}

// start is fill, for the outermost value.
func (d decoder) start(data any, out reflect.Value) error {
	switch data.(type) {
	case nil, bool, float64, string: // which hold no views, though a hook may give some
		if d.Hook == nil {
			return d.fill(data, out)
		}
	}
	d.viewItems = new(int)
	return d.fill(data, out)
}

// fill writes to out, but never through it: what out's pointers, slices and maps lead to is left alone.
func (d decoder) fill(data any, out reflect.Value) (err error) {
	if d.Hook != nil && data != nil {
		err = d.fillThroughHook(data, out)
	} else {
		err = d.fillWithoutHook(data, out)
	}
	if err != nil {
		return err
	}
	return d.checkEnum(out)
}

// checkEnum refuses a value of an enum's type that is none of its members.
func (d decoder) checkEnum(out reflect.Value) error {
	if len(d.Enums) == 0 {
		return nil
	}
	if check, isEnum := d.Enums[out.Type()]; isEnum {
		return check(out)
	}
	return nil
}

func (d decoder) fillWithoutHook(data any, out reflect.Value) error {
	if needsCopyOfView(data, out) {
		copied, err := d.copyViews(data)
		if err != nil {
			return err
		}
		data = copied
	}
	if fillFromHandle(data, out) {
		return nil
	}
	if object, isObject := d.Objects[out.Type()]; isObject && data != nil {
		return plaindata.Mismatch(object.Description, data)
	}
	if d.Rich {
		if ok, err := d.fillRich(data, out); ok {
			return err
		}
	}
	if isCustom(out) {
		return fillCustom(data, out)
	}
	switch out.Kind() {
	case reflect.Struct:
		return d.fillStruct(data, out)
	case reflect.Slice, reflect.Array:
		return d.fillList(data, out)
	case reflect.Map:
		return d.fillMap(data, out)
	case reflect.Pointer:
		return d.fillPointer(data, out)
	case reflect.Interface:
		return d.fillInterface(data, out)
	case reflect.Func:
		return fmt.Errorf("a Go %s cannot be read from data: a script.Func takes a script's function", out.Type())
	default:
		return fillScalar(data, out)
	}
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
	case out.Type() == reflect.TypeFor[context.Context]():
		return errors.New("a script cannot give a context.Context: make it the Go function's first parameter, and leave it out of the signature")
	default:
		return plaindata.Mismatch("a Go "+out.Type().String(), data)
	}
	return nil
}
