package lua

import (
	"context"
	"time"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/vmkit"
	glua "github.com/yuin/gopher-lua"
)

// function is a Lua function held by Go. It implements [script.Func].
type function struct {
	vm       *vm
	fn       *glua.LFunction
	owner    *instance   // nil if it belongs to the VM as a whole
	boundArg glua.LValue // passed before the other arguments; nil unless Bind made this function
}

// newHandle makes a function for Go to hold. It is tracked, because a snapshot must capture what it has closed over even
// if no variable leads to it.
func (v *vm) newHandle(fn *glua.LFunction, owner *instance, boundArg glua.LValue) *function {
	f := &function{vm: v, fn: fn, owner: owner, boundArg: boundArg}
	v.handles.add(f)
	return f
}

func (*function) Opaque() {}

// Registry makes the function a [script.RegistryUser].
func (f *function) Registry() *script.Registry { return f.vm.registry }

func (f *function) Owner() script.Instance { return f.owner.asInterface() }

func (f *function) Bind(first script.Value) script.Func {
	fn := f.fn
	if f.boundArg != nil { // there is room for only one, so a wrapper passes the earlier one
		fn = f.vm.root.NewClosure(callWithBoundArg, f.fn, f.boundArg)
	}
	return f.vm.newHandle(fn, f.owner, f.vm.toLua(&first))
}

// callWithBoundArg calls its first upvalue, with its second before the other arguments.
func callWithBoundArg(l *glua.LState) int {
	l.Insert(l.Get(glua.UpvalueIndex(2)), 1)
	l.Insert(l.Get(glua.UpvalueIndex(1)), 1)
	l.Call(l.GetTop()-1, 1)
	return 1
}

func (f *function) Invoke(args []script.Value, result *script.Value) error {
	return f.vm.call(f, args, result)
}

// InvokeContext makes the function a [script.ContextFunc].
func (f *function) InvokeContext(ctx context.Context, args []script.Value, result *script.Value) error {
	return f.vm.RunContext(ctx, func() error { return f.vm.call(f, args, result) })
}

// RunContext makes the VM a [script.ContextVM]. Nothing watches ctx: the checkpoints of limit.go ask whether it has ended.
func (v *vm) RunContext(ctx context.Context, work func() error) error {
	return v.calls.Run(ctx, &v.waits, work)
}

// closed reports whether the function's VM or instance has been closed.
func (f *function) closed() bool { return f.vm.closed || f.owner != nil && f.owner.closed }

// run calls a function with no arguments, and drops its results.
func (v *vm) run(fn *glua.LFunction, owner *instance) error {
	return v.call(&function{vm: v, fn: fn, owner: owner}, nil, nil)
}

// call is the one way from Go into Lua. A nil result drops what the function returns.
//
// Each call has the whole of the budget and of the time limit, so that a callback is never blamed for its caller's work.
// What it uses counts against its caller too. A runaway callback is stopped alone, but a second stop inside one
// outermost call stops them all.
func (v *vm) call(f *function, args []script.Value, result *script.Value) error {
	if f.closed() {
		return script.ErrClosed
	}
	if v.isNestedTooDeep() {
		return &script.Error{Message: vmkit.StackOverflowMessage}
	}
	if err := v.calls.Err(); err != nil {
		return &script.Error{Message: err.Error(), Err: err}
	}
	if v.nesting == 0 {
		v.stops = 0
	}
	var start time.Duration
	if v.clock.isDue() {
		start = v.readClock()
	}
	t := v.acquireThread()
	argCount := f.pushWithArgs(t.l, args)
	resultCount := 0
	if result != nil {
		resultCount = 1
	}

	outerInstance, outerMeter := v.running, v.meter
	v.running = f.owner
	v.meter = v.newMeter(start)
	if v.watched {
		v.beginWatching()
	}
	var err error
	if thrown := t.tryCall(argCount, resultCount); thrown != nil {
		err = v.toError(t, thrown)
	} else if result != nil {
		err = f.popResult(t.l, result)
	}
	v.running = outerInstance
	if v.nesting > 0 {
		v.returnToCaller(outerMeter)
	} else if v.watched {
		v.endWatching()
	}
	return err
}

// pushWithArgs pushes the function and its arguments, and returns the number of arguments.
func (f *function) pushWithArgs(l *glua.LState, args []script.Value) int {
	count := len(args)
	l.Push(f.fn)
	if f.boundArg != nil {
		l.Push(f.boundArg)
		count++
	}
	for i := range args {
		l.Push(f.vm.toLua(&args[i]))
	}
	return count
}

// popResult moves what the function returned into result. If Go cannot take it, the error points at the function.
func (f *function) popResult(l *glua.LState, result *script.Value) error {
	*result = script.Value{}
	err := f.vm.fromLua(pop(l), result)
	if err == nil {
		return nil
	}
	failure := vmkit.BadResult(err)
	if proto := f.fn.Proto; proto != nil {
		failure.File, failure.Line = proto.SourceName, proto.LineDefined
	}
	return failure
}
