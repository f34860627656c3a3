package script

import (
	"reflect"
	"strconv"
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

// decoderFor returns the quickest decoder that is right for parameter i of a Go function.
func decoderFor[T any](f *GoFunc, i int) decoder[T] {
	if i == f.contextAt {
		return func(v *Value) (T, error) {
			ctx, _ := v.Data.(T)
			return ctx, nil
		}
	}
	if asIs, ok := any(decoder[Value](takeValue)).(decoder[T]); ok {
		return asIs
	}
	if asIs, ok := any(decoder[[]Value](takeValues)).(decoder[T]); ok {
		return asIs
	}
	optional := f.paramAt(i) < len(f.Params) && f.Params[f.paramAt(i)].Optional // a faulty signature leaves no Params
	conversions := f.group.registry.codec
	slow := slowDecoder[T](conversions, optional)
	if conversions.Hook != nil {
		return slow
	}
	if d, ok := scalarDecoder(slow).(decoder[T]); ok {
		return d
	}
	if reflect.TypeFor[T]().Kind() == reflect.Pointer {
		return handleDecoder(slow)
	}
	if plan := conversions.PlanToFill(reflect.TypeFor[T]()); plan != nil {
		return structDecoder(f, i, plan, slow)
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

// takeValue copies an argument without what earlier calls have left in the fields that its kind does not use.
func takeValue(v *Value) (Value, error) {
	value := valueOfPlain(v.Plain())
	if v.Kind == KindData {
		value.Keys = v.Keys
	}
	return value, nil
}

// takeValues is takeValue for each item of a list, such as a variadic function's last arguments.
func takeValues(v *Value) ([]Value, error) {
	if v.Kind == KindNil {
		return nil, nil
	}
	list, err := codec.AsList(v.Plain())
	values := make([]Value, len(list))
	for i, item := range list {
		values[i] = valueOfPlain(item)
		values[i].Keys = v.Keys.At(strconv.Itoa(i))
	}
	return values, err
}

// slowDecoder returns a decoder that is right for any type, and reflects.
func slowDecoder[T any](conversions *codec.Codec, optional bool) decoder[T] {
	t := reflect.TypeFor[T]()
	var zero T
	return func(v *Value) (T, error) {
		if v.Kind == KindNil && optional {
			return zero, nil
		}
		if v.Kind == KindNil && t == reflect.TypeFor[Func]() {
			return zero, plaindata.Mismatch("a function", nil)
		}
		if object, isObject := conversions.Objects[t]; isObject && v.Kind == KindNil {
			return zero, plaindata.Mismatch(object.Description, nil)
		}
		out := new(T)
		err := conversions.DecodeNew(v.Plain(), reflect.ValueOf(out).Elem())
		return *out, err
	}
}

// handleDecoder takes a pointer straight from its handle. It falls back on slow for anything else.
func handleDecoder[T any](slow decoder[T]) decoder[T] {
	return func(v *Value) (T, error) {
		if handle, isHandle := v.Data.(Handle); isHandle && v.Kind == KindData {
			if pointer, fits := handle.pointer.(T); fits {
				return pointer, nil
			}
		}
		return slow(v)
	}
}

// idType is a named integer, such as an entity, that says how to make one without reflection.
type idType[T any] interface{ FromID(uint64) T }

// encoderFor returns the function that turns a query's result into a Value. records is what the backend left in the result's Data.
func encoderFor[T any](r *Registry) func(result T, records any) (Value, error) {
	var direct any
	switch any(*new(T)).(type) {
	case float64:
		direct = func(n float64, _ any) (Value, error) { return Number(n), nil }
	case string:
		direct = func(s string, _ any) (Value, error) { return String(s), nil }
	case bool:
		direct = func(b bool, _ any) (Value, error) { return Bool(b), nil }
	case Value:
		direct = func(v Value, _ any) (Value, error) { return v, nil }
	case int:
		direct = func(n int, _ any) (Value, error) {
			if int(int32(n)) == n {
				return Number(float64(n)), nil
			}
			return r.ValueOf(n)
		}
	}
	if f, ok := direct.(func(result T, records any) (Value, error)); ok {
		return f
	}
	t := reflect.TypeFor[T]()
	var none any = *new(T)
	return func(v T, records any) (Value, error) {
		// The object is looked for at each call, since it may be registered after the function.
		if object, isObject := r.codec.Objects[t]; isObject && any(v) != none {
			return Value{Kind: KindData, Data: object.Wrap(v)}, nil
		}
		maker, _ := records.(RecordMaker)
		return r.valueWithRecords(v, maker)
	}
}
