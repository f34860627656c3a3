// Package typings describes a [script.Registry] to editors and type checkers, with its documentation.
//
// A struct becomes two types under the name jengine: Item, as queries return it, and ItemInput, whose fields
// may be left out. A field's doc tag becomes its comment. The forms that a type with UnmarshalData takes, and those that
// [script.WithDecodeHooks] convert, are found by offering them samples; what a type with MarshalData gives is any, unless it is text.
// Of two structs with one name, the second has its Go package's name before it, as in RigidBody.
//
// An object and an enum each become one type there. In TypeScript nothing but the object itself fits an object's type, an
// async function returns a Promise, and constants and views are readonly. A query's nil pointer is null, for an object too.
// An error that has a code is a jengine.error. With [script.WithRichValues], an int64 or a uint64 may be a bigint, but an
// int is taken to stay below 2^53.
//
// A registry does not know the globals that [script.SetGlobal] sets. Declare them with [Global].
// Declare the structs that only a script's own functions take and return with [Argument] and [Result].
// Nor does it know an engine's components, or what a package in a script is given: see [Engine] and [Component].
package typings

import (
	"reflect"

	"github.com/jengine-go/jengine/script"
)

// Declaration is something that scripts see and the registry does not hold.
// [Global], [Argument], [Result], [Engine] and [Component] make one.
type Declaration struct {
	kind      declarationKind
	name, doc string
	goType    reflect.Type
}

type declarationKind int

const (
	declaresGlobal declarationKind = iota
	declaresArgument
	declaresResult
	declaresEngine
	declaresComponent
)

// Global declares a global that the program sets to a T with [script.SetGlobal], for [TypeScriptWith] and [LuaWith].
// One whose name a script could not write is left out, as SetGlobal refuses it.
func Global[T any](name, doc string) Declaration {
	return Declaration{name: name, doc: doc, goType: reflect.TypeFor[T]()}
}

// Argument declares the structs in a T that the program passes to a script's function. An Event becomes jengine.Event.
func Argument[T any]() Declaration {
	return Declaration{kind: declaresArgument, goType: reflect.TypeFor[T]()}
}

// Result declares the structs in a T that a script's function returns to the program. A Route becomes jengine.RouteInput.
func Result[T any]() Declaration {
	return Declaration{kind: declaresResult, goType: reflect.TypeFor[T]()}
}

// signature is a function as scripts see it.
type signature struct {
	doc    string
	params []field
	result *shape // nil for a command
	async  bool
}

// description is all that a registry offers, in neither language.
type description struct {
	catalog
	functions  []*script.GoFunc
	namespaces []script.Namespace
	signatures map[*script.GoFunc]signature
	objects    []object
	enums      []field               // each is the name of a type, with the union of its values
	constants  map[string][]constant // by namespace
	globals    []field
	hasEngine  bool
}

// describe describes a registry. It has to start again if it finds that scripts can be given a read-only list.
func describe(reg *script.Registry, globals []Declaration) *description {
	api := newDescription(reg)
	api.fill(globals)
	if api.givesReadOnly {
		api = newDescription(reg)
		api.takesReadOnly = true
		api.fill(globals)
	}
	return api
}

func newDescription(reg *script.Registry) *description {
	namespaces, _ := reg.Namespaces() // the functions of one that is refused are still declared, under their flat names
	return &description{
		catalog: catalog{
			registry:    reg,
			declared:    map[reflect.Type]string{},
			recordNames: map[directedType]string{},
			takenNames:  map[string]bool{},
		},
		functions:  reg.GoFuncs(),
		namespaces: namespaces,
		signatures: map[*script.GoFunc]signature{},
		constants:  map[string][]constant{},
	}
}

// fill describes everything. Objects and enums are named first, since anything may mention them.
func (api *description) fill(globals []Declaration) {
	for _, class := range api.registry.Classes() {
		api.declared[class.Type.Elem()] = api.takeName(typeName(class.Name))
	}
	api.addEnums()
	for _, f := range api.functions {
		api.signatures[f] = api.signatureOf(f, f.Params)
	}
	for _, class := range api.registry.Classes() {
		api.objects = append(api.objects, api.objectOf(class))
	}
	api.addConstants()
	for _, global := range globals {
		switch {
		case global.kind == declaresGlobal && identifier.MatchString(global.name):
			api.globals = append(api.globals, field{name: global.name, doc: global.doc, shape: api.presentShape(global.goType)})
		case global.kind == declaresArgument:
			api.shapeOf(global.goType, output) // for the records that it adds to the catalog
		case global.kind == declaresResult:
			api.shapeOf(global.goType, input)
		}
	}
	api.addEngine(globals) // last, so that a component takes no name from another type
}

// presentShape describes a global or a constant, which is never a nil pointer.
func (c *catalog) presentShape(t reflect.Type) shape {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	return c.shapeOf(t, output)
}

// signatureOf describes a function by the parameters that a script writes.
func (c *catalog) signatureOf(f *script.GoFunc, params []script.Param) signature {
	s := signature{doc: f.Doc, async: f.IsAsync()}
	for _, p := range params {
		if p.Variadic {
			s.params = append(s.params, field{name: p.Name, shape: c.shapeOf(p.Type.Elem(), input), variadic: true})
			continue
		}
		s.params = append(s.params, field{name: p.Name, shape: c.shapeOf(p.Type, input), optional: p.Optional})
	}
	if f.Result != nil {
		s.result = new(c.shapeOf(f.Result, output))
	}
	return s
}
