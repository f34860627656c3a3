package codec

import (
	"encoding"
	"fmt"
	"reflect"
	"strconv"

	"github.com/jengine-go/jengine/script/plaindata"
)

// Encode returns a plain copy of a Go value. Nil slices and maps become empty ones.
func Encode(value any) (any, error) { return plain.Encode(value) }

// EncodeValue is Encode for a reflected value.
func EncodeValue(v reflect.Value) (any, error) { return plain.EncodeValue(v) }

// EncodeExact is EncodeValue for a file, which can hold more than a script. An integer past MaxInteger stays an int64
// or a uint64, and a map may have structs or arrays for keys.
func EncodeExact(v reflect.Value) (any, error) {
	return encoder{Codec: plain, exact: true}.encode(v, 0)
}

// encoder holds the choices of one encoding.
type encoder struct {
	*Codec
	exact     bool  // as EncodeExact does
	anyMarked *bool // if it is not nil, maps with integer keys are marked, and this is then set
	viewItems *int  // if it is not nil, views are copied too, and this counts the items

	records     RecordMaker // if it is not nil, it makes what stands for each struct
	cleansForms bool        // what a MarshalData method gives is encoded in its turn, in case it is not plain
}

func (e encoder) encode(v reflect.Value, depth int) (any, error) {
	if depth > plaindata.MaxDepth {
		return nil, plaindata.ErrTooDeep
	}
	if e.viewItems != nil && v.Kind() != reflect.Interface {
		*e.viewItems++
		if *e.viewItems > maxViewItems {
			return nil, errViewTooLarge
		}
	}
	if !v.IsValid() || (v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface) && v.IsNil() {
		return nil, nil
	}
	if data, ok, err := e.encodeSpecial(v); ok {
		if err == nil && e.cleansForms {
			return encoder{Codec: e.Codec}.encode(reflect.ValueOf(data), depth)
		}
		return data, err
	}
	switch {
	case v.CanInt():
		if n := v.Int(); n > plaindata.MaxInteger || n < -plaindata.MaxInteger {
			return encodeLarge(n, e.exact || e.Rich)
		}
		return float64(v.Int()), nil
	case v.CanUint():
		if v.Uint() > plaindata.MaxInteger {
			return encodeLarge(v.Uint(), e.exact || e.Rich)
		}
		return float64(v.Uint()), nil
	case v.CanFloat():
		return v.Float(), nil
	}
	switch v.Kind() {
	case reflect.Bool:
		return v.Bool(), nil
	case reflect.String:
		return v.String(), nil
	case reflect.Interface:
		return e.encode(v.Elem(), depth)
	case reflect.Pointer:
		return e.encode(v.Elem(), depth+1)
	case reflect.Struct:
		return e.encodeStruct(v, depth)
	case reflect.Slice, reflect.Array:
		return e.encodeList(v, depth)
	case reflect.Map:
		return e.encodeMap(v, depth)
	default:
		return nil, fmt.Errorf("a Go %s cannot be given to a script", v.Type())
	}
}

// encodeLarge encodes an integer that a float64 would round.
func encodeLarge[N int64 | uint64](n N, exact bool) (any, error) {
	if !exact {
		return nil, tooLarge(n)
	}
	return n, nil
}

// encodeSpecial encodes a value that does not go by its kind. ok is false for any other.
func (e encoder) encodeSpecial(v reflect.Value) (data any, ok bool, err error) {
	if v.Kind() == reflect.Interface { // what it holds is asked in its turn
		return nil, false, nil
	}
	if len(e.Objects) > 0 {
		if data, ok, err := e.encodeObject(v); ok {
			return data, true, err
		}
	}
	if handle, ok := opaqueOf(v); ok {
		isCopied := e.viewItems != nil && isView(handle)
		return handle, !isCopied, nil
	}
	if e.Rich {
		return encodeRich(v)
	}
	return encodeCustom(v)
}

// opaqueOf returns v if it is a handle. It is not taken by its address, so that it keeps its type.
func opaqueOf(v reflect.Value) (handle plaindata.Opaque, ok bool) {
	if v.NumMethod() == 0 {
		return nil, false
	}
	return reflect.TypeAssert[plaindata.Opaque](v)
}

// encodeCustom encodes a value whose type chooses its own form. ok is false for any other.
func encodeCustom(v reflect.Value) (data any, ok bool, err error) {
	if v.CanAddr() && v.Kind() != reflect.Pointer && v.Kind() != reflect.Interface {
		v = v.Addr()
	}
	if v.NumMethod() == 0 {
		return nil, false, nil
	}
	switch custom := v.Interface().(type) {
	case plaindata.Opaque:
		return custom, true, nil
	case plaindata.Marshaler, encoding.TextMarshaler:
		data, err := marshal(custom)
		return data, true, err
	}
	return nil, false, nil
}

func (e encoder) encodeList(v reflect.Value, depth int) (_ any, err error) {
	out := make([]any, v.Len())
	for i := range out {
		out[i], err = e.encode(v.Index(i), depth+1)
		if err != nil {
			return nil, AtUnlessTooDeep(strconv.Itoa(i), err)
		}
	}
	return out, nil
}

func (e encoder) encodeMap(v reflect.Value, depth int) (_ any, err error) {
	out := make(map[string]any, v.Len())
	for key, value := range v.Seq2() {
		var name string
		switch {
		case key.Kind() == reflect.String:
			name = key.String()
		case key.CanInt():
			name = strconv.FormatInt(key.Int(), 10)
		case key.CanUint():
			name = strconv.FormatUint(key.Uint(), 10)
		case e.exact && isCompound(key):
			name, err = e.encodeCompoundKey(key, depth+1)
			if err != nil {
				return nil, err
			}
		default:
			return nil, fmt.Errorf("a Go %s cannot be given to a script", v.Type())
		}
		out[name], err = e.encode(value, depth+1)
		if err != nil {
			return nil, AtUnlessTooDeep(name, err)
		}
	}
	return e.markIntegerKeys(out, v.Type().Key()), nil
}

// AtUnlessTooDeep is plaindata.At, but leaves out the endless path of a cycle.
func AtUnlessTooDeep(key string, err error) error {
	if err == plaindata.ErrTooDeep { //nolint:errorlint // only the bare one, on its way up
		return err
	}
	return plaindata.At(key, err)
}
