package lua

import (
	"fmt"
	"slices"

	"github.com/jengine-go/jengine/script"
	glua "github.com/yuin/gopher-lua"
)

func (v *vm) bindRegistry(reg *script.Registry) {
	l := v.root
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
		l.Push(v.toLua(&result))
		return 1
	}
}

// bindForeign lets a script call a function of another VM.
func (v *vm) bindForeign(fn script.Func) glua.LGFunction {
	return func(l *glua.LState) int {
		args := make([]script.Value, l.GetTop())
		for i := range args {
			if err := v.fromLua(l.Get(i+1), &args[i]); err != nil {
				v.raise(l, fmt.Errorf("argument %d: %w", i+1, err))
			}
		}
		result, err := fn.Invoke(args)
		if err != nil {
			v.raise(l, err)
		}
		return push(l, v.toLua(&result))
	}
}
