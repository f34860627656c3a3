package script

import (
	"reflect"

	"github.com/jengine-go/jengine/internal/codec"
)

// Decode fills *target strictly from plain data. Struct fields that the data leaves out keep their
// values. On an error target is unchanged, and the error has the path to the field: see script/plaindata.
func Decode[T any](data any, target *T) error { return codec.Decode(data, target) }

// DecodeKnown is [Decode] for another program's format: it ignores the keys that target has no field for.
func DecodeKnown[T any](data any, target *T) error { return codec.DecodeKnown(data, target) }

// ParseJSON reads JSON as plain data for the registry's scripts. An integer past 2^53 is never rounded: it is an error,
// or with [WithRichValues] an int64 or a uint64.
func (r *Registry) ParseJSON(text []byte) (any, error) { return r.codec.ParseJSON(text) }

// Encode returns a copy of a Go value as plain data. Nil slices and maps become empty ones.
func Encode[T any](value T) (any, error) {
	// The value is made addressable, so that a type such as big.Int can marshal itself through a pointer.
	return codec.EncodeValue(reflect.ValueOf(&value).Elem())
}
