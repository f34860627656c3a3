package pack

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/plaindata"
)

// pluginRun is one version of a plugin's code: an instance of its file, and the functions that it has handed over.
type pluginRun struct {
	plugin   *plugin
	reporter *reporter `keep:"-"`
	instance script.HostedInstance
	scope    *scope // of the listeners and timers that it starts

	definition pluginDefinition
	api        map[string]script.Func
	constants  map[string]script.Value  // the rest of what install returned
	hooks      map[string]*listenerList // by the name of a hook or a system; each listener takes the arguments as a list
	callbacks  map[string]*componentCallbacks
	onQuit     []script.Func
	loads      []pluginLoad

	installing, isReload bool
	unapplied            []string // what a reload has declared that only an install can
	owner                *scope   // of what the running code starts; nil outside any call, when that is scope
}

func newPluginRun(p *plugin, instance script.HostedInstance, r *reporter) *pluginRun {
	return &pluginRun{
		plugin: p, reporter: r, instance: instance, scope: &scope{},
		api: map[string]script.Func{}, constants: map[string]script.Value{},
		hooks: map[string]*listenerList{}, callbacks: map[string]*componentCallbacks{},
	}
}

// install calls the definition's install, and keeps the API that it gives.
func (r *pluginRun) install() error {
	kit, err := newPluginKit(r)
	if err != nil {
		return err
	}
	r.installing = true
	result, err := r.callInstall(kit)
	r.installing = false
	if err != nil {
		return err
	}
	var members map[string]any
	if err := script.Decode(result.Plain(), &members); err != nil {
		return fmt.Errorf("%s: what install returns: %w", r.plugin.path, err)
	}
	for _, name := range slices.Sorted(maps.Keys(members)) {
		if !fieldName.MatchString(name) {
			return fmt.Errorf("%s: what install returns: %q cannot be a name: use letters, digits and underscores", r.plugin.path, name)
		}
		if fn, isFunction := members[name].(script.Func); isFunction {
			r.api[name] = fn
			continue
		}
		constant, err := script.ValueOf(members[name])
		if err != nil {
			return fmt.Errorf("%s: what install returns: %w", r.plugin.path, plaindata.At(name, err))
		}
		constant.Keys = result.Keys.At(name)
		r.constants[name] = constant
	}
	return nil
}

// callInstall refuses an install that has not finished when it returns, since the package's names are fixed from then on.
func (r *pluginRun) callInstall(kit map[string]any) (result script.Value, err error) {
	install, mayPromise := r.definition.Install.(script.PromiseFunc)
	if !mayPromise {
		return script.Call[script.Value](r.definition.Install, kit)
	}
	argument, err := r.plugin.host.registry.ValueOf(kit)
	if err != nil {
		return result, err
	}
	isPending, err := install.InvokeNow([]script.Value{argument}, &result)
	if err == nil && isPending {
		err = fmt.Errorf("%s: install returned a promise that is still pending, and the engine cannot wait for it: "+
			"read files with k.load, and start other work without awaiting it", r.plugin.path)
	}
	return result, err
}

// onBehalfOf makes a call into the script. The listeners and timers that the call starts end with owner: the scope of a
// component, or of the run.
func (r *pluginRun) onBehalfOf(owner *scope, call func() error) error {
	outer := r.owner
	defer func() { r.owner = outer }()
	r.owner = owner
	return call()
}

// report passes on the error of a call that has no caller. As with a Go package, the package goes on.
func (r *pluginRun) report(err error) {
	if err != nil && !errors.Is(err, script.ErrClosed) {
		r.reporter.report(fmt.Errorf("package %s: %w", r.definition.Name, err))
	}
}

// reportOrDrop is report for a function that is called again and again. One that had to be stopped would hold up every frame,
// so it is dropped.
func (r *pluginRun) reportOrDrop(err error, drop func()) {
	if errors.Is(err, script.ErrTimeout) || errors.Is(err, script.ErrMemory) {
		drop()
		err = fmt.Errorf("%w (that function is not called again until its file is reloaded)", err)
	}
	r.report(err)
}

// callback does the work of [Host.Callback] for one of the package's functions.
func (r *pluginRun) callback(fn script.Func) (*scope, func(args ...any)) {
	owner := r.currentOwner()
	dropped := false
	return owner, func(args ...any) {
		if !dropped {
			r.reportOrDrop(r.call(fn, owner, args), func() { dropped = true })
		}
	}
}

// currentOwner returns the scope of what the running code starts.
func (r *pluginRun) currentOwner() *scope { return cmp.Or(r.owner, r.scope) }

func (r *pluginRun) call(fn script.Func, owner *scope, args []any) error {
	return r.onBehalfOf(owner, func() error { return script.Do(fn, args...) })
}

func (r *pluginRun) callAPI(name string, args []script.Value) (result script.Value, err error) {
	fn := r.api[name]
	if fn == nil {
		return result, fmt.Errorf("%s no longer has that function", r.plugin.path)
	}
	err = r.onBehalfOf(r.scope, func() error { return fn.Invoke(args, &result) })
	return result, err
}

// addHook lists a function under the name of a hook or a system, until its listener is cancelled or its owner ends.
func (r *pluginRun) addHook(name string, fn script.Func) *Listener {
	if r.hooks[name] == nil {
		r.hooks[name] = &listenerList{}
	}
	by := owner{scope: r.currentOwner()}
	var listener *Listener
	listener = r.hooks[name].add(by, name, 0, func(args []any) { r.reportOrDrop(r.call(fn, by.scope, args), listener.Cancel) })
	return listener
}

func (r *pluginRun) callHook(name string, args ...any) {
	for _, listener := range r.hooks[name].current() {
		if call, active := listener.fn.(func([]any)); active {
			call(args)
		}
	}
}

// quit calls the functions that were given to k.on_quit, last first, and then ends what the run has started.
func (r *pluginRun) quit() {
	for _, fn := range slices.Backward(r.onQuit) {
		r.report(script.Do(fn))
	}
	r.scope.end()
}

// pluginLoad is a call of k.load.
type pluginLoad struct {
	file string
	use  script.Func
}

// start reads the file in the background, and holds back the first scene until the script has had it.
func (l pluginLoad) start(h *Host) {
	h.Load(l.file, func(context.Context) (func() error, error) {
		content, err := l.read(h)
		return func() error { return script.Do(l.use, content) }, err
	})
}

// runNow is start for a game that is already running.
func (l pluginLoad) runNow(h *Host) error {
	content, err := l.read(h)
	if err != nil {
		return err
	}
	return script.Do(l.use, content)
}

// read gives a JSON file's data, and any other file's text.
func (l pluginLoad) read(h *Host) (any, error) {
	content, err := h.ReadFile(l.file)
	if err != nil {
		return nil, err
	}
	if extensionOf(l.file) != ".json" {
		return string(plaindata.Text(content)), nil
	}
	parsed, err := plaindata.ParseJSON(l.file, content)
	if err != nil {
		return nil, err
	}
	return parsed.Data, nil
}

// resolve returns a path from the assets folder, for one that may be relative to the package's file.
func (r *pluginRun) resolve(file string) string {
	if isRelative(file) {
		return path.Join(path.Dir(r.plugin.path), file)
	}
	return plaindata.CleanPath(file)
}
