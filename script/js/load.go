package js

import (
	"maps"
	"slices"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/jengine-go/jengine/script/vmkit"
)

func (v *vm) Load(name string, src []byte) error {
	s, err := v.newSource(name, src)
	if err != nil {
		return err
	}
	top := topLevel{transformed: v.transform != nil, varPlaces: map[string]vmkit.Place{}}
	compiled, err := s.compile(func(tree *ast.Program) error {
		v.guardWrites(tree)
		v.instrument(tree)
		if err := top.moveIntoBlock(tree); err != nil {
			return err
		}
		v.declareHidden(tree)
		return nil
	})
	if err != nil {
		return err
	}
	return v.run(nil, func() error {
		maps.Copy(v.globalPlaces, top.varPlaces)
		module := v.newModule()
		if err := v.try(func() { v.prepareGlobals(top, module) }); err != nil {
			return err
		}
		if _, err := v.runtime.RunProgram(compiled); err != nil {
			return err
		}
		return v.try(func() { v.exportsToGlobals(top, module) })
	})
}

// prepareGlobals makes each var a plain global, which a later source can replace with a declaration of any kind.
// Left to itself, var would make one that cannot be replaced, or assign to an earlier source's const.
// A Transform gives CommonJS, so its code gets module and exports too.
func (v *vm) prepareGlobals(top topLevel, module *goja.Object) {
	for _, name := range top.varNames {
		value := v.runtime.Get(name)
		if value == nil || v.standard.isStandard(name, value) { // a script's own "var URL" starts empty
			value = goja.Undefined()
		}
		v.defineGlobal(name, value)
	}
	if top.transformed {
		v.defineGlobal("module", module)
		v.defineGlobal("exports", module.Get("exports"))
	}
}

// exportsToGlobals makes globals of what a source exports under names that it does not declare.
func (v *vm) exportsToGlobals(top topLevel, module *goja.Object) {
	exports, ok := module.Get("exports").(*goja.Object)
	if !ok {
		return
	}
	for _, name := range exports.Keys() {
		declared := slices.Contains(top.varNames, name) || slices.Contains(top.lexicalNames, name)
		if !declared {
			v.defineGlobal(name, exports.Get(name))
		}
	}
}

// defineGlobal sets a global, but leaves alone the few that cannot change, such as undefined.
func (v *vm) defineGlobal(name string, value goja.Value) {
	v.refuseFrozenGlobal(name)
	_ = defineProperty(v.runtime.GlobalObject(), name, value)
}
