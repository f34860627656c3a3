package lua

import (
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/vmkit"
	glua "github.com/yuin/gopher-lua"
)

// namespaceConstants are the constants of one namespace. They are kept out of its table, since Lua asks __newindex only
// about a key that a table lacks.
type namespaceConstants struct {
	namespace string
	values    map[glua.LValue]glua.LValue
}

// bindConstants gives a namespace's table its constants. The table has the metatable of namespaceMetatable.
func (v *vm) bindConstants(table *glua.LTable, namespace script.Namespace) {
	if len(namespace.Constants) == 0 {
		return
	}
	values := map[glua.LValue]glua.LValue{}
	for _, constant := range namespace.Constants {
		values[glua.LString(constant.Name)] = v.readOnly(v.toLua(&constant.Value), vmkit.ConstantName(namespace, constant))
	}
	v.constants[table] = namespaceConstants{namespace: namespace.Name, values: values}

	noteMissing, _ := v.root.GetMetaField(table, "__index").(*glua.LFunction)
	read := func(l *glua.LState) int {
		if value, isConstant := values[l.Get(2)]; isConstant {
			return push(l, value)
		}
		return noteMissing.GFunction(l)
	}
	table.Metatable = v.hiddenMetatable(functions{"__index": read, "__newindex": v.baseRawSet})
}

// refuseConstant raises an error if a key names a constant of the table.
func (v *vm) refuseConstant(l *glua.LState, table *glua.LTable, key glua.LValue) {
	constants := v.constants[table]
	if _, isConstant := constants.values[key]; isConstant {
		v.raise(l, vmkit.ReadOnly(constants.namespace, key.String()))
	}
}
