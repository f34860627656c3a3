package script

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/jengine-go/jengine/internal/codec"
)

// Class describes a type that [Object] has registered. Its fields are for reading.
type Class struct {
	Name, Package, Doc string
	Type               reflect.Type // a pointer type
	// Methods take the object as their first argument.
	Methods    []*GoFunc
	Properties []Accessor
}

// Accessor is a property of a [Class], as the functions that read and write it. Both take the object first.
type Accessor struct {
	Name string
	Get  *GoFunc
	Set  *GoFunc // nil if scripts may only read it
}

// Handle is a registered Go object inside plain data. Two handles are equal if they are for the same pointer.
type Handle struct {
	class   *Class
	pointer any
}

// Class returns the object's class.
func (h Handle) Class() *Class { return h.class }

// Pointer returns the object itself.
func (h Handle) Pointer() any { return h.pointer }

// Opaque marks the handle as something that crosses inside data without being copied.
func (Handle) Opaque() {}

// String says what it is, as in "a Tx object".
func (h Handle) String() string {
	if strings.ContainsAny(h.class.Name[:1], "AEIOaeio") { // not U, which is most often that of User or URL
		return "an " + h.class.Name + " object"
	}
	return "a " + h.class.Name + " object"
}

// Classes returns the registered types, in order.
func (r *Registry) Classes() []*Class { return slices.Clone(r.classes) }

// Object lets a *T cross as a handle. It keeps its identity in scripts, and comes back to Go as the same pointer.
// Scripts see nothing of it but the methods and the properties that are registered in the group that Object returns.
//
// A method is a command or a query that takes the pointer first, and then maybe a context. Its signature leaves both out:
//
//	tx := script.Object[Tx](db, "Tx", "A transaction.")
//	script.Query2(tx, "get(key)", "Reads a row.", (*Tx).Get)
//	script.Property(tx, "id", "Its number.", (*Tx).ID, nil)
func Object[T any](p *Group, name, doc string) *Group {
	class := &Class{Name: name, Package: p.pkg, Doc: doc, Type: reflect.TypeFor[*T]()}
	if err := p.registry.addClass(class); err != nil {
		p.refuse("object "+name, err)
	}
	return &Group{registry: p.registry, pkg: p.pkg, stated: true, class: class}
}

func (r *Registry) addClass(class *Class) error {
	if !identifier.MatchString(class.Name) {
		return errors.New("that is not a name that a script can write")
	}
	if kind := class.Type.Elem().Kind(); kind == reflect.Pointer || kind == reflect.Interface {
		return fmt.Errorf("%s is a pointer or an interface: give Object the type that a pointer leads to", class.Type.Elem())
	}
	for _, other := range r.classes {
		if other.Name == class.Name || other.Type == class.Type {
			return fmt.Errorf("it clashes with the object %s (%s) of package %s", other.Name, other.Type, other.Package)
		}
	}
	r.classes = append(r.classes, class)
	if r.codec.Objects == nil {
		r.codec.Objects = map[reflect.Type]codec.Object{}
	}
	r.codec.Objects[class.Type] = codec.Object{
		Description: Handle{class: class}.String(),
		Wrap:        func(pointer any) codec.Handle { return Handle{class: class, pointer: pointer} },
	}
	return nil
}

func (p *Group) addMethod(f *GoFunc) error {
	if err := p.class.checkMemberName(f.Name); err != nil {
		return err
	}
	p.class.Methods = append(p.class.Methods, f)
	return nil
}

// checkMemberName refuses a name that is taken, or that a language gives a meaning: JavaScript would await an object that
// has a "then".
func (c *Class) checkMemberName(name string) error {
	isMethod := slices.ContainsFunc(c.Methods, func(f *GoFunc) bool { return f.Name == name })
	isProperty := slices.ContainsFunc(c.Properties, func(a Accessor) bool { return a.Name == name })
	switch {
	case isKeyword(name) || isAmong(name, " constructor __proto__ "):
		return fmt.Errorf("the name %s belongs to a script language", name)
	case isMethod || isProperty:
		return fmt.Errorf("%s already has a member %s", c.Name, name)
	}
	return nil
}

// Property gives the object of a group from [Object] a property. If set is nil, scripts may only read it.
func Property[T, V any](object *Group, name, doc string, get func(*T) V, set func(*T, V) error) {
	if object.class == nil {
		object.refuse("property "+name, errors.New("only a group that Object returned can have properties"))
		return
	}
	if err := object.class.checkMemberName(name); err != nil {
		object.refuse("property "+name, err)
		return
	}
	// Each function is registered as the one method of a class of the same name and type, which nothing else sees.
	accessor := func(register func(*Group)) *GoFunc {
		scratch := &Class{Name: object.class.Name, Type: object.class.Type}
		register(&Group{registry: object.registry, pkg: object.pkg, stated: true, class: scratch})
		if len(scratch.Methods) == 0 { // the mistake has been recorded
			return nil
		}
		scratch.Methods[0].Name = name
		return scratch.Methods[0]
	}
	property := Accessor{Name: name}
	property.Get = accessor(func(p *Group) {
		Query1(p, name+"()", doc, func(pointer *T) (V, error) { return get(pointer), nil })
	})
	if property.Get == nil {
		return
	}
	if set != nil {
		property.Set = accessor(func(p *Group) { Command2(p, "set(value)", doc, set) })
	}
	object.class.Properties = append(object.class.Properties, property)
}
