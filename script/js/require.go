package js

import (
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/dop251/goja"
)

// module is a file that has been required.
type module struct {
	object *goja.Object // which the file knows as module
	top    *goja.Object // the accessor of its variables; nil until it has run
}

// moduleFiles lists the files that a module's name may mean, best first.
func (b backend) moduleFiles(name string) []string {
	if slices.Contains(b.extensions, path.Ext(name)) {
		// TypeScript names a file by what it would become: "a.js" may mean a.ts, and "a.mjs" a.mts.
		if stem, ok := strings.CutSuffix(name, "js"); ok && slices.Contains(b.extensions, path.Ext(stem+"ts")) {
			return []string{name, stem + "ts"}
		}
		return []string{name}
	}
	var files []string
	for _, stem := range []string{name, name + "/index"} {
		for _, ext := range b.extensions {
			files = append(files, stem+ext)
		}
	}
	return files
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
	src, err := v.modules.Read(file)
	if err != nil {
		return err
	}
	wrapper, err := v.compileWrapped(file, src, "", nil)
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

func (v *vm) Reload(name string) ([]string, error) {
	return v.modules.Reload(name, func(file string) error {
		return v.run(nil, func() error { return v.loadModule(file) })
	})
}
