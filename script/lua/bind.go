package lua

import (
	"fmt"

	"github.com/jengine-go/jengine/script"
	glua "github.com/yuin/gopher-lua"
)

// bindRegistry makes each of the registry's functions a global under its flat name, and a member of its namespace.
func (v *vm) bindRegistry(reg *script.Registry) {
	l := v.root
	v.givingWay = map[string]bool{}
	v.gaveWay = map[string]glua.LValue{}
	namespaceOf := map[*script.GoFunc]*glua.LTable{} // filled in below, before any function can be called
	for _, f := range reg.GoFuncs() {
		l.Register(f.Name, v.bindGoFunc(f, namespaceOf))
		v.givingWay[f.Name] = f.GivesWay()
	}
	namespaces, refused := reg.Namespaces()
	for _, err := range refused {
		v.config.Logger.Warn(err.Error())
	}
	for _, namespace := range namespaces {
		table := l.CreateTable(0, len(namespace.Members))
		for _, member := range namespace.Members {
			table.RawSetString(member.Name, l.GetGlobal(member.GoFunc.Name))
			namespaceOf[member.GoFunc] = table
		}
		table.Metatable = v.namespaceMetatable(namespace)
		l.SetGlobal(namespace.Name, table)
		v.givingWay[namespace.Name] = namespace.GivesWay()
	}
}

// bindGoFunc lets a script call a command or a query.
func (v *vm) bindGoFunc(f *script.GoFunc, namespaceOf map[*script.GoFunc]*glua.LTable) glua.LGFunction {
	// refuseColon raises an error for Timer:every(...), written for Timer.every(...).
	refuseColon := func(l *glua.LState) {
		if table, ok := l.Get(1).(*glua.LTable); ok && table == namespaceOf[f] {
			v.raise(l, fmt.Errorf("%s: call it with a dot, as %[1]s(...): a colon passes the namespace as the first argument", f))
		}
	}
	// Every call uses the same args and result, so that it allocates nothing. That is safe even for calls that nest:
	// filling args runs no script, f has read them before it runs one, and it sets the result last.
	args := make([]script.Value, len(f.Params))
	result := new(script.Value)
	return func(l *glua.LState) int {
		if l.GetTop() > len(args) {
			refuseColon(l)
			v.raise(l, f.TooManyArguments())
		}
		onlyNumbers := true
		for i := range args {
			value := l.Get(i + 1)
			arg := &args[i]
			if n, ok := value.(glua.LNumber); ok { // the commonest kind, so it is spared the call of fromLua
				arg.Kind, arg.Number = script.KindNumber, float64(n)
				continue
			}
			onlyNumbers = false
			if _, ok := value.(*glua.LTable); ok && i == 0 {
				refuseColon(l)
			}
			if err := v.fromLua(value, arg); err != nil {
				v.raise(l, f.BadArgument(i, err))
			}
		}
		err := f.Invoke(args, result)
		if !onlyNumbers {
			clear(args) // or a callback that Go has dropped would stay alive, and in every snapshot
		}
		if err != nil {
			v.raise(l, err)
		}
		v.countWork(l, 0) // its callbacks may have used up the budget, and after a tail call no instruction would notice
		if f.Result == nil {
			return 0
		}
		l.Push(v.toLua(result))
		result.Data = nil // or it would be kept alive until the next call
		return 1
	}
}

// bindScriptFunc lets a script call a function that is not a plain one of this VM: another VM's, or a bound one.
func (v *vm) bindScriptFunc(fn script.Func) glua.LGFunction {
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
		v.countWork(l, 0) // as in bindGoFunc
		return push(l, v.toLua(&result))
	}
}
