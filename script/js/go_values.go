package js

import (
	"bytes"
	"errors"
	"math/big"
	"reflect"
	"time"

	"github.com/dop251/goja"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/plaindata"
	"github.com/jengine-go/jengine/script/vmkit"
)

// bytesPerValue is how many bytes count as one of vmkit.MaxValues. A buffer is copied each time that a value holds it.
const bytesPerValue = 256

// goValues is what a VM keeps for the values that are more than plain data.
type goValues struct {
	objects vmkit.Interner[vmkit.HandleKey, goja.Object]
	classes map[*script.Class]*boundClass
	guards  map[string]*goja.Object // the handlers of read-only proxies, by what they guard

	// From the library, as it was before any script ran.
	dateClass, bytesClass, proxyClass goja.Value
	freeze                            builtin
}

func newGoValues(runtime *goja.Runtime) goValues {
	return goValues{
		classes:    map[*script.Class]*boundClass{},
		guards:     map[string]*goja.Object{},
		dateClass:  runtime.Get("Date"),
		bytesClass: runtime.Get("Uint8Array"),
		proxyClass: runtime.Get("Proxy"),
		freeze:     builtinOf(propertyOf(runtime.Get("Object"), "freeze")),
	}
}

// construct calls one of the library's constructors, with arguments that it cannot refuse.
func (v *vm) construct(class goja.Value, args ...goja.Value) *goja.Object {
	object, err := v.runtime.New(class, args...)
	if err != nil { // the script is being stopped
		panic(err)
	}
	return object
}

// goValueToJS converts what [script.Value.Plain] has beyond JSON and functions. Anything else is null.
func (v *vm) goValueToJS(data any) goja.Value {
	switch data := data.(type) {
	case script.Handle:
		return v.objectToJS(data)
	case script.ListView, script.MapView:
		return v.viewToJS(data, 0)
	case []byte:
		return v.construct(v.bytesClass, v.runtime.ToValue(v.runtime.NewArrayBuffer(bytes.Clone(data))))
	case time.Time:
		return v.construct(v.dateClass, v.runtime.ToValue(data.UnixMilli()))
	case int64:
		return v.integerToJS(big.NewInt(data))
	case uint64:
		return v.integerToJS(new(big.Int).SetUint64(data))
	}
	return goja.Null()
}

// integerToJS gives a number if one holds the integer exactly, and otherwise a BigInt.
func (v *vm) integerToJS(n *big.Int) goja.Value {
	if isExactAsNumber(n) {
		return v.runtime.ToValue(n.Int64())
	}
	return v.runtime.ToValue(n)
}

func isExactAsNumber(n *big.Int) bool { return n.CmpAbs(big.NewInt(plaindata.MaxInteger)) <= 0 }

// largeIntegerFromJS gives a BigInt as an int64, or as a uint64 if it needs one.
func largeIntegerFromJS(n *big.Int) (any, error) {
	switch {
	case n.IsInt64():
		return n.Int64(), nil
	case n.IsUint64():
		return n.Uint64(), nil
	}
	return nil, errors.New("a BigInt that does not fit in 64 bits cannot be given to Go")
}

// richFromJS converts a Uint8Array, an ArrayBuffer or a Date. ok is false for any other object.
func richFromJS(object *goja.Object, w *walk) (data any, ok bool, err error) {
	var memory []byte
	switch exported := object.ExportType(); {
	case object.ClassName() == "Date":
		date, isValid := object.Export().(time.Time)
		if !isValid {
			return nil, true, errors.New("an invalid Date cannot be given to Go")
		}
		return date.UTC(), true, nil
	case exported == reflect.TypeFor[goja.ArrayBuffer]():
		memory = bytesOf(object)
	case exported == reflect.TypeFor[[]byte]():
		memory, _ = object.Export().([]byte)
	default:
		return nil, false, nil
	}
	if err := w.Count(int64(len(memory) / bytesPerValue)); err != nil {
		return nil, true, err
	}
	return append([]byte{}, memory...), true, nil
}

// goSide is the Go half of an object that stands for a Go object or a view.
type goSide interface {
	// forGo returns the script.Handle or the view.
	forGo() plaindata.Opaque
}

// opaqueOf returns the Go object or the view that an object stands for, or nil.
func opaqueOf(object *goja.Object) plaindata.Opaque {
	switch object.ExportType() { // asked first, since exporting any other object would copy it
	case reflect.TypeFor[*goObject](), reflect.TypeFor[*listView](), reflect.TypeFor[*mapView]():
		side, _ := object.Export().(goSide)
		return side.forGo()
	}
	return nil
}

// describeGoValue says what a Go object, a view or a read-only copy is, for an error. It is "" for any other object.
func (v *vm) describeGoValue(object *goja.Object) string {
	if opaque := opaqueOf(object); opaque != nil {
		return plaindata.DescribeOpaque(opaque)
	}
	if object.ExportType() != reflect.TypeFor[goja.Proxy]() {
		return ""
	}
	proxy, _ := object.Export().(goja.Proxy)
	for what, guard := range v.guards {
		if proxy.Target() != nil && proxy.Handler() == guard {
			return what
		}
	}
	return ""
}
