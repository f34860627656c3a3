package js

import (
	"fmt"

	"github.com/dop251/goja"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/plaindata"
	"github.com/jengine-go/jengine/script/vmkit"
)

// objectToJS returns the one object that stands for a Go object.
func (v *vm) objectToJS(handle script.Handle) *goja.Object {
	return v.objects.Get(vmkit.KeyOf(handle), func() *goja.Object {
		class := handle.Class()
		if v.classes[class] == nil {
			v.classes[class] = v.bindClass(class)
		}
		side := &goObject{boundClass: v.classes[class], handle: handle}
		side.self = v.runtime.NewDynamicObject(side)
		_ = side.self.SetPrototype(side.prototype) // a dynamic object takes any
		return side.self
	})
}

// boundClass has the members of a class, ready to be called. All that a script can reach of it is frozen, since every
// script of the VM shares it.
type boundClass struct {
	vm        *vm
	class     *script.Class
	members   map[string]boundMember
	prototype *goja.Object
	names     script.Namespace // of the methods, for the hint after a call of one that is missing
}

// boundMember is a method or a property.
type boundMember struct {
	method   goja.Value // nil for a property
	get, set nativeFunc
}

func (v *vm) bindClass(class *script.Class) *boundClass {
	c := &boundClass{vm: v, class: class, members: map[string]boundMember{}, names: script.Namespace{Name: class.Name}}
	for _, method := range class.Methods {
		c.members[method.Name] = boundMember{method: v.frozenFunc(method.Name, c.checkingReceiver(method))}
		c.names.Members = append(c.names.Members, script.Member{Name: method.Name, GoFunc: method})
	}
	for _, property := range class.Properties {
		member := boundMember{get: v.bindMethod(property.Get)}
		if property.Set != nil {
			member.set = v.bindMethod(property.Set)
		}
		c.members[property.Name] = member
	}
	c.prototype = c.newPrototype()
	v.noteFrozenClass(c)
	return c
}

// newPrototype has the objects print as their class, and not pass for {} in JSON. Defining on a new object cannot fail.
func (c *boundClass) newPrototype() *goja.Object {
	v := c.vm
	name := v.runtime.ToValue(c.class.Name)
	toString := func(goja.FunctionCall) goja.Value { return name }
	toJSON := func(goja.FunctionCall) goja.Value {
		v.throw(fmt.Errorf("a %s object cannot be written as JSON", c.class.Name))
		return nil
	}
	prototype := v.runtime.NewObject()
	const no = goja.FLAG_FALSE
	_ = prototype.DefineDataProperty("toString", v.frozenFunc("toString", toString), no, no, no)
	_ = prototype.DefineDataProperty("toJSON", v.frozenFunc("toJSON", toJSON), no, no, no)
	_ = prototype.DefineDataPropertySymbol(goja.SymToStringTag, name, no, no, no)
	v.freeze.call(prototype)
	return prototype
}

// frozenFunc makes a function that has a name, and that no script can change.
func (v *vm) frozenFunc(name string, fn nativeFunc) goja.Value {
	holder := v.runtime.CreateObject(nil)
	_ = v.defineFunc(holder, name, fn) // a new object takes any property
	return v.freeze.call(holder.Get(name))
}

// checkingReceiver is bindMethod, with a plain error for a method that has been parted from its object.
func (c *boundClass) checkingReceiver(method *script.GoFunc) nativeFunc {
	bound := c.vm.bindMethod(method)
	return func(call goja.FunctionCall) goja.Value {
		var receiver plaindata.Opaque
		if this, ok := call.This.(*goja.Object); ok {
			receiver = opaqueOf(this)
		}
		handle, isObject := receiver.(script.Handle)
		if !isObject {
			c.vm.throw(fmt.Errorf("%s: call it on its object, as object.%s(...)", method, method.Name))
		}
		if handle.Class() != c.class {
			c.vm.throw(fmt.Errorf("%s: want a %s object for this, got %s", method, c.class.Name, handle))
		}
		return bound(call)
	}
}

// goObject is the goja.DynamicObject behind a Go object. Its Set and Delete throw, because a refusal would pass
// unnoticed outside strict mode.
type goObject struct {
	*boundClass
	handle plaindata.Opaque // a script.Handle, kept in an interface so that giving it to Go allocates nothing
	self   *goja.Object
}

func (o *goObject) forGo() plaindata.Opaque { return o.handle }

func (o *goObject) Get(name string) goja.Value {
	member, found := o.members[name]
	switch {
	case !found:
		o.vm.lastMissing = missingMember{namespace: o.names, name: name}
		return nil
	case member.method != nil:
		return member.method
	}
	return member.get(goja.FunctionCall{This: o.self})
}

func (o *goObject) Set(name string, value goja.Value) bool {
	member, found := o.members[name]
	if !found {
		o.vm.throw(vmkit.UnknownInClass(o.class, name))
	}
	if member.set == nil {
		o.vm.throw(vmkit.ReadOnly(o.class.Name, name))
	}
	if value == nil { // Object.defineProperty was given none
		value = goja.Undefined()
	}
	member.set(goja.FunctionCall{This: o.self, Arguments: []goja.Value{value}})
	return true
}

func (o *goObject) Has(name string) bool {
	_, found := o.members[name]
	return found
}

func (o *goObject) Delete(name string) bool {
	if o.Has(name) {
		o.vm.throw(fmt.Errorf("%s.%s cannot be deleted", o.class.Name, name))
	}
	return true
}

// Keys lists the properties, and leaves out the methods as an instance of a class does.
func (o *goObject) Keys() []string {
	names := make([]string, len(o.class.Properties))
	for i, property := range o.class.Properties {
		names[i] = property.Name
	}
	return names
}
