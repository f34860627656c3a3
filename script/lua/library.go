package lua

import (
	"maps"
	"slices"

	glua "github.com/yuin/gopher-lua"
)

// functions are library functions, by their names in Lua. Each reads its arguments from the stack, pushes its results
// and returns how many it pushed.
type functions map[string]glua.LGFunction

// openLibraries makes the globals: gopher-lua's libraries, without what reaches outside the VM, and with our own
// functions over those that depart from Lua 5.1 or that the limits could not stop.
func (v *vm) openLibraries() error {
	l := v.root
	globals := v.openGopherLibrary(glua.OpenBase, "dofile", "loadfile", "module", "newproxy", "_printregs", "_GOPHER_LUA_VERSION")
	tableLibrary := v.openGopherLibrary(glua.OpenTable)
	stringLibrary := v.openGopherLibrary(glua.OpenString, "__index", "dump")
	mathLibrary := v.openGopherLibrary(glua.OpenMath)
	coroutineLibrary := v.openGopherLibrary(glua.OpenCoroutine)
	jsonLibrary := l.CreateTable(0, 2)

	l.G.Global = globals
	l.Env = globals
	globals.RawSetString("_G", globals)
	globals.RawSetString("coroutine", coroutineLibrary)
	globals.RawSetString("json", jsonLibrary)
	globals.RawSetString("math", mathLibrary)
	globals.RawSetString("string", stringLibrary)
	globals.RawSetString("table", tableLibrary)

	v.helpers = map[glua.LValue]glua.LValue{
		glua.LString(concatHelper):  l.NewFunction(v.concat),
		glua.LString(appendHelper):  l.NewFunction(appendValues),
		glua.LString(extendHelper):  l.NewFunction(extendList),
		glua.LString(powerHelper):   l.NewFunction(power),
		glua.LString(freeHelper):    l.NewFunction(v.tidyingHelper(v.freeDeletedKeys)),
		glua.LString(shortenHelper): l.NewFunction(v.tidyingHelper(v.shortenList)),
		glua.LString(zeroHelper):    negativeZero,
	}
	v.openBase(globals)
	v.openJSON(jsonLibrary)
	v.openGoValues(globals, jsonLibrary)
	v.openTable(tableLibrary)
	v.openString(stringLibrary)
	v.openStringArithmetic()
	v.openMath(mathLibrary)
	if !v.config.PlatformMath {
		v.openPortable(globals, mathLibrary)
	}
	v.openDeprecated(globals, tableLibrary)
	globals.RawSetString("debug", v.newDebugLibrary())
	globals.RawSetString("io", v.newIOLibrary())
	globals.RawSetString("os", v.newOSLibrary())
	v.openPackage(globals)
	return v.openCoroutine(coroutineLibrary)
}

// openGopherLibrary returns a copy of one of gopher-lua's libraries, without some names. The copy's keys are added in
// sorted order. gopher-lua adds them in the order of a Go map, so pairs would give a different order on every run.
func (v *vm) openGopherLibrary(open glua.LGFunction, without ...string) *glua.LTable {
	l := v.root
	l.Push(l.NewFunction(open))
	l.Call(0, 1)
	original := l.ToTable(-1)
	l.Pop(1)

	var keys []string
	original.ForEach(func(key, _ glua.LValue) {
		if !slices.Contains(without, key.String()) {
			keys = append(keys, key.String())
		}
	})
	slices.Sort(keys)
	library := l.CreateTable(0, len(keys))
	for _, key := range keys {
		library.RawSetString(key, original.RawGetString(key))
	}
	return library
}

// newLibrary makes a table of functions.
func (v *vm) newLibrary(fns functions) *glua.LTable {
	library := v.root.CreateTable(0, len(fns))
	v.define(library, fns)
	return library
}

// define puts functions in a library, in the order of their names.
func (v *vm) define(library *glua.LTable, fns functions) {
	for _, name := range slices.Sorted(maps.Keys(fns)) {
		library.RawSetString(name, v.root.NewFunction(fns[name]))
	}
}
