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
	for _, f := range reg.GoFuncs() {
		errs = append(errs, v.define(rt.GlobalObject(), f.Name, v.bind(f)))
	}
	namespaces, refused := reg.Namespaces()
	for _, err := range refused {
		v.config.Logger.Warn(err.Error())
	}
	for _, n := range namespaces {
		object := rt.CreateObject(rt.NewDynamicObject(&missNoter{v, n}))
		for _, m := range n.Members {
			errs = append(errs, object.DefineDataProperty(m.Name, rt.Get(m.GoFunc.Name), goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_TRUE))
		}
		errs = append(errs, rt.Set(n.Name, object))
	}
	return errors.Join(errs...)
}

func (v *vm) bind(f *script.GoFunc) func(goja.FunctionCall) goja.Value {
	result := new(script.Value)                   // one serves calls that nest, because f sets it last
	shared := make([]script.Value, len(f.Params)) // f has read it before it runs a script
	return func(call goja.FunctionCall) goja.Value {
		args := shared
		if len(call.Arguments) > len(args) {
			v.throw(f.TooManyArguments())
		}
		for i := range args {
			value := call.Argument(i)
			if goja.IsNumber(value) {
				args[i].Kind, args[i].Number = script.KindNumber, value.ToFloat()
				continue
			}
			if _, ok := value.(*goja.Object); ok && &args[0] == &shared[0] {
				args = slices.Clone(shared) // a getter could call f again
			}
			if err := v.fromJS(value, &args[i]); err != nil {
				v.throw(f.BadArgument(i, err))
			}
		}
		if err := f.Invoke(args, result); err != nil {
			v.throw(err)
		}
		if f.Result == nil {
			return goja.Undefined()
		}
		value := v.toJS(result)
		result.Data = nil
		return value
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
		var result script.Value
		if err := fn.Invoke(args, &result); err != nil {
			v.throw(err)
		}
		return v.toJS(&result)
	}
}
