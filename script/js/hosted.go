package js

import (
	"errors"
	"fmt"

	"github.com/dop251/goja"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/vmkit"
)

var _ script.HostedInstance = (*instance)(nil)

var errStateIsNoObject = errors.New("the variable state is not an object")

func (in *instance) SetArgs(args script.Value) { in.args = in.vm.toJS(&args) }

// chooseWrapper returns the function that runs the instance's top level. Only that of an instance with args declares the
// variable, so that any other reads and writes the global of that name.
func (in *instance) chooseWrapper() (wrapper goja.Callable, err error) {
	if in.args == nil {
		return in.wrapper, nil
	}
	if in.wrapperWithArgs == nil {
		in.wrapperWithArgs, err = in.vm.compileWrapped(in.name, in.source, argsPrefix, entryListCode(in.entries), nil)
	}
	return in.wrapperWithArgs, err
}

// RunAsModule takes what the source returns, or else its default export, or else module.exports.
func (in *instance) RunAsModule() (value script.Value, err error) {
	var unfit error
	err = in.runTopLevel(func(result, exports goja.Value) {
		if returned, isObject := result.(*goja.Object); isObject && !isList(returned) { // a list is that of the entries
			exports = returned
		} else if byDefault := propertyOf(exports, "default"); byDefault != nil && !isAbsent(byDefault) {
			exports = byDefault
		}
		unfit = in.vm.fromJS(exports, &value)
	})
	if err != nil || unfit == nil {
		return value, err
	}
	failure := vmkit.BadResult(unfit)
	failure.File = in.name
	return script.Value{}, failure
}

// stateOf stands for an instance's state object in an argument.
type stateOf struct{ instance *instance }

func (stateOf) Opaque() {}

func (in *instance) State() script.Value {
	return script.Value{Kind: script.KindData, Data: stateOf{in}}
}

// withState calls use with the state object, as a call into the VM: getters and proxies may run.
func (in *instance) withState(use func(state *goja.Object) error) error {
	state, isObject := in.currentState().(*goja.Object)
	if !isObject {
		return errStateIsNoObject
	}
	var failure error
	err := in.vm.run(nil, func() error { return in.vm.try(func() { failure = use(state) }) })
	return errors.Join(err, failure)
}

// follow returns what some keys lead to from an object, or undefined if one of them is missing. It may throw.
func (v *vm) follow(part goja.Value, path []string) (goja.Value, error) {
	for _, key := range path {
		if isAbsent(part) {
			break
		}
		object, isObject := part.(*goja.Object)
		if !isObject {
			return nil, noFieldIn(part, key)
		}
		if isAbsent(v.intrinsics.describe.call(object, v.runtime.ToValue(key))) { // or "constructor" would be a field of everything
			return goja.Undefined(), nil
		}
		part = object.Get(key)
	}
	return part, nil
}

func noFieldIn(value goja.Value, key string) error {
	return fmt.Errorf("there is no field %q in %s", key, value.ToString())
}

func (in *instance) ReadState(path ...string) (value script.Value, err error) {
	err = in.withState(func(state *goja.Object) error {
		part, err := in.vm.follow(state, path)
		if err != nil {
			return err
		}
		return in.vm.fromJS(part, &value)
	})
	return value, err
}

func (in *instance) WriteState(path []string, value script.Value) error {
	last := len(path) - 1
	return in.withState(func(state *goja.Object) error {
		holder, err := in.vm.follow(state, path[:last])
		if err != nil {
			return err
		}
		object, isObject := holder.(*goja.Object)
		if !isObject {
			return noFieldIn(holder, path[last])
		}
		return defineProperty(object, path[last], in.vm.toJS(&value))
	})
}

func (in *instance) TakeState(from script.Instance) error {
	other, isOurs := from.(*instance)
	if !isOurs || other.vm != in.vm {
		return errors.New("the instance is of another VM")
	}
	taken, isObject := other.currentState().(*goja.Object)
	if !isObject {
		return errStateIsNoObject
	}
	return in.withState(func(state *goja.Object) error {
		var errs []error
		for _, key := range state.Keys() {
			errs = append(errs, state.Delete(key))
		}
		for _, key := range taken.Keys() {
			errs = append(errs, defineProperty(state, key, taken.Get(key)))
		}
		return errors.Join(errs...)
	})
}
