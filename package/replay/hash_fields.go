package replay

import (
	"reflect"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/plaindata"
)

// hashTyped hashes the plain form of a value of a Go type, with skipZeros. It gives 0 for the form of the type's zero
// value, whatever that form is: a zero Color is the text "#00000000", and a zero array is a list.
// The type is nil where it is not known, as inside an interface.
func (s *stateHasher) hashTyped(data any, goType reflect.Type) uint64 {
	goType = withoutPointers(goType)
	hash := s.hashContents(data, goType)
	if hash != 0 && goType != nil && hash == s.zeroFormHash(goType) {
		return 0
	}
	return hash
}

// withoutPointers returns the type that pointers lead to. goType may be nil.
func withoutPointers(goType reflect.Type) reflect.Type {
	for range plaindata.MaxDepth { // bounded, since a pointer type can point to itself
		if goType == nil || goType.Kind() != reflect.Pointer {
			break
		}
		goType = goType.Elem()
	}
	return goType
}

// hashContents is hashData with skipZeros, but it hashes what a list or a map holds with hashTyped.
func (s *stateHasher) hashContents(data any, goType reflect.Type) (hash uint64) {
	switch data := data.(type) {
	case []any:
		for _, item := range data {
			hash = mix(hash, s.hashTyped(item, itemType(goType, "")))
		}
	case map[string]any:
		for key, item := range data {
			itemHash := s.hashTyped(item, itemType(goType, key))
			if itemHash != 0 {
				hash += mix(hashText(key), itemHash) // a sum, so that the map's order does not matter
			}
		}
	default:
		return s.hashData(data, skipZeros)
	}
	s.valueCount++
	return hash
}

// itemType returns the type of a struct's field, or of the items of a list or a map. Otherwise it returns nil.
func itemType(container reflect.Type, key string) reflect.Type {
	if container == nil {
		return nil
	}
	switch container.Kind() {
	case reflect.Slice, reflect.Array, reflect.Map:
		return container.Elem()
	case reflect.Struct:
		fields := plaindata.Fields(container)
		for i := range fields {
			if fields[i].Key == key {
				return fields[i].Type
			}
		}
	}
	return nil
}

// zeroFormHash returns what hashContents gives for a type's zero value.
func (s *stateHasher) zeroFormHash(goType reflect.Type) uint64 {
	hash, known := s.zeroForms[goType]
	if !known {
		s.zeroForms[goType] = 0 // for a zero form that holds a value of its own type
		hash = s.hashContents(zeroForm(goType), goType)
		s.zeroForms[goType] = hash
	}
	return hash
}

// zeroForm returns the plain form of a type's zero value, or nil if it has none.
func zeroForm(goType reflect.Type) (data any) {
	// A type that encodes itself may never have been meant to be zero, and may panic.
	defer func() { _ = recover() }()
	data, _ = script.Encode(reflect.New(goType).Interface())
	return data
}
