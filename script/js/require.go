package js

import (
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/dop251/goja"
)

// callerSearchDepth is how many frames require looks through for the script that called it. Its own frame comes first,
// and those of built-ins such as map may follow.
const callerSearchDepth = 4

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
	file, err := v.modules.Resolve(v.callerFile(), name.String())
	if err != nil {
		v.throw(err)
	}
	if err := v.loadModule(file); err != nil {
		v.throw(err)
	}
	return v.modules.Loaded[file].Get("exports")
}

// callerFile returns the file of the script that has called into Go, or "" if there is none.
func (v *vm) callerFile() string {
	frames := scriptFrames(v.runtime.CaptureCallStack(callerSearchDepth, nil))
	if len(frames) == 0 {
		return ""
	}
	return frames[0].SrcName()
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
	module := v.newModule()
	exports := module.Get("exports")
	v.modules.Loaded[file] = module

	caller := v.running
	v.running = nil // a module is shared, so it belongs to no instance
	_, err = wrapper(exports, module, exports)
	v.running = caller
	if err != nil {
		delete(v.modules.Loaded, file)
	}
	return err
}

func (v *vm) Reload(name string) ([]string, error) {
	return v.modules.Reload(name, func(file string) error {
		return v.run(nil, func() error { return v.loadModule(file) })
	})
}
