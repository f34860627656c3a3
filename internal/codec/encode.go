package codec

import (
	"encoding"
	"fmt"
	"reflect"
	"strconv"

	"github.com/jengine-go/jengine/script/plaindata"
)

// Encode returns a plain copy of a Go value. Nil slices and maps become empty ones.
func Encode(value any) (any, error) { return encode(reflect.ValueOf(value), 0) }

// EncodeValue is Encode for a reflected value.
func EncodeValue(v reflect.Value) (any, error) { return encode(v, 0) }

func encode(v reflect.Value, depth int) (any, error) {
	if depth > plaindata.MaxDepth {
		return nil, plaindata.ErrTooDeep
	}
	if !v.IsValid() || (v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface) && v.IsNil() {
		return nil, nil
	}
	if data, ok, err := encodeCustom(v); ok {
		return data, err
	}
	switch {
	case v.CanInt():
		if n := v.Int(); n > plaindata.MaxInteger || n < -plaindata.MaxInteger {
			return nil, tooLarge(n)
		}
		return float64(v.Int()), nil
	case v.CanUint():
		if v.Uint() > plaindata.MaxInteger {
			return nil, tooLarge(v.Uint())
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
		return encode(v.Elem(), depth)
	case reflect.Pointer:
		return encode(v.Elem(), depth+1)
	case reflect.Struct:
		return encodeStruct(v, depth)
	case reflect.Slice, reflect.Array:
		return encodeList(v, depth)
	case reflect.Map:
		return encodeMap(v, depth)
	default:
		return nil, fmt.Errorf("a Go %s cannot be given to a script", v.Type())
	}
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
	case plaindata.Marshaler:
		data, err := custom.MarshalData()
		return data, true, err
	case encoding.TextMarshaler:
		text, err := custom.MarshalText()
		return string(text), true, err
	}
	return nil, false, nil
}

func encodeStruct(v reflect.Value, depth int) (any, error) {
	fields := plaindata.Fields(v.Type())
	out := make(map[string]any, len(fields))
	for i := range fields {
		f := &fields[i]
		field := v.FieldByIndex(f.Index)
		if f.OmitEmpty && field.IsZero() {
			continue
		}
		data, err := encode(field, depth+1)
		if err != nil {
			return nil, atUnlessTooDeep(f.Key, err)
		}
		if data != nil {
			out[f.Key] = data
		}
	}
	return out, nil
}

func encodeList(v reflect.Value, depth int) (_ any, err error) {
	out := make([]any, v.Len())
	for i := range out {
		out[i], err = encode(v.Index(i), depth+1)
		if err != nil {
			return nil, atUnlessTooDeep(strconv.Itoa(i), err)
		}
	}
	return out, nil
}

func encodeMap(v reflect.Value, depth int) (_ any, err error) {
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
		default:
			return nil, fmt.Errorf("a Go %s cannot be given to a script", v.Type())
		}
		out[name], err = encode(value, depth+1)
		if err != nil {
			return nil, atUnlessTooDeep(name, err)
		}
	}
	return out, nil
}

// atUnlessTooDeep is plaindata.At, but leaves out the endless path of a cycle.
func atUnlessTooDeep(key string, err error) error {
	if err == plaindata.ErrTooDeep { //nolint:errorlint // only the bare one, on its way up
		return err
	}
	return plaindata.At(key, err)
}
