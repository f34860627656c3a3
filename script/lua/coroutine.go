package lua

import (
	"errors"
	"math"

	"github.com/jengine-go/jengine/script/vmkit"
	glua "github.com/yuin/gopher-lua"
)

const preludeName = "(prelude)"

// prelude gives yield a Lua frame that takes any number of results. gopher-lua hands a resumed coroutine
// its values as they come, without padding or trimming them to what the call expects.
const prelude = `
local suspend, sleep, pass, create, wrap = ...
local function body(f, native)
	if native(f) then return function(...) return pass(f(...)) end end
	return f
end
function coroutine.yield(...) return pass(suspend(...)) end
function wait(seconds) return pass(sleep(seconds)) end
local native = select(6, ...)
function coroutine.create(f) return create(body(f, native)) end
function coroutine.wrap(f) return wrap(body(f, native)) end`

func (v *vm) openCoroutine(library *glua.LTable) error {
	for name, slot := range map[string]*glua.LGFunction{"create": &v.stock.create, "resume": &v.stock.resume} {
		if fn, ok := library.RawGetString(name).(*glua.LFunction); ok {
			*slot = fn.GFunction
		}
	}
	v.define(library, functions{"resume": v.coResume, "status": coStatus, "running": coRunning})
	proto, err := v.compileString(preludeName, prelude)
	if err != nil {
		return err
	}
	l := v.root
	l.Push(l.NewFunctionFromProto(proto))
	for _, fn := range []glua.LGFunction{v.suspend, v.sleep, (*glua.LState).GetTop, v.coCreate, v.coWrap, isNative} {
		l.Push(l.NewFunction(fn))
	}
	return l.PCall(l.GetTop()-1, 0, nil)
}

func isNative(l *glua.LState) int {
	fn, ok := l.Get(1).(*glua.LFunction)
	return push(l, glua.LBool(ok && fn.IsG))
}

func (v *vm) newCoroutine(l *glua.LState) *thread {
	if l.Get(1).Type() != glua.LTFunction {
		v.raise(l, errors.New("a coroutine needs a function, got "+l.Get(1).Type().String()))
	}
	v.root.Push(l.Get(1))
	v.stock.create(v.root)
	t := v.adopt(v.root.ToThread(-1))
	v.root.SetTop(0)
	t.coroutine = true
	return t
}

func (v *vm) coCreate(l *glua.LState) int { return push(l, v.newCoroutine(l).l) }

func (v *vm) coWrap(l *glua.LState) int {
	t := v.newCoroutine(l)
	return push(l, l.NewFunction(func(l *glua.LState) int {
		l.Insert(t.l, 1)
		return v.resumeOrRaise(l, t)
	}))
}

func (v *vm) resumeOrRaise(l *glua.LState, t *thread) int {
	if refusal := v.refusal(t); refusal != "" {
		v.raise(l, errors.New(refusal))
	}
	count := v.resume(l, t)
	if l.Get(-count) == glua.LFalse {
		l.Error(l.Get(-1), 0)
	}
	return count - 1
}

func (v *vm) coResume(l *glua.LState) int {
	t := threadOf(l.CheckThread(1))
	if refusal := v.refusal(t); refusal != "" {
		return push(l, glua.LFalse, glua.LString(refusal))
	}
	count := v.resume(l, t)
	v.fallen = nil
	return count
}

func (v *vm) refusal(t *thread) string {
	switch {
	case t.l.Dead:
		return "cannot resume dead coroutine"
	case t.caller != nil:
		return "cannot resume running coroutine"
	case t.waiting:
		return "cannot resume a coroutine that is in wait"
	case v.nesting >= vmkit.MaxNesting:
		return vmkit.Overflow
	}
	return ""
}

// resume runs the coroutine t, which is l's first value, and pushes true and its values or false and its error.
func (v *vm) resume(l *glua.LState, t *thread) (count int) {
	t.caller, t.yielded = threadOf(l), false
	l.G.CurrentThread = l
	defer func(nesting int) {
		t.caller, v.nesting = nil, nesting
		if recovered := recover(); recovered != nil { // a yield that could not be made
			t.l.Dead = true
			count = push(l, glua.LFalse, thrownValue(recovered))
		}
		v.passOnStop(l, l.Get(-1))
	}(v.nesting)
	if v.nesting++; !t.hooked {
		v.countdown = 0
	}
	return v.stock.resume(l)
}

// hookErrors reads a coroutine's calls as it fails, which is the last moment that they are there. gopher-lua
// sets the hook as it starts a coroutine, so this waits for the check before the first instruction.
func (t *thread) hookErrors() {
	t.hooked = true
	t.l.Panic = func(l *glua.LState) {
		t.vm.fallen = t.vm.fallOf(t, l.Get(-1))
		throw(l)
	}
}

func (v *vm) suspend(l *glua.LState) int {
	t := threadOf(l)
	if !t.coroutine {
		v.raise(l, errYield)
	}
	// gopher-lua runs on after a yield in a metamethod, an iterator or a sort. The next instruction checks.
	t.yielded, v.countdown = true, 0
	return -1
}

func (v *vm) sleep(l *glua.LState) int {
	t, owner := threadOf(l), v.running
	seconds, ok := l.Get(1).(glua.LNumber)
	if !ok && l.Get(1) != glua.LNil || seconds < 0 || math.IsNaN(float64(seconds)) {
		v.raise(l, vmkit.ErrWait)
	}
	if !t.coroutine {
		v.raise(l, errors.New("wait works only in a coroutine, outside pcall: start one with coroutine.wrap(function() ... end)()"))
	}
	var dropped *bool
	if owner != nil {
		dropped = &owner.closed
	}
	t.waiting = true
	v.waits.Add(float64(seconds), dropped, func(waited float64) {
		t.waiting = false
		err := v.run(v.root.NewFunction(func(l *glua.LState) int {
			push(l, t.l, glua.LNumber(waited))
			return v.resumeOrRaise(l, t)
		}), owner)
		if err != nil && !v.closed {
			v.config.ErrorHandler(owner.public(), err)
		}
	})
	l.SetTop(0)
	return v.suspend(l)
}

// current returns the coroutine that l runs in, through any pcall, or nil.
func current(l *glua.LState) *thread {
	t := threadOf(l)
	for t != nil && !t.coroutine {
		t = t.caller
	}
	return t
}

func coRunning(l *glua.LState) int {
	if t := current(l); t != nil {
		return push(l, t.l)
	}
	return push(l, glua.LNil)
}

func coStatus(l *glua.LState) int {
	status := "suspended"
	switch t := threadOf(l.CheckThread(1)); {
	case t.l.Dead:
		status = "dead"
	case t == current(l):
		status = "running"
	case t.caller != nil:
		status = "normal"
	}
	return push(l, glua.LString(status))
}
