package lua

import (
	"iter"
	"slices"
	"weak"

	glua "github.com/yuin/gopher-lua"
)

// pinner turns reads of what the VM provides, such as ipairs and Entity.get, into constants. That saves one or two
// lookups in a map, and two more in an instance, whose variables inherit from the globals.
//
// No script can tell. A global changes only in code that assigns to its name or names one of the doors, and a table's
// member only once some code has taken hold of the table. All code comes here before it runs, and such code puts the
// reads back, also in functions that are running.
type pinner struct {
	globals map[glua.LValue]glua.LValue  // those that no code so far can change
	tables  map[glua.LValue]*glua.LTable // of those, the ones whose members it cannot change either
	pinned  []pinnedFunction

	doorNamed bool
}

// doors are the globals through which a script can change any other.
var doors = []glua.LValue{glua.LString("_G"), glua.LString("getfenv"), glua.LString("setfenv")}

// pinnedFunction keeps a function as it was compiled.
type pinnedFunction struct {
	proto     weak.Pointer[glua.FunctionProto]
	code      []uint32
	constants int
}

// start takes the globals as they now stand.
func (p *pinner) start(globals *glua.LTable) {
	p.globals, p.tables = map[glua.LValue]glua.LValue{}, map[glua.LValue]*glua.LTable{}
	globals.ForEach(func(name, value glua.LValue) {
		p.globals[name] = value
		if table, ok := value.(*glua.LTable); ok && name != glua.LString("string") { // which strings' metatable holds
			p.tables[name] = table
		}
	})
}

// admit is given each chunk before it runs.
func (p *pinner) admit(chunk *glua.FunctionProto) {
	before := len(p.globals) + len(p.tables)
	if eachFunction(chunk, p.dropChanged); len(p.globals)+len(p.tables) < before {
		p.pinAgain()
	}
	eachFunction(chunk, func(proto *glua.FunctionProto) {
		f := pinnedFunction{code: slices.Clone(proto.Code), constants: len(proto.Constants)}
		if p.pin(proto); len(proto.Constants) == f.constants {
			return
		}
		if f.proto = weak.Make(proto); len(p.pinned) == cap(p.pinned) {
			p.pinned = slices.DeleteFunc(p.pinned, func(f pinnedFunction) bool { return f.proto.Value() == nil })
			p.pinned = slices.Grow(p.pinned, len(p.pinned))
		}
		p.pinned = append(p.pinned, f)
	})
}

func (p *pinner) dropChanged(proto *glua.FunctionProto) {
	for use := range globalUses(proto) {
		switch {
		case slices.Contains(doors, use.name):
			p.doorNamed = true
			clear(p.globals)
			clear(p.tables)
		case use.assigns:
			delete(p.globals, use.name)
			delete(p.tables, use.name)
		case use.member == nil:
			delete(p.tables, use.name)
		}
	}
}

func (p *pinner) pinAgain() {
	for _, f := range p.pinned {
		if proto := f.proto.Value(); proto != nil {
			copy(proto.Code, f.code)
			proto.Constants = proto.Constants[:f.constants]
			p.pin(proto)
		}
	}
}

func (p *pinner) pin(proto *glua.FunctionProto) {
	for use := range globalUses(proto) {
		value := p.globals[use.name]
		if value == nil || len(proto.Constants) > wideMask {
			continue
		}
		if table := p.tables[use.name]; table != nil && table.RawGet(use.member) != glua.LNil {
			value, proto.Code[use.at+1] = table.RawGet(use.member), noOperation
		}
		proto.Code[use.at] = loadConstant(instruction(proto.Code[use.at]).a(), len(proto.Constants))
		proto.Constants = append(proto.Constants, value)
	}
}

// original returns a function's code as it was compiled.
func (p *pinner) original(proto *glua.FunctionProto) []uint32 {
	key := weak.Make(proto)
	if i := slices.IndexFunc(p.pinned, func(f pinnedFunction) bool { return f.proto == key }); i >= 0 {
		return p.pinned[i].code
	}
	return proto.Code
}

// globalUse is an instruction that reads or assigns a global.
type globalUse struct {
	at      int
	name    glua.LValue
	assigns bool
	member  glua.LValue // not nil if the next instruction only swaps the global for this member of it
}

func globalUses(proto *glua.FunctionProto) iter.Seq[globalUse] {
	return func(yield func(globalUse) bool) {
		targets := jumpTargets(proto.Code)
		for at, word := range proto.Code {
			i := instruction(word)
			if i.operation() != glua.OP_GETGLOBAL && i.operation() != glua.OP_SETGLOBAL {
				continue
			}
			use := globalUse{at: at, name: proto.Constants[i.wide()], assigns: i.operation() == glua.OP_SETGLOBAL}
			next := instruction(proto.Code[at+1]) // a function ends in a return
			if next.operation() == glua.OP_GETTABLEKS && next.a() == i.a() && next.b() == i.a() && next.c()&constantBit != 0 && !targets[at+1] {
				use.member = proto.Constants[next.c()&^constantBit]
			}
			if !yield(use) {
				return
			}
		}
	}
}
