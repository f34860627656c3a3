package lua

import (
	"github.com/jengine-go/jengine/script/vmkit"
	glua "github.com/yuin/gopher-lua"
)

// pcall is pcall(f, ...).
func (v *vm) pcall(l *glua.LState) int {
	l.CheckAny(1)
	if thrown := v.protectedCall(l); thrown != nil {
		return push(l, glua.LFalse, thrown)
	}
	l.Insert(glua.LTrue, 1)
	return l.GetTop()
}

// xpcall is xpcall(f, handler, ...). The handler runs after the failed calls have gone.
func (v *vm) xpcall(l *glua.LState) int {
	handler := l.CheckAny(2)
	l.Remove(2)
	thrown := v.protectedCall(l)
	if thrown == nil {
		l.Insert(glua.LTrue, 1)
		return l.GetTop()
	}
	l.SetTop(0)
	push(l, handler, thrown)
	if v.protectedCall(l) != nil {
		return push(l, glua.LFalse, glua.LString("error in error handling"))
	}
	return push(l, glua.LFalse, l.Get(1))
}

// protectedCall calls l's first value with the rest, on a thread of its own. If that succeeds, the results take their
// place and it returns nil. Otherwise it returns what was thrown.
func (v *vm) protectedCall(l *glua.LState) glua.LValue {
	if v.nesting >= vmkit.MaxNesting {
		return glua.LString(positionPrefix(l, 1) + vmkit.StackOverflowMessage)
	}
	t := v.acquireThread()
	t.caller = threadOf(l)
	count := l.GetTop()
	l.XMoveTo(t.l, count)
	thrown := t.tryCall(count-1, glua.MultRet)
	if thrown == nil {
		t.l.XMoveTo(l, t.l.GetTop())
		return nil
	}
	v.coroutineThrow = nil
	v.rethrowStop(l, thrown)
	return thrown
}
