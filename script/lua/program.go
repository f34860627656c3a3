package lua

import (
	"slices"

	"github.com/jengine-go/jengine/script"
	glua "github.com/yuin/gopher-lua"
)

// Compile needs no list of entries: an instance's top-level functions are all in its environment.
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
	markTopLevelLocals(proto, proto)
	return &program{vm: v, proto: proto, envMetatable: v.newEnvMetatable(), unused: unused}, nil
}

// program implements [script.Program] and [script.UnusedFinder].
type program struct {
	vm           *vm
	proto        *glua.FunctionProto // the bytecode of the top level
	envMetatable *glua.LTable        // lets an instance read the VM's globals where it has no variable of its own
	unused       []string            // the top-level functions that no other code mentions
}

func (p *program) UnusedFunctions() []string { return slices.Clone(p.unused) }

func (p *program) NewInstance() script.Instance { return p.Successor(nil) }

func (p *program) Successor(old script.Instance) script.Instance {
	const usualVariables = 4 // state and a few entries
	env := p.vm.root.CreateTable(0, usualVariables)
	env.Metatable = p.envMetatable
	if old, ok := old.(*instance); ok && old.vm == p.vm {
		env.RawSetString("state", old.env.RawGetString("state"))
	} else {
		env.RawSetString("state", p.vm.root.CreateTable(0, 0))
	}
	in := &instance{program: p, env: env}
	p.vm.newInstances.add(in)
	return in
}

// instance implements [script.Instance].
type instance struct {
	*program
	env    *glua.LTable // its environment: the table that holds what its code takes for globals
	locals handedLocals
	closed bool
}

func (in *instance) Run() error { return in.vm.run(in.topLevel(), in) }

func (in *instance) topLevel() *glua.LFunction {
	topLevel := in.vm.root.NewFunctionFromProto(in.proto)
	topLevel.Env = in.env
	return topLevel
}

func (in *instance) Func(name string) script.Func {
	fn, ok := in.env.RawGetString(name).(*glua.LFunction)
	if !ok {
		return nil
	}
	return in.vm.newHandle(fn, in, nil)
}

func (in *instance) Close() {
	in.closed = true
	in.vm.calls.CancelDropped()
}

// closedFlag returns what tells a wait or an async call that its instance has been closed. It is nil for no instance.
func (in *instance) closedFlag() *bool {
	if in == nil {
		return nil
	}
	return &in.closed
}

// asInterface turns a nil pointer into a nil interface, which a plain conversion would not.
func (in *instance) asInterface() script.Instance {
	if in == nil {
		return nil
	}
	return in
}
