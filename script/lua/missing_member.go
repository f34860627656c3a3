package lua

import (
	"github.com/jengine-go/jengine/script"
	glua "github.com/yuin/gopher-lua"
)

// missingMember is a name that a script read from a namespace which lacks it. That is allowed, and gives nil. But
// gopher-lua's error for calling the nil names nothing, so the name is kept to add to that error.
type missingMember struct {
	file      string
	line      int
	namespace script.Namespace
	name      string
}

// namespaceMetatable returns a metatable that records each read of a missing member in v.lastMissing.
func (v *vm) namespaceMetatable(namespace script.Namespace) *glua.LTable {
	metatable := v.root.CreateTable(0, 1)
	metatable.RawSetString("__index", v.root.NewFunction(func(l *glua.LState) int {
		file, line := callerOf(l)
		v.lastMissing = missingMember{file: file, line: line, namespace: namespace, name: l.Get(2).String()}
		return 0
	}))
	return metatable
}
