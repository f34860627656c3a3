package js

import (
	"errors"
	"fmt"
	"slices"

	"github.com/dop251/goja"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/vmkit"
)

// nativeFunc is a Go function in the form that goja calls without reflection.
type nativeFunc = func(goja.FunctionCall) goja.Value

// bindRegistry makes a global of each registered function, and of each namespace.
func (v *vm) bindRegistry(reg *script.Registry) error {
	namespaces, refused := reg.Namespaces()
	for _, err := range refused {
		v.config.Logger.Warn(err.Error())
	}
	return v.bindAll(reg.GoFuncs(), namespaces)
}

// Bind makes the VM a [script.LateBinder].
func (v *vm) Bind(functions []*script.GoFunc, namespaces []script.Namespace) error {
	names := vmkit.GlobalNames(functions, namespaces)
	for _, name := range names {
		if v.frozenGlobals[name] {
			return vmkit.Frozen(name)
		}
	}
	if err := v.bindAll(functions, namespaces); err != nil {
		return err
	}
	for _, name := range names {
		v.intrinsics.addToLibrary(v.runtime.GlobalObject(), name)
	}
	return v.freezeLateGlobals(names)
}

func (v *vm) bindAll(functions []*script.GoFunc, namespaces []script.Namespace) error {
	var errs []error
	for _, f := range functions {
		errs = append(errs, v.defineFunc(v.runtime.GlobalObject(), f.Name, v.bindGoFunc(f)))
	}
	for _, namespace := range namespaces {
		errs = append(errs, v.bindNamespace(namespace))
	}
	return errors.Join(errs...)
}

// bindNamespace makes a global object of a namespace. Its functions must be globals already, under their flat names.
func (v *vm) bindNamespace(namespace script.Namespace) error {
	prototype := v.runtime.NewDynamicObject(&missingMemberRecorder{vm: v, namespace: namespace})
	if v.config.FrozenLibraries {
		prototype = v.frozenPrototype(prototype, namespace.Name)
	}
	object := v.runtime.CreateObject(prototype)
	var errs []error
	for _, member := range namespace.Members {
		errs = append(errs, defineProperty(object, member.Name, v.runtime.Get(member.GoFunc.Name)))
	}
	errs = append(errs, v.bindConstants(object, namespace), v.runtime.Set(namespace.Name, object))
	return errors.Join(errs...)
}

// bindGoFunc lets a script call a command or a query.
func (v *vm) bindGoFunc(f *script.GoFunc) nativeFunc { return v.bind(f, 0) }

// bindMethod lets a script call a method, or read or write a property. f's first argument is the script's this.
func (v *vm) bindMethod(f *script.GoFunc) nativeFunc { return v.bind(f, 1) }

// bind makes the function that calls f. The script's first argument goes to the parameter at firstParam, and this to any
// before it. A call with only numbers and strings allocates nothing here.
func (v *vm) bind(f *script.GoFunc, firstParam int) nativeFunc {
	// All calls share these, even calls that nest: f reads its arguments before it runs any script, and sets its result last.
	sharedArgs := make([]script.Value, len(f.Params))
	var records any = recordMaker{v}
	result := &script.Value{Data: records}

	return func(call goja.FunctionCall) goja.Value {
		args := sharedArgs
		if count := firstParam + len(call.Arguments); count > len(args) {
			if !f.IsVariadic() {
				v.throw(f.TooManyArguments())
			}
			args = make([]script.Value, count)
		}
		if firstParam > 0 {
			if err := v.fromJS(call.This, &args[0]); err != nil {
				v.throw(f.BadArgument(0, err))
			}
		}
		for i := firstParam; i < len(args); i++ {
			value := call.Argument(i - firstParam)
			if goja.IsNumber(value) { // the commonest case, without a call to fromJS
				args[i].Kind = script.KindNumber
				args[i].Number = value.ToFloat()
				continue
			}
			object, isObject := value.(*goja.Object)
			if isObject && &args[0] == &sharedArgs[0] {
				args = slices.Clone(sharedArgs) // reading an object may run a getter that calls f again
			}
			if isObject && v.structFromJS(f, i, object, &args[i]) {
				continue
			}
			if err := v.fromJS(value, &args[i]); err != nil {
				v.throw(f.BadArgument(i, err))
			}
		}
		if f.IsAsync() {
			return v.callAsync(f, args)
		}
		err := f.InvokeContext(v.calls.Context(), args, result)
		if firstParam > 0 {
			sharedArgs[0].Data = nil // so that the receiver can be collected
		}
		if v.watched && v.sampler.Active() {
			v.sampleGoCall(f)
		}
		v.afterGoCall()
		if err != nil {
			v.throw(err)
		}
		if f.Result == nil {
			return goja.Undefined()
		}
		value := v.toJS(result)
		result.Data = records // for the next call, and so that this one's can be collected
		return value
	}
}

// bindForeign lets a script call a function of another VM.
func (v *vm) bindForeign(fn script.Func) nativeFunc {
	return func(call goja.FunctionCall) goja.Value {
		args := make([]script.Value, len(call.Arguments))
		for i := range args {
			if err := v.fromJS(call.Arguments[i], &args[i]); err != nil {
				v.throw(fmt.Errorf("argument %d: %w", i+1, err))
			}
		}
		var result script.Value
		err := v.calls.InvokeForeign(fn, args, &result)
		v.afterGoCall()
		if err != nil {
			v.throw(err)
		}
		return v.toJS(&result)
	}
}

// defineFunc sets a function on an object, and gives it that name. goja would name it after the Go function, in stack
// traces too.
func (v *vm) defineFunc(object *goja.Object, name string, fn nativeFunc) error {
	const writable, configurable, enumerable = goja.FLAG_FALSE, goja.FLAG_TRUE, goja.FLAG_FALSE // as for any function's name
	value := v.runtime.ToValue(fn).ToObject(v.runtime)
	if err := value.DefineDataProperty("name", v.runtime.ToValue(name), writable, configurable, enumerable); err != nil {
		return err
	}
	return object.Set(name, value)
}

// replaceFunc is defineFunc for a built-in function, whose length it keeps.
func (v *vm) replaceFunc(object *goja.Object, name string, fn nativeFunc) error {
	length := propertyOf(object.Get(name), "length")
	if err := v.defineFunc(object, name, fn); err != nil {
		return err
	}
	return object.Get(name).ToObject(v.runtime).DefineDataProperty("length", length, goja.FLAG_FALSE, goja.FLAG_TRUE, goja.FLAG_FALSE)
}

// defineProperty gives an object an ordinary property of its own. Unlike Set, it runs no setter and asks no prototype.
func defineProperty(object *goja.Object, name string, value goja.Value) error {
	return object.DefineDataProperty(name, value, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_TRUE)
}
