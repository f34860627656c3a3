package lua

import (
	"fmt"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/vmkit"
	glua "github.com/yuin/gopher-lua"
)

// bindRegistry makes each of the registry's functions a global under its flat name, and a member of its namespace.
func (v *vm) bindRegistry(reg *script.Registry) {
	v.givingWay = map[string]bool{}
	for name := range commonNames {
		v.givingWay[name] = true
	}
	v.gaveWay = map[string]glua.LValue{}
	namespaces, refused := reg.Namespaces()
	for _, err := range refused {
		v.config.Logger.Warn(err.Error())
	}
	v.bind(reg.GoFuncs(), namespaces)
}

// Bind makes the VM a [script.LateBinder].
func (v *vm) Bind(functions []*script.GoFunc, namespaces []script.Namespace) error {
	names := vmkit.GlobalNames(functions, namespaces)
	for _, name := range names {
		if v.isFrozenGlobal(glua.LString(name)) {
			return vmkit.Frozen(name)
		}
	}
	v.bind(functions, namespaces)
	for _, name := range names {
		value := v.root.GetGlobal(name)
		v.builtins.add(glua.LString(name), value)
		if v.frozen != nil {
			v.freeze(value, name)
			delete(v.givingWay, name)
		}
	}
	return nil
}

func (v *vm) bind(functions []*script.GoFunc, namespaces []script.Namespace) {
	l := v.root
	namespaceOf := map[*script.GoFunc]*glua.LTable{} // filled in below, before any function can be called
	for _, f := range functions {
		l.Register(f.Name, v.bindGoFunc(f, namespaceOf))
		v.givingWay[f.Name] = f.GivesWay()
	}
	for _, namespace := range namespaces {
		table := l.CreateTable(0, len(namespace.Members))
		for _, member := range namespace.Members {
			table.RawSetString(member.Name, l.GetGlobal(member.GoFunc.Name))
			namespaceOf[member.GoFunc] = table
		}
		table.Metatable = v.namespaceMetatable(namespace)
		v.bindConstants(table, namespace)
		l.SetGlobal(namespace.Name, table)
		v.givingWay[namespace.Name] = namespace.GivesWay()
	}
}

// bindGoFunc lets a script call a command, a query or a method. namespaceOf may be nil.
func (v *vm) bindGoFunc(f *script.GoFunc, namespaceOf map[*script.GoFunc]*glua.LTable) glua.LGFunction {
	// refuseColon raises an error for Timer:every(...), written for Timer.every(...).
	refuseColon := func(l *glua.LState) {
		if table, ok := l.Get(1).(*glua.LTable); ok && table == namespaceOf[f] {
			v.raise(l, fmt.Errorf("%s: call it with a dot, as %[1]s(...): a colon passes the namespace as the first argument", f))
		}
	}
	// Calls share these args and this result, so that they allocate nothing. That is safe even for calls that nest:
	// filling args runs no script, f has read them before it runs one, and it sets the result last.
	sharedArgs := make([]script.Value, len(f.Params))
	var records any = recordMaker{v}
	result := &script.Value{Data: records}
	return func(l *glua.LState) int {
		args := sharedArgs
		if l.GetTop() > len(args) {
			refuseColon(l)
			if !f.IsVariadic() {
				v.raise(l, f.TooManyArguments())
			}
			args = make([]script.Value, l.GetTop())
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
			table, isTable := value.(*glua.LTable)
			if isTable && i == 0 {
				refuseColon(l)
			}
			if isTable && v.structFromLua(f, i, table, arg) {
				continue
			}
			if err := v.fromLua(value, arg); err != nil {
				v.raise(l, f.BadArgument(i, err))
			}
		}
		if f.IsAsync() {
			return v.callAsync(l, f, args)
		}
		var err error
		if v.watched && v.sampler.Active() {
			err = v.invokeSampled(l, f, args, result)
		} else {
			err = f.InvokeContext(v.calls.Context(), args, result)
		}
		if !onlyNumbers {
			clear(args) // or a callback that Go has dropped would stay alive, and in every snapshot
		}
		v.afterGoCall(l)
		if err != nil {
			v.raise(l, err)
		}
		v.countWork(l, 0) // its callbacks may have used up the budget, and after a tail call no instruction would notice
		if f.Result == nil {
			return 0
		}
		l.Push(v.toLua(result))
		result.Data = records // for the next call, and so that this one's is not kept alive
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
		err := v.calls.InvokeForeign(fn, args, &result)
		v.afterGoCall(l)
		if err != nil {
			v.raise(l, err)
		}
		v.countWork(l, 0) // as in bindGoFunc
		return push(l, v.toLua(&result))
	}
}
