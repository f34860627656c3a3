package plaindata

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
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
//
//go:noinline // hundreds of callers would each get a copy, for a path that only an error takes
func At(key string, err error) error {
	if err == nil {
		return nil
	}
	if e, ok := err.(*Error); ok { //nolint:errorlint // a wrapped one has text of its own to keep
		return &Error{append([]string{key}, e.Path...), e.Err, e.unknownKey}
	}
	return &Error{Path: []string{key}, Err: err}
}

// UnknownField says that a key is none of a struct's fields, and names the nearest.
func UnknownField(key string, fields []Field) error { return newUnknownField(key, fields) }

func newUnknownField(key string, known ...[]Field) error {
	return &Error{Err: &unknownFieldError{key: key, known: known}, unknownKey: key}
}

// unknownFieldError looks for the nearest key only when it is printed, since a decoder that passes over unknown keys drops many.
type unknownFieldError struct {
	key   string
	known [][]Field
}

func (e *unknownFieldError) Error() string {
	var keys []string
	for _, f := range slices.Concat(e.known...) {
		keys = append(keys, f.Key)
	}
	return fmt.Sprintf("unknown field %q%s", e.key, Hint(e.key, keys))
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
	case LazyList:
		return "a list"
	case []byte:
		return "bytes"
	case time.Time:
		return "a time"
	case Opaque:
		return DescribeOpaque(v)
	}
	return fmt.Sprintf("a Go %T", data)
}

// DescribeOpaque says what a handle is, for an error: what its String method says, or else "a function".
func DescribeOpaque(handle Opaque) string {
	if named, ok := handle.(fmt.Stringer); ok {
		return named.String()
	}
	return "a function"
}
