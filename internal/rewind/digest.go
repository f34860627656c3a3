package rewind

import (
	"fmt"
	"math"
	"reflect"
	"sort"
	"strings"
)

// Leaf is one scalar inside a value, or a fact about its shape, such as a slice's length.
type Leaf struct {
	Path  string // as in ".Position.X" or `.items["key"][2]`
	Value string
}

// Hash digests the contents of an addressable value and all that it reaches, whatever their addresses.
// Of a handle, only whether it is nil counts.
func Hash(v reflect.Value) uint64 {
	d := digester{root: objectAt(v.Addr())}
	d.walk(v, layoutOf(v.Type(), ""))
	return d.hash
}

// FirstDifference compares the leaves of a value at two moments. It returns the path at which they first differ, and
// the values there, or an empty path and values if they do not.
func FirstDifference(a, b []Leaf) (path, inA, inB string) {
	for i := range min(len(a), len(b)) { // a difference in shape is a leaf too, so neither list can just end early
		if a[i] != b[i] {
			return a[i].Path, a[i].Value, b[i].Value
		}
	}
	return "", "", ""
}

// Leaves lists all that Hash digests, in order. It is slow, so use it once two hashes have differed.
func Leaves(v reflect.Value) []Leaf {
	d := digester{root: objectAt(v.Addr()), listing: true}
	d.walk(v, layoutOf(v.Type(), ""))
	return d.leaves
}

// digester walks a value in an order that depends only on its contents.
type digester struct {
	hash uint64
	root object
	// visits numbers the memory that has been walked, so that a cycle ends and sharing counts.
	visits map[address]int

	listing bool
	path    []string
	leaves  []Leaf
}

// note adds a leaf, which prints as format says.
func note[T any](d *digester, bits uint64, format string, value T) {
	d.hash = (d.hash ^ bits) * 0x9e3779b97f4a7c15 // a multiplier with well mixed bits, from the golden ratio
	d.hash ^= d.hash >> 29
	d.hash++ // so that zeros count
	if d.listing {
		d.leaves = append(d.leaves, Leaf{strings.Join(d.path, ""), fmt.Sprintf(format, value)})
	}
}

// walkInner walks a part of a value, under one more step of the path.
func walkInner[T any](d *digester, v reflect.Value, l *layout, format string, step T) {
	if !d.listing {
		d.walk(v, l)
		return
	}
	d.path = append(d.path, fmt.Sprintf(format, step))
	d.walk(v, l)
	d.path = d.path[:len(d.path)-1]
}

func (d *digester) walk(v reflect.Value, l *layout) {
	switch v.Kind() {
	case reflect.Struct:
		for _, f := range l.fields {
			walkInner(d, field(v, f), f.layout, ".%s", f.name)
		}
	case reflect.Slice, reflect.Array:
		note(d, uint64(v.Len()), "%d items", v.Len())
		if v.Kind() == reflect.Slice && v.Len() > 0 && l.elem.indirect && d.seenBefore(v, v.Len(), l) {
			return
		}
		for i := range v.Len() {
			walkInner(d, v.Index(i), l.elem, "[%d]", i)
		}
	case reflect.Map:
		note(d, uint64(v.Len()), "%d entries", v.Len())
		if v.Len() > 0 && !d.seenBefore(v, 0, l) {
			d.walkMap(v, l)
		}
	case reflect.Pointer:
		d.noteFlag(v.IsNil(), "nil: %v")
		if !v.IsNil() && l.indirect && objectAt(v) != d.root && !d.seenBefore(v, 0, l) {
			d.walk(v.Elem(), l.elem)
		}
	case reflect.Interface:
		d.noteFlag(v.IsNil(), "nil: %v")
		if !v.IsNil() {
			d.noteText(v.Elem().Type().String())
			d.walk(addressable(v.Elem()), layoutOf(v.Elem().Type(), l.home))
		}
	default:
		d.noteScalar(v)
	}
}

// walkMap takes the entries in the order of their keys' hashes.
func (d *digester) walkMap(v reflect.Value, l *layout) {
	type entry struct {
		keyHash    uint64
		key, value reflect.Value
	}
	keys, values := entries(v)
	sorted := make([]entry, keys.Len())
	for i := range sorted {
		sorted[i] = entry{keyHash(keys.Index(i), l.key), keys.Index(i), values.Index(i)}
	}
	sort.Slice(sorted, func(i, j int) bool { return sorted[i].keyHash < sorted[j].keyHash })
	for i, e := range sorted {
		tied := i > 0 && sorted[i-1].keyHash == e.keyHash || i+1 < len(sorted) && sorted[i+1].keyHash == e.keyHash
		if tied { // pointers, say: nothing but their addresses could put these in order
			continue
		}
		d.walk(e.key, l.key)
		walkInner(d, e.value, l.elem, "[%#v]", e.key)
	}
}

// keyHash digests a map's key without following pointers, which may lead back to the map. It is zero for one that has any.
func keyHash(key reflect.Value, l *layout) uint64 {
	if key.Kind() == reflect.Interface && !key.IsNil() {
		key = addressable(key.Elem())
		l = layoutOf(key.Type(), l.home)
	}
	if l.indirect {
		return 0
	}
	d := digester{}
	d.walk(key, l)
	return d.hash
}

func (d *digester) seenBefore(v reflect.Value, length int, l *layout) bool {
	at := address{v.UnsafePointer(), length, l}
	number, seen := d.visits[at]
	if d.visits == nil {
		d.visits = map[address]int{}
	}
	if !seen {
		number = len(d.visits)
		d.visits[at] = number
	}
	note(d, uint64(number), "object number %d", number)
	return seen
}

func (d *digester) noteScalar(v reflect.Value) {
	switch {
	case v.Kind() == reflect.Bool:
		d.noteFlag(v.Bool(), "%v")
	case v.Kind() == reflect.String:
		d.noteText(v.String())
	case v.CanInt():
		note(d, uint64(v.Int()), "%d", v.Int())
	case v.CanUint():
		note(d, v.Uint(), "%d", v.Uint())
	case v.CanFloat():
		d.noteFloat(v.Float())
	case v.CanComplex():
		d.noteFloat(real(v.Complex()))
		d.noteFloat(imag(v.Complex()))
	default: // a func, a chan or an unsafe.Pointer
		d.noteFlag(v.IsNil(), "nil: %v")
	}
}

func (d *digester) noteFloat(n float64) {
	if math.IsNaN(n) { // whose bits differ between processors
		n = math.NaN()
	}
	note(d, math.Float64bits(n), "%v", n)
}

func (d *digester) noteFlag(flag bool, format string) {
	var bits uint64
	if flag {
		bits = 1
	}
	note(d, bits, format, flag)
}

// noteText hashes a string with FNV-1a.
func (d *digester) noteText(text string) {
	hash := uint64(14695981039346656037)
	for i := range len(text) {
		hash = (hash ^ uint64(text[i])) * 1099511628211
	}
	note(d, hash, "%q", text)
}
