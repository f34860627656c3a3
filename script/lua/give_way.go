package lua

import (
	"fmt"
	"slices"
	"strings"

	glua "github.com/yuin/gopher-lua"
)

// commonNames are those of Lua's globals that a script from before they were added may use for itself, as in "if debug then".
// Each has the members by which code shows that it means the library. Those that this VM lacks count too, since libraries
// probe for them, as in "os and os.execute".
var commonNames = map[string][]string{
	"debug": strings.Fields(`getfenv gethook getinfo getlocal getmetatable getregistry getupvalue
		setfenv sethook setlocal setmetatable setupvalue traceback upvalueid upvaluejoin`),
	"gcinfo":   nil,
	"io":       strings.Fields("close flush input lines open output popen read stderr stdin stdout tmpfile type write"),
	"module":   nil,
	"newproxy": nil,
	"os":       strings.Fields("clock date difftime execute exit getenv remove rename setlocale time tmpname"),
	"package":  strings.Fields("config cpath loaded loaders loadlib path preload searchers searchpath seeall"),
}

// globalUses is how a source uses the globals.
type globalUses struct {
	assigned []string
	tested   []string        // for being set, as in "if debug" or "debug or false"
	used     map[string]bool // read for any other purpose, such as a call
	fields   map[string]bool // every string that the source may use as the name of a field
}

// giveWayToGlobals takes away each global that gives way, and that a source assigns. A script from before that name was added
// may start with Room = Room or {}, and must then find nothing. So must one that takes one of commonNames for a flag.
func (v *vm) giveWayToGlobals(proto *glua.FunctionProto) {
	uses := globalUses{used: map[string]bool{}, fields: map[string]bool{}}
	uses.read(proto)
	for _, name := range uses.assigned {
		v.giveWay(name, proto.SourceName+", which assigns it")
	}
	for _, name := range uses.tested {
		members, isCommon := commonNames[name]
		meansOurs := members == nil && uses.used[name] || slices.ContainsFunc(members, func(m string) bool { return uses.fields[m] })
		if isCommon && !meansOurs {
			v.giveWay(name, proto.SourceName+", which tests it as a flag")
		}
	}
}

// giveWay takes a global away, if it is one that gives way.
func (v *vm) giveWay(name, taker string) {
	if !v.givingWay[name] {
		return
	}
	delete(v.givingWay, name)
	v.gaveWay[name] = v.builtins.values[glua.LString(name)]
	v.removeGivenGlobals()
	v.config.Logger.Warn(fmt.Sprintf("the global %s gives way to that of %s", name, taker))
}

// read adds the uses in a function and in all those inside it.
func (u *globalUses) read(proto *glua.FunctionProto) {
	for pc, word := range proto.Code {
		code := instruction(word)
		switch operation := code.operation(); {
		case operation == glua.OP_GETTABLEKS && code.c()&constantFlag != 0:
			u.fields[constantText(proto, code.c()&^constantFlag)] = true
		case operation == glua.OP_LOADK: // which is how a function with many constants names a field
			u.fields[constantText(proto, code.bx())] = true
		case operation == glua.OP_SETGLOBAL:
			u.assigned = append(u.assigned, constantText(proto, code.bx()))
		case operation == glua.OP_GETGLOBAL:
			u.readValue(codePoint{proto: proto, pc: pc}, constantText(proto, code.bx()))
		}
	}
	for _, inner := range proto.FunctionPrototypes {
		u.read(inner)
	}
}

// constantText returns a function's constant if that is a string, and otherwise "".
func constantText(proto *glua.FunctionProto, index int) string {
	if index >= len(proto.Constants) { // the word was data, not an instruction
		return ""
	}
	text, _ := proto.Constants[index].(glua.LString)
	return string(text)
}

// readValue adds the use of the global that the instruction at a code point has put in a register. A function ends in a return,
// so there is always a next instruction.
func (u *globalUses) readValue(p codePoint, name string) {
	register := p.instructionAt(p.pc).a()
	p.pc++
	next := p.instructionAt(p.pc)
	isField := next.operation() == glua.OP_GETTABLEKS && next.b() == register && next.c()&constantFlag != 0
	switch {
	case name == "_G" && isField:
		u.readValue(p, constantText(p.proto, next.c()&^constantFlag))
	case next.operation() == glua.OP_TEST && next.a() == register,
		(next.operation() == glua.OP_TESTSET || next.operation() == glua.OP_NOT) && next.b() == register,
		next.operation() == glua.OP_LOADNIL && p.instructionAt(p.pc+1).operation() == glua.OP_EQ:
		u.tested = append(u.tested, name)
	default:
		u.used[name] = true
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
