package lua

import (
	"fmt"

	glua "github.com/yuin/gopher-lua"
)

// giveWayToGlobals takes away each of the registry's globals that gives way, and that a function or one inside it assigns.
// A script from before that name was added may start with Room = Room or {}, and must then find nothing.
func (v *vm) giveWayToGlobals(proto *glua.FunctionProto) {
	for _, word := range proto.Code {
		code := instruction(word)
		if code.operation() != glua.OP_SETGLOBAL || code.bx() >= len(proto.Constants) {
			continue
		}
		name := proto.Constants[code.bx()].String()
		if v.givingWay[name] {
			delete(v.givingWay, name)
			v.gaveWay[name] = v.builtins.values[glua.LString(name)]
			v.removeGivenGlobals()
			v.config.Logger.Warn(fmt.Sprintf("the global %s gives way to that of %s, which assigns it", name, proto.SourceName))
		}
	}
	for _, inner := range proto.FunctionPrototypes {
		v.giveWayToGlobals(inner)
	}
}

// removeGivenGlobals takes away the globals that have given way, but not a value that a script has put in their place.
func (v *vm) removeGivenGlobals() {
	for name, ours := range v.gaveWay {
		if v.root.G.Global.RawGetString(name) == ours {
			v.root.G.Global.RawSetString(name, glua.LNil)
		}
	}
}
