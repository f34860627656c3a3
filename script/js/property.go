package js

import (
	"cmp"
	"slices"

	"github.com/dop251/goja"
)

// property is an object's own property. Either its value is nil, or its getter and setter are.
type property struct {
	key, value, getter, setter         goja.Value
	writable, enumerable, configurable bool
}

// propertiesOf returns the own properties of an object that is no proxy, in their order.
func (in *intrinsics) propertiesOf(object *goja.Object) []property {
	keys := in.keysOf(object)
	properties := make([]property, len(keys))
	for i, key := range keys {
		descriptor, _ := in.describe.call(object, key).(*goja.Object)
		_ = descriptor.SetPrototype(nil) // or a field that it lacks would be looked for in Object.prototype
		p := property{key: key, value: descriptor.Get("value")}
		p.enumerable = descriptor.Get("enumerable").ToBoolean()
		p.configurable = descriptor.Get("configurable").ToBoolean()
		if p.value != nil {
			p.writable = descriptor.Get("writable").ToBoolean()
		} else {
			p.getter, p.setter = descriptor.Get("get"), descriptor.Get("set")
		}
		properties[i] = p
	}
	return properties
}

// keysOf returns the keys of the properties that a snapshot keeps.
func (in *intrinsics) keysOf(object *goja.Object) []goja.Value {
	if in.isTypedArray(object) { // its items are kept with its buffer
		if _, isPlain := in.library[object.Prototype()]; isPlain {
			return nil // listing the keys would make a string for every item
		}
		return itemsOf(in.ownKeys.call(object))[in.typedArrayLength.on(object).ToInteger():]
	}
	keys := itemsOf(in.ownKeys.call(object))
	switch object.ClassName() {
	case "Error": // goja writes the stack when it is first read, from a message that may yet change
		return slices.DeleteFunc(keys, func(key goja.Value) bool { return isKey(key, "stack") })
	case "Function": // goja makes the prototype when it is first read, which moves its key
		if i := slices.IndexFunc(keys, func(key goja.Value) bool { return isKey(key, "prototype") }); i > 0 {
			prototype := keys[i]
			return slices.Insert(slices.Delete(keys, i, i+1), 0, prototype)
		}
	}
	return keys
}

func isKey(key goja.Value, name string) bool { return goja.IsString(key) && key.String() == name }

// same is Object.is, for values that may be nil.
func same(a, b goja.Value) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.SameAs(b)
}

// isAmong reports whether a property has the value that is listed under its key.
func (p property) isAmong(values map[string]goja.Value) bool {
	return same(p.valueOrGetter(), values[p.key.String()])
}

// valueOrGetter returns what tells a property of the library from a script's. In a frozen library, most are accessors.
func (p property) valueOrGetter() goja.Value { return cmp.Or(p.value, p.getter) }

// hasShapeOf reports whether two properties differ in nothing but their keys and values.
func (p property) hasShapeOf(other property) bool {
	return p.writable == other.writable && p.enumerable == other.enumerable && p.configurable == other.configurable &&
		same(p.getter, other.getter) && same(p.setter, other.setter)
}

// restoreProperties makes an object's properties those that were saved, and reports whether the object allowed it.
func (v *vm) restoreProperties(object *goja.Object, saved []property) bool {
	in := &v.intrinsics
	current := in.propertiesOf(object)
	ok := true
	kept := 0
	for kept < min(len(current), len(saved)) && same(current[kept].key, saved[kept].key) {
		ok = v.updateProperty(object, current[kept], saved[kept]) && ok
		kept++
	}
	// From the first key that differs, the rest go and are added again, which gives them their old order.
	for _, p := range current[kept:] {
		if !in.remove.call(object, p.key).ToBoolean() {
			isWanted := slices.ContainsFunc(saved[kept:], func(s property) bool { return same(s.key, p.key) })
			ok = ok && isWanted // such as an array's length
		}
	}
	for _, p := range saved[kept:] {
		ok = v.defineSaved(object, p) && ok
	}
	return ok
}

func (v *vm) updateProperty(object *goja.Object, current, saved property) bool {
	if !current.hasShapeOf(saved) {
		return v.defineSaved(object, saved)
	}
	if same(current.value, saved.value) {
		return true
	}
	if saved.writable {
		return v.intrinsics.set.call(object, saved.key, saved.value).ToBoolean()
	}
	return v.defineSaved(object, saved)
}

func (v *vm) defineSaved(object *goja.Object, p property) bool {
	descriptor := v.runtime.CreateObject(nil) // setting its fields cannot fail
	_ = descriptor.Set("enumerable", p.enumerable)
	_ = descriptor.Set("configurable", p.configurable)
	if p.value != nil {
		_ = descriptor.Set("value", p.value)
		_ = descriptor.Set("writable", p.writable)
	} else {
		_ = descriptor.Set("get", p.getter)
		_ = descriptor.Set("set", p.setter)
	}
	return v.intrinsics.define.call(object, p.key, descriptor).ToBoolean()
}
