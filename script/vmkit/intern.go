package vmkit

import (
	"maps"
	"reflect"
	"weak"

	"github.com/jengine-go/jengine/script"
)

// Interner gives equal keys the same script value for as long as anything holds that value, so that a script can compare
// them and use them as keys. It keeps no value alive. The zero Interner is ready.
type Interner[K comparable, T any] struct {
	values map[K]weak.Pointer[T]
	kept   int // how many were left by the last pruning
}

// Get returns the value for a key. It calls create if there is none.
func (in *Interner[K, T]) Get(key K, create func() *T) *T {
	if value := in.values[key].Value(); value != nil {
		return value
	}
	if in.values == nil {
		in.values = map[K]weak.Pointer[T]{}
	}
	if len(in.values) > 2*in.kept { // so that pruning costs a constant time for each value
		maps.DeleteFunc(in.values, func(_ K, value weak.Pointer[T]) bool { return value.Value() == nil })
		in.kept = len(in.values)
	}
	value := create()
	in.values[key] = weak.Make(value)
	return value
}

// HandleKey stands for a Go object in an [Interner], and does not keep it alive. The interned value must hold the
// [script.Handle], so that no other object can take its address while the value lasts.
type HandleKey struct {
	class   *script.Class
	address uintptr
}

// KeyOf returns the key of a handle.
func KeyOf(handle script.Handle) HandleKey {
	return HandleKey{class: handle.Class(), address: reflect.ValueOf(handle.Pointer()).Pointer()}
}
