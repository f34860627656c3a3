package script

import (
	"reflect"

	"github.com/jengine-go/jengine/internal/codec"
)

// EncodeExact is [Encode] for data that goes to a file and not to a script. An integer past 2^53 stays an int64 or a
// uint64, and a map's key may be a struct or an array, which becomes its JSON text. [Decode] reads both back.
func EncodeExact[T any](value T) (any, error) {
	return codec.EncodeExact(reflect.ValueOf(&value).Elem())
}

// DecodeOptions make [DecodeWith] less strict than [Decode], at every depth. The zero value changes nothing.
type DecodeOptions struct {
	// IgnoreUnknown passes over the keys that a struct has no field for.
	IgnoreUnknown bool
	// MergeMaps keeps a map's entries that the data leaves out, and decodes the others over their present values.
	MergeMaps bool
}

// DecodeWith is [Decode] with options, for data that an older program wrote.
func DecodeWith[T any](data any, target *T, options DecodeOptions) error {
	return codec.DecodeWith(data, target, options.IgnoreUnknown, options.MergeMaps)
}
