package replay

import (
	"reflect"

	"github.com/jengine-go/jengine/internal/codec"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script/plaindata"
)

// valueHasher gives what hashTyped would for a Go value's plain form, without making that form. If the value has none, it sets
// the stateHasher's unreadable.
type valueHasher func(v reflect.Value, depth int) uint64

// hasherOf returns the hasher for a type, which it makes once.
func (s *stateHasher) hasherOf(t reflect.Type) valueHasher {
	if hasher := s.hashers[t]; hasher != nil {
		return hasher
	}
	// Until it is made, a type that holds its own kind finds this.
	s.hashers[t] = func(v reflect.Value, depth int) uint64 { return s.hashers[t](v, depth) }
	s.hashers[t] = s.newHasher(t)
	return s.hashers[t]
}

func (s *stateHasher) newHasher(t reflect.Type) valueHasher {
	zero := reflect.Zero(t)
	switch {
	case t == reflect.TypeFor[pack.Color]():
		return s.newColorHasher()
	case codec.HasOwnForm(t):
		return s.hashThroughPlainForm
	case zero.CanFloat():
		return func(v reflect.Value, _ int) uint64 { return hashNumber(v.Float(), skipZeros) }
	case zero.CanInt():
		return func(v reflect.Value, _ int) uint64 { return s.hashInteger(v.Int()) }
	case zero.CanUint():
		return func(v reflect.Value, _ int) uint64 {
			return s.hashInteger(int64(min(v.Uint(), plaindata.MaxInteger+1)))
		}
	case t.Kind() == reflect.Bool:
		return func(v reflect.Value, _ int) uint64 { return hashBool(v.Bool(), skipZeros) }
	case t.Kind() == reflect.String:
		return func(v reflect.Value, _ int) uint64 { return hashTextUnlessEmpty(v.String()) }
	case t.Kind() == reflect.Struct:
		return s.newStructHasher(t)
	case t.Kind() == reflect.Slice:
		return s.newSliceHasher(t)
	case t.Kind() == reflect.Map && t.Key().Kind() == reflect.String:
		return s.newMapHasher(t)
	}
	return s.hashThroughPlainForm
}

func (s *stateHasher) hashInteger(n int64) uint64 {
	if n > plaindata.MaxInteger || n < -plaindata.MaxInteger {
		s.unreadable = true
	}
	return hashNumber(float64(n), skipZeros)
}

func hashTextUnlessEmpty(text string) uint64 {
	if text == "" {
		return 0
	}
	return hashText(text)
}

// hashThroughPlainForm is the hasher of pointers, arrays, and all else that is rare in a component.
func (s *stateHasher) hashThroughPlainForm(v reflect.Value, _ int) uint64 {
	if (v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface) && v.IsNil() {
		return 0
	}
	data, err := codec.EncodeValue(v)
	if err != nil {
		s.unreadable = true
	}
	return s.hashTyped(data, v.Type())
}

// newColorHasher remembers the hashes of the colours that it has met, since a game has few and a colour's form is text.
func (s *stateHasher) newColorHasher() valueHasher {
	const maxColors = 4096
	known := map[pack.Color]uint64{}
	return func(v reflect.Value, depth int) uint64 {
		color, _ := reflect.TypeAssert[pack.Color](v)
		hash, met := known[color]
		if !met {
			if len(known) == maxColors {
				clear(known)
			}
			count := s.valueCount // which must not depend on what is remembered
			hash = s.hashThroughPlainForm(v, depth)
			s.valueCount = count
			known[color] = hash
		}
		return hash
	}
}

func (s *stateHasher) newStructHasher(t reflect.Type) valueHasher {
	type field struct {
		index     []int
		omitEmpty bool
		keyHash   uint64
		hash      valueHasher
	}
	var fields []field
	for _, f := range plaindata.Fields(t) {
		fields = append(fields, field{f.Index, f.OmitEmpty, hashText(f.Key), s.hasherOf(f.Type)})
	}
	zeroHash := s.zeroFormHash(t)
	return func(v reflect.Value, depth int) (hash uint64) {
		s.valueCount += len(fields)
		for i := range fields {
			f := &fields[i]
			value := v.FieldByIndex(f.index)
			if f.omitEmpty && value.IsZero() {
				continue
			}
			if fieldHash := f.hash(value, depth+1); fieldHash != 0 {
				hash += mix(f.keyHash, fieldHash)
			}
		}
		if hash == zeroHash {
			return 0
		}
		return hash
	}
}

func (s *stateHasher) newSliceHasher(t reflect.Type) valueHasher {
	hashItem := s.hasherOf(t.Elem())
	return func(v reflect.Value, depth int) (hash uint64) {
		if !s.canEnter(depth) {
			return 0
		}
		s.valueCount += v.Len()
		for i := range v.Len() {
			hash = mix(hash, hashItem(v.Index(i), depth+1))
		}
		return hash
	}
}

func (s *stateHasher) newMapHasher(t reflect.Type) valueHasher {
	hashItem := s.hasherOf(t.Elem())
	return func(v reflect.Value, depth int) (hash uint64) {
		if v.Len() == 0 || !s.canEnter(depth) {
			return 0
		}
		s.valueCount += v.Len()
		for key, item := range v.Seq2() {
			if itemHash := hashItem(item, depth+1); itemHash != 0 {
				hash += mix(hashText(key.String()), itemHash)
			}
		}
		return hash
	}
}

// canEnter gives up on a collection that may be inside itself. The plain form is then hashed, which knows the exact limit.
func (s *stateHasher) canEnter(depth int) bool {
	s.unreadable = s.unreadable || depth >= plaindata.MaxDepth/2
	return !s.unreadable
}
