package lua

import (
	"fmt"

	"github.com/jengine-go/jengine/script"
	glua "github.com/yuin/gopher-lua"
)

func (v *vm) bindRegistry(reg *script.Registry) {
	l := v.root
	homes := map[*script.GoFunc]*glua.LTable{} // each function's namespace, filled in below
	for _, f := range reg.GoFuncs() {
		l.Register(f.Name, v.bind(f, homes))
	}
	namespaces, refused := reg.Namespaces()
	for _, err := range refused {
		v.config.Logger.Warn(err.Error())
	}
	for _, n := range namespaces {
		table := l.CreateTable(0, len(n.Members))
		for _, m := range n.Members {
			table.RawSetString(m.Name, l.GetGlobal(m.GoFunc.Name))
			homes[m.GoFunc] = table
		}
		table.Metatable = v.noteMisses(n)
		l.SetGlobal(n.Name, table)
	}
}

func (v *vm) bind(f *script.GoFunc, homes map[*script.GoFunc]*glua.LTable) glua.LGFunction {
	refuseColon := func(l *glua.LState) {
		if table, ok := l.Get(1).(*glua.LTable); ok && table == homes[f] {
			v.raise(l, fmt.Errorf("%s: call it with a dot, as %[1]s(...): a colon passes the namespace as the first argument", f))
		}
	}
	// One set serves calls that nest: filling args runs no script, f has read them before it runs one,
	// and it sets the result last.
	all, result := make([]script.Value, len(f.Params)), new(script.Value)
	return func(l *glua.LState) int {
		args := all
		if l.GetTop() > len(args) {
			refuseColon(l)
			v.raise(l, f.TooManyArguments())
		}
		for i := range args {
			value, arg := l.Get(i+1), &args[i]
			if n, ok := value.(glua.LNumber); ok {
				arg.Kind, arg.Number = script.KindNumber, float64(n)
				continue
			}
			if _, ok := value.(*glua.LTable); ok && i == 0 {
				refuseColon(l)
			}
			if err := v.fromLua(value, arg); err != nil {
				v.raise(l, f.BadArgument(i, err))
			}
		}
		if err := f.Invoke(args, result); err != nil {
			v.raise(l, err)
		}
		if f.Result == nil {
			return 0
		}
		l.Push(v.toLua(result))
		result.Data = nil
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
		var result script.Value
		if err := fn.Invoke(args, &result); err != nil {
			v.raise(l, err)
		}
		return push(l, v.toLua(&result))
	}
}
