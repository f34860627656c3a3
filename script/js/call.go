package js

import (
	"errors"
	"fmt"
	"math"

	"github.com/dop251/goja"
	"github.com/jengine-go/jengine/internal/vmkit"
	"github.com/jengine-go/jengine/script"
)

// function is a JavaScript function held by Go.
type function struct {
	vm    *vm
	value goja.Value
	fn    goja.Callable
	owner *instance
	first goja.Value // set by Bind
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
	return &function{f.vm, f.value, f.fn, f.owner, f.vm.toJS(&first)}
}

func (f *function) Invoke(args []script.Value) (result script.Value, err error) {
	v := f.vm
	base := len(v.values)
	if f.first != nil {
		v.values = append(v.values, f.first)
	}
	for i := range args {
		v.values = append(v.values, v.toJS(&args[i]))
	}
	err = v.run(f.owner, func() error {
		returned, err := f.fn(goja.Undefined(), v.values[base:]...)
		if err != nil || f.first != nil {
			return err
		}
		return v.readResult(returned, &result)
	})
	v.values = v.values[:base]
	return result, err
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
		return &script.Error{Message: "result: " + err.Error(), Err: err}
	}
	return nil
}

// run is the one way from Go into JavaScript.
func (v *vm) run(owner *instance, enter func() error) (err error) {
	switch {
	case v.closed || owner != nil && owner.closed:
		return script.ErrClosed
	case v.nesting == 0:
		v.timeouts = 0
		v.watchdog.begin()
	case v.nesting >= vmkit.MaxNesting:
		return &script.Error{Message: vmkit.Overflow}
	}
	outer, began := v.running, v.watchdog.ticks.Load()
	v.running = owner
	v.nesting++
	if err = attempt(enter); err != nil {
		err = v.failure(err, began)
	}
	if len(v.rejected) > 0 && v.nesting == 1 && !v.batching {
		err = v.reportRejections(owner, err)
	}
	v.running = outer
	if v.nesting--; v.nesting == 0 {
		v.watchdog.end()
	}
	return err
}

// attempt turns a panic into an error. goja lets through those that are not exceptions.
func attempt(enter func() error) (err error) {
	returned := false
	defer func() {
		if returned {
			return
		}
		recovered := recover()
		if err, _ = recovered.(error); err == nil {
			err = fmt.Errorf("panic: %v", recovered)
		}
	}()
	err = enter()
	returned = true
	return err
}

// failure describes the error of a call that began at a tick of the watchdog. An interrupt ends every call
// in progress, unless a nested one took most of the time: then that one alone, but only once.
func (v *vm) failure(err error, began uint32) error {
	if _, stopped := errors.AsType[*goja.InterruptedError](err); stopped && v.nesting > 1 {
		if v.timeouts > 0 || v.watchdog.ticks.Load()-began <= looks/2 {
			return script.ErrClosed // not this function's fault
		}
		v.timeouts++
		v.watchdog.end()
		v.watchdog.begin()
	}
	return v.describe(err)
}

// try runs Go code that may throw an exception.
func (v *vm) try(fn func()) error {
	if thrown := v.runtime.Try(fn); thrown != nil {
		return thrown
	}
	return nil
}

// Batch runs fn inside one outer call, so that goja keeps its stack between the calls in it.
// The promise jobs that they queue run at its end.
func (v *vm) Batch(fn func()) {
	if v.closed || v.batching || v.nesting > 0 {
		fn()
		return
	}
	v.batch, v.batching, v.jobOwner = fn, true, nil
	defer func() {
		v.batch, v.batching, v.running, v.nesting = nil, false, nil, 0
		v.watchdog.end()
	}()
	if _, err := v.enclose(goja.Undefined()); err != nil {
		v.watchdog.end()
		v.config.OnError(v.jobOwner.public(), v.describe(err))
	}
	if v.batching, v.nesting = false, 0; len(v.rejected) > 0 {
		if err := v.run(nil, func() error { return nil }); err != nil && !v.closed {
			v.config.OnError(nil, err)
		}
	}
}

func (v *vm) runBatch(goja.FunctionCall) goja.Value {
	v.batch()
	v.nesting, v.timeouts = 1, 0 // the jobs that follow count as one call
	v.watchdog.begin()
	return goja.Undefined()
}

func (v *vm) toJS(value *script.Value) goja.Value {
	if value.Kind != script.KindNumber {
		return v.dataToJS(value.Plain())
	}
	if v.boxed == nil || math.Float64bits(v.boxed.ToFloat()) != math.Float64bits(value.Number) {
		v.boxed = v.runtime.ToValue(value.Number)
	}
	return v.boxed
}
