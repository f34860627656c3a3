// Package typings describes a [script.Registry] to editors and type checkers, with its documentation.
//
// A struct becomes two types under the name jengine: Item, as queries return it, and ItemInput, whose fields
// may be left out. A field's doc tag becomes its comment. The forms that a type with UnmarshalData takes are
// found by offering it samples; what a type with MarshalData gives is any, unless it is text.
package typings

import (
	"strings"

	"github.com/jengine-go/jengine/script"
)

const generated = "Code generated from the script registry. DO NOT EDIT."

// signature is a function as scripts see it.
type signature struct {
	doc    string
	params []field
	result *shape // nil for a command
}

// api is all that a registry offers.
type api struct {
	catalog
	functions  []*script.GoFunc
	namespaces []script.Namespace
	signatures map[*script.GoFunc]signature
}

func describe(reg *script.Registry) *api {
	a := &api{catalog: catalog{names: map[use]string{}}, functions: reg.GoFuncs(), signatures: map[*script.GoFunc]signature{}}
	a.namespaces, _ = reg.Namespaces()
	for _, f := range a.functions {
		s := signature{doc: f.Doc}
		for _, p := range f.Params {
			s.params = append(s.params, field{name: p.Name, shape: a.shapeOf(p.Type, true), optional: p.Optional})
		}
		if f.Result != nil {
			s.result = new(a.shapeOf(f.Result, false))
		}
		a.signatures[f] = s
	}
	return a
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// unreserved adds an underscore to a name that is one of a language's words.
func unreserved(name, words string) string {
	if strings.Contains(words, " "+name+" ") {
		return name + "_"
	}
	return name
}

func joined[T any](items []T, separator string, text func(T) string) string {
	parts := make([]string, len(items))
	for i, item := range items {
		parts[i] = text(item)
	}
	return strings.Join(parts, separator)
}

// listOf writes the type of a list, which both languages spell alike.
func listOf(item shape, spell func(shape) string) string {
	if item.kind == kindUnion {
		return "(" + spell(item) + ")[]"
	}
	return spell(item) + "[]"
}
