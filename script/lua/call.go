package lua

import (
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/vmkit"
	glua "github.com/yuin/gopher-lua"
)

// function is a Lua function held by Go.
type function struct {
	vm    *vm
	fn    *glua.LFunction
	owner *instance
	first glua.LValue // set by Bind
}

func (v *vm) funcOf(value glua.LValue, owner *instance) script.Func {
	if fn, ok := value.(*glua.LFunction); ok {
		return &function{vm: v, fn: fn, owner: owner}
	}
	return nil
}

// run calls a function with no arguments, and drops its results.
func (v *vm) run(fn *glua.LFunction, owner *instance) error {
	return v.call(&function{vm: v, fn: fn, owner: owner}, nil, nil)
}

func (*function) Opaque() {}

func (f *function) Owner() script.Instance { return f.owner.public() }

func (f *function) Bind(first script.Value) script.Func {
	fn := f.fn
	if f.first != nil {
		fn = f.vm.root.NewFunction(func(l *glua.LState) int {
			l.Insert(f.first, 1)
			l.Insert(f.fn, 1)
			l.Call(l.GetTop()-1, 1)
			return 1
		})
	}
	return &function{vm: f.vm, fn: fn, owner: f.owner, first: f.vm.toLua(&first)}
}

func (f *function) Invoke(args []script.Value, result *script.Value) error {
	return f.vm.call(f, args, result)
}

// closed reports whether the function's VM or instance has been closed.
func (f *function) closed() bool { return f.vm.closed || f.owner != nil && f.owner.closed }

// call is the one way from Go into Lua. Each call has the whole time limit, so that a runaway callback
// does not take its caller with it; a second timeout inside one outermost call stops them all.
func (v *vm) call(f *function, args []script.Value, result *script.Value) error {
	switch {
	case f.closed():
		return script.ErrClosed
	case v.nesting == 0:
		v.timeouts = 0
	case v.nesting >= vmkit.MaxNesting:
		return &script.Error{Message: vmkit.Overflow}
	}
	t := v.acquire()
	l, count, results := t.l, len(args), 0
	l.Push(f.fn)
	if f.first != nil {
		l.Push(f.first)
		count++
	}
	for i := range args {
		l.Push(v.toLua(&args[i]))
	}
	if result != nil {
		results = 1
	}
	outer, outerMeter := v.running, v.meter
	v.running, v.meter, t.caller = f.owner, meter{countdown: checkEvery}, nil
	var err error
	if thrown := t.try(count, results); thrown != nil {
		err = v.describe(t, thrown)
	} else if result != nil {
		value := l.Get(-1)
		l.Pop(1)
		*result = script.Value{}
		if err = v.fromLua(value, result); err != nil {
			err = unusableResult(f.fn, err)
		}
	}
	if v.last != 0 { // a long call, so the caller is due a look at the clock
		outerMeter.countdown = 0
	}
	v.running, v.meter = outer, outerMeter
	return err
}

// protect is the body of pcall and xpcall. It calls l's first value with the rest. The results take
// their place, or else it returns what was thrown.
func (v *vm) protect(l *glua.LState) glua.LValue {
	if v.nesting >= vmkit.MaxNesting {
		return glua.LString(where(l, 1) + vmkit.Overflow)
	}
	t, count := v.acquire(), l.GetTop()
	t.caller = threadOf(l)
	l.XMoveTo(t.l, count)
	thrown := t.try(count-1, glua.MultRet)
	if thrown == nil {
		t.l.XMoveTo(l, t.l.GetTop())
		return nil
	}
	v.fallen = nil
	v.passOnStop(l, thrown)
	return thrown
}

// passOnStop keeps a script from catching its own timeout.
func (v *vm) passOnStop(l *glua.LState, thrown glua.LValue) {
	if v.stopped {
		l.Error(thrown, 0)
	}
}

func (v *vm) pcall(l *glua.LState) int {
	l.CheckAny(1)
	if thrown := v.protect(l); thrown != nil {
		return push(l, glua.LFalse, thrown)
	}
	l.Insert(glua.LTrue, 1)
	return l.GetTop()
}

func (v *vm) xpcall(l *glua.LState) int {
	handler := l.CheckAny(2)
	l.Remove(2)
	thrown := v.protect(l)
	if thrown == nil {
		l.Insert(glua.LTrue, 1)
		return l.GetTop()
	}
	l.SetTop(0)
	push(l, handler, thrown)
	if v.protect(l) != nil {
		return push(l, glua.LFalse, glua.LString("error in error handling"))
	}
	return push(l, glua.LFalse, l.Get(1))
}

// push pushes a library function's results and returns their count.
func push(l *glua.LState, values ...glua.LValue) int {
	for _, value := range values {
		l.Push(value)
	}
	return len(values)
}
