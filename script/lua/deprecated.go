package lua

import (
	"math"
	"strings"

	glua "github.com/yuin/gopher-lua"
)

// openDeprecated adds the functions that Lua 5.1 keeps for older code, and which gopher-lua lacks or gets wrong.
func (v *vm) openDeprecated(globals, tableLibrary *glua.LTable) {
	v.define(tableLibrary, functions{"foreach": v.tableForEach, "foreachi": v.tableForEachPosition, "setn": tableSetN})
	v.define(globals, functions{"gcinfo": gcInfo, "module": v.module, "newproxy": newProxy})
}

// tableForEach is table.foreach(table, f). It stops at the first result of f that is not nil, and returns that.
func (v *vm) tableForEach(l *glua.LState) int {
	table, visit := l.CheckTable(1), l.CheckFunction(2)
	for key, value := nextEntry(table, glua.LNil); key != glua.LNil; key, value = nextEntry(table, key) {
		if v.visitEntry(l, visit, key, value) {
			return 1
		}
	}
	return 0
}

// tableForEachPosition is table.foreachi(list, f), which is foreach for the list alone.
func (v *vm) tableForEachPosition(l *glua.LState) int {
	list, visit := checkReadable(l), l.CheckFunction(2)
	for i := range list.length() {
		if v.visitEntry(l, visit, glua.LNumber(i+1), v.itemAt(l, list, i+1)) {
			return 1
		}
	}
	return 0
}

// visitEntry calls visit(key, value). If the result is not nil, it leaves that on the stack and returns true.
func (v *vm) visitEntry(l *glua.LState, visit *glua.LFunction, key, value glua.LValue) bool {
	v.countWork(l, 1)
	push(l, visit, key, value)
	l.Call(2, 1)
	if l.Get(-1) != glua.LNil {
		return true
	}
	l.Pop(1)
	return false
}

// tableSetN is table.setn, which in Lua 5.1 only says that it is gone.
func tableSetN(l *glua.LState) int {
	l.RaiseError("'setn' is obsolete")
	return 0
}

// gcInfo is gcinfo(): collectgarbage("count") as a whole number.
func gcInfo(l *glua.LState) int { return push(l, glua.LNumber(math.Floor(heapKilobytes()))) }

// proxy is what a userdata from newproxy holds. Its metatable is the script's to fill, so a snapshot captures that.
type proxy struct{}

// newProxy is newproxy(metatable?): true asks for a new metatable, and another proxy for that one's.
func newProxy(l *glua.LState) int {
	made := &glua.LUserData{Value: proxy{}, Metatable: glua.LNil}
	switch model := l.Get(1); {
	case model == glua.LTrue:
		made.Metatable = l.NewTable()
	case proxyMetatable(model) != glua.LNil:
		made.Metatable = proxyMetatable(model)
	case glua.LVAsBool(model):
		l.ArgError(1, "boolean or proxy expected")
	}
	return push(l, made)
}

// proxyMetatable returns the metatable of a userdata from newproxy, and nil for any other value.
func proxyMetatable(value glua.LValue) glua.LValue {
	if userdata, ok := value.(*glua.LUserData); ok && userdata.Value == (proxy{}) {
		return userdata.Metatable
	}
	return glua.LNil
}

// module is module(name, options...). It makes the module's table the environment of the function that calls it.
func (v *vm) module(l *glua.LState) int {
	name := checkString(l, 1)
	calls := threadOf(l).activeCalls(2)
	if len(calls) < 2 || calls[1].fn.IsG {
		l.RaiseError("'module' not called from a Lua function")
	}
	table, ok := v.packages.loaded.RawGetString(name).(*glua.LTable)
	if !ok {
		table = v.globalTable(l, name)
		v.packages.loaded.RawSetString(name, table)
	}
	if table.RawGetString("_NAME") == glua.LNil {
		v.setField(l, table, "_M", table)
		v.setField(l, table, "_NAME", glua.LString(name))
		v.setField(l, table, "_PACKAGE", glua.LString(name[:strings.LastIndex(name, ".")+1]))
	}
	calls[1].fn.Env = table
	for arg := 2; arg <= l.GetTop(); arg++ {
		push(l, l.Get(arg), table)
		l.Call(1, 0)
	}
	return 0
}

// globalTable returns the table at a dotted name among the globals, and makes those on the way that are missing.
func (v *vm) globalTable(l *glua.LState, name string) *glua.LTable {
	table := v.root.G.Global
	for part := range strings.SplitSeq(name, ".") {
		v.countWork(l, 1)
		if table.RawGetString(part) == glua.LNil {
			v.setField(l, table, part, l.NewTable())
		}
		inner, ok := table.RawGetString(part).(*glua.LTable)
		if !ok {
			l.RaiseError("name conflict for module '%s'", name)
		}
		table = inner
	}
	return table
}

// setField is rawset for a table that a script has named, which may be one that it cannot change.
func (v *vm) setField(l *glua.LState, table *glua.LTable, name string, value glua.LValue) {
	v.refuseConstant(l, table, glua.LString(name))
	v.refuseFrozen(l, table, glua.LString(name))
	table.RawSetString(name, value)
}

// packageSeeAll is package.seeall(table), which lets a module read the globals.
func (v *vm) packageSeeAll(l *glua.LState) int {
	table := l.CheckTable(1)
	metatable, ok := table.Metatable.(*glua.LTable)
	if !ok {
		metatable = l.NewTable()
		table.Metatable = metatable
	} else if metatable.RawGetString("__metatable") != glua.LNil {
		l.RaiseError("cannot change a protected metatable")
	}
	v.setField(l, metatable, "__index", v.root.G.Global)
	return 0
}
