package codec

import (
	"encoding/json"
	"fmt"
	"reflect"

	"github.com/jengine-go/jengine/script/plaindata"
)

// isCompound reports whether a map's key is made of parts. Plain data has only text for keys, so such a key is written
// as JSON, as in {"x":1,"y":2}, unless its type makes text of itself.
func isCompound(key reflect.Value) bool {
	return key.Kind() == reflect.Struct || key.Kind() == reflect.Array
}

// encodeCompoundKey returns the text for a key. It refuses a key that the text would not give back, since its entry could
// then never be found again, or would take the place of another.
func (e encoder) encodeCompoundKey(key reflect.Value, depth int) (string, error) {
	addressable := reflect.New(key.Type()).Elem() // so that it can marshal itself through a pointer
	addressable.Set(key)
	data, err := e.encode(addressable, depth)
	if err != nil {
		return "", err
	}
	name, isText := data.(string)
	if !isText {
		text, err := json.Marshal(data)
		if err != nil {
			return "", fmt.Errorf("a key of type %s: %w", key.Type(), err)
		}
		name = string(text)
	}
	decoded := reflect.New(key.Type()).Elem()
	if err := fillKey(name, decoded); err != nil || !decoded.Equal(key) {
		return "", fmt.Errorf("the key %s would not come back as the same %s: a key must have only exported fields, and no pointers",
			name, key.Type())
	}
	return name, nil
}

// fillKey reads a map's key from its text.
func fillKey(name string, key reflect.Value) error {
	if isCompound(key) {
		return fillCompoundKey(name, key)
	}
	if key.CanInt() || key.CanUint() {
		if n, isInteger := parseInteger(name); isInteger {
			return decoder{Codec: plain}.fill(n, key)
		}
	}
	return decoder{Codec: plain}.fill(name, key)
}

func fillCompoundKey(name string, key reflect.Value) error {
	textErr := DecodeValue(name, key)
	if textErr == nil { // the type reads itself from text
		return nil
	}
	parsed, err := plaindata.ParseJSON("", []byte(name))
	if err != nil {
		return textErr
	}
	if err := DecodeValue(parsed.Data, key); err != nil {
		return err
	}
	if !key.Comparable() { // a field of an interface type was given a list or a map
		return fmt.Errorf("a Go %s that holds a list or a map cannot be a key", key.Type())
	}
	return nil
}
