package js

import (
	"slices"

	"github.com/dop251/goja"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/vmkit"
)

// function is a JavaScript function held by Go. It implements script.Func.
type function struct {
	vm       *vm
	value    goja.Value // as scripts see it
	callable goja.Callable
	owner    *instance  // nil if it belongs to no instance
	boundArg goja.Value // passed ahead of the others; set by Bind

	// checkedAt is what vm.closeCount was when the owner was last found open. While the two are equal nothing has been
	// closed, so a call need not read the owner, which is seldom in the processor's cache.
	checkedAt int
}

// funcOf returns a value as a script.Func, or nil if it is no function.
func (v *vm) funcOf(value goja.Value, owner *instance) script.Func {
	if callable, ok := goja.AssertFunction(value); ok {
		return &function{vm: v, value: value, callable: callable, owner: owner}
	}
	return nil
}

// heldFuncOf is funcOf for a function that Go may be alone in holding, so that snapshots must be told of it.
func (v *vm) heldFuncOf(value goja.Value, owner *instance) script.Func {
	fn := v.funcOf(value, owner)
	if f, ok := fn.(*function); ok {
		v.hold(f)
	}
	return fn
}

func (*function) Opaque() {}

// Registry makes the function a [script.RegistryUser].
func (f *function) Registry() *script.Registry { return f.vm.registry }

func (f *function) Owner() script.Instance { return f.owner.asInterface() }

func (f *function) Bind(first script.Value) script.Func {
	callable := f.callable
	if f.boundArg != nil { // there is room for one bound argument, so the earlier one moves into a closure
		callable = func(this goja.Value, args ...goja.Value) (goja.Value, error) {
			return f.callable(this, append([]goja.Value{f.boundArg}, args...)...)
		}
	}
	bound := &function{vm: f.vm, value: f.value, callable: callable, owner: f.owner, boundArg: f.vm.toJS(&first)}
	isEntry := f.owner != nil && slices.Contains(f.owner.entryValues, f.value)
	if !isEntry || first.Kind == script.KindData { // snapshots reach an entry through its instance
		f.vm.hold(bound)
	}
	return bound
}

// Invoke repeats the steps of vm.run, because it runs for every entity in every frame and a closure would slow it.
func (f *function) Invoke(args []script.Value, result *script.Value) (err error) {
	v := f.vm
	if f.checkedAt != v.closeCount {
		if v.isClosed(f.owner) {
			return script.ErrClosed
		}
		f.checkedAt = v.closeCount
	}
	c, ok := v.beginCall(f.owner)
	if !ok {
		return &script.Error{Message: vmkit.StackOverflowMessage}
	}
	defer v.endCall(&c, &err)
	returned, err := f.callable(goja.Undefined(), f.pushArgs(args)...)
	if err == nil && result != nil {
		*result = script.Value{}
		err = v.readResult(returned, result)
	}
	c.returned = true
	return err
}

// InvokeNow makes the function a [script.PromiseFunc].
func (f *function) InvokeNow(args []script.Value, result *script.Value) (isPending bool, err error) {
	err = f.vm.run(f.owner, func() error {
		returned, err := f.callable(goja.Undefined(), f.pushArgs(args)...)
		if err != nil {
			return err
		}
		promise := asPromise(returned)
		isPending = promise != nil && promise.State() == goja.PromiseStatePending
		if result == nil {
			return nil
		}
		*result = script.Value{}
		return f.vm.readResult(returned, result)
	})
	return isPending, err
}

// pushArgs converts the arguments of a call, which has begun, and returns them.
func (f *function) pushArgs(args []script.Value) []goja.Value {
	v := f.vm
	first := len(v.argStack)
	if f.boundArg != nil {
		v.argStack = append(v.argStack, f.boundArg)
	}
	for i := range args {
		v.argStack = append(v.argStack, v.toJS(&args[i]))
	}
	return v.argStack[first:]
}

// readResult converts a result. That of an async function is its value if it has one yet, and otherwise nil.
func (v *vm) readResult(value goja.Value, result *script.Value) error {
	if promise := asPromise(value); promise != nil {
		if promise.State() != goja.PromiseStateFulfilled {
			return nil
		}
		value = promise.Result()
	}
	if _, isObject := value.(*goja.Object); isObject {
		v.noteReading()
	}
	var err error
	thrown := v.try(func() { err = v.fromJS(value, result) })
	if thrown != nil {
		return thrown
	}
	if err == nil {
		return nil
	}
	failure := vmkit.BadResult(err)
	if v.running != nil { // goja does not say where a function was written, so name its instance's file
		failure.File = v.running.name
	}
	return failure
}
