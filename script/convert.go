package script

import (
	"reflect"
	"strings"

	"github.com/jengine-go/jengine/internal/codec"
	"github.com/jengine-go/jengine/script/plaindata"
)

// decoder reads one argument. It is chosen at registration, so that a call with scalars does not reflect.
type decoder[T any] func(*Value) (T, error)

// takeNumber reads the commonest argument, a float64, and is small enough to need no call.
func takeNumber[T any](into *T, v *Value) bool {
	n, ok := any(into).(*float64)
	ok = ok && v.Kind == KindNumber && v.Number-v.Number == 0 // which is false for NaN and the infinities
	if ok {
		*n = v.Number
	}
	return ok
}

// scalarDecoder returns a decoder for the common case of a scalar type. It falls back on slow for anything odd.
// For any other type it returns nil.
func scalarDecoder[T any](slow decoder[T]) any {
	switch slow := any(slow).(type) {
	case decoder[int]:
		return decoder[int](func(v *Value) (int, error) {
			if n := int32(v.Number); v.Kind == KindNumber && float64(n) == v.Number {
				return int(n), nil
			}
			return slow(v)
		})
	case decoder[string]:
		return decoder[string](func(v *Value) (string, error) {
			if v.Kind == KindString {
				return v.Text, nil
			}
			return slow(v)
		})
	case decoder[bool]:
		return decoder[bool](func(v *Value) (bool, error) {
			if v.Kind == KindBool {
				return v.Number != 0, nil
			}
			return slow(v)
		})
	case decoder[any]:
		return decoder[any](func(v *Value) (any, error) { return v.Plain(), nil })
	}
	return nil
}

// decoderFor returns the quickest decoder that is right for a parameter's type.
func decoderFor[T any](optional bool) decoder[T] {
	slow := decoder[T](func(v *Value) (out T, err error) {
		if v.Kind == KindNil && optional {
			return out, nil
		}
		if v.Kind == KindNil && reflect.TypeFor[T]() == reflect.TypeFor[Func]() {
			return out, plaindata.Mismatch("a function", nil)
		}
		err = codec.Decode(v.Plain(), &out)
		return out, err
	})
	if d, ok := scalarDecoder(slow).(decoder[T]); ok {
		return d
	}
	if id, ok := any(*new(T)).(idType[T]); ok {
		return func(v *Value) (T, error) {
			if n := uint64(v.Number); v.Kind == KindNumber && n <= plaindata.MaxInteger && float64(n) == v.Number {
				return id.FromID(n), nil
			}
			out, err := slow(v)
			if err != nil {
				err = plaindata.Mismatch("the "+strings.ToLower(reflect.TypeFor[T]().Name())+"'s id", v.Plain())
			}
			return out, err
		}
	}
	return slow
}

// idType is a named integer, such as an entity, that says how to make one without reflection.
type idType[T any] interface{ FromID(uint64) T }

// encoderFor returns the function that turns a query's result into a Value.
func encoderFor[T any]() func(T) (Value, error) {
	var direct any
	switch any(*new(T)).(type) {
	case float64:
		direct = func(n float64) (Value, error) { return Number(n), nil }
	case string:
		direct = func(s string) (Value, error) { return String(s), nil }
	case bool:
		direct = func(b bool) (Value, error) { return Bool(b), nil }
	case int:
		direct = func(n int) (Value, error) {
			if int(int32(n)) == n {
				return Number(float64(n)), nil
			}
			return ValueOf(n)
		}
	}
	if f, ok := direct.(func(T) (Value, error)); ok {
		return f
	}
	return func(v T) (Value, error) { return ValueOf(v) }
}
