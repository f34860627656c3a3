package js

import (
	_ "embed"
	"errors"

	"github.com/dop251/goja"
	"github.com/jengine-go/jengine/script/plaindata"
	"github.com/jengine-go/jengine/script/vmkit"
)

const preludeName = "(prelude)"

// prelude is a function that puts limits on the library, and returns the function that Batch calls.
//
//go:embed prelude.js
var prelude string

// maxJSONDepth is how deeply the text given to JSON.parse may nest. It is encoding/json's limit, and so Lua's too.
const maxJSONDepth = 10_000

func (v *vm) openLibrary() error {
	rt := v.runtime
	v.errorType, v.causeKey = rt.Get("Error"), goja.NewSymbol("cause")
	err := errors.Join(
		v.openConsole(), v.define(rt.GlobalObject(), "require", v.require), v.define(rt.GlobalObject(), "wait", v.wait),
		v.define(rt.Get("Math").ToObject(rt), "log10", v.log10),
		v.limitNesting("Error", "toString"), v.limitNesting("RegExp", "toString"), v.limitNesting("Array", "toString"),
		v.limitNesting("Array", "toLocaleString"), v.limitNesting("Object", "toLocaleString"),
	)
	if err != nil {
		return err
	}
	value, err := rt.RunScript(preludeName, prelude)
	if err != nil {
		return err
	}
	limit, _ := goja.AssertFunction(value)
	value, err = limit(goja.Undefined(), rt.ToValue(v.runBatch), rt.ToValue(jsonDepth), rt.ToValue(map[string]any{
		"string": v.config.MaxString, "tooLong": vmkit.TooLong(v.config.MaxString).Error(),
		"depth": plaindata.MaxDepth, "tooDeep": plaindata.ErrTooDeep.Error(), "jsonDepth": maxJSONDepth,
	}))
	v.enclose, _ = goja.AssertFunction(value)
	return err
}

// define sets a function on an object. goja would name it after the Go function, in stacks too.
func (v *vm) define(object *goja.Object, name string, fn func(goja.FunctionCall) goja.Value) error {
	value := v.runtime.ToValue(fn).ToObject(v.runtime)
	return errors.Join(
		value.DefineDataProperty("name", v.runtime.ToValue(name), goja.FLAG_FALSE, goja.FLAG_TRUE, goja.FLAG_FALSE),
		object.Set(name, value),
	)
}

// limitNesting guards a method that can lead back to itself, as after "error.message = error". goja counts only
// a script's calls, so it would go on until Go's stack overflowed, which ends the process.
func (v *vm) limitNesting(class, method string) error {
	prototype := v.runtime.Get(class).ToObject(v.runtime).Get("prototype").ToObject(v.runtime)
	native, _ := prototype.Get(method).Export().(func(goja.FunctionCall) goja.Value)
	depth := 0
	return v.define(prototype, method, func(call goja.FunctionCall) goja.Value {
		if depth >= plaindata.MaxDepth {
			v.throw(plaindata.ErrTooDeep)
		}
		depth++
		defer func() { depth-- }()
		return native(call)
	})
}

func (v *vm) log10(call goja.FunctionCall) goja.Value {
	return v.runtime.ToValue(vmkit.Log10(call.Argument(0).ToFloat()))
}

// jsonDepth returns how deeply the brackets outside a text's strings nest.
func jsonDepth(text string) (deepest int) {
	depth, quoted := 0, false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '"':
			quoted = !quoted
		case quoted:
			if c == '\\' {
				i++
			}
		case c == '[' || c == '{':
			depth++
			deepest = max(deepest, depth)
		case c == ']' || c == '}':
			depth--
		}
	}
	return deepest
}
