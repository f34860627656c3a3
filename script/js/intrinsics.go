package js

import (
	_ "embed"
	"errors"

	"github.com/dop251/goja"
)

//go:embed intrinsics.js
var intrinsicsCode string

// builtin is a function of the library. Calling it directly is faster than through a goja.Callable, but it panics
// with what it throws.
type builtin nativeFunc

func (b builtin) on(this goja.Value, args ...goja.Value) goja.Value {
	return b(goja.FunctionCall{This: this, Arguments: args})
}

func (b builtin) call(args ...goja.Value) goja.Value { return b.on(goja.Undefined(), args...) }

// intrinsics are the parts of the library that snapshots use, as they were before any script ran.
type intrinsics struct {
	ownKeys, describe, define, set, has, remove, isExtensible builtin // from Reflect

	mapForEach, mapClear, mapSet builtin
	setForEach, setClear, setAdd builtin
	getTime, setTime             builtin
	isView, typedArrayLength     builtin
	functionText                 builtin // gives the text with its mark

	typedArrayGetters, dataViewGetters []builtin // of the buffer, the offset and the length

	probe                           *goja.Object // the value of %probe
	blanks                          []goja.Value // the arguments of a probe
	functionAccessor, fieldAccessor goja.Callable
	generator                       *goja.Object // the prototype that all generators share
	generatorNext                   goja.Callable
	enclose                         goja.Callable // calls its argument from inside JavaScript

	unreadable map[*goja.Object]string // by its prototype, what to call an object whose state cannot be read
	library    map[*goja.Object]string // the name of each object that is the VM's, and not the scripts'
	globals    map[string]goja.Value   // before any script ran

	// Math is the one object of the library that snapshots keep, since games put a seeded generator in Math.random.
	math        *goja.Object
	mathMembers map[string]goja.Value // before any script ran
}

// openSnapshots defines the hidden variables that exposeVariables has scripts use. It must run last, as it takes every
// global that then exists to be part of the library.
func (v *vm) openSnapshots() error {
	parts, err := v.runLibraryCode(intrinsicsCode, v.runtime.ToValue(blankCount))
	if err != nil {
		return err
	}
	v.intrinsics = newIntrinsics(v.runtime, parts)
	v.intrinsics.listLibrary(v.runtime.GlobalObject(), propertyOf(parts, "unreadable").ToObject(v.runtime))
	v.intrinsics.listMath(v.runtime.Get("Math").ToObject(v.runtime))
	functionPrototype := propertyOf(v.runtime.Get("Function"), "prototype").ToObject(v.runtime)
	return errors.Join(
		v.replaceFunc(functionPrototype, "toString", v.functionToString),
		v.openThen(),
		v.defineHidden(probeName, v.intrinsics.probe),
		v.defineHidden(registerClassName, propertyOf(parts, "registerClass")),
		v.defineHidden(noteAwaitName, v.runtime.ToValue(v.noteAwait)),
		v.defineHidden(guardWithName, v.runtime.ToValue(v.guardWith)),
	)
}

// newIntrinsics finds the functions. parts is what intrinsics.js returns.
func newIntrinsics(runtime *goja.Runtime, parts goja.Value) intrinsics {
	static := func(class, name string) builtin { return builtinOf(propertyOf(runtime.Get(class), name)) }
	method := func(class, name string) builtin {
		return builtinOf(propertyOf(propertyOf(runtime.Get(class), "prototype"), name))
	}
	in := intrinsics{
		ownKeys: static("Reflect", "ownKeys"), describe: static("Reflect", "getOwnPropertyDescriptor"),
		define: static("Reflect", "defineProperty"), set: static("Reflect", "set"), has: static("Reflect", "has"),
		remove: static("Reflect", "deleteProperty"), isExtensible: static("Reflect", "isExtensible"),

		mapForEach: method("Map", "forEach"), mapClear: method("Map", "clear"), mapSet: method("Map", "set"),
		setForEach: method("Set", "forEach"), setClear: method("Set", "clear"), setAdd: method("Set", "add"),
		getTime: method("Date", "getTime"), setTime: method("Date", "setTime"),
		isView: static("ArrayBuffer", "isView"), typedArrayLength: builtinOf(propertyOf(parts, "typedArrayLength")),
		functionText: method("Function", "toString"),

		probe:     runtime.NewArray(false),
		generator: propertyOf(parts, "generator").ToObject(runtime),
	}
	for _, getter := range itemsOf(propertyOf(parts, "typedArrayGetters")) {
		in.typedArrayGetters = append(in.typedArrayGetters, builtinOf(getter))
	}
	for _, getter := range itemsOf(propertyOf(parts, "dataViewGetters")) {
		in.dataViewGetters = append(in.dataViewGetters, builtinOf(getter))
	}
	for range blankCount {
		in.blanks = append(in.blanks, propertyOf(parts, "blank"))
	}
	in.functionAccessor, _ = goja.AssertFunction(propertyOf(parts, "functionAccessor"))
	in.fieldAccessor, _ = goja.AssertFunction(propertyOf(parts, "fieldAccessor"))
	in.enclose, _ = goja.AssertFunction(propertyOf(parts, "enclose"))
	in.generatorNext, _ = goja.AssertFunction(in.generator.Get("next"))
	return in
}

// listLibrary notes the globals, the prototypes of those that are classes, and the unreadable prototypes.
func (in *intrinsics) listLibrary(global, unreadable *goja.Object) {
	in.unreadable = map[*goja.Object]string{}
	in.library = map[*goja.Object]string{}
	in.globals = map[string]goja.Value{}
	for _, name := range global.GetOwnPropertyNames() {
		in.addToLibrary(global, name)
	}
	in.globals[goja.SymToStringTag.String()] = global.GetSymbol(goja.SymToStringTag)
	for _, kind := range unreadable.Keys() {
		for _, value := range itemsOf(unreadable.Get(kind)) {
			prototype, _ := value.(*goja.Object)
			in.unreadable[prototype] = kind
			in.nameInLibrary(prototype, kind)
		}
	}
}

// listMath notes Math and its members.
func (in *intrinsics) listMath(math *goja.Object) {
	in.math = math
	in.mathMembers = map[string]goja.Value{}
	for _, p := range in.propertiesOf(math) {
		in.mathMembers[p.key.String()] = p.valueOrGetter()
	}
}

func builtinOf(value goja.Value) builtin {
	fn, _ := value.Export().(nativeFunc)
	return fn
}

// addToLibrary makes a global a part of the library, which snapshots leave out.
func (in *intrinsics) addToLibrary(global *goja.Object, name string) {
	value := global.Get(name)
	in.globals[name] = value
	in.nameInLibrary(value, name)
	if _, isClass := goja.AssertConstructor(value); isClass {
		in.nameInLibrary(propertyOf(value, "prototype"), name+".prototype")
	}
}

func (in *intrinsics) nameInLibrary(value goja.Value, name string) {
	if object, ok := value.(*goja.Object); ok {
		in.library[object] = name
	}
}

// itemsOf returns the items of an array that the library has made.
func itemsOf(value goja.Value) []goja.Value {
	list, _ := value.(*goja.Object)
	items := make([]goja.Value, lengthOf(list))
	for i := range items {
		items[i] = list.GetIdx(int64(i))
	}
	return items
}
