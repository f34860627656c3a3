package js

import (
	_ "embed"
	"errors"
	"reflect"
	"sync"
	"time"

	"github.com/dop251/goja"
)

// This file adds the globals that browsers and Node share, and that need no file or network. Each piece of JavaScript
// is a function that takes the Go functions it needs, and returns its globals.
//
// Their objects keep what they know in properties under symbols, where a snapshot finds it.
var (
	//go:embed standard.js
	standardCode string
	//go:embed clone.js
	cloneCode string
	//go:embed text.js
	textCode string
	//go:embed url.js
	urlCode string
)

// standardPrograms are compiled once for all VMs, so they add little to the cost of opening one.
var standardPrograms = sync.OnceValue(func() []*goja.Program {
	var programs []*goja.Program
	for _, code := range []string{standardCode, textCode, urlCode, cloneCode} { // the last uses the classes of the others
		programs = append(programs, goja.MustCompile(preludeName, code, true))
	}
	return programs
})

// standard is what a VM keeps for those globals, for console and for JSON modules.
type standard struct {
	// From the library, as it was before any script ran.
	stringify, parseInt, parseFloat builtin
	parseJSON                       goja.Callable

	added map[string]goja.Value // the globals of openStandard, timers included
}

// openStandard must run after the prelude, whose JSON.parse it takes.
func (v *vm) openStandard() error {
	global := v.runtime.GlobalObject()
	json := global.Get("JSON")
	v.standard.stringify = builtinOf(propertyOf(json, "stringify"))
	v.standard.parseInt = builtinOf(global.Get("parseInt"))
	v.standard.parseFloat = builtinOf(global.Get("parseFloat"))
	v.standard.parseJSON, _ = goja.AssertFunction(propertyOf(json, "parse"))

	before := len(global.GetOwnPropertyNames())
	errs := []error{v.openTimers()}
	natives := v.standardNatives()
	for _, program := range standardPrograms() {
		errs = append(errs, v.defineStandard(program, natives))
	}
	v.standard.added = map[string]goja.Value{}
	for _, name := range global.GetOwnPropertyNames()[before:] {
		v.standard.added[name] = global.Get(name)
	}
	return errors.Join(errs...)
}

// standardNatives returns the Go half of the globals.
func (v *vm) standardNatives() goja.Value {
	opened := v.config.Clock()
	return v.runtime.ToValue(map[string]any{
		"timeOrigin":   float64(opened.UnixMicro()) / float64(time.Millisecond/time.Microsecond),
		"elapsed":      func() float64 { return v.millisecondsSince(opened) },
		"isGoObject":   func(object *goja.Object) bool { return object.ExportType() == reflect.TypeFor[*goObject]() },
		"encodeBase64": encodeBase64,
		"decodeBase64": decodeBase64,
		"encodeText":   func(text string) goja.ArrayBuffer { return v.runtime.NewArrayBuffer([]byte(text)) },
		"decodeText":   decodeText,
		"parseURL":     parseURL,
		"changeURL":    changeURL,
		"escapeForm":   escapeForm,
		"unescapeForm": unescapeForm,
	})
}

// defineStandard runs one piece, and makes globals of what it returns.
func (v *vm) defineStandard(program *goja.Program, natives goja.Value) error {
	value, err := v.runtime.RunProgram(program)
	if err != nil {
		return err
	}
	piece, _ := goja.AssertFunction(value)
	returned, err := piece(goja.Undefined(), natives)
	if err != nil {
		return err
	}
	globals := returned.ToObject(v.runtime)
	for _, name := range globals.Keys() {
		err := v.runtime.GlobalObject().DefineDataProperty(name, globals.Get(name), goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_FALSE)
		if err != nil {
			return err
		}
	}
	return nil
}

// isStandard reports whether a global is still the one that openStandard added under that name.
func (s *standard) isStandard(name string, value goja.Value) bool {
	original, ok := s.added[name]
	return ok && original.SameAs(value)
}
