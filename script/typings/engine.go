package typings

import (
	_ "embed"
	"reflect"
	"slices"
	"strings"

	"github.com/jengine-go/jengine/script"
)

// These declare what an engine gives to a package that is a script.
var (
	//go:embed engine.d.ts
	tsEngine string
	//go:embed engine.lua
	luaEngine string
)

// Engine declares what an engine gives to scripts outside its registry: the variable args, and for a package in a script,
// the types jengine.definition, of what its file returns, and jengine.kit, of its k.
func Engine() Declaration { return Declaration{kind: declaresEngine} }

// Component declares the type of a component, as Entity.get gives it. It becomes the field key of jengine.components.
func Component(key, doc string, t reflect.Type) Declaration {
	return Declaration{kind: declaresComponent, name: key, doc: doc, goType: t}
}

// addEngine describes those of some declarations that [Engine] and [Component] made.
func (api *description) addEngine(declarations []Declaration) {
	components := &record{name: "components"} // the name of no other record starts with a small letter
	for _, d := range declarations {
		if d.kind == declaresComponent {
			components.fields = append(components.fields, field{name: d.name, doc: d.doc, shape: api.componentShape(d)})
		}
	}
	if len(components.fields) > 0 {
		api.records = append(api.records, components)
	}
	api.hasEngine = slices.Contains(declarations, Engine())
	if api.hasEngine && !api.hasGlobal("args") {
		api.globals = append(api.globals, field{name: "args", doc: "The args of this entity's script component, if it has any."})
	}
}

func (api *description) hasGlobal(name string) bool {
	return slices.ContainsFunc(api.globals, func(global field) bool { return global.name == name }) ||
		slices.ContainsFunc(api.functions, func(f *script.GoFunc) bool { return f.Name == name })
}

// componentShape describes a component. One that a script has declared is a struct with no name, and is named for its key.
func (api *description) componentShape(component Declaration) shape {
	t := component.goType
	if t.Kind() != reflect.Struct || t.Name() != "" {
		return api.presentShape(t)
	}
	stem := "Component"
	for word := range strings.FieldsFuncSeq(notInName.ReplaceAllString(component.name, "_"), func(r rune) bool { return r == '_' }) {
		stem += typeName(word)
	}
	r := &record{name: api.takeName(stem)}
	api.records = append(api.records, r)
	api.addFields(r, directedType{Type: t, direction: output})
	return named(r.name)
}
