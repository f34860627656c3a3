package codec

import (
	"bytes"
	"encoding"
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"strconv"
	"time"

	"github.com/jengine-go/jengine/script/plaindata"
)

// The first and last second of the years 1 to 9999, counted from 1970.
const (
	earliestSecond = -62135596800
	latestSecond   = 253402300799
)

// encodeRich encodes a time, a duration, bytes, a json.Number or a type that writes itself as JSON. ok is false for any other.
func encodeRich(v reflect.Value) (data any, ok bool, err error) {
	if v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface { // what they lead to is asked in its turn
		return nil, false, nil
	}
	switch value := methodsOf(v).(type) {
	case *time.Time:
		return *value, true, nil
	case *time.Duration:
		return value.Seconds(), true, nil
	case *json.Number:
		data, err := dataFromNumber(*value)
		return data, true, err
	case plaindata.Opaque, plaindata.Marshaler, encoding.TextMarshaler:
		return encodeCustom(reflect.ValueOf(value))
	case json.Marshaler:
		data, err := dataFromMarshaler(value)
		return data, true, err
	}
	if isBytes(v.Type()) {
		return append([]byte{}, v.Bytes()...), true, nil
	}
	return nil, false, nil
}

// methodsOf returns a pointer to v or to a copy of it, which has all of its type's methods. It is nil if there are none.
func methodsOf(v reflect.Value) any {
	if reflect.PointerTo(v.Type()).NumMethod() == 0 || !v.CanInterface() {
		return nil
	}
	if v.CanAddr() {
		return v.Addr().Interface()
	}
	copied := reflect.New(v.Type())
	copied.Elem().Set(v)
	return copied.Interface()
}

func isBytes(t reflect.Type) bool {
	return t.Kind() == reflect.Slice && t.Elem() == reflect.TypeFor[byte]()
}

func dataFromMarshaler(value json.Marshaler) (any, error) {
	text, err := value.MarshalJSON()
	if err != nil {
		return nil, err
	}
	return parseExactJSON(text)
}

// dataFromNumber gives the number that encoding/json would write, which is 0 for an empty one.
func dataFromNumber(number json.Number) (any, error) {
	text, err := json.Marshal(number)
	if err != nil {
		return nil, err
	}
	return parseExactJSON(text)
}

// fillRich is the reverse of encodeRich. It also reads a 64-bit integer from its digits, which Lua cannot write otherwise.
func (d decoder) fillRich(data any, out reflect.Value) (ok bool, err error) {
	if out.Kind() == reflect.Pointer || out.Kind() == reflect.Interface {
		return false, nil
	}
	switch target := out.Addr().Interface().(type) {
	case *time.Time:
		return true, fillTime(data, target)
	case *time.Duration:
		return true, fillDuration(data, target)
	case *json.Number:
		return true, fillJSONNumber(data, target)
	case plaindata.Unmarshaler, encoding.TextUnmarshaler:
		return false, nil
	case json.Unmarshaler:
		unshare(out)
		return true, d.fillUnmarshaler(data, target)
	}
	switch data := data.(type) {
	case []byte:
		if isBytes(out.Type()) {
			out.SetBytes(bytes.Clone(data))
			return true, nil
		}
	case string:
		if isBytes(out.Type()) {
			out.SetBytes([]byte(data))
			return true, nil
		}
		if n, isInteger := parseInteger(data); isInteger && (out.Kind() == reflect.Int64 || out.Kind() == reflect.Uint64) {
			return true, fillInteger(n, out)
		}
	}
	return false, nil
}

// parseInteger reads digits as an int64, or else as a uint64.
func parseInteger(text string) (n any, ok bool) {
	if n, err := strconv.ParseInt(text, 10, 64); err == nil {
		return n, true
	}
	n, err := strconv.ParseUint(text, 10, 64)
	return n, err == nil
}

// fillTime reads a time, RFC 3339 text, or seconds since 1970. Those are rounded to the microsecond, which is about as
// fine as a float64 counts them.
func fillTime(data any, out *time.Time) error {
	switch data := data.(type) {
	case time.Time:
		*out = data
		return nil
	case string:
		return out.UnmarshalText([]byte(data))
	case float64:
		if !(data >= earliestSecond && data <= latestSecond) {
			return fmt.Errorf("%v is not in the years 1 to 9999: a time is counted in seconds from 1970, not milliseconds", data)
		}
		seconds, fraction := math.Modf(data)
		micros := int64(math.Round(fraction * 1e6))
		*out = time.Unix(int64(seconds), micros*int64(time.Microsecond)).UTC()
		return nil
	}
	return plaindata.Mismatch("a time", data)
}

// fillDuration reads seconds, or text such as "1m30s".
func fillDuration(data any, out *time.Duration) (err error) {
	switch data := data.(type) {
	case string:
		*out, err = time.ParseDuration(data)
		return err
	case float64:
		nanos := math.Round(data * float64(time.Second))
		if !(math.Abs(nanos) < math.MaxInt64) {
			return fmt.Errorf("%v seconds is out of range for a duration", data)
		}
		*out = time.Duration(nanos)
		return nil
	}
	return plaindata.Mismatch(`seconds, or text such as "1m30s"`, data)
}

// fillJSONNumber reads a number, or text that holds one.
func fillJSONNumber(data any, out *json.Number) error {
	switch data.(type) {
	case float64, int, int64, uint64, string:
		if text, err := json.Marshal(data); err == nil && json.Unmarshal(text, out) == nil {
			return nil
		}
	}
	return plaindata.Mismatch("a number", data)
}

func (d decoder) fillUnmarshaler(data any, out json.Unmarshaler) (err error) {
	if FindOpaque(data, isView) != nil {
		data, err = d.copyViews(data)
		if err != nil {
			return err
		}
	}
	if err := RefuseOpaque(data); err != nil {
		return err
	}
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(data); err != nil {
		return err
	}
	return out.UnmarshalJSON(bytes.TrimSuffix(text.Bytes(), []byte("\n")))
}
