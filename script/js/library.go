package js

import (
	_ "embed"
	"errors"
	"fmt"
	"log/slog"
	"strings"

	"github.com/dop251/goja"
	"github.com/jengine-go/jengine/internal/codec"
	"github.com/jengine-go/jengine/internal/vmkit"
)

const preludeName = "(prelude)"

// prelude is a function that puts limits on the library, and returns the function that Batch calls.
//
//go:embed prelude.js
var prelude string

func (v *vm) openLibrary() error {
	rt := v.runtime
	v.errorType, v.causeKey = rt.Get("Error"), goja.NewSymbol("cause")
	v.stringify = rt.Get("JSON").ToObject(rt).Get("stringify")
	console := rt.NewObject()
	err := errors.Join(
		rt.Set("print", v.printing("\t")), rt.Set("warn", v.logging(slog.LevelWarn, "\t")),
		rt.Set("require", v.require), rt.Set("wait", v.wait), rt.Set("console", console),
		console.Set("log", v.printing(" ")), console.Set("info", v.printing(" ")), console.Set("debug", v.printing(" ")),
		console.Set("warn", v.logging(slog.LevelWarn, " ")), console.Set("error", v.logging(slog.LevelError, " ")),
	)
	if err != nil {
		return err
	}
	value, err := rt.RunScript(preludeName, prelude)
	if err != nil {
		return err
	}
	limit, _ := goja.AssertFunction(value)
	value, err = limit(goja.Undefined(), rt.ToValue(v.runBatch), rt.ToValue(map[string]any{
		"string": v.config.MaxString, "tooLong": vmkit.TooLong(v.config.MaxString).Error(),
		"depth": codec.MaxDepth, "tooDeep": codec.ErrTooDeep.Error(),
	}))
	v.enclose, _ = goja.AssertFunction(value)
	return err
}

func (v *vm) printing(separator string) func(goja.FunctionCall) goja.Value {
	return func(call goja.FunctionCall) goja.Value {
		_, _ = fmt.Fprintln(v.config.Output, v.join(call, separator))
		return goja.Undefined()
	}
}

func (v *vm) logging(level slog.Level, separator string) func(goja.FunctionCall) goja.Value {
	log := v.config.Logger.Warn
	if level == slog.LevelError {
		log = v.config.Logger.Error
	}
	return func(call goja.FunctionCall) goja.Value {
		log(v.join(call, separator))
		return goja.Undefined()
	}
}

func (v *vm) join(call goja.FunctionCall, separator string) string {
	parts := make([]string, len(call.Arguments))
	for i, arg := range call.Arguments {
		parts[i] = v.display(arg)
	}
	return strings.Join(parts, separator)
}

// display writes data as JSON, and anything else as its toString does.
func (v *vm) display(value goja.Value) string {
	object, ok := value.(*goja.Object)
	if !ok {
		return value.String()
	}
	if object.ClassName() != "Array" {
		if object.Prototype() != nil {
			if text := object.String(); text != "[object Object]" {
				return text
			}
		}
	}
	if _, err := v.dataFromJS(object, &walk{}); errors.Is(err, codec.ErrTooDeep) || errors.Is(err, vmkit.ErrTooLarge) {
		return "(" + err.Error() + ")"
	}
	stringify, _ := goja.AssertFunction(v.stringify)
	text, err := stringify(goja.Undefined(), object)
	if err != nil {
		return "[object " + object.ClassName() + "]"
	}
	return text.String()
}
