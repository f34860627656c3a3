package lua

import (
	"errors"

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
	if fn, ok := library.RawGetString("create").(*glua.LFunction); ok {
		v.gopherCreate = fn.GFunction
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
	for _, fn := range []glua.LGFunction{v.suspend, v.sleep, identity, v.coroutineCreate, v.coroutineWrap, isGoFunction} {
		l.Push(l.NewFunction(fn))
	}
	return l.PCall(l.GetTop()-1, 0, nil)
}

// identity returns its arguments.
func identity(l *glua.LState) int { return l.GetTop() }

func isGoFunction(l *glua.LState) int {
	fn, ok := l.Get(1).(*glua.LFunction)
	return push(l, glua.LBool(ok && fn.IsG))
}

// newCoroutine makes a coroutine of the function that is l's first argument.
func (v *vm) newCoroutine(l *glua.LState) *thread {
	body := l.Get(1)
	if body.Type() != glua.LTFunction {
		v.raise(l, errors.New("a coroutine needs a function, got "+body.Type().String()))
	}
	// A new thread copies its parent's options. The root's give it a shallow stack, which l's may not.
	v.root.Push(body)
	v.gopherCreate(v.root)
	t := v.attachThread(v.root.ToThread(-1))
	v.root.SetTop(0)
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

func (v *vm) coroutineCreate(l *glua.LState) int { return push(l, v.newCoroutine(l).l) }

func (v *vm) coroutineWrap(l *glua.LState) int {
	t := v.newCoroutine(l)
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
	count := v.resume(l, t)
	v.coroutineThrow = nil // the script has the error now, if there was one
	return count
}

// resumeOrRaise is resume as coroutine.wrap does it: it gives only the values, and raises the coroutine's error in l.
func (v *vm) resumeOrRaise(l *glua.LState, t *thread) int {
	if reason := v.whyNotResumable(t); reason != "" {
		v.raise(l, errors.New(reason))
	}
	count := v.resume(l, t)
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
	case t.waiting:
		return "cannot resume a coroutine that is in wait"
	case v.nesting >= vmkit.MaxNesting:
		return vmkit.StackOverflowMessage
	}
	return ""
}

// resume runs the coroutine t, which is l's first value. It pushes true and the coroutine's values, or false and its
// error, and returns how many values it pushed.
func (v *vm) resume(l *glua.LState, t *thread) (count int) {
	t.caller = threadOf(l)
	t.yielded = false
	l.G.CurrentThread = l // gopher-lua does not know that protected calls run on threads of their own
	outerNesting := v.nesting
	defer func() {
		t.caller = nil
		v.nesting = outerNesting
		if recovered := recover(); recovered != nil { // a yield that could not be made
			t.l.Dead = true
			count = push(l, glua.LFalse, thrownValue(recovered))
		}
		v.rethrowStop(l, l.Get(-1))
	}()
	v.nesting++
	if !t.hasErrorHook {
		v.meter.checkAfter(0) // the checkpoint before the first instruction installs the hook
	}
	return v.gopherResume(l)
}

// installErrorHook has a coroutine's calls read as it fails, which is the last moment that they are there. gopher-lua
// overwrites the hook as it starts a coroutine, so this is called from the checkpoint before the first instruction.
func (t *thread) installErrorHook() {
	t.hasErrorHook = true
	t.l.Panic = func(l *glua.LState) {
		t.vm.coroutineThrow = t.vm.inspectThrow(t, l.Get(-1))
		throw(l)
	}
}

// suspend is the Go half of coroutine.yield.
func (v *vm) suspend(l *glua.LState) int {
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
