package reference

import (
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script/typings"
)

// Typings returns the two files that "jengine typings" writes, for TypeScript and for LuaLS. They declare an engine's script
// calls, its components, the variable args, and what a package in a script is given.
func Typings(h *pack.Host) (typeScript, lua []byte) {
	declarations := []typings.Declaration{typings.Engine()}
	for _, component := range h.Components() {
		declarations = append(declarations, typings.Component(component.Key, component.Doc, component.Default.Type()))
	}
	return typings.TypeScriptWith(h.Registry(), declarations...), typings.LuaWith(h.Registry(), declarations...)
}
