package script

import (
	"maps"
	"reflect"
	"slices"
	"strconv"
)

// ReadOnlySlice is a slice that crosses with no copy, as in script.ReadOnlySlice[Row](rows). A script reads it as a list, and
// each item is converted when it is read. Do not change the slice while a script on another goroutine may read it.
//
// A script can give it back. Go then gets the view itself for the same type or an any, and for other types a copy of at most
// 1,000,000 items.
type ReadOnlySlice[T any] []T

// ReadOnlyMap is [ReadOnlySlice] for a map.
type ReadOnlyMap[K ViewKey, V any] map[K]V

// ViewKey is what the keys of a [ReadOnlyMap] can be.
type ViewKey interface {
	~string | ~int | ~int32 | ~int64 | ~uint | ~uint32 | ~uint64
}

// ListView is how a backend reads a [ReadOnlySlice].
type ListView interface {
	// Opaque marks the view as something that crosses inside data without being copied.
	Opaque()
	// Len returns the number of items.
	Len() int
	// Item converts the item at a position from 0, which is less than Len.
	Item(r *Registry, i int) (Value, error)
}

// MapView is how a backend reads a [ReadOnlyMap].
type MapView interface {
	// Opaque marks the view as something that crosses inside data without being copied.
	Opaque()
	// Len returns the number of items.
	Len() int
	// Keys returns the keys in order, as text.
	Keys() []string
	// HasNumberKeys reports whether the keys are integers in Go.
	HasNumberKeys() bool
	// Item converts the item that has a key. An integer key is given as its digits.
	Item(r *Registry, key string) (item Value, found bool, err error)
}

// Opaque marks the slice as something that crosses inside data without being copied.
func (ReadOnlySlice[T]) Opaque() {}

// String says what it is, for errors.
func (ReadOnlySlice[T]) String() string { return "a read-only list" }

// Len implements [ListView].
func (s ReadOnlySlice[T]) Len() int { return len(s) }

// Item implements [ListView].
func (s ReadOnlySlice[T]) Item(r *Registry, i int) (Value, error) { return r.ValueOf(s[i]) }

// Opaque marks the map as something that crosses inside data without being copied.
func (ReadOnlyMap[K, V]) Opaque() {}

// String says what it is, for errors.
func (ReadOnlyMap[K, V]) String() string { return "a read-only map" }

// Len implements [MapView].
func (m ReadOnlyMap[K, V]) Len() int { return len(m) }

// Keys implements [MapView].
func (m ReadOnlyMap[K, V]) Keys() []string {
	names := make([]string, 0, len(m))
	for _, key := range slices.Sorted(maps.Keys(m)) {
		names = append(names, keyText(key))
	}
	return names
}

// HasNumberKeys implements [MapView].
func (ReadOnlyMap[K, V]) HasNumberKeys() bool { return reflect.TypeFor[K]().Kind() != reflect.String }

// Item implements [MapView].
func (m ReadOnlyMap[K, V]) Item(r *Registry, name string) (item Value, found bool, err error) {
	key, isKey := parseKey[K](name)
	value, found := m[key]
	if !isKey || !found {
		return Value{}, false, nil
	}
	item, err = r.ValueOf(value)
	return item, true, err
}

// keyText writes a key by its kind, whatever its String method says.
func keyText[K ViewKey](key K) string {
	v := reflect.ValueOf(key)
	switch {
	case v.CanInt():
		return strconv.FormatInt(v.Int(), 10)
	case v.CanUint():
		return strconv.FormatUint(v.Uint(), 10)
	}
	return v.String()
}

// parseKey is the reverse of keyText. ok is false for text that keyText gives for no key.
func parseKey[K ViewKey](name string) (key K, ok bool) {
	v := reflect.ValueOf(&key).Elem()
	switch {
	case v.CanInt():
		n, _ := strconv.ParseInt(name, 10, 64) // a failure shows in the comparison below
		v.SetInt(n)
	case v.CanUint():
		n, _ := strconv.ParseUint(name, 10, 64)
		v.SetUint(n)
	default:
		v.SetString(name)
	}
	return key, keyText(key) == name
}
