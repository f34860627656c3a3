package js

import (
	"github.com/dop251/goja"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/vmkit"
)

// function is a JavaScript function held by Go.
type function struct {
	vm    *vm
	value goja.Value
	fn    goja.Callable
	owner *instance
	first goja.Value // set by Bind
	open  int        // what vm.closings was when the owner was last seen open, which spares most calls a look
}

func (v *vm) funcOf(value goja.Value, owner *instance) script.Func {
	if fn, ok := goja.AssertFunction(value); ok {
		return &function{vm: v, value: value, fn: fn, owner: owner}
	}
	return nil
}

func (*function) Opaque() {}

func (f *function) Owner() script.Instance { return f.owner.public() }

func (f *function) Bind(first script.Value) script.Func {
	fn := f.fn
	if f.first != nil {
		fn = func(this goja.Value, args ...goja.Value) (goja.Value, error) {
			return f.fn(this, append([]goja.Value{f.first}, args...)...)
		}
	}
	return &function{vm: f.vm, value: f.value, fn: fn, owner: f.owner, first: f.vm.toJS(&first)}
}

func (f *function) Invoke(args []script.Value, result *script.Value) (err error) {
	v := f.vm
	if f.open != v.closings {
		if v.isClosed(f.owner) {
			return script.ErrClosed
		}
		f.open = v.closings
	}
	c, ok := v.begin(f.owner)
	if !ok {
		return &script.Error{Message: vmkit.Overflow}
	}
	defer v.end(&c, &err)
	if f.first != nil {
		v.values = append(v.values, f.first)
	}
	for i := range args {
		v.values = append(v.values, v.toJS(&args[i]))
	}
	returned, err := f.fn(goja.Undefined(), v.values[c.base:]...)
	if err == nil && result != nil {
		*result = script.Value{}
		err = v.readResult(returned, result)
	}
	c.returned = true
	return err
}

// readResult converts a result. That of an async function is its value if it has one yet, and otherwise nil.
func (v *vm) readResult(value goja.Value, result *script.Value) (err error) {
	if promise := asPromise(value); promise != nil {
		if promise.State() != goja.PromiseStateFulfilled {
			return nil
		}
		value = promise.Result()
	}
	if thrown := v.try(func() { err = v.fromJS(value, result) }); thrown != nil {
		return thrown
	}
	if err != nil {
		failure := vmkit.BadResult(err)
		if v.running != nil { // goja does not say where a function was written
			failure.File = v.running.name
		}
		return failure
	}
	return nil
}

func (v *vm) isClosed(owner *instance) bool { return v.closed || owner != nil && owner.closed }

// run makes a call into JavaScript out of whatever enter does.
func (v *vm) run(owner *instance, enter func() error) (err error) {
	if v.isClosed(owner) {
		return script.ErrClosed
	}
	c, ok := v.begin(owner)
	if !ok {
		return &script.Error{Message: vmkit.Overflow}
	}
	defer v.end(&c, &err)
	err = enter()
	c.returned = true
	return err
}

// call is a call from Go that is in progress.
type call struct {
	outer    *instance
	base     int    // of its arguments in vm.values
	began    uint32 // by the watchdog's ticks
	returned bool
}

// begin starts a call, unless too many are in progress.
func (v *vm) begin(owner *instance) (c call, ok bool) {
	if v.nesting == 0 {
		v.timeouts = 0
		v.watchdog.begin()
	} else if v.nesting >= vmkit.MaxNesting {
		return c, false
	}
	c = call{outer: v.running, base: len(v.values), began: v.watchdog.ticks.Load()}
	v.running = owner
	v.nesting++
	return c, true
}

// end is deferred. goja lets through the panics that are not exceptions, and they become the call's error.
func (v *vm) end(c *call, err *error) {
	if !c.returned {
		*err = panicError(recover())
	}
	if *err != nil {
		*err = v.failure(*err, c.began)
	}
	if len(v.rejected) > 0 && v.nesting == 1 && !v.batching {
		*err = v.reportRejections(v.running, *err)
	}
	v.running, v.values = c.outer, v.values[:c.base]
	if v.nesting--; v.nesting == 0 && !v.batching { // in a batch, the next begin does it
		v.watchdog.end()
	}
}

// failure describes the error of a call that began at a tick of the watchdog. An interrupt ends every call
// in progress, unless a nested one took most of the time: then that one alone, but only once.
func (v *vm) failure(err error, began uint32) error {
	if !v.watchdog.fired() {
		return v.describe(err)
	}
	if v.nesting > 1 {
		if v.timeouts > 0 || v.watchdog.ticks.Load()-began <= looks/2 {
			return script.ErrClosed // not this function's fault
		}
		v.timeouts++
		v.watchdog.begin()
	}
	failure := v.describe(err) // it may be an exception that the interrupt of a nested call led to
	failure.Message, failure.Err = script.ErrTimeout.Error(), script.ErrTimeout
	return failure
}

// try runs Go code that may throw an exception.
func (v *vm) try(fn func()) error {
	if thrown := v.runtime.Try(fn); thrown != nil {
		return thrown
	}
	return nil
}
