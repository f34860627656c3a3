package codec

import (
	"reflect"

	"github.com/mitchellh/mapstructure"
)

// Codec holds the choices that a registry or an engine makes for all of its conversions. The zero Codec does what the
// package's functions do. Once it is in use it is only read.
type Codec struct {
	// ForScripts refuses a struct that has nothing a script could see, which would cross as {} and come back as zero.
	ForScripts bool
	// ForPeers refuses such a struct too, in words for one who sends it over the network.
	ForPeers bool
	// Rich lets bytes, large integers, times, durations and JSON cross as what they are, and has mapstructure tags name
	// the fields that are encoded.
	Rich bool
	// Hook sees each value before it is decoded. It may be nil.
	Hook mapstructure.DecodeHookFunc
	// Objects has the pointer types that cross as handles.
	Objects map[reflect.Type]Object
	// Enums has the types that take only some values, each with a function that refuses the others.
	Enums map[reflect.Type]func(reflect.Value) error
}

// plain is the Codec of the package's functions.
var plain = &Codec{}

// Object is a pointer type that crosses as a handle.
type Object struct {
	Description string // as in "a Tx object"
	Wrap        func(pointer any) Handle
}

// Handle stands for a Go pointer inside plain data.
type Handle interface {
	Opaque()
	Pointer() any
}

// Encode is the package's [Encode], with the codec's choices.
func (c *Codec) Encode(value any) (any, error) { return c.EncodeValue(reflect.ValueOf(value)) }

// EncodeValue is the package's [EncodeValue], with the codec's choices.
func (c *Codec) EncodeValue(v reflect.Value) (any, error) { return encoder{Codec: c}.encode(v, 0) }

// Decode is the package's [Decode], with the codec's choices.
func (c *Codec) Decode(data, target any) error {
	return c.DecodeValue(data, reflect.ValueOf(target).Elem())
}

// DecodeValue is the package's [DecodeValue], with the codec's choices.
func (c *Codec) DecodeValue(data any, target reflect.Value) error {
	return decoder{Codec: c}.fillAtomically(data, target)
}

// DecodeNew is DecodeValue for a target that is thrown away after an error, which spares a copy.
func (c *Codec) DecodeNew(data any, target reflect.Value) error {
	return decoder{Codec: c}.start(data, target)
}
