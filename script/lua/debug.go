package lua

import (
	"fmt"
	"strings"

	glua "github.com/yuin/gopher-lua"
)

// A long traceback shows only this many calls from its start, and from its end.
const tracebackHead, tracebackTail = 12, 10

// newDebugLibrary makes the part of Lua's debug library that only looks. The rest would let a script past hidden metatables,
// other scripts' variables and the limits.
func (v *vm) newDebugLibrary() *glua.LTable {
	return v.newLibrary(functions{"getinfo": v.debugGetInfo, "getmetatable": debugGetMetatable, "traceback": v.debugTraceback})
}

// debugGetMetatable is debug.getmetatable(value). Unlike Lua's, it heeds __metatable.
func debugGetMetatable(l *glua.LState) int { return push(l, l.GetMetatable(l.CheckAny(1))) }

// activeCall is a call in progress, as the debug library shows it.
type activeCall struct {
	fn   *glua.LFunction
	line int    // -1 in a Go function
	name string // by which it was called; "" if that is not known
}

// activeCalls returns up to that many calls in progress, innermost first, through pcall and coroutines back to Go. Those of an
// xpcall's handler are followed by those that failed. It leaves out the prelude's and the helpers'.
func (t *thread) activeCalls(most int) []activeCall {
	var calls []activeCall
	for t != nil {
		for frame := currentFrame(t.l); frame.exists() && len(calls) < most; frame = frame.parent() {
			call := frame.describe()
			if !t.vm.isHidden(call.fn) {
				calls = append(calls, call)
			}
		}
		if t.handling != nil {
			t = t.handling
		} else {
			t = t.caller
		}
	}
	return calls
}

// isHidden reports whether a function is part of the VM's own workings.
func (v *vm) isHidden(fn *glua.LFunction) bool {
	if !fn.IsG {
		return fn.Proto.SourceName == preludeName
	}
	for _, helper := range v.helpers {
		if helper == fn {
			return true
		}
	}
	return false
}

func (f callFrame) describe() activeCall {
	fn, next := f.code()
	call := activeCall{fn: fn, line: -1}
	if !fn.IsG {
		call.line = fn.Proto.DbgSourcePositions[max(next-1, 0)]
	}
	tookCallersPlace := f.record.FieldByIndex(tailCallsField.Index).Int() > 0
	if tookCallersPlace || !f.parent().exists() {
		return call
	}
	if caller, next := f.parent().code(); !caller.IsG {
		for _, site := range caller.Proto.DbgCalls {
			if site.Pc == next-1 && site.Name != "?" {
				call.name = site.Name
			}
		}
	}
	return call
}

// takeThread removes a first argument that is a coroutine, and returns it. If there is none, it returns the running thread.
func takeThread(l *glua.LState) *thread {
	coroutine, ok := l.Get(1).(*glua.LState)
	if !ok {
		return threadOf(l)
	}
	l.Remove(1)
	return threadOf(coroutine)
}

// debugTraceback is debug.traceback(coroutine?, message?, level?). It returns a message that is not text as it is.
func (v *vm) debugTraceback(l *glua.LState) int {
	t := takeThread(l)
	var out strings.Builder
	if message, isText := asText(l.Get(1)); isText {
		v.writeLimited(l, &out, message+"\n")
	} else if l.Get(1) != glua.LNil {
		return push(l, l.Get(1))
	}
	level := 0
	if t.l == l {
		level = 1 // not traceback itself
	}
	calls := t.activeCalls(maxStackValues)
	v.countWork(l, len(calls))
	calls = calls[min(max(optInt(l, 2, level), 0), len(calls)):]
	out.WriteString("stack traceback:")
	for i, call := range calls {
		switch {
		case i < tracebackHead || i >= len(calls)-tracebackTail:
			v.writeLimited(l, &out, "\n\t"+call.String())
		case i == tracebackHead:
			out.WriteString("\n\t...")
		}
	}
	return push(l, glua.LString(out.String()))
}

// String returns the call's line in a traceback.
func (c activeCall) String() string {
	place := "[C]: " // Lua's word for what is not a script, which libraries look for
	if !c.fn.IsG {
		place = formatPosition(c.fn.Proto.SourceName, c.line)
	}
	switch {
	case c.name != "":
		return place + "in function '" + c.name + "'"
	case c.fn.IsG:
		return place + "?"
	case c.fn.Proto.LineDefined == 0:
		return place + "in main chunk"
	}
	return fmt.Sprintf("%sin function <%s:%d>", place, c.fn.Proto.SourceName, c.fn.Proto.LineDefined)
}

// debugGetInfo is debug.getinfo(coroutine?, function or level). It gives every field that it has, whichever are asked for.
func (v *vm) debugGetInfo(l *glua.LState) int {
	t := takeThread(l)
	if fn, ok := l.Get(1).(*glua.LFunction); ok {
		return push(l, callInfo(l, activeCall{fn: fn, line: -1}, fn))
	}
	level := checkInt(l, 1)
	calls := t.activeCalls(level + 1)
	v.countWork(l, len(calls))
	if level < 0 || level >= len(calls) {
		return push(l, glua.LNil)
	}
	call := calls[level]
	if call.fn.IsG && v.builtins.names[call.fn] == "" { // one such as wake's is not for a script to call
		return push(l, callInfo(l, call, glua.LNil))
	}
	return push(l, callInfo(l, call, call.fn))
}

// callInfo makes the result of debug.getinfo, with fn for its field func.
func callInfo(l *glua.LState, call activeCall, fn glua.LValue) *glua.LTable {
	mark, source, what, first, last := "=", "[C]", "C", -1, -1
	if proto := call.fn.Proto; proto != nil {
		mark, source, what, first, last = "@", proto.SourceName, "Lua", proto.LineDefined, proto.LastLineDefined
	}
	if first == 0 {
		what, last = "main", 0
	}
	info := l.NewTable()
	info.RawSetString("source", glua.LString(mark+source))
	info.RawSetString("short_src", glua.LString(source))
	info.RawSetString("what", glua.LString(what))
	info.RawSetString("linedefined", glua.LNumber(first))
	info.RawSetString("lastlinedefined", glua.LNumber(last))
	info.RawSetString("currentline", glua.LNumber(call.line))
	info.RawSetString("nups", glua.LNumber(len(call.fn.Upvalues)))
	info.RawSetString("func", fn)
	if call.name != "" {
		info.RawSetString("name", glua.LString(call.name))
	}
	return info
}
