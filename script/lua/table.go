package lua

import (
	"slices"
	"strings"

	glua "github.com/yuin/gopher-lua"
)

// maxResults is how many values unpack and string.byte may return.
const maxResults = 100_000

// openTable replaces gopher-lua's table functions. They take the size of a list's storage for its length, which is wrong
// once items at its end have been cleared.
func (v *vm) openTable(library *glua.LTable) {
	v.define(library, functions{
		"concat": v.tableConcat,
		"find":   v.tableFind,
		"getn":   tableGetN,
		"insert": v.tableInsert,
		"maxn":   v.tableMaxN,
		"remove": v.tableRemove,
		"sort":   v.tableSort,
		"unpack": v.tableUnpack,
	})
}

// tableConcat is table.concat(list, separator?, first?, last?).
func (v *vm) tableConcat(l *glua.LState) int {
	list := checkReadable(l)
	separator := optString(l, 2, "")
	first, last := optInt(l, 3, 1), optInt(l, 4, list.length())
	var out strings.Builder
	for i := first; i <= last; i++ {
		item := v.itemAt(l, list, i)
		text, ok := asText(item)
		if !ok {
			text, ok = messageOf(item)
		}
		if !ok {
			l.RaiseError("invalid value (%s) at index %d in table for 'concat'", item.Type(), i)
		}
		v.writeLimited(l, &out, text)
		if i < last {
			v.writeLimited(l, &out, separator)
		}
	}
	return push(l, glua.LString(out.String()))
}

// tableInsert is table.insert(list, value) and table.insert(list, position, value).
func (v *vm) tableInsert(l *glua.LState) int {
	table := v.checkWritable(l)
	switch l.GetTop() {
	case 2:
		table.Append(l.Get(2))
	case 3:
		v.insertAt(l, table, checkInt(l, 2), l.Get(3))
	default:
		l.RaiseError("wrong number of arguments to 'insert'")
	}
	return 0
}

// insertAt moves a list's items up to make room for a value. As in Lua, the position may be outside the list.
func (v *vm) insertAt(l *glua.LState, table *glua.LTable, position int, value glua.LValue) {
	length := table.Len()
	if 1 <= position && position <= length {
		v.countWork(l, (length-position)/itemsMovedPerInstruction)
		table.Insert(position, value)
		return
	}
	for i := length + 1; i > position; i-- { // for a position below 1, Lua moves the keys below 1 up too
		v.countWork(l, 1)
		table.RawSetInt(i, table.RawGet(glua.LNumber(i-1)))
	}
	table.RawSetInt(position, value)
}

// tableRemove is table.remove(list, position?).
func (v *vm) tableRemove(l *glua.LState) int {
	table := v.checkWritable(l)
	length := table.Len()
	position := optInt(l, 2, length)
	if position < 1 || position > length {
		return 0
	}
	v.countWork(l, (length-position)/itemsMovedPerInstruction)
	return push(l, table.Remove(position))
}

// tableSort is table.sort(list, less?). It sorts a copy, so an error in less leaves the list as it was.
func (v *vm) tableSort(l *glua.LState) int {
	table := v.checkWritable(l)
	less := l.OptFunction(2, nil)
	items := make([]glua.LValue, table.Len())
	for i := range items {
		items[i] = table.RawGetInt(i + 1)
	}
	isLess := func(a, b glua.LValue) bool {
		v.countWork(l, 1)
		if less == nil {
			return lessThan(l, a, b)
		}
		push(l, less, a, b)
		l.Call(2, 1)
		return glua.LVAsBool(pop(l))
	}
	slices.SortStableFunc(items, func(a, b glua.LValue) int {
		if isLess(a, b) {
			return -1
		}
		return 0 // the sort asks only whether the result is negative, so a second call of less would be wasted
	})
	for i, item := range items {
		table.RawSetInt(i+1, item)
	}
	return 0
}

// tableMaxN is table.maxn(table): its largest positive number key, or 0.
func (v *vm) tableMaxN(l *glua.LState) int {
	var largest glua.LNumber
	for key := range v.entries(l, checkReadable(l)) {
		if n, ok := key.(glua.LNumber); ok {
			largest = max(largest, n)
		}
	}
	return push(l, largest)
}

// tableGetN is table.getn(list).
func tableGetN(l *glua.LState) int { return push(l, glua.LNumber(checkReadable(l).length())) }

// tableUnpack is unpack(list, first?, last?).
func (v *vm) tableUnpack(l *glua.LState) int {
	list := checkReadable(l)
	first, last := optInt(l, 2, 1), optInt(l, 3, list.length())
	if last-first >= maxResults {
		l.RaiseError("too many results to unpack")
	}
	for i := first; i <= last; i++ {
		v.countWork(l, 1) // any push may copy the whole stack
		l.Push(v.itemAt(l, list, i))
	}
	return max(last-first+1, 0)
}

// tableFind is table.find(list, value, from?).
func (v *vm) tableFind(l *glua.LState) int {
	list := checkReadable(l)
	wanted := l.CheckAny(2)
	from := max(optInt(l, 3, 1), 1)
	length := list.length()
	for i := from; i <= length; i++ {
		v.countWork(l, 1)
		if l.Equal(v.itemAt(l, list, i), wanted) {
			return push(l, glua.LNumber(i))
		}
	}
	return push(l, glua.LNil)
}
