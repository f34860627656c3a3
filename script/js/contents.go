package js

import (
	"bytes"
	"reflect"
	"slices"

	"github.com/dop251/goja"
	"github.com/jengine-go/jengine/script/plaindata"
)

// objectKind says what an object holds beside its properties.
type objectKind int

const (
	kindOrdinary objectKind = iota
	kindArray
	kindFunction
	kindMap    // its items are its keys and values, in turn
	kindSet    // its items are its members
	kindDate   // its one item is its time
	kindBuffer // it has bytes
	kindFixed  // its items never change: a typed array's buffer and range, a promise's result, a boxed value
	kindProxy  // its items are its target and handler, or what it stands for in Go, and it has nothing else
)

// contents is all that one object holds at one moment.
type contents struct {
	object     *goja.Object
	kind       objectKind
	prototype  *goja.Object
	extensible bool
	properties []property
	items      []goja.Value
	bytes      []byte
	closure    *closure    // for a function
	variables  []variables // that it captures, and its #fields
	refusal    string      // what to call it, if it holds more than can be read
}

// lineage is what an object has by virtue of its prototypes.
type lineage struct {
	fieldAccessors []*goja.Object // one for each class with #fields
	refusal        string
}

// reader reads objects without running a script's getter, trap or function. Use a new one for each pass over the VM.
type reader struct {
	vm       *vm
	visitor  *visitor
	lineages map[*goja.Object]lineage  // by prototype
	closures map[*goja.Object]*closure // met in this pass
}

// withReader runs one pass. The closures that it meets are kept for the next, since probing is slow.
func (v *vm) withReader(pass func(*reader)) error {
	r := &reader{
		vm:       v,
		visitor:  newVisitor(v, false),
		lineages: map[*goja.Object]lineage{},
		closures: make(map[*goja.Object]*closure, len(v.closures)),
	}
	err := v.runOwnCode(func() { pass(r) })
	v.closures = r.closures
	return err
}

// runOwnCode runs code that calls builtins and accessors. goja keeps its stack between calls that are inside another.
func (v *vm) runOwnCode(body func()) error {
	if v.nesting == 0 {
		v.endLimits() // in a batch, the last call may have left a stop
	}
	_, err := v.intrinsics.enclose(goja.Undefined(), v.runtime.ToValue(func(goja.FunctionCall) goja.Value {
		body()
		return goja.Undefined()
	}))
	return err
}

func (r *reader) read(object *goja.Object) contents {
	c := contents{object: object}
	if object.ExportType() == reflect.TypeFor[goja.Proxy]() {
		c.kind = kindProxy
		proxy, _ := object.Export().(goja.Proxy)
		if proxy.Target() != nil { // it has none once revoked
			c.items = []goja.Value{proxy.Target(), proxy.Handler()}
		}
		return c
	}
	if opaque := opaqueOf(object); opaque != nil { // what it holds is Go's state, and not the scripts'
		c.kind = kindProxy
		c.items = []goja.Value{r.vm.runtime.ToValue(plaindata.DescribeOpaque(opaque))}
		return c
	}
	in := &r.vm.intrinsics
	c.prototype = object.Prototype()
	c.extensible = in.isExtensible.call(object).ToBoolean()
	c.properties = in.propertiesOf(object)
	r.readInternals(&c)

	inherited := r.lineageOf(c.prototype)
	for _, accessor := range inherited.fieldAccessors {
		c.variables = append(c.variables, r.readVariables(accessor, object))
	}
	// What inherits directly from the generators' prototype is that of one generator function, and no generator.
	if inherited.refusal != "" && c.prototype != in.generator {
		c.refusal = inherited.refusal
	}
	return c
}

// readVariables runs an accessor. object is the one whose #fields it shows, or undefined.
func (r *reader) readVariables(accessor *goja.Object, object goja.Value) variables {
	vars := variables{accessor: accessor, object: object}
	r.visitor.run(&vars)
	return vars
}

// readInternals sets an object's kind, and reads what it holds beside its properties.
func (r *reader) readInternals(c *contents) {
	in := &r.vm.intrinsics
	object := c.object
	class, exported := object.ClassName(), object.ExportType()
	_, isFunction := goja.AssertFunction(object)
	switch {
	case class == "Array":
		c.kind = kindArray
	case isFunction:
		r.readFunction(c)
	case class == "Date":
		c.kind = kindDate
		c.items = []goja.Value{in.getTime.on(object)}
	case in.isView.call(object).ToBoolean():
		c.kind = kindFixed
		c.items = in.rangeOf(object)
	case exported == reflect.TypeFor[[][2]any]():
		c.kind = kindMap
		c.items = r.vm.entriesOf(object, kindMap)
	case exported == reflect.TypeFor[[]any]():
		c.kind = kindSet
		c.items = r.vm.entriesOf(object, kindSet)
	case exported == reflect.TypeFor[goja.ArrayBuffer]():
		c.kind = kindBuffer
		c.bytes = bytes.Clone(bytesOf(object))
	case exported == reflect.TypeFor[*goja.Promise]():
		c.kind = kindFixed
		readPromise(c)
	case class == "Number" || class == "Boolean":
		c.kind = kindFixed
		c.items = []goja.Value{r.vm.runtime.ToValue(object.Export())}
	}
}

func (r *reader) readFunction(c *contents) {
	c.kind = kindFunction
	c.closure = r.vm.closures[c.object]
	if c.closure == nil {
		c.closure = r.vm.newClosure(c.object)
	}
	r.closures[c.object] = c.closure
	if c.closure.accessor != nil {
		c.variables = []variables{r.readVariables(c.closure.accessor, c.object)}
	}
	if c.closure.unreadableAt != nil {
		c.refusal = "a closure inside a with statement, or whose parameters have a computed key, a pattern after ... or over 32 items"
	}
}

func readPromise(c *contents) {
	promise := asPromise(c.object)
	if promise.State() == goja.PromiseStatePending {
		c.refusal = pendingPromise
		return
	}
	c.items = []goja.Value{promise.Result()}
}

// lineageOf returns what the objects with a prototype inherit. It does not look past a proxy, whose trap would run.
func (r *reader) lineageOf(prototype *goja.Object) lineage {
	var unknown []*goja.Object
	var result lineage
	for p := prototype; p != nil && p.ExportType() != reflect.TypeFor[goja.Proxy](); p = p.Prototype() {
		if known, ok := r.lineages[p]; ok {
			result = known
			break
		}
		unknown = append(unknown, p)
	}
	for _, p := range slices.Backward(unknown) {
		if kind, ok := r.vm.intrinsics.unreadable[p]; ok {
			result.refusal = kind
		}
		if accessor, ok := r.vm.mustCall(r.vm.intrinsics.fieldAccessor, p).(*goja.Object); ok {
			result.fieldAccessors = append(slices.Clip(result.fieldAccessors), accessor)
		}
		r.lineages[p] = result
	}
	return result
}

// entriesOf returns the items of a Map or a Set.
func (v *vm) entriesOf(object *goja.Object, kind objectKind) []goja.Value {
	var items []goja.Value
	collect := v.runtime.ToValue(func(call goja.FunctionCall) goja.Value {
		if kind == kindMap {
			items = append(items, call.Argument(1))
		}
		items = append(items, call.Argument(0))
		return goja.Undefined()
	})
	if kind == kindMap {
		v.intrinsics.mapForEach.on(object, collect)
	} else {
		v.intrinsics.setForEach.on(object, collect)
	}
	return items
}

// bytesOf returns an ArrayBuffer's own memory.
func bytesOf(object *goja.Object) []byte {
	buffer, _ := object.Export().(goja.ArrayBuffer)
	return buffer.Bytes()
}

// rangeOf returns the buffer, the offset and the length of a typed array or a DataView.
func (in *intrinsics) rangeOf(view *goja.Object) []goja.Value {
	getters := in.dataViewGetters
	if in.isTypedArray(view) {
		getters = in.typedArrayGetters
	}
	buffer, _ := getters[0].on(view).(*goja.Object)
	if len(bytesOf(buffer)) == 0 { // a DataView's other getters throw once its buffer has been transferred
		return []goja.Value{buffer}
	}
	return []goja.Value{buffer, getters[1].on(view), getters[2].on(view)}
}

func (in *intrinsics) isTypedArray(object *goja.Object) bool {
	exported := object.ExportType()
	return exported != nil && exported.Kind() == reflect.Slice && in.isView.call(object).ToBoolean()
}
