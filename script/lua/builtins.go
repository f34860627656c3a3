package lua

import (
	glua "github.com/yuin/gopher-lua"
)

// builtins remembers the globals that the VM started with, so that Variables can leave out those that no script has changed.
type builtins struct {
	globals   *glua.LTable
	values    map[glua.LValue]glua.LValue                  // of the globals, by their names
	libraries map[*glua.LTable]map[glua.LValue]glua.LValue // the fields of each global that is a table
	names     map[glua.LValue]string                       // of the globals and the libraries' members, such as "math.abs"
}

// recordBuiltins reads the globals before any script has run.
func recordBuiltins(globals *glua.LTable) builtins {
	b := builtins{
		globals:   globals,
		values:    map[glua.LValue]glua.LValue{},
		libraries: map[*glua.LTable]map[glua.LValue]glua.LValue{},
		names:     map[glua.LValue]string{},
	}
	// Next has the same order in every process, so a function that has two names always ends up with the same one.
	for name, value := globals.Next(glua.LNil); name != glua.LNil; name, value = globals.Next(name) {
		b.add(name, value)
	}
	return b
}

// add records one global, and its members if it is a library.
func (b *builtins) add(name, value glua.LValue) {
	b.values[name] = value
	b.names[value] = name.String()
	library, ok := value.(*glua.LTable)
	if !ok || library == b.globals {
		return
	}
	b.libraries[library] = fieldMap(library)
	for key, member := library.Next(glua.LNil); key != glua.LNil; key, member = library.Next(key) {
		b.names[member] = name.String() + "." + key.String()
	}
}

func fieldMap(table *glua.LTable) map[glua.LValue]glua.LValue {
	fields := map[glua.LValue]glua.LValue{}
	table.ForEach(func(key, value glua.LValue) { fields[key] = value })
	return fields
}

// isUnchanged reports whether a global has the value that it started with, and if that is a library, the same members.
func (b *builtins) isUnchanged(name, value glua.LValue) bool {
	if b.values[name] != value {
		return false
	}
	library, ok := value.(*glua.LTable)
	return !ok || library == b.globals || hasExactly(library, b.libraries[library])
}

func hasExactly(table *glua.LTable, fields map[glua.LValue]glua.LValue) bool {
	count, isSame := 0, true
	table.ForEach(func(key, value glua.LValue) {
		count++
		isSame = isSame && fields[key] == value
	})
	return isSame && count == len(fields)
}
