package js

import (
	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
	"github.com/jengine-go/jengine/script/vmkit"
)

// Outside strict mode, JavaScript ignores a write to a frozen object, and a delete. Instances and modules are strict, but a loaded
// source or a typed line need not be. So in those, "object.name = value" becomes "%writable(object).name = value".

// writableFunc returns the function %writable. That throws for a frozen object, and gives a stand-in for the global object
// that throws for a frozen name. It returns any other value as it is.
func (v *vm) writableFunc() nativeFunc {
	global := v.runtime.GlobalObject()
	standIn := v.runtime.ToValue(v.runtime.NewProxy(global, &goja.ProxyTrapConfig{
		Set: func(_ *goja.Object, name string, value, _ goja.Value) bool {
			v.refuseFrozenWrite(name)
			return v.intrinsics.set.call(global, v.runtime.ToValue(name), value).ToBoolean()
		},
		DeleteProperty: func(_ *goja.Object, name string) bool {
			v.refuseFrozenWrite(name)
			return v.intrinsics.remove.call(global, v.runtime.ToValue(name)).ToBoolean()
		},
	}))
	return func(call goja.FunctionCall) goja.Value {
		object, _ := call.Argument(0).(*goja.Object)
		if name, isFrozen := v.frozen[object]; isFrozen {
			v.throw(vmkit.Frozen(name))
		}
		if object == global {
			return standIn
		}
		return call.Argument(0)
	}
}

func (v *vm) refuseFrozenWrite(global string) {
	if v.frozenGlobals[global] {
		v.throw(vmkit.Frozen(global))
	}
}

// guardWrites passes the object of every write and delete through %writable, if the libraries are frozen.
func (v *vm) guardWrites(tree *ast.Program) {
	if v.frozen == nil {
		return
	}
	for node := range descendants(tree) {
		switch n := node.(type) {
		case *ast.UnaryExpression:
			if name := identifierName(n.Operand); n.Operator == token.DELETE && v.frozenGlobals[name] {
				n.Operand = &ast.DotExpression{Left: variable("globalThis", n.Idx), Identifier: *variable(name, n.Idx)}
			}
		case *ast.ArrayPattern:
			guardTargets(n.Elements...)
			guardTargets(n.Rest)
		case *ast.ObjectPattern:
			for _, property := range n.Properties {
				if keyed, ok := property.(*ast.PropertyKeyed); ok {
					guardTargets(keyed.Value)
				}
			}
			guardTargets(n.Rest)
		}
		guardTargets(assignedBy(node))
	}
}

// guardTargets guards those targets of assignments that are properties.
func guardTargets(targets ...ast.Expression) {
	for _, target := range targets {
		switch t := target.(type) {
		case *ast.DotExpression:
			t.Left = guardedObject(t.Left)
		case *ast.BracketExpression:
			t.Left = guardedObject(t.Left)
		}
	}
}

func guardedObject(object ast.Expression) ast.Expression {
	if isSuper(object) {
		return object
	}
	return callOf(writableName, object.Idx0(), object)
}
