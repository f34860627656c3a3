package script

import (
	"reflect"

	"github.com/jengine-go/jengine/internal/codec"
)

// Decode fills *target strictly from plain data. Struct fields that the data leaves out keep their
// values. On an error target is unchanged, and the error has the path to the field: see script/plaindata.
func Decode[T any](data any, target *T) error { return codec.Decode(data, target) }

// DecodeOptions make [DecodeWith] less strict than [Decode], at every depth. The zero value changes nothing.
type DecodeOptions struct {
	// IgnoreUnknown passes over the keys that a struct has no field for.
	IgnoreUnknown bool
	// MergeMaps keeps a map's entries that the data leaves out, and decodes the others over their present values.
	MergeMaps bool
}

// DecodeWith is [Decode] with options, for another program's format or data that an older program wrote.
func DecodeWith[T any](data any, target *T, options DecodeOptions) error {
	return codec.DecodeWith(data, target, options.IgnoreUnknown, options.MergeMaps)
}

// ParseJSON reads JSON as plain data for the registry's scripts. An integer past 2^53 is never rounded: it is an error,
// or with [WithRichValues] an int64 or a uint64.
func (r *Registry) ParseJSON(text []byte) (any, error) { return r.codec.ParseJSON(text) }

// Encode returns a copy of a Go value as plain data. Nil slices and maps become empty ones.
func Encode[T any](value T) (any, error) {
	// The value is made addressable, so that a type such as big.Int can marshal itself through a pointer.
	return codec.EncodeValue(reflect.ValueOf(&value).Elem())
}

// EncodeExact is [Encode] for data that goes to a file and not to a script. An integer past 2^53 stays an int64 or a
// uint64, and a map's key may be a struct or an array, which becomes its JSON text. [Decode] reads both back.
func EncodeExact[T any](value T) (any, error) {
	return codec.EncodeExact(reflect.ValueOf(&value).Elem())
}
