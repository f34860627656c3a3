package lua

import (
	"fmt"
	"slices"
	"strings"

	"github.com/jengine-go/jengine/script"
	glua "github.com/yuin/gopher-lua"
)

func (v *vm) openLibraries() {
	l := v.state
	for _, open := range []glua.LGFunction{glua.OpenBase, glua.OpenTable, glua.OpenString, glua.OpenMath, glua.OpenCoroutine} {
		l.Push(l.NewFunction(open))
		l.Call(0, 0)
	}
	for _, name := range []string{"dofile", "loadfile", "require", "module"} {
		l.SetGlobal(name, glua.LNil)
	}
	v.handler = l.NewFunction(v.describe)
	l.Register("print", func(l *glua.LState) int {
		_, _ = fmt.Fprintln(v.config.Output, joinArguments(l))
		return 0
	})
	l.Register("warn", func(l *glua.LState) int {
		v.config.Logger.Warn(joinArguments(l))
		return 0
	})
}

func joinArguments(l *glua.LState) string {
	parts := make([]string, l.GetTop())
	for i := range parts {
		parts[i] = l.ToStringMeta(l.Get(i + 1)).String()
	}
	return strings.Join(parts, "\t")
}

func (v *vm) bindRegistry(reg *script.Registry) {
	l := v.state
	for _, f := range reg.Functions() {
		l.Register(f.Name, v.bind(f))
	}
	namespaces, refused := reg.Namespaces()
	for _, err := range refused {
		v.config.Logger.Warn(err.Error())
	}
	for _, n := range namespaces {
		table := l.CreateTable(0, len(n.Members))
		for _, m := range n.Members {
			table.RawSetString(m.Name, l.GetGlobal(m.Function.Name))
		}
		l.SetGlobal(n.Name, table)
	}
}

func (v *vm) bind(f *script.Function) glua.LGFunction {
	count := len(f.Params)
	return func(l *glua.LState) int {
		if l.GetTop() > count {
			v.raise(l, f.BadArgument(count, nil))
		}
		base := len(v.args)
		v.args = slices.Grow(v.args, count)[:base+count]
		args := v.args[base:]
		for i := range args {
			if err := v.fromLua(l.Get(i+1), &args[i]); err != nil {
				v.args = v.args[:base]
				v.raise(l, f.BadArgument(i, err))
			}
		}
		result, err := f.Invoke(args)
		v.args = v.args[:base]
		if err != nil {
			v.raise(l, err)
		}
		if f.Result == nil {
			return 0
		}
		l.Push(v.toLua(result))
		return 1
	}
}

func (v *vm) raise(l *glua.LState, err error) {
	v.cause = err
	l.RaiseError("%s", err.Error())
}
