package rewind

import (
	"encoding"
	"encoding/hex"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"unsafe"

	"github.com/jengine-go/jengine/script/plaindata"
)

// A value is saved as plain data that JSON and every script can hold:
//
//   - A struct is a map, keyed by its fields' json tags or their names in snake_case. Handles, and fields tagged
//     `keep:"-"` or `keep:"memory"`, are left out. A struct that several pointers lead to has "$id", and the others are {"$ref": id}.
//     A pointer to a root is {"$root": name}.
//   - An integer past 2^53, NaN and the infinities are text.
//   - A map with string or integer keys is a map, in which a key that starts with "$" gets another. Any other is a list of pairs.
//   - An interface that holds plain data is that data, and one that holds another of knownTypes is {"$type": name, "value": ...}.
//   - A type that has both halves of a form of its own is saved in that, unless it is a struct with only exported fields.
const (
	idKey    = "$id"
	refKey   = "$ref"
	rootKey  = "$root"
	typeKey  = "$type"
	valueKey = "value"
)

// knownTypes are those, besides plain data, that can be made again in an interface from only their names.
func knownTypes() []reflect.Type {
	var types []reflect.Type
	for _, sample := range []any{
		0, int8(0), int16(0), int32(0), int64(0), uint(0), uint8(0), uint16(0), uint32(0), uint64(0), float32(0), float64(0),
		[]string{}, []int{}, []float64{}, &rand.PCG{}, &rand.ChaCha8{},
	} {
		types = append(types, reflect.TypeOf(sample))
	}
	return types
}

// ownForm is how a type writes and reads itself.
type ownForm interface {
	plaindata.Marshaler
	plaindata.Unmarshaler
}

type textCodec interface {
	encoding.TextMarshaler
	encoding.TextUnmarshaler
}

type binaryCodec interface {
	encoding.BinaryMarshaler
	encoding.BinaryUnmarshaler
}

// ownFormOf returns the form that an addressable value chooses for itself, or nil. A struct with only exported fields
// gets none, since its form may round them, as a colour's does.
func ownFormOf(v reflect.Value) ownForm {
	if v.Type().PkgPath() == "" || v.Kind() == reflect.Struct && (!hasPrivateField(v.Type()) || embedsForm(v.Type())) {
		return nil
	}
	switch value := v.Addr().Interface().(type) {
	case ownForm:
		return value
	case textCodec:
		return textForm{value}
	case binaryCodec:
		return hexForm{value}
	}
	return nil
}

// embedsForm reports whether a struct may have its form only from an embedded field, such as a time.Time, and would so
// lose its other fields, or call a nil pointer or interface.
func embedsForm(t reflect.Type) bool {
	for field := range t.Fields() {
		if !field.Anonymous {
			continue
		}
		mayBeNil := field.Type.Kind() == reflect.Pointer || field.Type.Kind() == reflect.Interface
		if t.NumField() == 1 && !mayBeNil { // it has nothing of its own to lose
			return field.Type.Kind() == reflect.Struct && embedsForm(field.Type)
		}
		embedded := field.Type
		if !mayBeNil {
			embedded = reflect.PointerTo(embedded)
		}
		forms := []reflect.Type{reflect.TypeFor[ownForm](), reflect.TypeFor[textCodec](), reflect.TypeFor[binaryCodec]()}
		if slices.ContainsFunc(forms, embedded.Implements) {
			return true
		}
	}
	return false
}

type textForm struct{ value textCodec }

func (f textForm) MarshalData() (any, error) {
	text, err := f.value.MarshalText()
	return string(text), err
}

func (f textForm) UnmarshalData(data any) error {
	text, ok := data.(string)
	if !ok {
		return plaindata.Mismatch("a string", data)
	}
	return f.value.UnmarshalText([]byte(text))
}

type hexForm struct{ value binaryCodec }

func (f hexForm) MarshalData() (any, error) {
	binary, err := f.value.MarshalBinary()
	return hex.EncodeToString(binary), err
}

func (f hexForm) UnmarshalData(data any) error {
	text, ok := data.(string)
	binary, err := hex.DecodeString(text)
	if !ok || err != nil {
		return plaindata.Mismatch("hex digits", data)
	}
	return f.value.UnmarshalBinary(binary)
}

// isHandle reports whether a value is of the kind that a save leaves out.
func isHandle(v reflect.Value, l *layout) bool {
	switch v.Kind() {
	case reflect.Func, reflect.Chan, reflect.UnsafePointer:
		return true
	case reflect.Pointer:
		return !l.indirect
	case reflect.Interface:
		return !v.IsNil() && isHandle(v.Elem(), layoutOf(v.Elem().Type(), l.home))
	default:
		return false
	}
}

// hasTextKeys reports whether a map is saved as a map, and not as a list of pairs.
func hasTextKeys(l *layout) bool {
	key := reflect.Zero(l.key.typ)
	return key.Kind() == reflect.String || key.CanInt() || key.CanUint()
}

func escapeKey(key string) string {
	if strings.HasPrefix(key, "$") {
		return "$" + key
	}
	return key
}

func unescapeKey(key string) string {
	if strings.HasPrefix(key, "$$") {
		return key[1:]
	}
	return key
}

// object names a variable by its address and its type, since a struct and its first field share an address.
type object struct {
	at  unsafe.Pointer
	typ reflect.Type
}

func objectAt(pointer reflect.Value) object { return object{pointer.UnsafePointer(), pointer.Type()} }
