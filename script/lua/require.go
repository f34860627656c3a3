package lua

import (
	"fmt"
	"slices"
	"strings"

	glua "github.com/yuin/gopher-lua"
)

func moduleFiles(name string) []string {
	if strings.HasSuffix(name, ".lua") {
		return []string{name}
	}
	dotted := strings.ReplaceAll(name, ".", "/")
	if dotted == name {
		return []string{name + ".lua", name + "/init.lua"}
	}
	return []string{name + ".lua", name + "/init.lua", dotted + ".lua", dotted + "/init.lua"}
}

func (v *vm) require(l *glua.LState) int {
	from, _ := callerOf(l)
	file, err := v.modules.Resolve(from, checkString(l, 1))
	if err != nil {
		v.raise(l, err)
	}
	return push(l, v.module(l, file))
}

// module returns a module's value, and runs it if this is its first use.
func (v *vm) module(l *glua.LState, file string) glua.LValue {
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
	defer func(running *instance, requiring []string) { v.running, v.requiring = running, requiring }(v.running, v.requiring)
	v.running, v.requiring = nil, append(v.requiring, file) // a module is shared, so it belongs to no instance
	push(l, v.root.NewFunctionFromProto(proto), glua.LString(strings.TrimSuffix(file, ".lua")))
	l.Call(1, 1)
	value := l.Get(-1)
	if l.Pop(1); value == glua.LNil {
		value = glua.LTrue
	}
	v.modules.Loaded[file] = value
	return value
}

func (v *vm) Reload(name string) ([]string, error) {
	return v.modules.Reload(name, func(file string) error {
		return v.run(v.root.NewFunction(func(l *glua.LState) int { return push(l, v.module(l, file)) }), nil)
	})
}
