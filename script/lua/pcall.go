package lua

import (
	"github.com/jengine-go/jengine/script/vmkit"
	glua "github.com/yuin/gopher-lua"
)

// pcall is pcall(f, ...).
func (v *vm) pcall(l *glua.LState) int {
	l.CheckAny(1)
	return v.callAndCatch(l, nil)
}

// xpcall is xpcall(f, handler, ...). The handler runs after the failed calls have gone.
func (v *vm) xpcall(l *glua.LState) int {
	handler := l.CheckAny(2)
	l.Remove(2)
	return v.callAndCatch(l, handler)
}

// callAndCatch is pcall, or xpcall if handler is not nil. If the function parks, so does the thread that called it.
func (v *vm) callAndCatch(l *glua.LState, handler glua.LValue) int {
	caller := threadOf(l)
	t, thrown := v.protectedCall(l, caller, nil)
	switch {
	case thrown != nil:
		thrown = v.handleError(l, t, handler, thrown)
		return push(l, glua.LFalse, thrown)
	case t.parked:
		t.handler = handler
		return caller.park()
	}
	l.Insert(glua.LTrue, 1)
	return l.GetTop()
}

// handleError returns what an xpcall's handler makes of an error, or the error itself if handler is nil. It empties l's stack.
// failed is the thread that threw, if there is one.
func (v *vm) handleError(l *glua.LState, failed *thread, handler, thrown glua.LValue) glua.LValue {
	l.SetTop(0)
	if handler == nil {
		return thrown
	}
	push(l, handler, thrown)
	if _, failure := v.protectedCall(l, nil, failed); failure != nil {
		return glua.LString("error in error handling")
	}
	return l.Get(1)
}

// protectedCall calls l's first value with the rest, on a thread of its own. If that succeeds, the results take their
// place. It returns the thread, and what was thrown if it failed. The thread may park only if pcallOn is not nil.
func (v *vm) protectedCall(l *glua.LState, pcallOn, handling *thread) (t *thread, thrown glua.LValue) {
	if v.isNestedTooDeep() {
		return nil, glua.LString(positionPrefix(l, 1) + vmkit.StackOverflowMessage)
	}
	t = v.acquireThread()
	t.caller, t.pcallOn, t.handling = threadOf(l), pcallOn, handling
	count := l.GetTop()
	l.XMoveTo(t.l, count)
	thrown = t.tryCall(count-1, glua.MultRet)
	t.handling = nil
	switch {
	case thrown != nil:
		v.coroutineThrow = nil
		v.rethrowStop(l, thrown)
		return t, thrown
	case t.parked:
		v.pool[v.nesting] = nil // the thread is this call's until it ends
		return t, nil
	}
	t.l.XMoveTo(l, t.l.GetTop())
	return t, nil
}
