package js

import (
	"errors"
	"reflect"
	"sync"

	"github.com/dop251/goja"
)

// stateInspector looks inside a script's objects, for which goja's Go API has no calls. It uses the built-in functions
// of a runtime of its own, in which no script has run, since a script may have replaced those of its VM.
type stateInspector struct {
	runtime   *goja.Runtime
	functions map[string]goja.Callable // by the expression that gives each
}

// stateInspectors saves making a runtime for each script of a game.
var stateInspectors = sync.Pool{New: func() any {
	return &stateInspector{runtime: goja.New(), functions: map[string]goja.Callable{}}
}}

// call calls the built-in function that an expression gives.
func (s *stateInspector) call(expression string, this goja.Value, args ...goja.Value) (goja.Value, error) {
	function := s.functions[expression]
	if function == nil {
		value, err := s.runtime.RunString(expression)
		if err != nil {
			return nil, err
		}
		function, _ = goja.AssertFunction(value)
		s.functions[expression] = function
	}
	return function(this, args...)
}

// ask returns what a built-in function says of an object, or undefined if it throws.
func (s *stateInspector) ask(expression string, this goja.Value, args ...goja.Value) goja.Value {
	answer, err := s.call(expression, this, args...)
	if err != nil {
		return goja.Undefined()
	}
	return answer
}

// typedArrayPart reads a property that every typed array inherits. name is an expression.
func (s *stateInspector) typedArrayPart(array *goja.Object, name string) goja.Value {
	return s.ask("Object.getOwnPropertyDescriptor(Object.getPrototypeOf(Uint8Array.prototype), "+name+").get", array)
}

// ownKeys returns an object's strings and symbols, in order. The object must not be a proxy.
func (s *stateInspector) ownKeys(object *goja.Object) []goja.Value {
	list := s.ask("Reflect.ownKeys", goja.Undefined(), object).ToObject(s.runtime)
	keys := make([]goja.Value, lengthOf(list))
	for i := range keys {
		keys[i] = list.GetIdx(int64(i))
	}
	return keys
}

// descriptor returns the descriptor of an own property, or undefined. The object must not be a proxy.
func (s *stateInspector) descriptor(object *goja.Object, key goja.Value) goja.Value {
	return s.ask("Reflect.getOwnPropertyDescriptor", goja.Undefined(), object, key)
}

// ownValue follows a path of own properties. It returns nil where it would have to run a getter or a proxy's trap.
func (s *stateInspector) ownValue(value goja.Value, path ...string) goja.Value {
	for _, name := range path {
		object, ok := value.(*goja.Object)
		if !ok || object == nil || object.ExportType() == reflect.TypeFor[goja.Proxy]() {
			return nil
		}
		value = propertyOf(s.descriptor(object, s.runtime.ToValue(name)), "value")
	}
	return value
}

// kind names what an object is inside, whatever its prototype: "Object", "Array", "Map", "Float32Array" and so on.
func (s *stateInspector) kind(object *goja.Object) string {
	exported := object.ExportType()
	_, isFunction := goja.AssertFunction(object)
	switch {
	case exported == reflect.TypeFor[goja.Proxy]():
		return "Proxy"
	case isFunction:
		return "Function"
	case object.ClassName() == "Array", object.ClassName() == "Date", exported == reflect.TypeFor[map[string]any]():
		return object.ClassName()
	case exported == reflect.TypeFor[goja.ArrayBuffer]():
		return "ArrayBuffer"
	case exported == reflect.TypeFor[[][2]any]():
		return "Map"
	case exported == reflect.TypeFor[[]any]():
		return "Set"
	}
	name := s.typedArrayPart(object, "Symbol.toStringTag")
	if goja.IsString(name) {
		return name.String()
	}
	return ""
}

// lock returns the value of an object's "$lock" tag, or "" if properties can be added to it.
func (s *stateInspector) lock(object *goja.Object) string {
	switch {
	case s.ask("Object.isExtensible", goja.Undefined(), object).ToBoolean():
		return ""
	case s.ask("Object.isFrozen", goja.Undefined(), object).ToBoolean():
		return "freeze"
	case s.ask("Object.isSealed", goja.Undefined(), object).ToBoolean():
		return "seal"
	}
	return "preventExtensions"
}

// members returns the keys and values of a Map or a Set, in order.
func (s *stateInspector) members(collection *goja.Object, kind string) (members []stateProperty, err error) {
	add := s.runtime.ToValue(func(call goja.FunctionCall) goja.Value {
		members = append(members, stateProperty{key: call.Argument(1), value: call.Argument(0)})
		return goja.Undefined()
	})
	_, err = s.call(kind+".prototype.forEach", collection, add)
	return members, err
}

// isFixedBuffer reports whether an ArrayBuffer is neither detached nor resizable.
func (s *stateInspector) isFixedBuffer(object *goja.Object) bool {
	buffer, _ := object.Export().(goja.ArrayBuffer)
	resizable := s.ask(`Object.getOwnPropertyDescriptor(ArrayBuffer.prototype, "resizable")?.get ?? (() => false)`, object)
	return !buffer.Detached() && !resizable.ToBoolean()
}

// define adds an ordinary property. Unlike defineProperty, it takes a key that a Go string cannot hold.
func (s *stateInspector) define(object *goja.Object, property stateProperty) error {
	if !property.hasBrokenKey() {
		return defineProperty(object, property.key.String(), property.value)
	}
	yes := s.runtime.ToValue(true)
	descriptor := s.runtime.NewObject()
	err := errors.Join(
		defineProperty(descriptor, "value", property.value),
		defineProperty(descriptor, "writable", yes),
		defineProperty(descriptor, "enumerable", yes),
		defineProperty(descriptor, "configurable", yes),
	)
	if err != nil {
		return err
	}
	_, err = s.call("Object.defineProperty", goja.Undefined(), object, property.key, descriptor)
	return err
}
