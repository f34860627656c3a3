package js

import (
	"errors"
	"fmt"

	"github.com/dop251/goja"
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

func (f *function) Owner() script.Instance {
	if f.owner == nil {
		return nil
	}
	return f.owner
}

func (f *function) Bind(first script.Value) script.Func {
	return &function{f.vm, f.value, f.fn, f.owner, f.vm.toJS(first)}
}

func (f *function) Invoke(args []script.Value) (result script.Value, err error) {
	var values []goja.Value
	if f.first != nil {
		values = append(values, f.first)
	}
	for _, arg := range args {
		values = append(values, f.vm.toJS(arg))
	}
	returned, err := f.vm.call(f.fn, f.owner, values)
	if err == nil && f.first == nil {
		err = f.vm.fromJS(returned, &result)
	}
	return result, err
}

func (v *vm) call(fn goja.Callable, owner *instance, args []goja.Value) (goja.Value, error) {
	if v.closed || owner != nil && owner.closed {
		return nil, script.ErrClosed
	}
	outer := v.running
	v.running = owner
	result, err := fn(goja.Undefined(), args...)
	v.running = outer
	return result, v.describe(err)
}

func (v *vm) describe(err error) error {
	if err == nil {
		return nil
	}
	thrown, ok := errors.AsType[*goja.Exception](err)
	if !ok {
		return &script.Error{Message: err.Error()}
	}
	failure := &script.Error{Message: "a value that has no text was thrown"}
	_ = v.runtime.Try(func() {
		if failure.Err = thrown.Unwrap(); failure.Err != nil {
			failure.Message = failure.Err.Error()
		} else {
			failure.Message = thrown.Value().String()
		}
	})
	for _, frame := range thrown.Stack() {
		if at := frame.Position(); at.Line > 0 {
			if failure.Line == 0 {
				failure.File, failure.Line = at.Filename, at.Line
			}
			failure.Stack += fmt.Sprintf("%s:%d\n", at.Filename, at.Line)
		}
	}
	return failure
}
