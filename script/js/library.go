package js

import (
	_ "embed"
	"errors"

	"github.com/dop251/goja"
	"github.com/jengine-go/jengine/script/plaindata"
	"github.com/jengine-go/jengine/script/vmkit"
)

// preludeName is the prelude's file name in goja's stacks, by which errors leave it out.
const preludeName = "(prelude)"

// prelude is a function that puts limits on the library, and returns the function that Batch calls.
//
//go:embed prelude.js
var prelude string

// maxJSONDepth is how deeply the text given to JSON.parse may nest. It is encoding/json's limit, and so Lua's too.
const maxJSONDepth = 10_000

// openLibrary adds our own globals, and guards the built-in functions that could hang or crash the host.
func (v *vm) openLibrary() error {
	global := v.runtime.GlobalObject()
	err := errors.Join(
		v.openConsole(),
		v.defineFunc(global, "require", v.require),
		v.defineFunc(global, "wait", v.wait),
		v.openMath(),
		v.openBudget(),
		v.openContexts(),
		v.limitRecursion("Error", "toString"),
		v.limitRecursion("RegExp", "toString"),
		v.limitRecursion("Array", "toString"),
		v.limitRecursion("Array", "toLocaleString"),
		v.limitRecursion("Object", "toLocaleString"),
	)
	if err != nil {
		return err
	}
	if err := v.runPrelude(); err != nil {
		return err
	}
	if err := v.openStandard(); err != nil {
		return err
	}
	return v.guardAllocations()
}

func (v *vm) runPrelude() error {
	limits := v.runtime.ToValue(map[string]any{
		"string":    v.config.MaxString,
		"tooLong":   vmkit.StringTooLong(v.config.MaxString).Error(),
		"depth":     plaindata.MaxDepth,
		"tooDeep":   plaindata.ErrTooDeep.Error(),
		"jsonDepth": maxJSONDepth,
		"memory":    v.config.MaxMemory > 0,
		"reserve":   v.reserveArgument,
	})
	batchWrapper, err := v.runLibraryCode(prelude, v.runtime.ToValue(v.runBatch), v.runtime.ToValue(jsonDepth), limits)
	v.batchWrapper, _ = goja.AssertFunction(batchWrapper)
	return err
}

// runLibraryCode calls the function that is the value of code. Errors leave its frames out, and it counts no steps.
func (v *vm) runLibraryCode(code string, args ...goja.Value) (goja.Value, error) {
	value, err := v.runtime.RunScript(preludeName, code)
	if err != nil {
		return nil, err
	}
	fn, _ := goja.AssertFunction(value)
	return fn(goja.Undefined(), args...)
}

// limitRecursion guards a built-in method that can lead back to itself, as after "error.message = error". goja counts
// only a script's calls, so it would go on until Go's stack overflowed, which ends the process.
func (v *vm) limitRecursion(class, method string) error {
	prototype := v.runtime.Get(class).ToObject(v.runtime).Get("prototype").ToObject(v.runtime)
	original, _ := prototype.Get(method).Export().(nativeFunc)
	depth := 0
	return v.defineFunc(prototype, method, func(call goja.FunctionCall) goja.Value {
		if depth >= plaindata.MaxDepth {
			v.throw(plaindata.ErrTooDeep)
		}
		depth++
		defer func() { depth-- }()
		return original(call)
	})
}

// jsonDepth returns how deeply the brackets outside a text's strings nest. It reads the text because it runs before the
// parser, to protect it.
func jsonDepth(text string) int {
	var depth, deepest int
	inString := false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '"':
			inString = !inString
		case inString:
			if c == '\\' {
				i++ // skip the escaped character, which may be a quote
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
