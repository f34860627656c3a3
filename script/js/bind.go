package js

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/dop251/goja"
	"github.com/jengine-go/jengine/script"
)

func (v *vm) bindRegistry(reg *script.Registry) error {
	rt := v.runtime
	errs := []error{
		rt.Set("print", func(call goja.FunctionCall) goja.Value {
			_, _ = fmt.Fprintln(v.config.Output, joinArguments(call))
			return goja.Undefined()
		}),
		rt.Set("warn", func(call goja.FunctionCall) goja.Value {
			v.config.Logger.Warn(joinArguments(call))
			return goja.Undefined()
		}),
	}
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

func joinArguments(call goja.FunctionCall) string {
	parts := make([]string, len(call.Arguments))
	for i, arg := range call.Arguments {
		parts[i] = arg.String()
	}
	return strings.Join(parts, "\t")
}

func (v *vm) bind(f *script.Function) func(goja.FunctionCall) goja.Value {
	count := len(f.Params)
	return func(call goja.FunctionCall) goja.Value {
		if len(call.Arguments) > count {
			panic(v.runtime.NewGoError(f.BadArgument(count, nil)))
		}
		base := len(v.args)
		v.args = slices.Grow(v.args, count)[:base+count]
		defer func() { v.args = v.args[:base] }()
		args := v.args[base:]
		for i := range args {
			if err := v.fromJS(call.Argument(i), &args[i]); err != nil {
				panic(v.runtime.NewGoError(f.BadArgument(i, err)))
			}
		}
		result, err := f.Invoke(args)
		if err != nil {
			panic(v.runtime.NewGoError(err))
		}
		if f.Result == nil {
			return goja.Undefined()
		}
		return v.toJS(result)
	}
}
