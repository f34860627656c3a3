package lua

import (
	"fmt"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/vmkit"
	glua "github.com/yuin/gopher-lua"
)

// objectToLua returns the one userdata that stands for a Go object.
func (v *vm) objectToLua(handle script.Handle) *glua.LUserData {
	return v.objects.Get(vmkit.KeyOf(handle), func() *glua.LUserData {
		class := handle.Class()
		if v.classMetatables[class] == nil {
			v.classMetatables[class] = v.newClassMetatable(class)
		}
		return &glua.LUserData{Value: handle, Metatable: v.classMetatables[class]}
	})
}

// boundClass has the members of a class, ready to be called.
type boundClass struct {
	vm      *vm
	class   *script.Class
	members map[string]boundMember
}

// boundMember is a method or a property.
type boundMember struct {
	method   *glua.LFunction // nil for a property
	get, set glua.LGFunction
}

func (v *vm) newClassMetatable(class *script.Class) *glua.LTable {
	c := &boundClass{vm: v, class: class, members: map[string]boundMember{}}
	for _, method := range class.Methods {
		c.members[method.Name] = boundMember{method: v.root.NewFunction(c.bindMethod(method))}
	}
	for _, property := range class.Properties {
		member := boundMember{get: v.bindGoFunc(property.Get, nil)}
		if property.Set != nil {
			member.set = v.bindGoFunc(property.Set, nil)
		}
		c.members[property.Name] = member
	}
	return v.hiddenMetatable(functions{"__index": c.read, "__newindex": c.write, "__tostring": c.name})
}

// bindMethod is bindGoFunc, with a plain error for a call that lacks its object.
func (c *boundClass) bindMethod(method *script.GoFunc) glua.LGFunction {
	call := c.vm.bindGoFunc(method, nil)
	return func(l *glua.LState) int {
		receiver, isObject := held[script.Handle](l.Get(1))
		if !isObject {
			c.vm.raise(l, fmt.Errorf("%s: call it with a colon, as object:%s(...): a dot leaves the object out", method, method.Name))
		}
		if receiver.Class() != c.class {
			c.vm.raise(l, fmt.Errorf("%s: want a %s object before the colon, got %s", method, c.class.Name, receiver))
		}
		return call(l)
	}
}

// member returns the member that a metamethod's second argument names, or raises an error.
func (c *boundClass) member(l *glua.LState) boundMember {
	name, _ := l.Get(2).(glua.LString)
	member, found := c.members[string(name)]
	if !found {
		c.vm.raise(l, vmkit.UnknownInClass(c.class, variableName(l.Get(2))))
	}
	return member
}

// read is __index(object, name).
func (c *boundClass) read(l *glua.LState) int {
	member := c.member(l)
	if member.method != nil {
		return push(l, member.method)
	}
	l.SetTop(1)
	return member.get(l)
}

// write is __newindex(object, name, value).
func (c *boundClass) write(l *glua.LState) int {
	member := c.member(l)
	if member.set == nil {
		c.vm.raise(l, vmkit.ReadOnly(c.class.Name, l.Get(2).String()))
	}
	l.Remove(2)
	return member.set(l)
}

// name is __tostring(object).
func (c *boundClass) name(l *glua.LState) int { return push(l, glua.LString(c.class.Name)) }
