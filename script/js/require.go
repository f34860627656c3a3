package js

import (
	"errors"
	"io/fs"
	"path"
	"time"

	"github.com/dop251/goja"
	"github.com/jengine-go/jengine/script/plaindata"
	"github.com/jengine-go/jengine/script/vmkit"
)

// module is a file that has been required.
type module struct {
	object *goja.Object // which the file knows as module
	top    *goja.Object // the accessor of its variables; nil until it has run
}

// newModules returns a VM's empty set of modules.
func (b backend) newModules(files fs.FS) *vmkit.Modules[*module] {
	r := resolver{files: files, extensions: b.extensions}
	modules := vmkit.NewModules[*module](files, r.scriptFiles)
	modules.Find = r.resolve
	return modules
}

// newModule returns the object that a source knows as module, with empty exports.
func (v *vm) newModule() *goja.Object {
	module := v.runtime.CreateObject(nil)
	_ = module.Set("exports", v.runtime.NewObject())
	return module
}

// require is the scripts' require(path).
func (v *vm) require(call goja.FunctionCall) goja.Value {
	name := call.Argument(0)
	if !goja.IsString(name) {
		v.throw(errors.New("require: want a path"))
	}
	file, err := v.modules.Resolve(v.callerPlace().File, name.String())
	if err != nil {
		v.throw(err)
	}
	if err := v.loadModule(file); err != nil {
		v.throw(err)
	}
	return v.modules.Loaded[file].object.Get("exports")
}

// loadModule runs a module if this is its first use. As in Node, a cycle sees the exports made so far.
func (v *vm) loadModule(file string) error {
	if v.modules.Loaded[file] != nil {
		return nil
	}
	wrapper, err := v.compileModule(file)
	if err != nil {
		return err
	}
	loaded := &module{object: v.newModule()}
	exports := loaded.object.Get("exports")
	v.modules.Loaded[file] = loaded

	caller := v.running
	v.running = nil // a module is shared, so it belongs to no instance
	returned, err := wrapper(exports, loaded.object, exports)
	v.running = caller
	if err != nil {
		delete(v.modules.Loaded, file)
		return err
	}
	loaded.top, _ = propertyOf(returned, topKey).(*goja.Object)
	return nil
}

// compileModule reads a module, and returns the function that runs it.
func (v *vm) compileModule(file string) (goja.Callable, error) {
	defer v.excuseCompiling(file)()
	src, err := v.modules.Read(file)
	if err != nil {
		return nil, err
	}
	if path.Ext(file) == jsonExtension {
		return v.compileJSON(file, src)
	}
	return v.compileWrapped(file, src, wrapperPrefix, "", nil)
}

// compileJSON returns a function that takes a wrapper's arguments, and exports a file's value.
func (v *vm) compileJSON(file string, src []byte) (goja.Callable, error) {
	value, err := v.standard.parseJSON(goja.Undefined(), v.runtime.ToValue(string(plaindata.Text(src))))
	if thrown, ok := errors.AsType[*goja.Exception](err); ok {
		return nil, placeJSONError(v.config.Files, file, errors.New(thrown.Value().String()))
	}
	export := func(_ goja.Value, args ...goja.Value) (goja.Value, error) {
		return goja.Undefined(), args[0].ToObject(v.runtime).Set(exportsName, value)
	}
	return export, err
}

// excuseCompiling stops the time limit's clock until resume is called, since a large library takes seconds to compile and
// that is no fault of the script's. A file is excused once in a call, so a loop that requires a broken one is still stopped.
func (v *vm) excuseCompiling(file string) (resume func()) {
	if v.excusedIn[file] == v.watchdog.lastID {
		return func() {}
	}
	v.excusedIn[file] = v.watchdog.lastID
	start := time.Now()
	v.watchdog.paused.Store(true)
	return func() {
		v.watchdog.paused.Store(false)
		if v.contextCall != nil {
			v.contextCall.excused += time.Since(start)
		}
	}
}

func (v *vm) Reload(name string) ([]string, error) {
	return v.modules.Reload(name, func(file string) error {
		return v.run(nil, func() error { return v.loadModule(file) })
	})
}
