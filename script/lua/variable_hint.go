package lua

import (
	"reflect"
	"strings"

	"github.com/jengine-go/jengine/script/vmkit"
	glua "github.com/yuin/gopher-lua"
)

// codePoint is the instruction that a Lua function has reached. The bytecode before it tells which variable a bad
// value came from, which gopher-lua's errors do not say. Locals go unnamed, because its record of their scopes is wrong.
type codePoint struct {
	proto *glua.FunctionProto
	pc    int // the program counter: an index into proto.Code
}

// codePointOf returns the code point of the call that many levels up l's stack, if that is a script's function.
func codePointOf(l *glua.LState, level int) (codePoint, bool) {
	debug, ok := l.GetStack(level)
	if !ok {
		return codePoint{}, false
	}
	value, _ := l.GetInfo("f", debug, glua.LNil)
	fn, ok := value.(*glua.LFunction)
	if !ok || fn.IsG || fn.Proto.SourceName == preludeName {
		return codePoint{}, false
	}
	// Debug gives only the line, which may hold many instructions. The counter is in its private frame.
	frame := reflect.Indirect(reflect.ValueOf(debug).Elem().FieldByName("frame"))
	if frame.Kind() != reflect.Struct || !frame.FieldByName("Pc").CanInt() {
		return codePoint{}, false
	}
	pc := int(frame.FieldByName("Pc").Int()) - 1 // the frame has already moved on to the next instruction
	return codePoint{proto: fn.Proto, pc: pc}, 0 <= pc && pc < len(fn.Proto.Code)
}

func (p codePoint) instructionAt(pc int) instruction { return instruction(p.proto.Code[pc]) }

// explain adds the variable at fault to an error that an instruction has just raised in the thread. It returns any other as it is.
func (t *thread) explain(thrown glua.LValue) glua.LValue {
	text, isText := thrown.(glua.LString)
	if !isText {
		return thrown
	}
	level := 0
	for frame := currentFrame(t.l); frame.exists(); frame = frame.parent() {
		if fn, _ := frame.code(); !fn.IsG || !t.vm.isHidden(fn) { // a helper stands for the instruction that calls it
			break
		}
		level++
	}
	point, ok := codePointOf(t.l, level)
	if !ok {
		return thrown
	}
	file, line := point.proto.SourceName, point.proto.DbgSourcePositions[point.pc]
	position := formatPosition(file, line)
	message, isFromHere := strings.CutPrefix(string(text), position)
	missing := t.vm.lastMissing
	switch {
	case !isFromHere:
		return thrown
	case missing.file == file && missing.line == line && strings.HasPrefix(message, "attempt to call"):
		return text + glua.LString(": "+vmkit.UnknownInNamespace(missing.namespace, missing.name))
	case strings.HasPrefix(message, "cannot perform") && point.loopBoundError() != "":
		return glua.LString(position + point.loopBoundError() + point.variableHint(message))
	}
	return text + glua.LString(point.variableHint(message))
}

// variableHint returns what to add to the message of an error that has just been raised at the code point, such as
// " (global 'spwan')", or "". The message must be one that the failed instruction can raise.
func (p codePoint) variableHint(message string) string {
	startsWith := func(prefix string) bool { return strings.HasPrefix(message, prefix) }
	switch failed := p.instructionAt(p.pc); failed.operation() {
	case glua.OP_CALL, glua.OP_TAILCALL:
		if startsWith("attempt to call") {
			return p.registerHint(failed.a())
		}
		return p.powerHint(message)
	case glua.OP_TFORLOOP:
		if startsWith("attempt to call") {
			return " (a for loop needs an iterator, such as pairs(t) or ipairs(t))"
		}
	case glua.OP_GETTABLE, glua.OP_GETTABLEKS, glua.OP_SELF:
		if startsWith("attempt to index") {
			return p.registerHint(failed.b())
		}
	case glua.OP_SETTABLE, glua.OP_SETTABLEKS:
		if startsWith("attempt to index") {
			return p.registerHint(failed.a())
		}
	case glua.OP_ADD, glua.OP_SUB, glua.OP_MUL, glua.OP_DIV, glua.OP_MOD, glua.OP_POW, glua.OP_LT, glua.OP_LE:
		if !startsWith("cannot perform") && !startsWith("attempt to compare") {
			return ""
		}
		leftIsNumber := strings.Contains(message, "between number") || startsWith("attempt to compare number")
		if leftIsNumber {
			return p.registerHint(failed.c())
		}
		return p.registerHint(failed.b())
	case glua.OP_UNM, glua.OP_LEN:
		if startsWith("__") { // the name of the metamethod that is missing
			return p.registerHint(failed.b())
		}
	}
	return ""
}

// powerHint is variableHint for an error that the helper power has raised.
func (p codePoint) powerHint(message string) string {
	helper := p.instructionAt(p.pc).a() // the operands are in the registers after it
	switch {
	case strings.HasPrefix(message, cannotRaiseToPower+" between number"):
		return p.registerHint(helper + 2)
	case strings.HasPrefix(message, cannotRaiseToPower):
		return p.registerHint(helper + 1)
	}
	return ""
}

// argumentHint is variableHint for an argument of the running library function.
func argumentHint(l *glua.LState, arg int) string {
	point, ok := codePointOf(l, 1)
	if !ok {
		return ""
	}
	call := point.instructionAt(point.pc)
	if call.operation() != glua.OP_CALL {
		return ""
	}
	return point.registerHint(call.a() + arg) // the arguments are in the registers after the function's
}

// registerHint names the variable that a register's value came from, or returns "" if that is not sure.
func (p codePoint) registerHint(register int) string {
	pc, ok := p.lastWrite(register)
	lines := p.proto.DbgSourcePositions
	if !ok || lines[pc] != lines[p.pc] { // a register that was set on an earlier line may be a local
		return ""
	}
	hint := func(kind, name string) string { return " (" + kind + " '" + name + "')" }
	switch write := p.instructionAt(pc); write.operation() {
	case glua.OP_GETGLOBAL:
		return hint("global", p.proto.Constants[write.bx()].String())
	case glua.OP_GETUPVAL:
		return hint("upvalue", upvalueName(p.proto, write.b()))
	case glua.OP_GETTABLEKS, glua.OP_SELF:
		if write.c()&constantFlag == 0 || write.a() != register {
			return ""
		}
		key := p.proto.Constants[write.c()&^constantFlag].String()
		if write.operation() == glua.OP_SELF {
			return hint("method", key)
		}
		return hint("field", key)
	}
	return ""
}

// lastWrite returns the last instruction before the code point that sets a register. It fails if there is none, or if
// a jump may have skipped it.
func (p codePoint) lastWrite(register int) (last int, ok bool) {
	skippableUntil := 0 // the furthest that a jump seen so far goes, without passing the code point
	for pc := 0; pc < p.pc; pc++ {
		current := p.instructionAt(pc)
		if current.mayWrite(register) {
			last = pc
			ok = pc >= skippableUntil
		}
		switch current.operation() {
		case glua.OP_JMP:
			if target := current.jumpTarget(pc); target <= p.pc {
				skippableUntil = max(skippableUntil, target)
			}
		case glua.OP_CLOSURE: // the words that follow list its upvalues, and are not run
			pc += int(p.proto.FunctionPrototypes[current.bx()].NumUpvalues)
		}
	}
	return last, ok
}

// mayWrite reports whether the instruction can change a register.
func (i instruction) mayWrite(register int) bool {
	switch i.operation() {
	case glua.OP_JMP, glua.OP_SETGLOBAL, glua.OP_SETUPVAL, glua.OP_SETTABLE, glua.OP_SETTABLEKS, glua.OP_SETLIST,
		glua.OP_EQ, glua.OP_LT, glua.OP_LE, glua.OP_TEST, glua.OP_RETURN, glua.OP_CLOSE, glua.OP_NOP:
		return false
	case glua.OP_CALL, glua.OP_VARARG, glua.OP_LOADNIL, glua.OP_SELF, glua.OP_FORPREP, glua.OP_FORLOOP, glua.OP_TFORLOOP:
		return register >= i.a() // these write several registers, from A up
	}
	return register == i.a()
}
