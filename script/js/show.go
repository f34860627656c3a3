package js

import (
	"math"
	"strconv"
	"strings"

	"github.com/dop251/goja"
	"github.com/dop251/goja/parser"
	"github.com/jengine-go/jengine/script/vmkit"
)

// show returns a value as text for a person, much as a script would write it. It runs getters and toString, so it may throw.
func (v *vm) show(value goja.Value) string {
	s := shower{vm: v}
	return s.show(value)
}

// shower builds the text of one value.
type shower struct {
	vmkit.Shower[*goja.Object]
	vm *vm
}

func (s *shower) show(value goja.Value) string {
	switch value := value.(type) {
	case nil: // a hole in an array
		return "undefined"
	case goja.String:
		return vmkit.ShowString(value.String())
	case *goja.Symbol:
		return "Symbol(" + vmkit.ShowText(value.String()) + ")"
	case *goja.Object:
		return s.showObject(value)
	}
	if goja.IsBigInt(value) {
		return vmkit.ShowText(value.String()) + "n"
	}
	return value.String()
}

func (s *shower) showObject(object *goja.Object) string {
	if _, ok := goja.AssertFunction(object); ok {
		return strings.TrimSpace("function " + vmkit.ShowText(textOf(object, "name")))
	}
	if promise := asPromise(object); promise != nil {
		return s.showPromise(object, promise)
	}
	if isList(object) {
		length := int(min(lengthOf(object), math.MaxInt32))
		item := func(i int) string { return s.showProperty(object, strconv.Itoa(i)) }
		return s.Collection(object, classPrefix(object)+"[", "]", length, item)
	}
	switch kindOf(object) {
	case "Map", "Set":
		return s.showItems(object)
	case "Date":
		if toJSON, ok := goja.AssertFunction(object.Get("toJSON")); ok {
			if text, err := toJSON(object); err == nil && goja.IsString(text) {
				return text.String()
			}
		}
	}
	if _, ok := goja.AssertFunction(object.Get("toString")); ok {
		if text := object.String(); !strings.HasPrefix(text, "[object ") { // the default, which says nothing
			return vmkit.ShowText(text)
		}
	}
	keys := object.Keys()
	return s.Collection(object, classPrefix(object)+"{", "}", len(keys), func(i int) string {
		key := keys[i]
		if !parser.IsIdentifier(key) {
			key = vmkit.ShowString(key)
		}
		return vmkit.ShowText(key) + ": " + s.showProperty(object, keys[i])
	})
}

// showProperty shows the rest of an object even if one getter throws.
func (s *shower) showProperty(object *goja.Object, key string) string {
	var value goja.Value
	if thrown := s.vm.try(func() { value = object.Get(key) }); thrown != nil {
		return "(its getter throws)"
	}
	return s.show(value)
}

func (s *shower) showPromise(object *goja.Object, promise *goja.Promise) string {
	return s.Collection(object, "Promise {", "}", 1, func(int) string {
		switch promise.State() {
		case goja.PromiseStatePending:
			return "pending"
		case goja.PromiseStateRejected:
			return "rejected: " + s.show(promise.Result())
		}
		return s.show(promise.Result())
	})
}

// showItems writes a Map or a Set.
func (s *shower) showItems(collection *goja.Object) string {
	var items []goja.Value
	s.vm.runtime.ForOf(collection, func(item goja.Value) bool {
		items = append(items, item)
		return len(items) < vmkit.MaxValues
	})
	kind := kindOf(collection)
	return s.Collection(collection, kind+" {", "}", len(items), func(i int) string {
		if kind == "Map" {
			return s.show(propertyOf(items[i], "0")) + " => " + s.show(propertyOf(items[i], "1"))
		}
		return s.show(items[i])
	})
}

// classPrefix returns the name of an object's class and a space, or "" for a plain object or array.
func classPrefix(object *goja.Object) string {
	name := textOf(object.Get("constructor"), "name")
	if name == "" || name == "Object" || name == "Array" {
		return ""
	}
	return vmkit.ShowText(name) + " "
}

// textOf returns a property that is a string, and "" for any other.
func textOf(value goja.Value, name string) string {
	if text, ok := propertyOf(value, name).(goja.String); ok {
		return text.String()
	}
	return ""
}
