package typings

import (
	"bytes"
	_ "embed"
	"fmt"

	"github.com/jengine-go/jengine/script"
)

// luaBuiltins declares the globals that the backend adds itself, outside the registry.
//
//go:embed builtins.lua
var luaBuiltins string

const luaReservedWords = " and break do else elseif end false for function goto if" +
	" in local nil not or repeat return then true until while "

// Lua returns a definition file for the Lua language server, LuaLS. Put it anywhere in the workspace.
func Lua(reg *script.Registry) []byte {
	api := describe(reg)
	out := bytes.NewBufferString("---@meta\n-- " + generatedNotice + "\n\n" + luaBuiltins)
	for _, r := range api.records {
		writeLuaClass(out, r)
	}
	for _, namespace := range api.namespaces {
		fmt.Fprintf(out, "\n--- From package %s.\n%s = {}\n", oneLine(namespace.Package), namespace.Name)
		for _, member := range namespace.Members {
			writeLuaFunction(out, namespace.Name+"."+member.Name, api.signatures[member.GoFunc])
		}
	}
	for _, f := range api.functions {
		writeLuaFunction(out, f.Name, api.signatures[f])
	}
	return out.Bytes()
}

func writeLuaClass(out *bytes.Buffer, r *record) {
	fmt.Fprintf(out, "\n---@class jengine.%s\n", r.name)
	for _, f := range r.fields {
		key := f.name
		if !identifier.MatchString(key) {
			key = "[" + quote(key) + "]"
		}
		fmt.Fprintf(out, "---@field %s%s %s", key, optionalMark(f.optional), luaType(f.shape))
		if f.doc != "" {
			out.WriteString(" # " + oneLine(f.doc))
		}
		out.WriteString("\n")
	}
}

func writeLuaFunction(out *bytes.Buffer, name string, s signature) {
	paramName := func(p field) string { return escapeReserved(p.name, luaReservedWords) }
	out.WriteString("\n")
	if s.doc != "" {
		fmt.Fprintf(out, "--- %s\n", oneLine(s.doc))
	}
	for _, p := range s.params {
		fmt.Fprintf(out, "---@param %s%s %s\n", paramName(p), optionalMark(p.optional), luaType(p.shape))
	}
	if s.result != nil {
		fmt.Fprintf(out, "---@return %s\n", luaType(*s.result))
	}
	fmt.Fprintf(out, "function %s(%s) end\n", name, joinFunc(s.params, ", ", paramName))
}

// luaType returns a shape in the notation of LuaLS.
func luaType(s shape) string {
	switch s.kind {
	case kindNil:
		return "nil"
	case kindFunc:
		return "function"
	case kindList:
		return listType(s.parts[0], luaType)
	case kindMap:
		return "table<string, " + luaType(s.parts[0]) + ">"
	case kindUnion:
		return joinFunc(s.parts, "|", luaType)
	default:
		return tsType(s) // the rest are spelled alike
	}
}
