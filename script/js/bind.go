package js

import (
	"errors"
	"fmt"
	"slices"

	"github.com/dop251/goja"
	"github.com/jengine-go/jengine/script"
)

func (v *vm) bindRegistry(reg *script.Registry) error {
	rt := v.runtime
	var errs []error
	for _, f := range reg.Functions() {
		errs = append(errs, rt.Set(f.Name, v.bind(f)))
	}
	namespaces, refused := reg.Namespaces()
	for _, err := range refused {
		v.config.Logger.Warn(err.Error())
	}
	for _, n := range namespaces {
		object := rt.NewObject()
		for _, m := range n.Members {
			errs = append(errs, object.Set(m.Name, rt.Get(m.Function.Name)))
		}
		errs = append(errs, rt.Set(n.Name, object))
	}
	return errors.Join(errs...)
}

func (v *vm) bind(f *script.Function) func(goja.FunctionCall) goja.Value {
	count := len(f.Params)
	return func(call goja.FunctionCall) goja.Value {
		if len(call.Arguments) > count {
			v.throw(f.BadArgument(count, nil))
		}
		base := len(v.args)
		v.args = slices.Grow(v.args, count)[:base+count]
		defer func() { v.args = v.args[:base] }()
		args := v.args[base:]
		for i := range args {
			if err := v.fromJS(call.Argument(i), &args[i]); err != nil {
				v.throw(f.BadArgument(i, err))
			}
		}
		result, err := f.Invoke(args)
		if err != nil {
			v.throw(err)
		}
		if f.Result == nil {
			return goja.Undefined()
		}
		return v.toJS(&result)
	}
}

// bindForeign lets a script call a function of another VM.
func (v *vm) bindForeign(fn script.Func) func(goja.FunctionCall) goja.Value {
	return func(call goja.FunctionCall) goja.Value {
		args := make([]script.Value, len(call.Arguments))
		for i := range args {
			if err := v.fromJS(call.Arguments[i], &args[i]); err != nil {
				v.throw(fmt.Errorf("argument %d: %w", i+1, err))
			}
		}
		result, err := fn.Invoke(args)
		if err != nil {
			v.throw(err)
		}
		return v.toJS(&result)
	}
}
