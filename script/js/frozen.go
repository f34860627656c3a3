package js

import (
	"errors"
	"reflect"
	"slices"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/token"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/vmkit"
)

// unnamedLibrary gives the prototypes that no global leads to.
const unnamedLibrary = `(function () {
	const prototypeOf = Object.getPrototypeOf
	return {
		"GeneratorFunction.prototype": prototypeOf(function* () {}),
		"AsyncFunction.prototype": prototypeOf(async function () {}),
		"the guard of arguments.callee": Object.getOwnPropertyDescriptor((function () { "use strict"; return arguments })(), "callee").get,
	}
})`

// frozenLibraries is what [script.WithFrozenLibraries] protects. In any other VM it is zero.
type frozenLibraries struct {
	frozen        map[*goja.Object]string // each object that no script may change, with its name
	frozenGlobals map[string]bool
}

// freezeLibraries freezes the globals that the VM has, and all that they lead to, if the Config asks for that.
func (v *vm) freezeLibraries() error {
	if !v.config.FrozenLibraries {
		return nil
	}
	unnamed, err := v.runLibraryCode(unnamedLibrary)
	if err != nil {
		return err
	}
	if err := v.guardSharedObjects(); err != nil {
		return err
	}
	v.frozen = map[*goja.Object]string{}
	v.frozenGlobals = map[string]bool{}
	global := v.runtime.GlobalObject()
	err = v.freezeDeeply(func(add func(goja.Value, string)) {
		for _, holder := range []*goja.Object{global, unnamed.ToObject(v.runtime)} {
			for _, name := range holder.GetOwnPropertyNames() {
				add(holder.Get(name), name)
			}
		}
		for prototype := range v.intrinsics.unreadable {
			add(prototype, "a built-in prototype")
		}
	})
	if err != nil {
		return err
	}
	v.intrinsics.listMath(v.intrinsics.math)
	// The global args only keeps a script that was given none from failing to read it. The name is the scripts' to use.
	globals := slices.DeleteFunc(v.intrinsics.propertiesOf(global), func(p property) bool { return p.key.String() == argsName })
	return errors.Join(v.freezeGlobals(globals), v.defineHidden(writableName, v.runtime.ToValue(v.writableFunc())))
}

// freezeLateGlobals is freezeLibraries for the globals that Bind has made. Those that scripts have made since stay as they are.
func (v *vm) freezeLateGlobals(names []string) error {
	if v.frozen == nil {
		return nil
	}
	var globals []property
	err := v.freezeDeeply(func(add func(goja.Value, string)) {
		for _, name := range names {
			value := v.runtime.GlobalObject().Get(name)
			add(value, name)
			globals = append(globals, property{key: v.runtime.ToValue(name), value: value, configurable: true})
		}
	})
	return errors.Join(err, v.freezeGlobals(globals))
}

// freezeDeeply freezes the values that listRoots passes to add, each with its name, and all that they lead to.
func (v *vm) freezeDeeply(listRoots func(add func(goja.Value, string))) error {
	global := v.runtime.GlobalObject()
	var pending []*goja.Object
	add := func(value goja.Value, name string) {
		object, _ := value.(*goja.Object)
		if object != nil && object != global && v.frozen[object] == "" && object.ExportType() != reflect.TypeFor[goja.Proxy]() {
			v.frozen[object] = name
			pending = append(pending, object)
		}
	}
	listRoots(add)
	for ; len(pending) > 0; pending = pending[1:] { // breadth first, so that each object has its shortest name
		if err := v.freezeObject(pending[0], add); err != nil {
			return err
		}
	}
	return nil
}

// freezeObject freezes one object, and passes what it leads to to add.
//
// A frozen property would also keep every object that inherits it from having its own by assignment, as in
// "this.name = ..." in a subclass of Error. So each becomes an accessor, which does allow that.
func (v *vm) freezeObject(object *goja.Object, add func(goja.Value, string)) error {
	name := v.frozen[object]
	for _, p := range v.intrinsics.propertiesOf(object) {
		member := name + "." + p.key.String()
		add(p.value, member)
		add(p.getter, member)
		add(p.setter, member)
		slowsMatching := member == "RegExp.prototype.exec" // goja matches far more slowly once that has been redefined
		if !p.writable || !p.configurable || slowsMatching {
			continue
		}
		get := func(goja.FunctionCall) goja.Value { return p.value }
		accessor := property{key: p.key, enumerable: p.enumerable}
		accessor.getter, accessor.setter = v.frozenAccessor(get, member), v.frozenAccessor(v.overrider(p.key), member)
		if !v.defineSaved(object, accessor) {
			return errors.New("cannot freeze " + member)
		}
	}
	add(object.Prototype(), "the prototype of "+name)
	return v.try(func() { v.freeze.call(object) })
}

// frozenAccessor makes a getter or a setter that no script can change.
func (v *vm) frozenAccessor(fn nativeFunc, member string) goja.Value {
	object := v.runtime.ToValue(fn).ToObject(v.runtime)
	v.frozen[object] = member
	return v.freeze.call(object)
}

// overrider returns the setter of a frozen property. It gives an object that inherits the property one of its own.
func (v *vm) overrider(key goja.Value) nativeFunc {
	return func(call goja.FunctionCall) goja.Value {
		receiver, isObject := call.This.(*goja.Object)
		if name, isFrozen := v.frozen[receiver]; isFrozen {
			v.throw(vmkit.Frozen(name + "." + key.String()))
		}
		own := property{key: key, value: call.Argument(0), writable: true, enumerable: true, configurable: true}
		if isObject && !v.defineSaved(receiver, own) {
			panic(v.runtime.NewTypeError("Cannot add property %s, object is not extensible", key.String()))
		}
		return goja.Undefined()
	}
}

// freezeGlobals makes some globals read-only properties. Each is declared as a constant too, because assigning to one of those
// is an error even outside strict mode.
func (v *vm) freezeGlobals(globals []property) error {
	global := v.runtime.GlobalObject()
	tree := &ast.Program{File: file.NewFile(preludeName, "", startOfFile)}
	var changeable []property
	for _, p := range globals {
		if !goja.IsString(p.key) || !p.configurable { // such as undefined
			continue
		}
		name := p.key.String()
		v.frozenGlobals[name] = true
		changeable = append(changeable, p)
		value := &ast.DotExpression{Left: &ast.ThisExpression{Idx: startOfFile}, Identifier: *variable(name, startOfFile)}
		tree.Body = append(tree.Body, declare(token.CONST, name, value))
	}
	compiled, err := goja.CompileAST(tree, false)
	if err != nil {
		return err
	}
	if _, err := v.runtime.RunProgram(compiled); err != nil {
		return err
	}
	for _, p := range changeable {
		err = errors.Join(err, global.DefineDataProperty(p.key.String(), p.value, goja.FLAG_FALSE, goja.FLAG_FALSE, goja.FLAG_NOT_SET))
	}
	return err
}

// refuseFrozenGlobal throws if a source declares or exports a name that is frozen.
func (v *vm) refuseFrozenGlobal(name string) {
	if v.frozenGlobals[name] {
		place, cause := v.globalPlaces[name], vmkit.Frozen(name)
		v.throw(&script.Error{File: place.File, Line: place.Line, Message: cause.Error()})
	}
}

// noteFrozenClass lists a class's methods and prototype, which are frozen in any VM, so that a write to one is never silent.
func (v *vm) noteFrozenClass(c *boundClass) {
	if v.frozen == nil {
		return
	}
	v.frozen[c.prototype] = c.class.Name
	for name, member := range c.members {
		if method, ok := member.method.(*goja.Object); ok {
			v.frozen[method] = c.class.Name + "." + name
		}
	}
}

// frozenPrototype returns a namespace's prototype, which goja cannot freeze, behind a proxy that keeps it as it is.
func (v *vm) frozenPrototype(prototype *goja.Object, namespace string) *goja.Object {
	handler := v.runtime.CreateObject(nil)
	_ = defineProperty(handler, "setPrototypeOf", v.thrower(vmkit.Frozen("the prototype of "+namespace))) // a new object takes any
	return v.construct(v.proxyClass, prototype, handler)
}

// guardSharedObjects covers the objects that scripts share and that cannot be frozen: the global object, and Go's objects and
// views. No script may close one to new properties, or change what it inherits.
func (v *vm) guardSharedObjects() error {
	guarded := map[string][]string{
		"Object":  {"freeze", "seal", "preventExtensions", "setPrototypeOf"},
		"Reflect": {"preventExtensions", "setPrototypeOf"},
	}
	var errs []error
	for class, names := range guarded {
		owner := v.runtime.Get(class).ToObject(v.runtime)
		for _, name := range names {
			original := builtinOf(owner.Get(name))
			errs = append(errs, v.replaceFunc(owner, name, func(call goja.FunctionCall) goja.Value {
				v.refuseSharedObject(call.Argument(0))
				return original(call)
			}))
		}
	}
	root := v.runtime.NewObject().Prototype()
	link := v.intrinsics.describe.call(root, v.runtime.ToValue("__proto__"))
	setLink := builtinOf(propertyOf(link, "set"))
	guardedSet := v.runtime.ToValue(func(call goja.FunctionCall) goja.Value {
		v.refuseSharedObject(call.This)
		return setLink(call)
	})
	errs = append(errs, root.DefineAccessorProperty("__proto__", propertyOf(link, "get"), guardedSet, goja.FLAG_TRUE, goja.FLAG_FALSE))
	return errors.Join(errs...)
}

func (v *vm) refuseSharedObject(value goja.Value) {
	object, ok := value.(*goja.Object)
	if !ok {
		return
	}
	object = unproxied(object)
	if object == v.runtime.GlobalObject() {
		v.throw(vmkit.Frozen("globalThis"))
	}
	if opaqueOf(object) != nil {
		v.throw(vmkit.Frozen(v.describeGoValue(object)))
	}
}
