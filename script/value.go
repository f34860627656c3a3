package script

import (
	"reflect"

	"github.com/jengine-go/jengine/internal/codec"
	"github.com/jengine-go/jengine/script/plaindata"
)

// Kind says what a [Value] holds.
type Kind uint8

// The kinds of value.
const (
	KindNil    Kind = iota
	KindNumber      // in Number
	KindString      // in Text
	KindBool        // Number is 0 or 1
	KindData        // anything else, in Data: see [Value.Plain]
)

// Value carries an argument or a result between Go and a backend, with no allocation for a scalar.
// Only the field that Kind names has a meaning. The zero Value is nil.
//
// A Go function whose parameter or result is a Value passes a script's value through as it is, with its Keys.
type Value struct {
	Kind   Kind
	Number float64
	Text   string
	Data   any
	Keys   *plaindata.NumberKeys // which keys in Data were numbers; nil if none were
}

// Number returns a number as a Value.
func Number(n float64) Value { return Value{Kind: KindNumber, Number: n} }

// String returns a string as a Value.
func String(s string) Value { return Value{Kind: KindString, Text: s} }

// Bool returns a boolean as a Value.
func Bool(b bool) Value {
	if b {
		return Value{Kind: KindBool, Number: 1}
	}
	return Value{Kind: KindBool}
}

// ValueOf copies any Go value that a script can be given. It knows no registry's objects: [Registry.ValueOf] does.
func ValueOf(v any) (Value, error) { return plainRegistry.ValueOf(v) }

// ValueOf converts a Go value as a query's result is converted.
func (r *Registry) ValueOf(v any) (Value, error) { return r.valueWithRecords(v, nil) }

// valueWithRecords is ValueOf with the structs made by records, unless that is nil.
func (r *Registry) valueWithRecords(v any, records RecordMaker) (Value, error) {
	switch v := v.(type) {
	case nil:
		return Value{}, nil
	case Value:
		return v, nil
	case float64, string, bool:
		return valueOfPlain(v), nil
	case codec.Reflected:
		data, err := v.Encode(records)
		return valueOfPlain(data), err
	}
	return r.valueOf(reflect.ValueOf(v), records)
}

func (r *Registry) valueOf(v reflect.Value, records RecordMaker) (Value, error) {
	data, keys, err := r.codec.EncodeWithKeys(v, records)
	value := valueOfPlain(data)
	value.Keys = keys
	return value, err
}

// valueOfPlain wraps plain data, without copying it.
func valueOfPlain(data any) Value {
	switch v := data.(type) {
	case nil:
		return Value{}
	case float64:
		return Number(v)
	case string:
		return String(v)
	case bool:
		return Bool(v)
	}
	return Value{Kind: KindData, Data: data}
}

// MarshalData lets a Value be part of a list, a map or a struct. Its Keys are then lost.
func (v Value) MarshalData() (any, error) { return v.Plain(), nil }

// UnmarshalData is the reverse of [Value.MarshalData].
func (v *Value) UnmarshalData(data any) error {
	*v = valueOfPlain(data)
	return nil
}

// Plain returns the value as plain data: nil, bool, float64, string, []any, map[string]any, a [Func], a [Handle], a
// [ListView] or a [MapView]. With [WithRichValues] it may also hold []byte, time.Time, and an int64 or a uint64 past 2^53.
func (v Value) Plain() any {
	switch v.Kind {
	case KindNumber:
		return v.Number
	case KindString:
		return v.Text
	case KindBool:
		return v.Number != 0
	case KindData:
		return v.Data
	default:
		return nil
	}
}
