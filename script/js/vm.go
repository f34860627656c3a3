package js

import (
	"weak"

	"github.com/dop251/goja"
	"github.com/dop251/goja/parser"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/vmkit"
)

// vm is one goja runtime. It implements script.VM.
type vm struct {
	backend
	registry   *script.Registry
	config     script.Config
	runtime    *goja.Runtime
	closed     bool
	closeCount int // how many times an instance or the VM has been closed

	// The calls from Go that are in progress.
	running     *instance // on whose behalf the innermost runs, or nil
	nesting     int       // how many there are
	nestedStops int       // how many have been stopped inside the outermost
	watchdog    watchdog
	budget      budget
	argStack    []goja.Value // their arguments, in one slice so that a call allocates none

	// The number last passed to a script, kept because goja allocates for each, and every update gets the same dt.
	lastNumber     goja.Value
	lastNumberBits uint64

	contextCall  *contextCall  // the innermost, or nil
	doNothing    builtin       // an empty JavaScript function
	emptyCall    goja.Callable // the same, as a call of its own
	functionCall builtin       // Function.prototype.call
	promiseThen  builtin       // Promise.prototype.then, as openThen has made it

	batchWrapper goja.Callable // a JavaScript function that calls runBatch
	batch        func()        // what Batch was given, until it has returned
	batching     bool          // until the batch's promise jobs have run too

	rejected []rejection // not yet reported
	jobOwner *instance   // of the promise job that is running, or was cut short

	errorClass  goja.Value   // Error, as it was before any script ran
	causeKey    *goja.Symbol // under which a thrown Error holds its hiddenCause
	lastMissing missingMember
	hiddenNames []string // given to defineHidden

	goValues
	frozenLibraries
	memoryLimit
	sampler *vmkit.Sampler
	tracker tracker
	watched bool // it has a memory limit or a profiler

	standard standard
	console  consoleState
	timers   timers

	excusedIn map[string]uint64 // the id of the call in which each module was last compiled

	modules *vmkit.Modules[*module]
	waits   vmkit.Waits
	calls   *vmkit.Calls

	// For snapshots.
	intrinsics       intrinsics
	instances        []*instance // oldest first; some may be closed
	held             []weak.Pointer[function]
	reactions        []weak.Pointer[reaction]  // oldest first; some have run
	awaitPlace       vmkit.Place               // of the await that is about to suspend its function
	globalPlaces     map[string]vmkit.Place    // where loaded sources declare their vars
	closures         map[*goja.Object]*closure // that the last pass over the VM met
	lastSnapshotSize int                       // in objects
}

// newVM returns a VM that has only the language's own library.
func newVM(b backend, config script.Config) *vm {
	runtime := goja.New()
	v := &vm{
		backend:    b,
		config:     config,
		runtime:    runtime,
		watchdog:   watchdog{runtime: runtime, limit: config.Timeout},
		budget:     budget{runtime: runtime, limit: config.Budget},
		errorClass: runtime.Get("Error"),
		causeKey:   goja.NewSymbol("cause"),
		goValues:   newGoValues(runtime),
		modules:    b.newModules(config.Files),
		calls:      vmkit.NewCalls(config),

		excusedIn:    map[string]uint64{},
		globalPlaces: map[string]vmkit.Place{},
	}
	v.sampler = vmkit.NewSampler(config, v.tracker.tick)
	runtime.SetMaxCallStackSize(config.MaxDepth)
	runtime.SetParserOptions(parser.WithDisableSourceMaps) // or a comment given to eval could have goja read a file
	runtime.SetRandSource(config.Rand.Float64)
	runtime.SetTimeSource(config.Clock)
	runtime.SetPromiseRejectionTracker(v.trackRejection)
	runtime.SetAsyncContextTracker(&ownerTracker{vm: v})
	return v
}

func (v *vm) Global(name string) script.Func {
	var fn script.Func
	_ = v.run(nil, func() error { // reading a global can throw, or run a getter
		return v.try(func() { fn = v.heldFuncOf(v.runtime.Get(name), nil) })
	})
	return fn
}

// Registry makes the VM a [script.RegistryUser].
func (v *vm) Registry() *script.Registry { return v.registry }

func (v *vm) Advance(seconds float64) {
	due := v.advanceTimers(seconds) // first, so that a timer which a resumed script sets is left for the next call
	v.calls.Advance()
	v.waits.Advance(seconds)
	for _, t := range due {
		v.fireTimer(t)
	}
}

func (v *vm) Close() {
	v.closed = true
	v.closeCount++
	v.waits = vmkit.Waits{}
	clear(v.timers.pending)
	v.calls.Cancel()
	v.watchdog.stopIfIdle()
	v.sampler.Close()
}
