package js

import (
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/dop251/goja"
)

func (b backend) moduleFiles(name string) (files []string) {
	if ext := path.Ext(name); slices.Contains(b.extensions, ext) {
		// TypeScript names a file by what it would become.
		if stem, ok := strings.CutSuffix(name, "js"); ok && slices.Contains(b.extensions, path.Ext(stem+"ts")) {
			return []string{name, stem + "ts"}
		}
		return []string{name}
	}
	for _, stem := range []string{name, name + "/index"} {
		for _, ext := range b.extensions {
			files = append(files, stem+ext)
		}
	}
	return files
}

func (v *vm) newModule() *goja.Object {
	module := v.runtime.CreateObject(nil)
	_ = module.Set("exports", v.runtime.NewObject())
	return module
}

func (v *vm) require(call goja.FunctionCall) goja.Value {
	if !goja.IsString(call.Argument(0)) {
		v.throw(errors.New("require: want a path"))
	}
	var from string
	if frames := scriptFrames(v.runtime.CaptureCallStack(4, nil)); len(frames) > 0 {
		from = frames[0].SrcName()
	}
	file, err := v.modules.Resolve(from, call.Argument(0).String())
	if err == nil {
		err = v.loadModule(file)
	}
	if err != nil {
		v.throw(err)
	}
	return v.modules.Loaded[file].Get("exports")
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
	top, err := v.compileWrapped(file, src, "", nil)
	if err != nil {
		return err
	}
	module, running := v.newModule(), v.running
	exports := module.Get("exports")
	v.modules.Loaded[file], v.running = module, nil // a module is shared, so it belongs to no instance
	_, err = top(exports, module, exports)
	if v.running = running; err != nil {
		delete(v.modules.Loaded, file)
	}
	return err
}

func (v *vm) Reload(name string) ([]string, error) {
	return v.modules.Reload(name, func(file string) error {
		return v.run(nil, func() error { return v.loadModule(file) })
	})
}
