package codec

import (
	"fmt"
	"math"
	"reflect"
	"slices"

	"github.com/jengine-go/jengine/script/plaindata"
)

func fillScalar(data any, out reflect.Value) error {
	switch {
	case out.Kind() == reflect.Bool:
		b, ok := data.(bool)
		if !ok {
			return plaindata.Mismatch("true or false", data)
		}
		out.SetBool(b)
	case out.Kind() == reflect.String:
		s, ok := data.(string)
		if !ok {
			return plaindata.Mismatch("a string", data)
		}
		if enum, ok := out.Addr().Interface().(plaindata.Enum); ok && s != "" && !slices.Contains(enum.Enum(), s) {
			return fmt.Errorf("unknown value %q%s", s, plaindata.Hint(s, enum.Enum()))
		}
		out.SetString(s)
	case out.CanFloat():
		n, err := AsNumber(data)
		if err != nil {
			return err
		}
		if out.OverflowFloat(n) {
			return fmt.Errorf("%v is out of range for %s", n, out.Kind())
		}
		out.SetFloat(n)
	case out.CanInt() || out.CanUint():
		return fillInteger(data, out)
	default:
		return fmt.Errorf("a Go %s cannot be read from data", out.Type())
	}
	return nil
}

// AsNumber returns data as a finite number.
func AsNumber(data any) (float64, error) {
	switch n := data.(type) {
	case float64:
		if math.IsNaN(n) || math.IsInf(n, 0) {
			return 0, plaindata.Mismatch("a finite number", data)
		}
		return n, nil
	case int:
		return float64(n), nil
	case int64:
		return float64(n), nil
	case uint64:
		return float64(n), nil
	}
	return 0, plaindata.Mismatch("a number", data)
}

func fillInteger(data any, out reflect.Value) error {
	var whole int64
	switch n := data.(type) {
	case float64:
		if n != math.Trunc(n) {
			return plaindata.Mismatch("a whole number", data)
		}
		if math.Abs(n) > plaindata.MaxInteger {
			return tooLarge(n)
		}
		whole = int64(n)
	case int:
		whole = int64(n)
	case int64:
		whole = n
	case uint64:
		if !out.CanUint() || out.OverflowUint(n) {
			return fmt.Errorf("%v is out of range for %s", n, out.Kind())
		}
		out.SetUint(n)
		return nil
	default:
		return plaindata.Mismatch("a whole number", data)
	}
	switch {
	case out.CanInt() && !out.OverflowInt(whole):
		out.SetInt(whole)
	case out.CanUint() && whole >= 0 && !out.OverflowUint(uint64(whole)):
		out.SetUint(uint64(whole))
	default:
		return fmt.Errorf("%v is out of range for %s", whole, out.Kind())
	}
	return nil
}

func tooLarge[N float64 | int64 | uint64](n N) error {
	return fmt.Errorf("%v is past 2^53, where a script's numbers stop being exact", n)
}
