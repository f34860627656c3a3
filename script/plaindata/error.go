package plaindata

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Error is a mistake at a place inside some data. It prints as "waves.2.count: want a number, got nothing".
type Error struct {
	Path       []string // keys, and list positions counted from 0
	Err        error
	unknownKey string // the last step of the path, if the message already names it
}

func (e *Error) Error() string {
	if len(e.Path) == 0 {
		return e.Err.Error()
	}
	return strings.Join(e.Path, ".") + ": " + e.Err.Error()
}

func (e *Error) Unwrap() error { return e.Err }

// PathOf returns the keys that lead to the value that err is about, or nil. It sees through wrapped errors.
func PathOf(err error) []string {
	e, ok := errors.AsType[*Error](err)
	if !ok {
		return nil
	}
	if e.unknownKey != "" {
		return append(slices.Clone(e.Path), e.unknownKey)
	}
	return e.Path
}

// At puts a key, or a list position counted from 0, at the front of an error's path. Call it at each level on the way
// out of nested data. If err is nil, so is the result.
func At(key string, err error) error {
	if err == nil {
		return nil
	}
	if e, ok := err.(*Error); ok { //nolint:errorlint // a wrapped one has text of its own to keep
		return &Error{append([]string{key}, e.Path...), e.Err, e.unknownKey}
	}
	return &Error{Path: []string{key}, Err: err}
}

func unknownField(key string, fields []Field) error {
	keys := make([]string, len(fields))
	for i, f := range fields {
		keys[i] = f.Key
	}
	return &Error{Err: fmt.Errorf("unknown field %q%s", key, Hint(key, keys)), unknownKey: key}
}

// Mismatch says that data is not what was wanted, as in `want a number, got "ten"`.
func Mismatch(want string, data any) error {
	return fmt.Errorf("want %s, got %s", want, describe(data))
}

// NotNegative returns an error that names the value if it is below zero or NaN, and otherwise nil.
func NotNegative(name string, value float64) error {
	if !(value >= 0) {
		return fmt.Errorf("%s must be 0 or more, not %g", name, value)
	}
	return nil
}

// describe gives a short value itself, and the kind of any other.
func describe(data any) string {
	switch v := data.(type) {
	case nil:
		return "nothing"
	case string:
		if runes := []rune(v); len(runes) > 40 {
			v = string(runes[:40]) + "…"
		}
		return strconv.Quote(v)
	case float64:
		return strconv.FormatFloat(v, 'g', -1, 64)
	case bool, int, int64, uint64:
		return fmt.Sprint(v)
	case []any:
		if len(v) == 0 {
			return "an empty collection"
		}
		return "a list"
	case map[string]any:
		if len(v) == 0 {
			return "an empty collection"
		}
		return "a map"
	case Opaque:
		return "a function"
	}
	return fmt.Sprintf("a Go %T", data)
}
