// Package js runs JavaScript, on goja, against a [script.Registry].
package js

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/dop251/goja"
	"github.com/dop251/goja/parser"
	"github.com/jengine-go/jengine/internal/textfile"
	"github.com/jengine-go/jengine/script"
)

// New returns the JavaScript backend.
func New() script.Backend { return backend{} }

type backend struct{}

func (backend) Extensions() []string { return []string{".js"} }

func (backend) Open(reg *script.Registry, opts ...script.Option) (script.VM, error) {
	if err := reg.Err(); err != nil {
		return nil, err
	}
	v := &vm{config: script.NewConfig(opts...), runtime: goja.New()}
	v.runtime.SetMaxCallStackSize(1000)
	v.runtime.SetParserOptions(parser.WithDisableSourceMaps)
	v.runtime.SetRandSource(v.config.Rand.Float64)
	v.runtime.SetTimeSource(v.config.Now)
	return v, v.bindRegistry(reg)
}

type vm struct {
	config  script.Config
	runtime *goja.Runtime
	closed  bool
	running *instance
	args    []script.Value // a stack, shared by the commands in progress
}

func (v *vm) Load(name string, src []byte) error {
	compiled, err := compile(name, string(textfile.Decode(src)))
	if err != nil {
		return err
	}
	_, err = v.runtime.RunProgram(compiled)
	return v.describe(err)
}

func (v *vm) Global(name string) script.Func { return v.funcOf(v.runtime.Get(name), nil) }

func (v *vm) Batch(fn func()) { fn() }

func (v *vm) Close() { v.closed = true }

// Compile wraps the source in a function, on its own first line so that line numbers hold. It is strict,
// because an undeclared variable would otherwise be shared by every instance.
func (v *vm) Compile(name string, src []byte, entries []string) (script.Program, error) {
	found := make([]string, len(entries))
	for i, entry := range entries {
		found[i] = fmt.Sprintf("typeof %s==='function'?%[1]s:null", entry)
	}
	compiled, err := compile(name, `(function(state){"use strict";return (function(){`+string(textfile.Decode(src))+
		"\n;return ["+strings.Join(found, ",")+"]})()})")
	if err != nil {
		return nil, err
	}
	wrapper, err := v.runtime.RunProgram(compiled)
	if err != nil {
		return nil, v.describe(err)
	}
	top, ok := goja.AssertFunction(wrapper)
	if !ok {
		return nil, &script.Error{File: name, Message: "unbalanced brackets"}
	}
	return &program{v, top, entries}, nil
}

func compile(name, src string) (*goja.Program, error) {
	tree, err := parser.ParseFile(nil, name, src, 0, parser.WithDisableSourceMaps)
	if list, ok := errors.AsType[parser.ErrorList](err); ok && len(list) > 0 {
		return nil, &script.Error{File: name, Line: list[0].File.Position(list[0].Offset).Line, Message: list[0].Message}
	}
	var compiled *goja.Program
	if err == nil {
		compiled, err = goja.CompileAST(tree, false)
	}
	if err != nil {
		return nil, &script.Error{File: name, Message: err.Error()}
	}
	return compiled, nil
}

type program struct {
	vm      *vm
	top     goja.Callable
	entries []string
}

func (p *program) NewInstance() script.Instance {
	return &instance{program: p, state: p.vm.runtime.NewObject()}
}

type instance struct {
	*program
	state  *goja.Object
	found  *goja.Object
	closed bool
}

func (in *instance) Run() error {
	found, err := in.vm.call(in.top, in, []goja.Value{in.state})
	in.found, _ = found.(*goja.Object)
	return err
}

func (in *instance) Func(name string) script.Func {
	if in.found == nil {
		return nil
	}
	return in.vm.funcOf(in.found.Get(strconv.Itoa(slices.Index(in.entries, name))), in)
}

func (in *instance) Close() { in.closed = true }
