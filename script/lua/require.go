package lua

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"

	glua "github.com/yuin/gopher-lua"
)

// moduleFiles lists the files that require(name) may mean, in the order that they are tried.
func moduleFiles(name string) []string {
	if strings.HasSuffix(name, ".lua") {
		return []string{name}
	}
	slashed := strings.ReplaceAll(name, ".", "/")
	if slashed == name {
		return []string{name + ".lua", name + "/init.lua"}
	}
	return []string{name + ".lua", name + "/init.lua", slashed + ".lua", slashed + "/init.lua"}
}

// require is require(name).
func (v *vm) require(l *glua.LState) int {
	name := checkString(l, 1)
	if slashed := strings.ReplaceAll(name, `\`, "/"); strings.HasPrefix(slashed, "./") || strings.HasPrefix(slashed, "../") {
		return push(l, v.requireRelative(l, name))
	}
	value := v.packages.loaded.RawGetString(name)
	file := v.packages.fileOf(name)
	switch {
	case file != "":
		_, _ = v.resolve(l, file) // only so that reloading the module reloads this user too
		return push(l, v.requireFile(l, name, file))
	case glua.LVIsFalse(value):
		return push(l, v.search(l, name))
	case value == v.packages.standard[name]: // a project's own debug.lua comes before the library
		if file, err := v.resolve(l, name); err == nil {
			return push(l, v.requireFile(l, name, file))
		}
	}
	return push(l, value)
}

// requireRelative names a module by its path from the root, because a relative name means another file to each that uses it.
func (v *vm) requireRelative(l *glua.LState, name string) glua.LValue {
	file, err := v.resolve(l, name)
	if err != nil {
		v.raise(l, err)
	}
	return v.requireFile(l, strings.TrimSuffix(file, ".lua"), file)
}

// resolve returns the file that a name means to the running code, and records that it uses that file.
func (v *vm) resolve(l *glua.LState, name string) (string, error) {
	from, _ := callerOf(l)
	file, err := v.modules.Resolve(from, name)
	v.afterGoCall(l) // the files may be slow
	return file, err
}

// search asks each of package.loaders for a module that is not loaded, and returns its value.
func (v *vm) search(l *glua.LState, name string) glua.LValue {
	loaders := v.packages.checkField(l, "loaders")
	failure := fmt.Errorf("require %q: %w", name, fs.ErrNotExist)
	var reasons strings.Builder
	for i := 1; loaders.RawGetInt(i) != glua.LNil; i++ {
		v.countWork(l, 1)
		if loaders.RawGetInt(i) == v.packages.fileSearcher {
			file, err := v.findOnPath(l, name)
			if err == nil {
				return v.requireFile(l, name, file)
			}
			failure = err
			continue
		}
		push(l, loaders.RawGetInt(i), glua.LString(name))
		l.Call(1, 1)
		switch found := pop(l).(type) {
		case *glua.LFunction:
			return v.runModule(l, name, name, found)
		case glua.LString:
			v.writeLimited(l, &reasons, string(found))
		}
	}
	v.raise(l, fmt.Errorf("%w%s", failure, &reasons))
	return glua.LNil
}

// requireFile returns the value of a file's module. The file runs at its first use by any name, and again if a script has
// cleared this name in package.loaded.
func (v *vm) requireFile(l *glua.LState, name, file string) glua.LValue {
	isKnown := v.packages.fileOf(name) == file
	if value := v.packages.loaded.RawGetString(name); isKnown && glua.LVAsBool(value) {
		return value
	}
	value, hasRun := v.modules.Loaded[file]
	if !hasRun || isKnown && value != glua.LFalse {
		v.refuseCycle(l, file)
		topLevel := v.compileModule(l, file)
		v.packages.remember(name, file, glua.LNil) // it may set its value early, for a module that requires it in turn
		value = v.runModule(l, name, file, topLevel)
		v.modules.Loaded[file] = value
	}
	v.packages.remember(name, file, value)
	return value
}

// refuseCycle raises an error if a module's top level is running. The source is its file, or its name if it has none.
func (v *vm) refuseCycle(l *glua.LState, source string) {
	if i := slices.Index(v.requiring, source); i >= 0 {
		v.raise(l, fmt.Errorf("modules require each other: %s -> %s", strings.Join(v.requiring[i:], " -> "), source))
	}
}

// compileModule returns a file's top level. Reading and compiling are not the script's work, so they take none of its time.
// That holds once for each file and reload, or a loop could compile for ever.
func (v *vm) compileModule(l *glua.LState, file string) *glua.LFunction {
	if !v.compiledModules[file] {
		v.compiledModules[file] = true
		v.readClock()
		defer v.clock.skip()
	}
	src, err := v.modules.Read(file)
	if err != nil {
		v.raise(l, err)
	}
	proto, err := v.compileFile(file, src)
	if err != nil {
		l.Error(glua.LString(err.Error()), 0)
	}
	return v.root.NewFunctionFromProto(proto)
}

// runModule runs a module's top level, which reads its name as "...", and puts its value in package.loaded. That is what it
// returns, or else what it put there itself, or else true.
func (v *vm) runModule(l *glua.LState, name, source string, topLevel *glua.LFunction) (value glua.LValue) {
	v.refuseCycle(l, source)
	outerInstance, outerRequiring := v.running, v.requiring
	defer func() {
		v.running, v.requiring = outerInstance, outerRequiring
		if value == nil { // it has failed
			v.packages.forget(name)
		}
	}()
	v.running = nil // a module is shared, so it belongs to no instance
	v.requiring = append(v.requiring, source)

	push(l, topLevel, glua.LString(name))
	l.Call(1, 1)
	value = pop(l)
	if value == glua.LNil {
		value = v.packages.loaded.RawGetString(name)
	}
	if value == glua.LNil {
		value = glua.LTrue
	}
	v.packages.loaded.RawSetString(name, value)
	return value
}

func (v *vm) Reload(changed string) ([]string, error) {
	clear(v.compiledModules)
	p := &v.packages
	oldLoaded, oldFiles := captureTable(p.loaded), captureTable(p.files)
	names := map[string][]string{} // of each file, oldest first
	for name, file := p.files.Next(glua.LNil); name != glua.LNil; name, file = p.files.Next(name) {
		names[file.String()] = append(names[file.String()], name.String())
	}
	users, err := v.modules.Reload(changed, func(file string) error { return v.reloadModule(file, names) })
	if err != nil {
		oldLoaded.restore()
		oldFiles.restore()
	}
	return users, err
}

// reloadModule runs a file that Reload has taken out of the modules, and gives each of its names the new value.
func (v *vm) reloadModule(file string, names map[string][]string) error {
	for stale, staleNames := range names { // all of them, because this file may require the others
		if _, isLoaded := v.modules.Loaded[stale]; !isLoaded {
			for _, name := range staleNames {
				v.packages.forget(name)
			}
		}
	}
	// requireFile raises its errors in Lua, so it must run inside a call.
	load := v.root.NewFunction(func(l *glua.LState) int {
		if len(names[file]) == 0 {
			v.requireFile(l, strings.TrimSuffix(file, ".lua"), file)
		}
		for _, name := range names[file] {
			v.requireFile(l, name, file)
		}
		return 0
	})
	return v.run(load, nil)
}
