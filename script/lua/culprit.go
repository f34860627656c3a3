package lua

import (
	"reflect"
	"strings"

	glua "github.com/yuin/gopher-lua"
)

// site is the instruction that a Lua function has reached. It names the variable behind an error, which
// gopher-lua does not. Locals go unnamed, because its record of their scopes is wrong.
type site struct {
	*glua.FunctionProto
	pc int
}

// siteOf returns the site of the call that many levels up l's stack, if that is a Lua function's.
func siteOf(l *glua.LState, level int) (s site, ok bool) {
	debug, ok := l.GetStack(level)
	if !ok {
		return s, false
	}
	value, _ := l.GetInfo("f", debug, glua.LNil)
	fn, ok := value.(*glua.LFunction)
	// Debug gives only the line, which may hold many instructions.
	frame := reflect.Indirect(reflect.ValueOf(debug).Elem().FieldByName("frame"))
	if !ok || fn.IsG || frame.Kind() != reflect.Struct || !frame.FieldByName("Pc").CanInt() {
		return s, false
	}
	s = site{fn.Proto, int(frame.FieldByName("Pc").Int()) - 1}
	return s, 0 <= s.pc && s.pc < len(s.Code) && s.SourceName != preludeName
}

// culprit returns the end of the message for an error of the VM's, such as " (global 'spwan')", or "".
func culprit(t *thread, message string) string {
	s, ok := siteOf(t.l, 0)
	if !ok {
		return ""
	}
	starts := func(prefix string) bool { return strings.HasPrefix(message, prefix) }
	switch i := instruction(s.Code[s.pc]); i.operation() {
	case glua.OP_CALL, glua.OP_TAILCALL:
		if starts("attempt to call") {
			return s.origin(i.a())
		}
	case glua.OP_TFORLOOP:
		if starts("attempt to call") {
			return " (a for loop needs an iterator, such as pairs(t) or ipairs(t))"
		}
	case glua.OP_GETTABLE, glua.OP_GETTABLEKS, glua.OP_SELF:
		if starts("attempt to index") {
			return s.origin(i.b())
		}
	case glua.OP_SETTABLE, glua.OP_SETTABLEKS:
		if starts("attempt to index") {
			return s.origin(i.a())
		}
	case glua.OP_ADD, glua.OP_SUB, glua.OP_MUL, glua.OP_DIV, glua.OP_MOD, glua.OP_POW, glua.OP_LT, glua.OP_LE:
		switch {
		case !starts("cannot perform") && !starts("attempt to compare"):
		case strings.Contains(message, "between number") || starts("attempt to compare number"):
			return s.origin(i.c())
		default:
			return s.origin(i.b())
		}
	case glua.OP_UNM, glua.OP_LEN:
		if starts("__") {
			return s.origin(i.b())
		}
	}
	return ""
}

// argumentName is culprit for an argument of the running library function.
func argumentName(l *glua.LState, arg int) string {
	if s, ok := siteOf(l, 1); ok && instruction(s.Code[s.pc]).operation() == glua.OP_CALL {
		return s.origin(instruction(s.Code[s.pc]).a() + arg)
	}
	return ""
}

// origin says where the value in a register came from, if that is sure.
func (s site) origin(register int) string {
	pc := s.lastWrite(register)
	if pc < 0 || s.DbgSourcePositions[pc] != s.DbgSourcePositions[s.pc] { // on an earlier line, it may be a local's
		return ""
	}
	var kind, name string
	switch i := instruction(s.Code[pc]); i.operation() {
	case glua.OP_GETGLOBAL:
		kind, name = "global", s.Constants[i.wide()].String()
	case glua.OP_GETUPVAL:
		kind, name = "upvalue", s.DbgUpvalues[i.b()]
	case glua.OP_GETTABLEKS, glua.OP_SELF:
		if i.c()&constantBit == 0 || i.a() != register {
			return ""
		}
		if kind, name = "field", s.Constants[i.c()&^constantBit].String(); i.operation() == glua.OP_SELF {
			kind = "method"
		}
	default:
		return ""
	}
	return " (" + kind + " '" + name + "')"
}

// lastWrite returns the last instruction before the site that sets a register, or -1 if a jump may have passed it.
func (s site) lastWrite(register int) int {
	last, passed := -1, 0
	for pc := 0; pc < s.pc; pc++ {
		i := instruction(s.Code[pc])
		writes, at := i.a() == register, pc
		switch i.operation() {
		case glua.OP_JMP:
			if target := i.target(pc); target <= s.pc {
				passed = max(passed, target)
			}
			continue
		case glua.OP_SETGLOBAL, glua.OP_SETUPVAL, glua.OP_SETTABLE, glua.OP_SETTABLEKS, glua.OP_SETLIST,
			glua.OP_EQ, glua.OP_LT, glua.OP_LE, glua.OP_TEST, glua.OP_RETURN, glua.OP_CLOSE, glua.OP_NOP:
			continue
		case glua.OP_CALL, glua.OP_VARARG, glua.OP_LOADNIL, glua.OP_SELF, glua.OP_FORPREP, glua.OP_FORLOOP, glua.OP_TFORLOOP:
			writes = i.a() <= register
		case glua.OP_CLOSURE: // what follows lists its upvalues, and is not run
			pc += int(s.FunctionPrototypes[i.wide()].NumUpvalues)
		}
		if writes {
			if last = at; at < passed {
				last = -1
			}
		}
	}
	return last
}
