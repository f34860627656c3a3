// Package lua runs Lua 5.1 scripts, on gopher-lua, against a [script.Registry].
//
// Its VMs are [script.Snapshotter]s.
//
// It mends the places where gopher-lua departs from Lua 5.1. Of the io, os, debug and package libraries it has only the parts
// that reach no file, process or network, and require reads an fs.FS. It adds wait, warn, coroutine.all, a json library,
// table.unpack, table.find, math.clamp, math.round, math.sign and string.split. docs/scripting.md lists what still differs.
package lua

import (
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/vmkit"
	glua "github.com/yuin/gopher-lua"
)

// New returns the Lua backend, which runs .lua files.
func New() script.Backend { return backend{} }

// backend implements [script.Backend].
type backend struct{}

func (backend) Extensions() []string { return []string{".lua"} }

// CountsSteps makes the backend a [script.StepCounter].
func (backend) CountsSteps() {}

func (backend) Open(reg *script.Registry, opts ...script.Option) (script.VM, error) {
	if err := reg.Err(); err != nil {
		return nil, err
	}
	if err := checkTableFields(); err != nil {
		return nil, err
	}
	v := &vm{registry: reg, config: script.NewConfig(opts...), fileNames: map[string]bool{}, globalHandles: map[string]*function{}}
	v.fieldKeys = map[string]glua.LValue{}
	v.calls = vmkit.NewCalls(v.config)
	v.openSampling()
	v.watched = v.config.MaxMemory > 0 || v.config.Profiler != nil
	v.clock = newClock(v.config.Timeout)
	v.maxInstructions = instructionLimit(v.config.Budget)
	v.root = glua.NewState(glua.Options{
		SkipOpenLibs:     true,
		CallStackSize:    rootCallDepth,
		RegistrySize:     shallowStackStep, // "registry" is gopher-lua's word for a thread's stack of values
		RegistryGrowStep: shallowStackStep,
		RegistryMaxSize:  maxStackValues,
	})
	v.modules = vmkit.NewModules[glua.LValue](v.config.Files, moduleFiles)
	v.compiledModules = map[string]bool{}
	if err := v.openLibraries(); err != nil {
		return nil, err
	}
	v.bindRegistry(reg)
	v.builtins = recordBuiltins(v.root.G.Global)
	if err := v.openWatches(); err != nil {
		v.Close()
		return nil, err
	}
	return v, nil
}

// vm implements [script.VM].
type vm struct {
	registry *script.Registry
	config   script.Config
	root     *glua.LState // makes tables and threads, and runs no script
	closed   bool

	maxInstructions int64 // for one call from Go
	clock           *clock

	// The calls in progress.
	running   *instance // whose code is running; nil for a module or a loaded source
	meter     meter     // of the innermost call from Go
	stops     int       // how many calls a limit has stopped inside the outermost one
	stopCause error     // why the call that was last stopped was
	nesting   int       // how many protected calls and resumed coroutines are in progress
	pool      []*thread // the thread for a protected call at each level of nesting; nil where there is none yet
	resumed   []*thread // the coroutines and once parked pcalls in progress

	// What Lua's error values cannot carry, kept for toError.
	lastGoError    error         // the Go error last raised in a script
	coroutineThrow *throwInfo    // the error that has ended a coroutine, until it is caught
	lastMissing    missingMember // the last name that a script looked for in a namespace, and did not find

	fileNames       map[string]bool             // of every file compiled
	givingWay       map[string]bool             // the registry's globals that a script may still take for its own
	gaveWay         map[string]glua.LValue      // those that one has taken, with the registry's values for them
	helpers         map[glua.LValue]glua.LValue // the Go functions that rewritten code calls, by their placeholders
	modules         *vmkit.Modules[glua.LValue]
	packages        packages
	compiledModules map[string]bool // the files that require has compiled since the last reload
	requiring       []string        // the modules whose top level is running, outermost first

	waits                    vmkit.Waits
	calls                    *vmkit.Calls
	gopherWrap, gopherResume glua.LGFunction // gopher-lua's own coroutine functions, which ours wrap

	random    randomGenerator
	paidSlots int64 // how many empty slots shortenList may still take off lists

	goValues
	frozenLibraries
	memoryLimit
	sampling
	watched    bool // it has a memory limit or a profiler
	keptLocals keptLocals

	// What snapshots need. The weak lists let a function, or an instance that was never closed, be collected once Go drops it.
	instances       []*instance          // those that a snapshot or Variables has seen, oldest first; some may have been closed since
	newInstances    weakList[instance]   // made since then
	handles         weakList[function]   // every function that Go has been given
	globalHandles   map[string]*function // the last that Global gave for each name
	sharedLocals    handedLocals         // of the handles that belong to no instance
	stringMetatable *glua.LTable
	builtins        builtins
	coroutinesMade  uint64
	capturer        capturer

	lastNumber glua.LValue            // the number last passed to Lua, kept because putting one in an interface allocates
	fieldKeys  map[string]glua.LValue // the keys of structs' fields, kept for the same reason
}

func (v *vm) Load(name string, src []byte) error {
	proto, err := v.compileFile(name, src)
	if err != nil {
		return err
	}
	return v.run(v.root.NewFunctionFromProto(proto), nil)
}

// Global gives the same handle again where it can: some programs ask for one before each call, and a new one must be tracked.
func (v *vm) Global(name string) script.Func {
	fn, ok := v.root.G.Global.RawGetString(name).(*glua.LFunction)
	if !ok {
		return nil
	}
	handle := v.globalHandles[name]
	if handle == nil || handle.fn != fn {
		handle = v.newHandle(fn, nil, nil)
		v.globalHandles[name] = handle
	}
	return handle
}

// Registry makes the VM a [script.RegistryUser].
func (v *vm) Registry() *script.Registry { return v.registry }

// Batch only runs fn: a call into Lua has no set-up that several could share.
func (v *vm) Batch(fn func()) { fn() }

func (v *vm) Advance(seconds float64) {
	v.calls.Advance()
	v.waits.Advance(seconds)
}

func (v *vm) Close() {
	v.closed = true
	v.waits = vmkit.Waits{}
	v.calls.Cancel()
	v.clock.stop()
	v.sampler.Close()
	v.capturer = capturer{}
}
