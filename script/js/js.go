// Package js runs JavaScript, on goja, against a [script.Registry].
//
// Scripts get the language's own library, and print, warn, console, wait, and require for CommonJS modules
// in an fs.FS. There are no timers and nothing of Node or a browser. script/ts adds import and TypeScript.
package js

import (
	"errors"

	"github.com/dop251/goja"
	"github.com/dop251/goja/parser"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/vmkit"
)

// New returns the JavaScript backend, which runs .js files.
func New(opts ...Option) script.Backend {
	b := backend{extensions: []string{".js"}}
	for _, opt := range opts {
		opt(&b)
	}
	return b
}

// Option sets up the backend.
type Option func(*backend)

// Transform turns a source, as UTF-8, into CommonJS, with a source map for its line numbers, which may be nil.
// The first line of the code is mapped only roughly, so leave it empty. A mistake in the source should come
// back as a [*script.Error]. VMs on different goroutines may call it at once.
type Transform func(name string, src []byte) (code, sourceMap []byte, err error)

// WithTransform passes every source through transform, .js files too, and adds file extensions, each in lower
// case with its dot, to those that the backend runs. It is how script/ts is made.
func WithTransform(transform Transform, extensions ...string) Option {
	return func(b *backend) { b.transform, b.extensions = transform, append(b.extensions, extensions...) }
}

type backend struct {
	extensions []string
	transform  Transform
}

func (b backend) Extensions() []string { return append([]string(nil), b.extensions...) }

func (b backend) Open(reg *script.Registry, opts ...script.Option) (script.VM, error) {
	if err := reg.Err(); err != nil {
		return nil, err
	}
	v := &vm{backend: b, config: script.NewConfig(opts...), runtime: goja.New()}
	v.modules = vmkit.NewModules[*goja.Object](v.config.Files, b.moduleFiles)
	v.watchdog.runtime, v.watchdog.limit = v.runtime, v.config.Timeout
	v.runtime.SetMaxCallStackSize(v.config.MaxDepth)
	v.runtime.SetParserOptions(parser.WithDisableSourceMaps)
	v.runtime.SetRandSource(v.config.Rand.Float64)
	v.runtime.SetTimeSource(v.config.Clock)
	v.runtime.SetPromiseRejectionTracker(v.trackRejection)
	v.runtime.SetAsyncContextTracker(&ownership{vm: v})
	if err := errors.Join(v.openLibrary(), v.bindRegistry(reg)); err != nil {
		return nil, err
	}
	return v, nil
}

type vm struct {
	backend
	config   script.Config
	runtime  *goja.Runtime
	closed   bool
	closings int // of instances, and of the VM

	running   *instance
	nesting   int
	timeouts  int // in the outermost call
	watchdog  watchdog
	values    []goja.Value // a stack, shared by the calls in progress
	boxed     goja.Value   // the number last passed in, kept because boxing allocates
	boxedBits uint64

	enclose  goja.Callable // calls batch from inside JavaScript
	batch    func()
	batching bool
	rejected []rejection
	jobOwner *instance // of the promise job that is running, or was cut short

	errorType goja.Value // as it was before any script ran
	causeKey  *goja.Symbol
	missed    miss

	modules *vmkit.Modules[*goja.Object]
	waits   vmkit.Waits
}

func (v *vm) Global(name string) (fn script.Func) {
	// Reading a global can throw, or run a getter.
	_ = v.run(nil, func() error { return v.try(func() { fn = v.funcOf(v.runtime.Get(name), nil) }) })
	return fn
}

func (v *vm) Advance(seconds float64) { v.waits.Advance(seconds) }

func (v *vm) Close() {
	v.closed, v.closings, v.waits = true, v.closings+1, vmkit.Waits{}
	v.watchdog.rest()
}
