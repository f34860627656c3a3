package typings

import (
	"bytes"
	_ "embed"
	"fmt"

	"github.com/jengine-go/jengine/script"
)

//go:embed builtins.lua
var luaBuiltins string

const luaWords = " and break do else elseif end false for function goto if in local nil not or repeat return then true until while "

// Lua returns a definition file for the Lua language server, LuaLS. Put it anywhere in the workspace.
func Lua(reg *script.Registry) []byte {
	a := describe(reg)
	out := bytes.NewBufferString("---@meta\n-- " + generated + "\n\n" + luaBuiltins)
	for _, r := range a.records {
		fmt.Fprintf(out, "\n---@class jengine.%s\n", r.name)
		for _, f := range r.fields {
			key := f.name
			if !identifier.MatchString(key) {
				key = "[" + quote(key) + "]"
			}
			fmt.Fprintf(out, "---@field %s%s %s", key, mark(f.optional), luaType(f.shape))
			if f.doc != "" {
				out.WriteString(" # " + oneLine(f.doc))
			}
			out.WriteString("\n")
		}
	}
	for _, n := range a.namespaces {
		fmt.Fprintf(out, "\n--- From package %s.\n%s = {}\n", oneLine(n.Package), n.Name)
		for _, m := range n.Members {
			luaFunction(out, n.Name+"."+m.Name, a.signatures[m.GoFunc])
		}
	}
	for _, f := range a.functions {
		luaFunction(out, f.Name, a.signatures[f])
	}
	return out.Bytes()
}

func luaFunction(out *bytes.Buffer, name string, s signature) {
	paramName := func(p field) string { return unreserved(p.name, luaWords) }
	out.WriteString("\n")
	if s.doc != "" {
		fmt.Fprintf(out, "--- %s\n", oneLine(s.doc))
	}
	for _, p := range s.params {
		fmt.Fprintf(out, "---@param %s%s %s\n", paramName(p), mark(p.optional), luaType(p.shape))
	}
	if s.result != nil {
		fmt.Fprintf(out, "---@return %s\n", luaType(*s.result))
	}
	fmt.Fprintf(out, "function %s(%s) end\n", name, joined(s.params, ", ", paramName))
}

func luaType(s shape) string {
	switch s.kind {
	case kindNil:
		return "nil"
	case kindFunc:
		return "function"
	case kindList:
		return listOf(s.parts[0], luaType)
	case kindMap:
		return "table<string, " + luaType(s.parts[0]) + ">"
	case kindUnion:
		return joined(s.parts, "|", luaType)
	default:
		return tsType(s) // the rest are spelled alike
	}
}
