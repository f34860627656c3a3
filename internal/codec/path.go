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
	if path == "" {
		return EncodeValue(v)
	}
	key, rest, _ := strings.Cut(path, ".")
	switch {
	case !v.IsValid():
		return nil, nil
	case v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface:
		return Read(v.Elem(), path)
	case v.Kind() == reflect.Struct:
		f, err := plaindata.FieldByKey(v.Type(), key)
		if err != nil {
			return nil, err
		}
		return Read(v.FieldByIndex(f.Index), rest)
	case v.Kind() == reflect.Map && v.Type().Key().Kind() == reflect.String:
		return Read(v.MapIndex(reflect.ValueOf(key).Convert(v.Type().Key())), rest)
	}
	return nil, fmt.Errorf("there is no field %q in a %s", key, v.Kind())
}

// Write decodes data into the struct field that a dotted path names. On an error v is unchanged.
func Write(v reflect.Value, path string, data any) error {
	if path == "" {
		return DecodeValue(data, v)
	}
	key, rest, _ := strings.Cut(path, ".")
	if v.Kind() == reflect.Pointer && !v.IsNil() { // others may share what it leads to, so that is copied
		copied := reflect.New(v.Type().Elem())
		copied.Elem().Set(v.Elem())
		err := Write(copied.Elem(), path, data)
		if err == nil {
			v.Set(copied)
		}
		return err
	}
	if v.Kind() != reflect.Struct {
		return fmt.Errorf("there is no field %q in a %s", key, v.Kind())
	}
	f, err := plaindata.FieldByKey(v.Type(), key)
	if err != nil {
		return err
	}
	if err := Write(v.FieldByIndex(f.Index), rest, data); err != nil {
		return plaindata.At(key, err)
	}
	return nil
}
