package storage

import (
	"encoding"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strconv"
	"unicode/utf8"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/plaindata"
)

const (
	formatVersion = 1
	maxSaveBytes  = 16 << 20 // so that a damaged or foreign file cannot fill memory
)

var (
	errTooLarge = fmt.Errorf("it is over the limit of %d MiB", maxSaveBytes>>20)
	errNotText  = errors.New("text that is not UTF-8 cannot be saved")
)

// envelope is a save as it is stored: the game's value, with the version of the format.
type envelope struct {
	Version int `json:"version"`
	Data    any `json:"data"`
}

// encode returns the stored form of a value. It refuses one that would not load as it was saved.
func encode[T any](value T) ([]byte, error) {
	if err := checkType(reflect.TypeOf(value), map[reflect.Type]bool{}); err != nil {
		return nil, err
	}
	plain, err := script.Encode(value)
	if err != nil {
		return nil, err
	}
	if err := checkPlain(plain); err != nil {
		return nil, err
	}
	data, err := json.Marshal(envelope{Version: formatVersion, Data: plain})
	if len(data) > maxSaveBytes {
		return nil, errTooLarge
	}
	return data, err
}

// checkType refuses a type that holds a struct with only unexported fields, which would be saved as {}.
// seen has the types that are already checked, so that a recursive type ends.
func checkType(t reflect.Type, seen map[reflect.Type]bool) error {
	if t == nil || seen[t] || marshalsItself(t) {
		return nil
	}
	seen[t] = true
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map:
		return checkType(t.Elem(), seen)
	case reflect.Struct:
		fields := plaindata.Fields(t)
		if len(fields) == 0 && t.NumField() > 0 {
			return fmt.Errorf("%s has no exported field to save: start its fields' names with a capital letter", t)
		}
		for _, field := range fields {
			if err := checkType(field.Type, seen); err != nil {
				return plaindata.At(field.Key, err)
			}
		}
	}
	return nil
}

// marshalsItself reports whether a type chooses its own saved form, so that its fields do not matter.
func marshalsItself(t reflect.Type) bool {
	switch reflect.New(t).Interface().(type) {
	case plaindata.Opaque, plaindata.Marshaler, encoding.TextMarshaler:
		return true
	}
	return false
}

// checkPlain refuses what would not come back from JSON as it went in.
func checkPlain(data any) error {
	switch data := data.(type) {
	case plaindata.Opaque:
		return errors.New("a function cannot be saved")
	case float64:
		if math.IsNaN(data) || math.IsInf(data, 0) {
			return fmt.Errorf("%v cannot be saved", data)
		}
	case string:
		if !utf8.ValidString(data) {
			return errNotText
		}
	case []any:
		for i, item := range data {
			if err := checkPlain(item); err != nil {
				return plaindata.At(strconv.Itoa(i), err)
			}
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(data)) {
			if !utf8.ValidString(key) {
				return errNotText
			}
			if err := checkPlain(data[key]); err != nil {
				return plaindata.At(key, err)
			}
		}
	}
	return nil
}

// decode reads the stored form of a save over *target.
func decode[T any](data []byte, target *T) error {
	if len(data) > maxSaveBytes {
		return errTooLarge
	}
	var file envelope
	err := json.Unmarshal(plaindata.Text(data), &file)
	syntax, damaged := errors.AsType[*json.SyntaxError](err)
	switch {
	case damaged:
		return fmt.Errorf("it is damaged at byte %d: %w", syntax.Offset, err)
	case file.Version > formatVersion:
		return fmt.Errorf("it is of version %d, and jengine %s reads version %d", file.Version, pack.Version, formatVersion)
	case err != nil || file.Version < 1:
		return errors.New(`it is not of the form {"version": 1, "data": ...}`)
	}
	// Encoding is only a check here: it fails for data that nests too deep.
	if _, err := script.Encode(file.Data); err != nil {
		return err
	}
	return script.Decode(file.Data, target)
}
