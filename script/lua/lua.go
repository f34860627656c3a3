// Package lua runs Lua 5.1 scripts, on gopher-lua, against a [script.Registry].
//
// It mends the places where gopher-lua departs from Lua 5.1, and leaves out the io, os, debug and package
// libraries. It adds require over an fs.FS, wait, warn, json.encode, json.decode, table.unpack, table.find,
// math.clamp, math.round, math.sign and string.split. docs/scripting.md lists what still differs.
package lua

import (
	"slices"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/vmkit"
	glua "github.com/yuin/gopher-lua"
)

// New returns the Lua backend, which runs .lua files.
func New() script.Backend { return backend{} }

type backend struct{}

func (backend) Extensions() []string { return []string{".lua"} }

func (backend) Open(reg *script.Registry, opts ...script.Option) (script.VM, error) {
	if err := reg.Err(); err != nil {
		return nil, err
	}
	v := &vm{config: script.NewConfig(opts...), sources: map[string]bool{}}
	v.root = glua.NewState(glua.Options{
		SkipOpenLibs: true, CallStackSize: min(v.config.MaxDepth, shallowDepth),
		RegistrySize: 128, RegistryGrowStep: 128, RegistryMaxSize: maxStack,
	})
	v.modules = vmkit.NewModules[glua.LValue](v.config.Files, moduleFiles)
	if err := v.openLibraries(); err != nil {
		return nil, err
	}
	v.bindRegistry(reg)
	return v, nil
}

type vm struct {
	meter
	config script.Config
	root   *glua.LState // makes tables and threads, and runs no script
	closed bool

	running  *instance
	pool     []*thread // for protected calls, by nesting
	nesting  int
	timeouts int         // in the outermost call
	boxed    glua.LValue // the number last passed in, kept because boxing allocates
	cause    error       // the Go error last raised in a script
	fallen   *fall       // the error that has ended a coroutine, until it is caught
	missed   miss        // the last name that a script looked for in a namespace, and did not find

	helpers   map[glua.LValue]glua.LValue // by the constants that stand for them
	sources   map[string]bool             // the names of the files compiled
	modules   *vmkit.Modules[glua.LValue]
	requiring []string
	waits     vmkit.Waits
	stock     struct{ create, resume glua.LGFunction }
}

func (v *vm) Load(name string, src []byte) error {
	proto, err := v.compileFile(name, src)
	if err != nil {
		return err
	}
	return v.run(v.root.NewFunctionFromProto(proto), nil)
}

func (v *vm) Global(name string) script.Func {
	return v.funcOf(v.root.G.Global.RawGetString(name), nil)
}

func (v *vm) Batch(fn func()) { fn() }

func (v *vm) Advance(seconds float64) { v.waits.Advance(seconds) }

func (v *vm) Close() {
	v.closed = true
	v.waits = vmkit.Waits{}
}

func (v *vm) Compile(name string, src []byte, _ []string) (script.Program, error) {
	chunk, err := v.parseFile(name, src)
	if err != nil {
		return nil, err
	}
	unused := unusedFunctions(chunk)
	proto, err := v.compileChunk(name, chunk)
	if err != nil {
		return nil, err
	}
	inherit := v.root.CreateTable(0, 1)
	inherit.RawSetString("__index", v.root.G.Global)
	return &program{vm: v, proto: proto, inherit: inherit, unused: unused}, nil
}

type program struct {
	vm      *vm
	proto   *glua.FunctionProto
	inherit *glua.LTable
	unused  []string // the top-level functions that no other code mentions
}

// UnusedFunctions implements [script.Outline].
func (p *program) UnusedFunctions() []string { return slices.Clone(p.unused) }

func (p *program) NewInstance() script.Instance { return p.Successor(nil) }

func (p *program) Successor(old script.Instance) script.Instance {
	env := p.vm.root.CreateTable(0, 4)
	env.Metatable = p.inherit
	if old, ok := old.(*instance); ok && old.vm == p.vm {
		env.RawSetString("state", old.env.RawGetString("state"))
	} else {
		env.RawSetString("state", p.vm.root.CreateTable(0, 0))
	}
	return &instance{program: p, env: env}
}

type instance struct {
	*program
	env    *glua.LTable
	closed bool
}

func (in *instance) Run() error {
	top := in.vm.root.NewFunctionFromProto(in.proto)
	top.Env = in.env
	return in.vm.run(top, in)
}

func (in *instance) Func(name string) script.Func { return in.vm.funcOf(in.env.RawGetString(name), in) }

func (in *instance) Close() { in.closed = true }

// public returns the instance as the interface, in which nil is nil.
func (in *instance) public() script.Instance {
	if in == nil {
		return nil
	}
	return in
}
