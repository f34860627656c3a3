package codec

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/jengine-go/jengine/internal/suggest"
)

// Error is a fault at a place inside some data.
type Error struct {
	Path []string // keys, and list positions counted from 0
	Err  error
	key  string // an unknown key, which the message names itself
}

func (e *Error) Error() string {
	if len(e.Path) == 0 {
		return e.Err.Error()
	}
	return strings.Join(e.Path, ".") + ": " + e.Err.Error()
}

func (e *Error) Unwrap() error { return e.Err }

// Place returns the path to the fault that err describes, or nil.
func Place(err error) []string {
	e, ok := errors.AsType[*Error](err)
	if !ok {
		return nil
	}
	if e.key != "" {
		return append(slices.Clone(e.Path), e.key)
	}
	return e.Path
}

// At puts an error under a key.
func At(key string, err error) error {
	if e, ok := err.(*Error); ok { //nolint:errorlint // a wrapped one has text of its own to keep
		return &Error{append([]string{key}, e.Path...), e.Err, e.key}
	}
	return &Error{Path: []string{key}, Err: err}
}

func unknownField(key string, fields []Field) error {
	keys := make([]string, len(fields))
	for i, f := range fields {
		keys[i] = f.Key
	}
	return &Error{Err: fmt.Errorf("unknown field %q%s", key, suggest.Hint(key, keys)), key: key}
}

// Mismatch says that data is not what was wanted, as in `want a number, got "ten"`.
func Mismatch(want string, data any) error {
	return fmt.Errorf("want %s, got %s", want, describe(data))
}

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
