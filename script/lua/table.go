package lua

import (
	"sort"
	"strings"

	glua "github.com/yuin/gopher-lua"
)

// maxUnpack is how many values unpack and string.byte may return.
const maxUnpack = 100_000

// openTable replaces the functions that take the length of gopher-lua's storage for that of the list.
func (v *vm) openTable(library *glua.LTable) {
	v.define(library, functions{
		"concat": v.tableConcat, "insert": v.tableInsert, "remove": v.tableRemove, "sort": v.tableSort,
		"maxn": tableMaxN, "unpack": v.unpack, "find": v.tableFind,
	})
}

func (v *vm) tableConcat(l *glua.LState) int {
	table, separator := l.CheckTable(1), optString(l, 2, "")
	var out strings.Builder
	for i, last := optInt(l, 3, 1), optInt(l, 4, table.Len()); i <= last; i++ {
		item := table.RawGet(glua.LNumber(i))
		text, ok := asText(item)
		if !ok {
			l.RaiseError("invalid value (%s) at index %d in table for 'concat'", item.Type(), i)
		}
		if v.write(l, &out, text); i < last {
			v.write(l, &out, separator)
		}
	}
	return push(l, glua.LString(out.String()))
}

func (v *vm) tableInsert(l *glua.LState) int {
	table := l.CheckTable(1)
	switch l.GetTop() {
	case 2:
		table.Append(l.Get(2))
	case 3:
		position, length := checkInt(l, 2), table.Len()
		if 1 <= position && position <= length {
			v.charge(l, (length-position)/16)
			table.Insert(position, l.Get(3))
			return 0
		}
		for i := length + 1; i > position; i-- { // Lua moves the keys below 1 up too
			v.charge(l, 1)
			table.RawSetInt(i, table.RawGet(glua.LNumber(i-1)))
		}
		table.RawSetInt(position, l.Get(3))
	default:
		l.RaiseError("wrong number of arguments to 'insert'")
	}
	return 0
}

func (v *vm) tableRemove(l *glua.LState) int {
	table := l.CheckTable(1)
	length := table.Len()
	position := optInt(l, 2, length)
	if position < 1 || position > length {
		return 0
	}
	v.charge(l, (length-position)/16)
	field, _ := table.Next(glua.LNumber(length))
	removed := table.Remove(position)
	if field != glua.LNil { // keep the slot, or a pairs loop that has reached it skips the first field
		table.RawSetInt(length, glua.LNil)
	}
	return push(l, removed)
}

func (v *vm) tableSort(l *glua.LState) int {
	table, less := l.CheckTable(1), l.OptFunction(2, nil)
	items := make([]glua.LValue, table.Len())
	for i := range items {
		items[i] = table.RawGetInt(i + 1)
	}
	sort.SliceStable(items, func(i, j int) bool {
		if v.charge(l, 1); less == nil {
			return l.LessThan(items[i], items[j])
		}
		l.Call(push(l, less, items[i], items[j])-1, 1)
		before := l.ToBool(-1)
		l.Pop(1)
		return before
	})
	for i, item := range items {
		table.RawSetInt(i+1, item)
	}
	return 0
}

func tableMaxN(l *glua.LState) int {
	var most glua.LNumber
	l.CheckTable(1).ForEach(func(key, _ glua.LValue) {
		if n, ok := key.(glua.LNumber); ok {
			most = max(most, n)
		}
	})
	return push(l, most)
}

func (v *vm) unpack(l *glua.LState) int {
	table := l.CheckTable(1)
	first, last := optInt(l, 2, 1), optInt(l, 3, table.Len())
	if last-first >= maxUnpack {
		l.RaiseError("too many results to unpack")
	}
	for i := first; i <= last; i++ {
		v.charge(l, 1) // any push may copy the whole stack
		l.Push(table.RawGet(glua.LNumber(i)))
	}
	return max(last-first+1, 0)
}

func (v *vm) tableFind(l *glua.LState) int {
	table, wanted := l.CheckTable(1), l.CheckAny(2)
	for i, length := max(optInt(l, 3, 1), 1), table.Len(); i <= length; i++ {
		if v.charge(l, 1); l.Equal(table.RawGetInt(i), wanted) {
			return push(l, glua.LNumber(i))
		}
	}
	return push(l, glua.LNil)
}
