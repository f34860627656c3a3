package script

import "github.com/jengine-go/jengine/internal/codec"

// Kind says what a [Value] holds.
type Kind uint8

// The kinds of value.
const (
	KindNil    Kind = iota
	KindNumber      // in Number
	KindString      // in Text
	KindBool        // Number is 0 or 1
	KindData        // a list, a map or a Func, in Data
)

// Value carries an argument or a result between Go and a backend, with no allocation for a scalar.
// Only the field that Kind names has a meaning. The zero Value is nil.
type Value struct {
	Kind   Kind
	Number float64
	Text   string
	Data   any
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

// ValueOf copies any Go value that a script can be given.
func ValueOf(v any) (Value, error) {
	switch v := v.(type) {
	case nil:
		return Value{}, nil
	case Value:
		return v, nil
	case float64, string, bool:
		return valueOfPlain(v), nil
	}
	data, err := codec.Encode(v)
	return valueOfPlain(data), err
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

// Plain returns the value as plain data: nil, bool, float64, string, []any, map[string]any or a [Func].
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
