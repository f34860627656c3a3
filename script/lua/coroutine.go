package lua

import (
	"errors"
	"slices"

	"github.com/jengine-go/jengine/script/vmkit"
	glua "github.com/yuin/gopher-lua"
)

// preludeName is the prelude's file name, by which traces know to leave its calls out.
const preludeName = "(prelude)"

// prelude is the part of the coroutine library that has to be Lua. gopher-lua hands a resumed coroutine its values as
// they come, without padding or trimming them to what the call of yield expects. So yield and wait get a Lua frame that
// takes any number of results, and pass them on through identity, which also keeps the call from being a tail call.
const prelude = `
local suspend, sleep, identity, create, wrap, isGoFunction = ...
local function withLuaFrame(f)
	if isGoFunction(f) then return function(...) return identity(f(...)) end end
	return f
end
function coroutine.yield(...) return identity(suspend(...)) end
function wait(seconds) return identity(sleep(seconds)) end

function coroutine.create(f) return create(withLuaFrame(f)) end
function coroutine.wrap(f) return wrap(withLuaFrame(f)) end`

// yieldToResumer is what a library function returns to gopher-lua, in place of a count of results, to yield.
const yieldToResumer = -1

var errYield = errors.New("attempt to yield across metamethod/C-call boundary")

// openCoroutine replaces gopher-lua's coroutine functions with ones that know of threads, waits and the limits.
func (v *vm) openCoroutine(library *glua.LTable) error {
	if fn, ok := library.RawGetString("wrap").(*glua.LFunction); ok {
		v.gopherWrap = fn.GFunction
	}
	if fn, ok := library.RawGetString("resume").(*glua.LFunction); ok {
		v.gopherResume = fn.GFunction
	}
	v.define(library, functions{"resume": v.coroutineResume, "status": coroutineStatus, "running": coroutineRunning})

	proto, err := v.compileString(preludeName, prelude)
	if err != nil {
		return err
	}
	l := v.root
	l.Push(l.NewFunctionFromProto(proto))
	for _, fn := range []glua.LGFunction{v.yield, v.sleep, identity, v.coroutineCreate, v.coroutineWrap, isGoFunction} {
		l.Push(l.NewFunction(fn))
	}
	err = l.PCall(l.GetTop()-1, 0, nil)
	v.define(library, functions{"all": v.coroutineAll})
	return err
}

// identity returns its arguments.
func identity(l *glua.LState) int { return l.GetTop() }

func isGoFunction(l *glua.LState) int {
	fn, ok := l.Get(1).(*glua.LFunction)
	return push(l, glua.LBool(ok && fn.IsG))
}

// newCoroutine makes a coroutine of one of l's arguments.
func (v *vm) newCoroutine(l *glua.LState, arg int) *thread {
	body := l.Get(arg)
	if body.Type() != glua.LTFunction {
		v.raise(l, errors.New("a coroutine needs a function, got "+body.Type().String()))
	}
	t := v.newThread(body, v.shallowOptions())
	if v.memory != nil {
		t.l.Push(body) // into the slot that gopher-lua leaves empty for it, where the memory limit finds it and its upvalues
	}
	t.isCoroutine = true
	v.coroutinesMade++
	t.serial = v.coroutinesMade
	t.madeAt.File, t.madeAt.Line = callerOf(l)
	return t
}

// place returns the line that a coroutine has reached. If it is at none, as before it starts, it is the line that made it.
func (t *thread) place() vmkit.Place {
	if file, line := callerOf(t.l); line > 0 {
		return vmkit.Place{File: file, Line: line}
	}
	return t.madeAt
}

func (v *vm) coroutineCreate(l *glua.LState) int { return push(l, v.newCoroutine(l, 1).l) }

func (v *vm) coroutineWrap(l *glua.LState) int {
	t := v.newCoroutine(l, 1)
	resume := func(l *glua.LState) int {
		l.Insert(t.l, 1)
		return v.resumeOrRaise(l, t)
	}
	return push(l, l.NewClosure(resume, t.l)) // the upvalue lets a snapshot find the coroutine
}

func (v *vm) coroutineResume(l *glua.LState) int {
	t := threadOf(l.CheckThread(1))
	if reason := v.whyNotResumable(t); reason != "" {
		return push(l, glua.LFalse, glua.LString(reason))
	}
	count := v.resume(l, t, nil)
	v.coroutineThrow = nil // the script has the error now, if there was one
	return count
}

// resumeOrRaise is resume as coroutine.wrap does it: it gives only the values, and raises the coroutine's error in l.
func (v *vm) resumeOrRaise(l *glua.LState, t *thread) int {
	if reason := v.whyNotResumable(t); reason != "" {
		v.raise(l, errors.New(reason))
	}
	count := v.resume(l, t, nil)
	if l.Get(-count) == glua.LFalse {
		l.Error(l.Get(-1), 0)
	}
	return count - 1
}

// whyNotResumable returns an error message, or "" if the coroutine can be resumed.
func (v *vm) whyNotResumable(t *thread) string {
	switch {
	case t.l.Dead:
		return "cannot resume dead coroutine"
	case t.caller != nil:
		return "cannot resume running coroutine"
	case t.parked:
		return "cannot resume a coroutine that is in wait"
	case v.isNestedTooDeep():
		return vmkit.StackOverflowMessage
	}
	return ""
}

// resume runs t, which is l's first value, with the rest for arguments. If t is parked, ending gives the results of the call
// that it is parked in; otherwise it is nil. resume leaves on l's stack only true and the values that t has returned or
// yielded, or false and its error, and returns how many values that is.
func (v *vm) resume(l *glua.LState, t *thread, ending glua.LGFunction) (count int) {
	coroutine := enclosingCoroutine(t.l)
	coroutine.caller = threadOf(l)
	t.yielded = false
	l.G.CurrentThread = l // gopher-lua does not know that protected calls run on threads of their own
	outerNesting := v.nesting
	defer func() {
		if recovered := recover(); recovered != nil {
			thrown := t.caught(recovered)
			v.coroutineThrow = v.inspectThrow(t, thrown)
			t.l.Dead = true
			t.l.Parent = nil
			l.SetTop(0)
			count = push(l, glua.LFalse, thrown)
		}
		coroutine.caller = nil
		v.nesting = outerNesting
		v.resumed = slices.Delete(v.resumed, len(v.resumed)-1, len(v.resumed))
		if v.meter.stopped {
			coroutine.abandon()
		}
		v.rethrowStop(l, l.Get(-1))
	}()
	v.nesting++
	v.resumed = append(v.resumed, t)
	if ending == nil || t.unpark(ending) {
		v.gopherResume(l)
	}
	if !t.parked && !t.l.Dead && !t.hasCalls() { // gopher-lua does not end a thread whose last call was of a Go function
		t.l.XMoveTo(l, t.l.GetTop())
		t.l.Dead = true
	}
	l.Replace(1, glua.LTrue)
	return l.GetTop()
}

// yield is the Go half of coroutine.yield.
func (v *vm) yield(l *glua.LState) int {
	t := threadOf(l)
	if !t.isCoroutine {
		v.raise(l, errYield)
	}
	// In a metamethod, an iterator or a sort, gopher-lua cannot yield, and carries on with no error. A checkpoint before
	// the next instruction notices that.
	t.yielded = true
	v.meter.checkAfter(0)
	return yieldToResumer
}

// enclosingCoroutine returns the coroutine that l runs in, through any pcall, or nil.
func enclosingCoroutine(l *glua.LState) *thread {
	t := threadOf(l)
	for t != nil && !t.isCoroutine {
		t = t.caller
	}
	return t
}

func coroutineRunning(l *glua.LState) int {
	if t := enclosingCoroutine(l); t != nil {
		return push(l, t.l)
	}
	return push(l, glua.LNil)
}

func coroutineStatus(l *glua.LState) int {
	t := threadOf(l.CheckThread(1))
	return push(l, glua.LString(t.status(enclosingCoroutine(l))))
}

// status is coroutine.status, as seen from the running coroutine, which may be nil.
func (t *thread) status(running *thread) string {
	switch {
	case t.l.Dead:
		return "dead"
	case t == running:
		return "running"
	case t.caller != nil:
		return "normal"
	}
	return "suspended"
}
