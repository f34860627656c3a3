package lua

import (
	"fmt"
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
	from, _ := callerOf(l)
	file, err := v.modules.Resolve(from, checkString(l, 1))
	if err != nil {
		v.raise(l, err)
	}
	return push(l, v.loadModule(l, file))
}

// loadModule returns a module's value, and runs it if this is its first use.
func (v *vm) loadModule(l *glua.LState, file string) glua.LValue {
	if value, ok := v.modules.Loaded[file]; ok {
		return value
	}
	if i := slices.Index(v.requiring, file); i >= 0 {
		v.raise(l, fmt.Errorf("modules require each other: %s -> %s", strings.Join(v.requiring[i:], " -> "), file))
	}
	src, err := v.modules.Read(file)
	if err != nil {
		v.raise(l, err)
	}
	proto, err := v.compileFile(file, src)
	if err != nil {
		l.Error(glua.LString(err.Error()), 0)
	}
	value := v.runModule(l, file, proto)
	v.modules.Loaded[file] = value
	return value
}

// runModule runs a module's top level and returns its value, which is true if it returns none.
func (v *vm) runModule(l *glua.LState, file string, proto *glua.FunctionProto) glua.LValue {
	outerInstance, outerRequiring := v.running, v.requiring
	defer func() { v.running, v.requiring = outerInstance, outerRequiring }()
	v.running = nil // a module is shared, so it belongs to no instance
	v.requiring = append(v.requiring, file)

	name := strings.TrimSuffix(file, ".lua") // which the module reads as "..."
	push(l, v.root.NewFunctionFromProto(proto), glua.LString(name))
	l.Call(1, 1)
	value := pop(l)
	if value == glua.LNil {
		return glua.LTrue
	}
	return value
}

func (v *vm) Reload(name string) ([]string, error) {
	return v.modules.Reload(name, func(file string) error {
		// loadModule raises its errors in Lua, so it must run inside a call.
		load := v.root.NewFunction(func(l *glua.LState) int { return push(l, v.loadModule(l, file)) })
		return v.run(load, nil)
	})
}
