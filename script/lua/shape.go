package lua

import (
	"slices"

	glua "github.com/yuin/gopher-lua"
)

// shape is what a table cannot show of the data that it was made from: that it was an object, and where its nulls were.
// With it, JSON leaves Lua as it came.
//
// It sits in the table's Metatable field, where gopher-lua heeds only a table. So it costs no memory, snapshots keep it,
// and setmetatable replaces it. A shape never changes.
type shape struct {
	isObject bool
	nullKeys []string // of an object

	// Of a list that had nulls:
	length, nulls int
	last          int // the position of its last item that was not null
}

// objectShape is that of every object with no nulls.
var objectShape = &shape{isObject: true}

// String and Type let a shape pass for the nil that says a table has no metatable.
func (*shape) String() string        { return glua.LNil.String() }
func (*shape) Type() glua.LValueType { return glua.LTNil }

// jsonNull is what json.null holds.
type jsonNull struct{}

func (v *vm) openShapes(globals, jsonLibrary *glua.LTable) {
	name := func(l *glua.LState) int { return push(l, glua.LString("null")) }
	v.null = &glua.LUserData{Value: jsonNull{}, Metatable: v.hiddenMetatable(functions{"__tostring": name})}
	jsonLibrary.RawSetString("null", v.null)
	v.define(jsonLibrary, functions{"object": v.jsonObject})
	v.define(globals, functions{"getmetatable": baseGetMetatable})
}

// baseGetMetatable keeps a shape out of a script's sight.
func baseGetMetatable(l *glua.LState) int {
	metatable := l.GetMetatable(l.CheckAny(1))
	if metatable.Type() == glua.LTNil {
		return push(l, glua.LNil)
	}
	return push(l, metatable)
}

// jsonObject is json.object(fields?). It gives a copy of the fields that is written as {} when it is empty.
func (v *vm) jsonObject(l *glua.LState) int {
	object := l.CreateTable(0, 0)
	object.Metatable = objectShape
	if l.Get(1) != glua.LNil {
		for key, value := range v.entries(l, checkReadable(l)) {
			v.countWork(l, 1)
			object.RawSet(key, value)
		}
	}
	return push(l, object)
}

// markObject remembers that a table is an object, in which some keys are null.
func markObject(table *glua.LTable, nullKeys []string) {
	if len(nullKeys) == 0 {
		table.Metatable = objectShape
		return
	}
	table.Metatable = &shape{isObject: true, nullKeys: nullKeys}
}

// markList remembers that a table is a list of some length, whose empty positions are null.
func markList(table *glua.LTable, length int) {
	if nulls := length - countItems(table); nulls > 0 {
		table.Metatable = &shape{length: length, nulls: nulls, last: table.Len()}
	}
}

// countItems counts the positions in a table's list that are not empty.
func countItems(table *glua.LTable) (count int) {
	for i := range table.Len() {
		if table.RawGetInt(i+1) != glua.LNil {
			count++
		}
	}
	return count
}

// shapeOf returns a table's shape, which is the zero one if it has none.
func shapeOf(table *glua.LTable) shape {
	if s, ok := table.Metatable.(*shape); ok {
		return *s
	}
	return shape{}
}

// listLength returns the length of a table that leaves Lua as a list. That is one whose keys are exactly 1 to n, but for an
// empty object. A list that came with nulls may have as many holes, and keeps the nulls at its end while # gives what it did.
func listLength(table *glua.LTable) (length int, isList bool) {
	s := shapeOf(table)
	length = table.Len()
	after := glua.LNil
	if length > 0 {
		after = glua.LNumber(length)
	}
	otherKey, _ := table.Next(after)
	switch {
	case otherKey != glua.LNil, length == 0 && s.isObject, length-countItems(table) > s.nulls:
		return 0, false
	case length == s.last:
		return s.length, true
	}
	return length, true
}

// nullKeys returns the keys that were null in an object, and that the script has not set.
func nullKeys(table *glua.LTable) []string {
	isSet := func(name string) bool { return table.RawGetString(name) != glua.LNil }
	return slices.DeleteFunc(slices.Clone(shapeOf(table).nullKeys), isSet)
}

// unseen is what a table's shape adds to its entries at one moment. Saves and hashes hold it.
type unseen struct {
	isObject bool // it has null keys, or is an empty object
	nullKeys []string
	length   int // of a list with nulls; otherwise 0
}

func unseenOf(table *glua.LTable) unseen {
	if _, hasShape := table.Metatable.(*shape); !hasShape {
		return unseen{}
	}
	length, isList := listLength(table)
	if isList && length > countItems(table) {
		return unseen{length: length}
	}
	if isList || !shapeOf(table).isObject {
		return unseen{}
	}
	nulls := nullKeys(table)
	firstKey, _ := table.Next(glua.LNil)
	return unseen{isObject: firstKey == glua.LNil || len(nulls) > 0, nullKeys: nulls}
}
