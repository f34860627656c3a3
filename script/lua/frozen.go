package lua

import (
	"github.com/jengine-go/jengine/script/vmkit"
	glua "github.com/yuin/gopher-lua"
)

// frozenLibraries is what [script.WithFrozenLibraries] protects. In any other VM it is zero.
type frozenLibraries struct {
	frozen       map[*glua.LTable]string // each table that no script may change, with its name
	envMetatable *glua.LTable            // of every instance's environment
}

// freezeLibraries lists the tables, and guards the functions that change a table without an assignment.
// watchedThread guards the assignments.
func (v *vm) freezeLibraries() {
	globals := v.root.G.Global
	v.frozen = map[*glua.LTable]string{}
	v.envMetatable = v.newEnvMetatable()
	globals.ForEach(func(name, value glua.LValue) { v.freeze(value, name.String()) })
	v.freeze(v.stringMetatable, "the metatable of strings")
	v.freeze(v.envMetatable, "the metatable of environments")
	clear(v.givingWay) // a global that gave way to one script would be gone for all

	before(globals.RawGetString("rawset"), func(l *glua.LState) {
		if table, ok := l.Get(1).(*glua.LTable); ok {
			v.refuseFrozen(l, table, l.Get(2))
		}
	})
	for _, changer := range []glua.LValue{
		globals.RawGetString("setmetatable"), v.libraryFunction("package", "seeall"),
		v.libraryFunction("table", "insert"), v.libraryFunction("table", "remove"), v.libraryFunction("table", "sort"),
	} {
		before(changer, v.refuseFrozenArgument)
	}
	before(globals.RawGetString("setfenv"), v.refuseSharedEnvironment)
	before(v.libraryFunction("math", "randomseed"), func(l *glua.LState) { v.raise(l, vmkit.Frozen("the seed of math.random")) })
}

// freeze lists a value, if it is a table, and the tables that it leads to. Scripts may add to the globals and to package.loaded,
// so only the entries that those start with are frozen.
func (v *vm) freeze(value glua.LValue, name string) {
	table, ok := value.(*glua.LTable)
	if !ok || table == v.root.G.Global || table == v.packages.loaded || v.frozen[table] != "" {
		return
	}
	v.frozen[table] = name
	v.freeze(table.Metatable, "the metatable of "+name)
	table.ForEach(func(key, member glua.LValue) { v.freeze(member, name+"."+key.String()) })
}

// isFrozenGlobal reports whether a key names a global that no script may change.
func (v *vm) isFrozenGlobal(key glua.LValue) bool {
	return v.frozen != nil && v.builtins.values[key] != nil
}

// refuseFrozen raises an error if a table's entry may not be changed.
func (v *vm) refuseFrozen(l *glua.LState, table *glua.LTable, key glua.LValue) {
	if name, isFrozen := v.frozen[table]; isFrozen {
		v.raise(l, vmkit.Frozen(name+"."+variableName(key)))
	}
	if table == v.root.G.Global && v.isFrozenGlobal(key) {
		v.raise(l, vmkit.Frozen(key.String()))
	}
	if v.frozen != nil && table == v.packages.loaded && v.packages.standard[variableName(key)] != nil {
		v.raise(l, vmkit.Frozen("package.loaded."+key.String()))
	}
}

// refuseFrozenArgument raises an error if a function's first argument is a frozen table, or that of the globals.
func (v *vm) refuseFrozenArgument(l *glua.LState) {
	table, _ := l.Get(1).(*glua.LTable)
	if name, isFrozen := v.frozen[table]; isFrozen {
		v.raise(l, vmkit.Frozen(name))
	}
	if table == v.root.G.Global {
		v.raise(l, vmkit.Frozen("_G"))
	}
}

// refuseSharedEnvironment keeps setfenv from a library's function, and from level 0, whose thread runs every script.
func (v *vm) refuseSharedEnvironment(l *glua.LState) {
	switch target := l.Get(1).(type) {
	case *glua.LFunction:
		if name, isLibrary := v.builtins.names[target]; isLibrary {
			v.raise(l, vmkit.Frozen("the environment of "+name))
		}
	case glua.LNumber:
		if int(target) <= 0 {
			v.raise(l, vmkit.Frozen("the environment of the thread"))
		}
	}
}

// newEnvMetatable returns the metatable for the environments of a program's instances.
func (v *vm) newEnvMetatable() *glua.LTable {
	if v.envMetatable != nil {
		return v.envMetatable
	}
	metatable := v.root.CreateTable(0, 1)
	metatable.RawSetString("__index", v.root.G.Global)
	return metatable
}
