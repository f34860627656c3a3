package js

import (
	"errors"
	"maps"
	"slices"
	"strconv"
	"time"

	"github.com/dop251/goja"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/vmkit"
)

// bindConstants gives a namespace's object its constants. Each has a setter that throws, because a write to a read-only
// property would pass unnoticed outside strict mode.
func (v *vm) bindConstants(object *goja.Object, namespace script.Namespace) error {
	var errs []error
	for _, constant := range namespace.Constants {
		get := v.readOnlyGetter(constant.Value.Plain(), vmkit.ConstantName(namespace, constant))
		set := v.thrower(vmkit.ReadOnly(namespace.Name, constant.Name))
		errs = append(errs, object.DefineAccessorProperty(constant.Name, get, set, goja.FLAG_FALSE, goja.FLAG_TRUE))
	}
	return errors.Join(errs...)
}

// thrower returns a function that throws an error.
func (v *vm) thrower(err error) goja.Value {
	return v.frozenFunc("refuse", func(goja.FunctionCall) goja.Value {
		v.throw(err)
		return nil
	})
}

// cannotBeGuarded reports whether data becomes a Uint8Array or a Date, whose methods do not work through a proxy.
func cannotBeGuarded(data any) bool {
	switch data.(type) {
	case []byte, time.Time:
		return true
	}
	return false
}

// readOnlyGetter returns a function that gives data read-only, or else as a new copy at each call.
func (v *vm) readOnlyGetter(data any, what string) goja.Value {
	if cannotBeGuarded(data) {
		return v.frozenFunc("get", func(goja.FunctionCall) goja.Value { return v.dataToJS(data) })
	}
	value := v.readOnly(data, what, 0)
	return v.frozenFunc("get", func(goja.FunctionCall) goja.Value { return value })
}

// readOnly is dataToJS, but puts each list and map behind a proxy that refuses every change. what names it in the error.
// depth counts the lists and maps around it.
func (v *vm) readOnly(data any, what string, depth int) goja.Value {
	var target *goja.Object
	switch data := data.(type) {
	case []any:
		target = v.runtime.NewArray()
		for i, item := range data {
			v.defineReadOnly(target, strconv.Itoa(i), item, what, depth+1)
		}
	case map[string]any:
		target = v.runtime.NewObject()
		for _, key := range slices.Sorted(maps.Keys(data)) {
			v.defineReadOnly(target, key, data[key], what, depth+1)
		}
	case script.ListView, script.MapView:
		return v.viewToJS(data, depth)
	default:
		return v.dataToJS(data)
	}
	return v.construct(v.proxyClass, target, v.guard(what))
}

// defineReadOnly adds an item to the new target of a proxy, which cannot fail.
func (v *vm) defineReadOnly(target *goja.Object, key string, data any, what string, depth int) {
	if cannotBeGuarded(data) {
		_ = target.DefineAccessorProperty(key, v.readOnlyGetter(data, what), nil, goja.FLAG_TRUE, goja.FLAG_TRUE)
		return
	}
	_ = defineProperty(target, key, v.readOnly(data, what, depth))
}

// guard returns the handler of a proxy that refuses every change.
func (v *vm) guard(what string) *goja.Object {
	if v.guards[what] == nil {
		handler := v.runtime.CreateObject(nil)
		refuse := v.thrower(vmkit.CannotChange(what))
		for _, trap := range []string{"set", "defineProperty", "deleteProperty", "setPrototypeOf", "preventExtensions"} {
			_ = defineProperty(handler, trap, refuse) // a new object takes any property
		}
		v.guards[what] = handler
	}
	return v.guards[what]
}
