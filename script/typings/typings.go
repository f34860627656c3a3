// Package typings describes a [script.Registry] to editors and type checkers, with its documentation.
//
// A struct becomes two types under the name jengine: Item, as queries return it, and ItemInput, whose fields
// may be left out. A field's doc tag becomes its comment. The forms that a type with UnmarshalData takes are
// found by offering it samples; what a type with MarshalData gives is any, unless it is text.
package typings

import "github.com/jengine-go/jengine/script"

// signature is a function as scripts see it.
type signature struct {
	doc    string
	params []field
	result *shape // nil for a command
}

// description is all that a registry offers, in neither language.
type description struct {
	catalog
	functions  []*script.GoFunc
	namespaces []script.Namespace
	signatures map[*script.GoFunc]signature
}

func describe(reg *script.Registry) *description {
	namespaces, _ := reg.Namespaces() // the functions of one that is refused are still declared, under their flat names
	api := &description{
		catalog:    catalog{recordNames: map[directedType]string{}},
		functions:  reg.GoFuncs(),
		namespaces: namespaces,
		signatures: map[*script.GoFunc]signature{},
	}
	for _, f := range api.functions {
		api.signatures[f] = api.signatureOf(f)
	}
	return api
}

func (c *catalog) signatureOf(f *script.GoFunc) signature {
	s := signature{doc: f.Doc}
	for _, p := range f.Params {
		s.params = append(s.params, field{name: p.Name, shape: c.shapeOf(p.Type, input), optional: p.Optional})
	}
	if f.Result != nil {
		s.result = new(c.shapeOf(f.Result, output))
	}
	return s
}
