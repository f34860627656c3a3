// Package lua runs Lua 5.1 scripts, on gopher-lua, against a [script.Registry].
package lua

import (
	"bytes"
	"errors"

	"github.com/jengine-go/jengine/internal/textfile"
	"github.com/jengine-go/jengine/script"
	glua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/parse"
)

// New returns the Lua backend.
func New() script.Backend { return backend{} }

type backend struct{}

func (backend) Extensions() []string { return []string{".lua"} }

func (backend) Open(reg *script.Registry, opts ...script.Option) (script.VM, error) {
	if err := reg.Err(); err != nil {
		return nil, err
	}
	v := &vm{
		config: script.NewConfig(opts...),
		state:  glua.NewState(glua.Options{SkipOpenLibs: true, RegistrySize: 1024, RegistryMaxSize: 1 << 20}),
	}
	v.openLibraries()
	v.bindRegistry(reg)
	return v, nil
}

type vm struct {
	config  script.Config
	state   *glua.LState
	closed  bool
	running *instance
	args    []script.Value // a stack, shared by the commands in progress

	cause   error // the Go error last raised in the script
	handler *glua.LFunction
	failure *script.Error
	boxed   glua.LValue // the number last passed in, kept because boxing allocates
}

func (v *vm) Load(name string, src []byte) error {
	proto, err := compile(name, src)
	if err != nil {
		return err
	}
	return v.run(v.state.NewFunctionFromProto(proto), nil)
}

func (v *vm) Global(name string) script.Func { return v.funcOf(v.state.GetGlobal(name), nil) }

func (v *vm) Batch(fn func()) { fn() }

func (v *vm) Close() { v.closed = true }

func (v *vm) Compile(name string, src []byte, _ []string) (script.Program, error) {
	proto, err := compile(name, src)
	if err != nil {
		return nil, err
	}
	inherit := v.state.CreateTable(0, 1)
	inherit.RawSetString("__index", v.state.G.Global)
	return &program{v, proto, inherit}, nil
}

func compile(name string, src []byte) (*glua.FunctionProto, error) {
	chunk, err := parse.Parse(bytes.NewReader(textfile.Decode(src)), name)
	if syntax, ok := errors.AsType[*parse.Error](err); ok {
		return nil, &script.Error{File: name, Line: max(syntax.Pos.Line, 0), Message: syntax.Message + " near '" + syntax.Token + "'"}
	} else if err != nil {
		return nil, &script.Error{File: name, Message: err.Error()}
	}
	proto, err := glua.Compile(chunk, name)
	if err != nil {
		return nil, &script.Error{File: name, Message: err.Error()}
	}
	return proto, nil
}

type program struct {
	vm      *vm
	proto   *glua.FunctionProto
	inherit *glua.LTable
}

func (p *program) NewInstance() script.Instance {
	env := p.vm.state.CreateTable(0, 4)
	env.Metatable = p.inherit
	env.RawSetString("state", p.vm.state.CreateTable(0, 0))
	return &instance{program: p, env: env}
}

type instance struct {
	*program
	env    *glua.LTable
	closed bool
}

func (in *instance) Run() error {
	top := in.vm.state.NewFunctionFromProto(in.proto)
	top.Env = in.env
	return in.vm.run(top, in)
}

func (in *instance) Func(name string) script.Func { return in.vm.funcOf(in.env.RawGetString(name), in) }

func (in *instance) Close() { in.closed = true }
