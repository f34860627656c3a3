package lua

import (
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/plaindata"
	"github.com/jengine-go/jengine/script/vmkit"
	glua "github.com/yuin/gopher-lua"
)

// goValues is what a VM keeps for the values that only Go can make. Each is a userdata that never changes, so a snapshot
// holds it as it holds a string. Its Value is a script.Handle, a largeInteger, a view or jsonNull. A script makes only a proxy.
type goValues struct {
	objects  vmkit.Interner[vmkit.HandleKey, glua.LUserData]
	integers vmkit.Interner[largeInteger, glua.LUserData]
	null     *glua.LUserData // json.null

	classMetatables  map[*script.Class]*glua.LTable
	integerMetatable *glua.LTable
	viewMetatable    *glua.LTable

	constants map[*glua.LTable]namespaceConstants // by the namespace's table
}

// openGoValues adds what the libraries need to work with Go's values.
func (v *vm) openGoValues(globals, jsonLibrary *glua.LTable) {
	v.classMetatables = map[*script.Class]*glua.LTable{}
	v.constants = map[*glua.LTable]namespaceConstants{}
	v.openIntegers()
	v.openViews(globals)
	v.openShapes(globals, jsonLibrary)
}

// hiddenMetatable makes a metatable that a script can neither get nor replace.
func (v *vm) hiddenMetatable(metamethods functions) *glua.LTable {
	metatable := v.root.CreateTable(0, len(metamethods)+1)
	v.define(metatable, metamethods)
	metatable.RawSetString("__metatable", glua.LFalse)
	return metatable
}

// held returns what a value holds, if it is a userdata that holds a T.
func held[T any](value glua.LValue) (content T, ok bool) {
	if userdata, isUserdata := value.(*glua.LUserData); isUserdata {
		content, ok = userdata.Value.(T)
	}
	return content, ok
}

// describe says what a value is, for an error, as in "a function" or "a Tx object".
func describe(value glua.LValue) string {
	if handle, ok := held[script.Handle](value); ok {
		return plaindata.DescribeOpaque(handle)
	}
	if view, ok := held[view](value); ok {
		return view.describe()
	}
	if _, ok := held[jsonNull](value); ok {
		return "json.null"
	}
	return "a " + value.Type().String()
}
