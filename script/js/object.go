package js

import (
	"reflect"

	"github.com/dop251/goja"
)

// isAbsent reports whether a value is undefined or null.
func isAbsent(value goja.Value) bool { return goja.IsUndefined(value) || goja.IsNull(value) }

// propertyOf reads a property of a value that may not be an object. It returns nil if there is none.
func propertyOf(value goja.Value, name string) goja.Value {
	if object, ok := value.(*goja.Object); ok {
		return object.Get(name)
	}
	return nil
}

// unproxied returns the object that a proxy stands for, and any other as it is.
func unproxied(object *goja.Object) *goja.Object {
	for object.ExportType() == reflect.TypeFor[goja.Proxy]() {
		proxy, _ := object.Export().(goja.Proxy)
		if proxy.Target() == nil { // revoked
			break
		}
		object = proxy.Target()
	}
	return object
}

// isList reports whether an object is an array or a typed array.
func isList(object *goja.Object) bool {
	object = unproxied(object)
	if object.ClassName() == "Array" {
		return true
	}
	exported := object.ExportType()
	return exported != nil && exported.Kind() == reflect.Slice && object.Get("BYTES_PER_ELEMENT") != nil
}

// isPlain reports whether all that an object holds is in its properties, unlike a Map or a Date.
func isPlain(object *goja.Object) bool {
	object = unproxied(object)
	return object.ExportType() == reflect.TypeFor[map[string]any]() && kindOf(object) == "Object"
}

// kindOf returns the name of an object's built-in kind, such as "Map", "Date" or "Object".
func kindOf(object *goja.Object) string {
	if tag := object.GetSymbol(goja.SymToStringTag); tag != nil && goja.IsString(tag) {
		return tag.String()
	}
	return object.ClassName()
}

// lengthOf returns a list's length, which a proxy may make anything, as a number that is not negative.
func lengthOf(list *goja.Object) int64 {
	if length := list.Get("length"); length != nil {
		return max(length.ToInteger(), 0)
	}
	return 0
}
