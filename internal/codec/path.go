package codec

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/jengine-go/jengine/script/plaindata"
)

// Read encodes the part of v that a dotted path such as "position.x" names, and nothing else.
// The empty path names all of v. A missing map key, or a nil on the way, gives nil.
func Read(v reflect.Value, path string) (any, error) {
	part, err := Find(v, path)
	if err != nil {
		return nil, err
	}
	return EncodeValue(part)
}

// Find returns what [Read] would encode, which is invalid for nil.
func Find(v reflect.Value, path string) (reflect.Value, error) {
	if path == "" {
		return v, nil
	}
	key, rest, _ := strings.Cut(path, ".")
	switch {
	case !v.IsValid():
		return v, nil
	case v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface:
		return Find(v.Elem(), path)
	case v.Kind() == reflect.Struct:
		f, err := plaindata.FieldByKey(v.Type(), key)
		if err != nil {
			return reflect.Value{}, err
		}
		return Find(v.FieldByIndex(f.Index), rest)
	case v.Kind() == reflect.Map && v.Type().Key().Kind() == reflect.String:
		return Find(v.MapIndex(reflect.ValueOf(key).Convert(v.Type().Key())), rest)
	}
	return reflect.Value{}, fmt.Errorf("there is no field %q in a %s", key, v.Kind())
}

// Write decodes data into the struct field or map entry that a dotted path names. On an error v is unchanged.
func (c *Codec) Write(v reflect.Value, path string, data any) error {
	if path == "" {
		return c.DecodeValue(data, v)
	}
	key, rest, _ := strings.Cut(path, ".")
	if v.Kind() == reflect.Pointer && !v.IsNil() { // others may share what it leads to, so that is copied
		copied := reflect.New(v.Type().Elem())
		copied.Elem().Set(v.Elem())
		err := c.Write(copied.Elem(), path, data)
		if err == nil {
			v.Set(copied)
		}
		return err
	}
	if v.Kind() == reflect.Map && v.Type().Key().Kind() == reflect.String {
		return plaindata.At(key, c.writeEntry(v, key, rest, data))
	}
	if v.Kind() != reflect.Struct {
		return fmt.Errorf("there is no field %q in a %s", key, v.Kind())
	}
	f, err := plaindata.FieldByKey(v.Type(), key)
	if err != nil {
		return err
	}
	if err := c.Write(v.FieldByIndex(f.Index), rest, data); err != nil {
		return plaindata.At(key, err)
	}
	return nil
}

// writeEntry is Write for a path in one entry of a map, which it adds if need be. Others may share the map, so it is copied.
func (c *Codec) writeEntry(entries reflect.Value, key, path string, data any) error {
	mapKey := reflect.New(entries.Type().Key()).Elem()
	if err := c.DecodeValue(key, mapKey); err != nil {
		return err
	}
	entry := reflect.New(entries.Type().Elem()).Elem()
	if old := entries.MapIndex(mapKey); old.IsValid() {
		entry.Set(old)
	}
	if err := c.Write(entry, path, data); err != nil {
		return err
	}
	copied := reflect.MakeMap(entries.Type())
	for key, value := range entries.Seq2() {
		copied.SetMapIndex(key, value)
	}
	copied.SetMapIndex(mapKey, entry)
	entries.Set(copied)
	return nil
}

// WithField returns plain data with a value put at a dotted path. It changes the maps on the way, and makes those that are missing.
// At the empty path the value is the whole.
func WithField(data any, path string, value any) any {
	if path == "" {
		return value
	}
	fields, isMap := data.(map[string]any)
	if !isMap {
		fields = map[string]any{}
	}
	key, rest, _ := strings.Cut(path, ".")
	fields[key] = WithField(fields[key], rest, value)
	return fields
}
