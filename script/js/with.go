package js

import (
	"reflect"
	"strings"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
)

// Inside a with statement, every variable is first looked for in the statement's object, and so are the hidden ones.
// A proxy may claim to have any name at all, so this file keeps those from it.

// guardWiths passes the object of each with statement through guardWith.
func guardWiths(tree *ast.Program) {
	for node := range descendants(tree) {
		if with, ok := node.(*ast.WithStatement); ok {
			with.Object = callOf(guardWithName, with.With, with.Object)
		}
	}
}

// guardWith returns its argument. If that is a proxy, or inherits from one, it is put behind a proxy with no hidden name.
func (v *vm) guardWith(call goja.FunctionCall) goja.Value {
	object, _ := call.Argument(0).(*goja.Object)
	if !reachesProxy(object) {
		return call.Argument(0)
	}
	has := func(target *goja.Object, name string) bool {
		return !strings.HasPrefix(name, hiddenPrefix) && v.intrinsics.has.call(target, v.runtime.ToValue(name)).ToBoolean()
	}
	return v.runtime.ToValue(v.runtime.NewProxy(object, &goja.ProxyTrapConfig{Has: has}))
}

// reachesProxy reports whether an object, which may be nil, is a proxy or has one among its prototypes.
func reachesProxy(object *goja.Object) bool {
	for ; object != nil; object = object.Prototype() {
		if object.ExportType() == reflect.TypeFor[goja.Proxy]() {
			return true
		}
	}
	return false
}
