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
	"strings"
	"unicode/utf8"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/plaindata"
)

var errNotText = errors.New("text that is not UTF-8 cannot be saved")

// contents is a saved value as plain data.
type contents struct {
	data   any
	keys   *plaindata.NumberKeys // those of data that a script wrote as numbers
	goOnly bool                  // it was made from a value that scripts cannot hold: an integer past 2^53, or a map with struct keys
}

// contentsOf turns a value into plain data. It refuses one that would not load as it was saved.
func contentsOf[T any](value T) (contents, error) {
	if fromScript, ok := any(value).(script.Value); ok {
		return contentsOfScriptValue(fromScript)
	}
	return contentsOfGoValue(value)
}

func contentsOfScriptValue(value script.Value) (contents, error) {
	saved, err := contentsOfGoValue(value.Plain())
	saved.keys = value.Keys
	return saved, err
}

// scriptValue returns the contents as a script is given them.
func (c contents) scriptValue() (script.Value, error) {
	value, err := script.ValueOf(c.data)
	value.Keys = c.keys
	return value, err
}

func contentsOfGoValue[T any](value T) (contents, error) {
	if err := checkType(reflect.TypeOf(value), map[reflect.Type]bool{}); err != nil {
		return contents{}, err
	}
	data, err := script.Encode(value)
	goOnly := err != nil
	if goOnly {
		data, err = script.EncodeExact(value)
	}
	if err != nil {
		return contents{}, err
	}
	err = walk(data, checkText, func(item any) error {
		goOnly = goOnly || isLargeInteger(item) // a type that marshals itself can give one, even to Encode
		return checkSavable(item)
	})
	return contents{data: data, goOnly: goOnly}, err
}

// checkForScripts refuses what a script would be given changed, and says where it is.
func (c contents) checkForScripts() error {
	if !c.goOnly {
		return nil
	}
	refuseStructKey := func(key string) error {
		if strings.IndexAny(key, "{[") == 0 && json.Valid([]byte(key)) {
			return errors.New("the map has structs or arrays for keys, which only Go can load")
		}
		return nil
	}
	return walk(c.data, refuseStructKey, func(item any) error {
		if isLargeInteger(item) {
			return fmt.Errorf("%d is past 2^53, where a script's numbers stop being exact: only Go can load it", item)
		}
		return nil
	})
}

// isLargeInteger reports whether an item is an integer that a float64 may round.
func isLargeInteger(item any) bool {
	switch n := item.(type) {
	case int64:
		return n > plaindata.MaxInteger || n < -plaindata.MaxInteger
	case uint64:
		return n > plaindata.MaxInteger
	}
	return false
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

// checkSavable refuses an item that would not come back from JSON as it went in.
func checkSavable(item any) error {
	switch item := item.(type) {
	case plaindata.Opaque:
		return fmt.Errorf("%s cannot be saved", plaindata.DescribeOpaque(item))
	case float64:
		if math.IsNaN(item) || math.IsInf(item, 0) {
			return fmt.Errorf("%v cannot be saved", item)
		}
	case string:
		return checkText(item)
	}
	return nil
}

func checkText(text string) error {
	if !utf8.ValidString(text) {
		return errNotText
	}
	return nil
}

// walk visits each key in plain data, and each item that is not a list or a map, in a fixed order.
// It returns the first error, with its path.
func walk(data any, visitKey func(string) error, visitItem func(any) error) error {
	switch data := data.(type) {
	case []any:
		for i, item := range data {
			if err := walk(item, visitKey, visitItem); err != nil {
				return plaindata.At(strconv.Itoa(i), err)
			}
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(data)) {
			if err := visitKey(key); err != nil {
				return err
			}
			if err := walk(data[key], visitKey, visitItem); err != nil {
				return plaindata.At(key, err)
			}
		}
	default:
		return visitItem(data)
	}
	return nil
}
