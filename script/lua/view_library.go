package lua

import (
	"iter"

	"github.com/jengine-go/jengine/script/vmkit"
	glua "github.com/yuin/gopher-lua"
)

// openViews makes the metatable of views, and lets the base library take one for a table.
func (v *vm) openViews(globals *glua.LTable) {
	v.viewMetatable = v.hiddenMetatable(functions{
		"__index":    func(l *glua.LState) int { return push(l, v.itemOf(l, checkView(l), l.Get(2))) },
		"__newindex": v.refuseChange,
		"__len":      func(l *glua.LState) int { return push(l, glua.LNumber(checkView(l).length())) },
		"__tostring": func(l *glua.LState) int { return push(l, glua.LString(checkView(l).describe())) },
	})
	next, nextPosition := v.root.NewFunction(v.viewNext), v.root.NewFunction(v.viewNextPosition)
	divertViews(globals, "next", v.viewNext)
	divertViews(globals, "pairs", func(l *glua.LState) int { return push(l, next, l.Get(1), glua.LNil) })
	divertViews(globals, "ipairs", func(l *glua.LState) int { return push(l, nextPosition, l.Get(1), glua.LNumber(0)) })
	divertViews(globals, "rawget", func(l *glua.LState) int { return push(l, v.itemOf(l, checkView(l), l.Get(2))) })
	divertViews(globals, "type", func(l *glua.LState) int { return push(l, glua.LString("table")) })
}

// divertViews has a library function leave its work to another when its first argument is a view.
func divertViews(library *glua.LTable, name string, forViews glua.LGFunction) {
	fn, _ := library.RawGetString(name).(*glua.LFunction)
	original := fn.GFunction
	fn.GFunction = func(l *glua.LState) int {
		if _, isView := held[view](l.Get(1)); isView {
			return forViews(l)
		}
		return original(l)
	}
}

// checkView reads a first argument that must be a view.
func checkView(l *glua.LState) view {
	content, ok := held[view](l.Get(1))
	if !ok {
		l.ArgError(1, "a read-only table expected")
	}
	return content
}

// itemOf reads a view, and raises an error for an item that cannot cross.
func (v *vm) itemOf(l *glua.LState, content view, key glua.LValue) glua.LValue {
	item, err := content.get(key)
	if err != nil {
		v.raise(l, err)
	}
	return item
}

func (v *vm) refuseChange(l *glua.LState) int {
	v.raise(l, vmkit.CannotChange(checkView(l).describe()))
	return 0
}

// viewNext is next(view, key?).
func (v *vm) viewNext(l *glua.LState) int {
	key, item := v.entryAfter(l, checkView(l), l.Get(2))
	if key == glua.LNil {
		return push(l, glua.LNil)
	}
	return push(l, key, item)
}

// entryAfter returns the entry that follows a key, the first for nil, and nils after the last. Like a table, a view has no
// entry for a null.
func (v *vm) entryAfter(l *glua.LState, content view, key glua.LValue) (next, item glua.LValue) {
	if _, sortsKeys := content.(*mapView); sortsKeys && key == glua.LNil {
		v.countWork(l, content.length())
	}
	for key = content.keyAfter(key); key != glua.LNil; key = content.keyAfter(key) {
		if item := v.itemOf(l, content, key); item != glua.LNil {
			return key, item
		}
		v.countWork(l, 1)
	}
	return glua.LNil, glua.LNil
}

// viewNextPosition is the iterator that ipairs gives for a view.
func (v *vm) viewNextPosition(l *glua.LState) int {
	position := glua.LNumber(checkInt(l, 2) + 1)
	item := v.itemOf(l, checkView(l), position)
	if item == glua.LNil {
		return 0
	}
	return push(l, position, item)
}

// readable is the first argument of a table function that only reads it: a table, or else a view.
type readable struct {
	table *glua.LTable
	view  view
}

func checkReadable(l *glua.LState) readable {
	if content, ok := held[view](l.Get(1)); ok {
		return readable{view: content}
	}
	return readable{table: l.CheckTable(1)}
}

func (r readable) length() int {
	if r.table != nil {
		return r.table.Len()
	}
	return r.view.length()
}

// itemAt returns the item at a position, which may be outside the list.
func (v *vm) itemAt(l *glua.LState, list readable, position int) glua.LValue {
	if list.table != nil {
		return list.table.RawGet(glua.LNumber(position))
	}
	return v.itemOf(l, list.view, glua.LNumber(position))
}

// entries yields each key and its value, in the order of pairs. Only reading a view counts as work.
func (v *vm) entries(l *glua.LState, source readable) iter.Seq2[glua.LValue, glua.LValue] {
	next := source.table.Next
	if source.view != nil {
		next = func(key glua.LValue) (glua.LValue, glua.LValue) {
			v.countWork(l, 1)
			return v.entryAfter(l, source.view, key)
		}
	}
	return func(yield func(key, value glua.LValue) bool) {
		for key, value := next(glua.LNil); key != glua.LNil; key, value = next(key) {
			if !yield(key, value) {
				return
			}
		}
	}
}

// checkWritable reads the first argument of a function that changes a table.
func (v *vm) checkWritable(l *glua.LState) *glua.LTable {
	if _, isView := held[view](l.Get(1)); isView {
		v.refuseChange(l)
	}
	return l.CheckTable(1)
}
