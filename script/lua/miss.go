package lua

import (
	"github.com/jengine-go/jengine/script"
	glua "github.com/yuin/gopher-lua"
)

// miss is a name that a namespace lacks. Reading one is allowed, and gives nil; but gopher-lua's error for
// calling that nil names nothing, so the name is kept to add to it.
type miss struct {
	file      string
	line      int
	namespace script.Namespace
	name      string
}

// noteMisses returns the metatable for a namespace.
func (v *vm) noteMisses(n script.Namespace) *glua.LTable {
	meta := v.root.CreateTable(0, 1)
	meta.RawSetString("__index", v.root.NewFunction(func(l *glua.LState) int {
		v.missed = miss{namespace: n, name: l.Get(2).String()}
		v.missed.file, v.missed.line = callerOf(l)
		return 0
	}))
	return meta
}
