package lua

import (
	glua "github.com/yuin/gopher-lua"
)

// A coroutine that waits for Go, in wait, in an async call or in coroutine.all, is parked: no script may resume it. Each pcall
// in it runs on a thread of its own, so those threads are parked too, innermost first. The innermost is the one that is woken.
// When it ends, the thread of its pcall is woken with the outcome, and so on out to the coroutine.
//
// A thread is woken with an ending: a function that pushes the results of the call that it is parked in, or raises its error.

const startCoroutineHint = "start one with coroutine.wrap(function() ... end)()"

// canPark reports whether the Go function that the thread is running may return park.
func (t *thread) canPark() bool {
	for ; t != nil; t = t.pcallOn {
		switch {
		case t.parked: // it has woken a thread inside it, and still waits for that
			return true
		case !t.canYield():
			return false
		case t.isCoroutine:
			return true
		}
	}
	return false
}

// park suspends the thread. The Go function that it is running must return the result.
func (t *thread) park() int {
	t.site = t.currentSite()
	t.parked = true
	t.noteParked()
	if t.l.Parent == nil { // a pcall has called it, where gopher-lua wants it to have been resumed
		t.l.Parent = t.pcallOn.l
	}
	t.l.SetTop(0) // so that it yields no values
	return yieldToResumer
}

// unpark ends the call that the thread is parked in, and reports whether it has more to run.
func (t *thread) unpark(ending glua.LGFunction) bool {
	t.parked = false
	count := ending(t.l)
	if wanted := t.site.resultCount; wanted != glua.MultRet {
		t.l.SetTop(t.l.GetTop() - count + wanted)
	}
	t.site = callSite{}
	return t.hasCalls()
}

// wake resumes a parked thread, in a call of its own. No script is there to catch an error, so one goes to the error handler.
func (v *vm) wake(t *thread, owner *instance, ending glua.LGFunction) {
	resume := v.root.NewFunction(func(l *glua.LState) int {
		v.resumeParked(l, t, ending)
		return 0
	})
	if err := v.run(resume, owner); err != nil && !v.closed {
		v.config.ErrorHandler(owner.asInterface(), err)
	}
}

// resumeParked resumes t, and then each thread that waits for the one that has ended. It uses up l's stack, and raises an
// error that ends a coroutine there.
func (v *vm) resumeParked(l *glua.LState, t *thread, ending glua.LGFunction) {
	if enclosingCoroutine(t.l).l.Dead { // it has been abandoned since its wait was over
		return
	}
	for t != nil {
		l.SetTop(0)
		l.Push(t.l)
		v.resume(l, t, ending)
		switch {
		case t.parked:
			return
		case !t.isCoroutine:
			t, ending = t.pcallOn, v.pcallEnding(l, t)
		case t.member != nil:
			t, ending = t.member.finish(l)
		case l.Get(1) == glua.LFalse:
			l.Error(l.Get(2), 0)
		default:
			return
		}
	}
}

// pcallEnding returns the ending of the pcall or xpcall that t ran, from what resume has left on l's stack.
func (v *vm) pcallEnding(l *glua.LState, t *thread) glua.LGFunction {
	if l.Get(1) == glua.LFalse {
		v.coroutineThrow = nil
		return returning(glua.LFalse, v.handleError(l, t, t.handler, l.Get(2)))
	}
	results := make([]glua.LValue, l.GetTop())
	for i := range results {
		results[i] = l.Get(i + 1)
	}
	return returning(results...)
}

// returning makes an ending that gives results.
func returning(results ...glua.LValue) glua.LGFunction {
	return func(l *glua.LState) int { return push(l, results...) }
}

// abandon ends a coroutine that must not go on. If it is of a coroutine.all, so do the others and the one that waits for them.
func (t *thread) abandon() {
	for t != nil {
		t.l.Dead = true
		if t.member == nil {
			return
		}
		group := t.member.group
		group.cancel()
		if group.waiter == nil {
			return
		}
		t = enclosingCoroutine(group.waiter.l)
	}
}
