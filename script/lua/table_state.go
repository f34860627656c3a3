package lua

import (
	"errors"
	"math"
	"reflect"
	"slices"
	"sync"
	"unsafe"

	glua "github.com/yuin/gopher-lua"
)

// tableFields has the fields of a glua.LTable, most of which are private there. A snapshot needs them because the way
// that a table goes on to iterate depends on keys and slots that have been cleared, which no method shows.
type tableFields struct {
	Metatable glua.LValue
	array     []glua.LValue               // the list, which may end in nils
	dict      map[glua.LValue]glua.LValue // the values of keys that are neither strings nor positions in the list
	strdict   map[string]glua.LValue      // the values of keys that are strings
	keys      []glua.LValue               // the two maps' keys, deleted ones too, in the order of pairs; appended to, or replaced whole
	k2i       map[glua.LValue]int         // each key's index in keys
}

// checkTableFields fails if the program was built with a version of gopher-lua whose tables differ from tableFields.
var checkTableFields = sync.OnceValue(func() error {
	ours := reflect.VisibleFields(reflect.TypeFor[tableFields]())
	theirs := reflect.VisibleFields(reflect.TypeFor[glua.LTable]())
	same := func(a, b reflect.StructField) bool {
		return a.Name == b.Name && a.Type == b.Type && a.Offset == b.Offset
	}
	if !slices.EqualFunc(ours, theirs, same) {
		return errors.New("this version of gopher-lua cannot run scripts: use the one in jengine's go.mod")
	}
	return nil
})

// fieldsOf opens a table up. No VM opens unless checkTableFields has passed.
func fieldsOf(table *glua.LTable) *tableFields { return (*tableFields)(unsafe.Pointer(table)) }

// tableState is what one table held at one moment. It never changes, so snapshots share it while the table stays the same.
type tableState struct {
	table     *tableFields
	metatable glua.LValue
	array     []glua.LValue
	dict      []entry[glua.LValue]
	strdict   []entry[string]
	keys      []glua.LValue // shares the table's storage, which is never overwritten

	objects []glua.LValue // those of the above that have a state of their own
}

// entry is a key of a map, and its value.
type entry[K comparable] struct {
	key   K
	value glua.LValue
}

// captureTable copies what a table holds.
func captureTable(table *glua.LTable) *tableState {
	t := fieldsOf(table)
	s := &tableState{
		table:     t,
		metatable: t.Metatable,
		array:     slices.Clone(t.array),
		dict:      entriesOf(t.dict),
		strdict:   entriesOf(t.strdict),
		keys:      slices.Clip(t.keys), // so that a restored table copies them before it adds one
	}
	s.addObject(s.metatable)
	for _, item := range s.array {
		s.addObject(item)
	}
	for _, e := range s.dict {
		s.addObject(e.key)
		s.addObject(e.value)
	}
	for _, e := range s.strdict {
		s.addObject(e.value)
	}
	return s
}

func entriesOf[K comparable](values map[K]glua.LValue) []entry[K] {
	entries := make([]entry[K], 0, len(values))
	for key, value := range values {
		entries = append(entries, entry[K]{key: key, value: value})
	}
	return entries
}

func (s *tableState) addObject(value glua.LValue) {
	if hasState(value) {
		s.objects = append(s.objects, value)
	}
}

// hasState reports whether a value can change, or can lead to one that can.
func hasState(value glua.LValue) bool {
	switch value := value.(type) {
	case *glua.LTable, *glua.LState:
		return true
	case *glua.LFunction:
		return !value.IsG || len(value.Upvalues) > 0
	case *glua.LUserData:
		return proxyMetatable(value) != glua.LNil
	}
	return false
}

// isCurrent reports whether the table is still as it was captured.
func (s *tableState) isCurrent() bool {
	t := s.table
	return t.Metatable == s.metatable &&
		len(t.keys) == len(s.keys) && shareStorage(t.keys, s.keys) &&
		(t.array == nil) == (s.array == nil) && slices.EqualFunc(t.array, s.array, identical) &&
		holdsExactly(t.dict, s.dict) &&
		holdsExactly(t.strdict, s.strdict)
}

// shareStorage reports whether the shorter of two lists of keys is known to be the start of the longer, without reading them.
func shareStorage(a, b []glua.LValue) bool { return len(a) == 0 || len(b) == 0 || &a[0] == &b[0] }

func holdsExactly[K comparable](values map[K]glua.LValue, entries []entry[K]) bool {
	if len(values) != len(entries) {
		return false
	}
	for _, e := range entries {
		if !identical(values[e.key], e.value) {
			return false
		}
	}
	return true
}

// identical is ==, but compares numbers by their bits: a script can tell 0 from -0.
func identical(a, b glua.LValue) bool {
	x, isNumber := a.(glua.LNumber)
	if !isNumber {
		return a == b
	}
	y, isNumber := b.(glua.LNumber)
	return isNumber && math.Float64bits(float64(x)) == math.Float64bits(float64(y))
}

// restore puts the table back as it was captured.
func (s *tableState) restore() {
	t := s.table
	t.Metatable = s.metatable
	s.restoreArray()
	s.restoreKeys()
	restoreEntries(t.dict, s.dict)
	restoreEntries(t.strdict, s.strdict)
}

func (s *tableState) restoreArray() {
	t := s.table
	if s.array == nil || t.array == nil { // next treats a table with no list differently from one with an empty list
		t.array = slices.Clone(s.array)
		return
	}
	t.array = slices.Replace(t.array, 0, len(t.array), s.array...)
}

// restoreKeys changes the table's index of keys only from the first key that differs.
func (s *tableState) restoreKeys() {
	t := s.table
	shorter := min(len(t.keys), len(s.keys))
	common := 0
	if shareStorage(t.keys, s.keys) {
		common = shorter
	}
	for common < shorter && t.keys[common] == s.keys[common] {
		common++
	}
	for _, key := range t.keys[common:] {
		delete(t.k2i, key)
	}
	for i := common; i < len(s.keys); i++ {
		t.k2i[s.keys[i]] = i
	}
	t.keys = s.keys
}

// restoreEntries leaves a map with exactly these entries. It is not nil if there are any: a table never drops a map.
func restoreEntries[K comparable](values map[K]glua.LValue, entries []entry[K]) {
	if holdsExactly(values, entries) {
		return
	}
	clear(values)
	for _, e := range entries {
		values[e.key] = e.value
	}
}
