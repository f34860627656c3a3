package typings

import (
	"bytes"
	_ "embed"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/jengine-go/jengine/script"
)

// luaBuiltins declares the globals that the backend adds itself, outside the registry.
//
//go:embed builtins.lua
var luaBuiltins string

const luaReservedWords = " and break do else elseif end false for function goto if" +
	" in local nil not or repeat return then true until while "

// Lua returns a definition file for the Lua language server, LuaLS. Put it anywhere in the workspace.
func Lua(reg *script.Registry) []byte { return LuaWith(reg) }

// LuaWith is [Lua] for a program that declares more than its registry holds, such as globals.
func LuaWith(reg *script.Registry, globals ...Declaration) []byte {
	api := describe(reg, globals)
	out := bytes.NewBufferString("---@meta\n-- " + generatedNotice + "\n\n" + luaBuiltins)
	if api.hasEngine {
		out.WriteString("\n" + luaEngine)
	}
	for _, r := range api.records {
		writeLuaClass(out, r)
	}
	for _, enum := range api.enums {
		fmt.Fprintf(out, "\n%s---@alias jengine.%s %s\n", luaComment(enum.doc), enum.name, luaType(enum.shape))
	}
	for _, o := range api.objects {
		writeLuaObject(out, o)
	}
	for _, namespace := range api.namespaces {
		fmt.Fprintf(out, "\n--- From package %s.\n%s = {}\n", oneLine(namespace.Package), namespace.Name)
		for _, member := range namespace.Members {
			writeLuaFunction(out, namespace.Name+"."+member.Name, api.signatures[member.GoFunc])
		}
		for _, c := range api.constants[namespace.Name] {
			writeLuaVariable(out, namespace.Name+"."+c.name, c.doc, luaConstant(c))
		}
	}
	for _, f := range api.functions {
		writeLuaFunction(out, f.Name, api.signatures[f])
	}
	for _, global := range api.globals {
		if !isReserved(global.name, luaReservedWords) {
			writeLuaVariable(out, global.name, global.doc, luaType(global.shape))
		}
	}
	return out.Bytes()
}

// luaComment returns a line with a doc comment, or "" if there is no doc.
func luaComment(doc string) string {
	if doc == "" {
		return ""
	}
	return "--- " + oneLine(doc) + "\n"
}

func writeLuaClass(out *bytes.Buffer, r *record) {
	fmt.Fprintf(out, "\n---@class jengine.%s\n", r.name)
	for _, f := range r.fields {
		writeLuaField(out, f)
	}
	if r.remain != nil {
		fmt.Fprintf(out, "---@field [string] %s\n", luaType(*r.remain))
	}
}

func writeLuaField(out *bytes.Buffer, f field) {
	fmt.Fprintf(out, "---@field %s%s %s", luaKey(f.name), optionalMark(f.optional), luaType(f.shape))
	if f.doc != "" {
		out.WriteString(" # " + oneLine(f.doc))
	}
	out.WriteString("\n")
}

// luaKey returns a field's name, in brackets if it needs them.
func luaKey(name string) string {
	if identifier.MatchString(name) {
		return name
	}
	return "[" + quote(name) + "]"
}

// writeLuaObject declares an object's class. Its methods need a table to be declared on, which is local to a block.
func writeLuaObject(out *bytes.Buffer, o object) {
	fmt.Fprintf(out, "\ndo\n%s---@class jengine.%s: userdata\n", luaComment(o.doc), o.name)
	for _, p := range o.properties {
		doc := p.doc
		if p.write == nil { // LuaLS has no way to say so
			doc += " Read-only."
		}
		writeLuaField(out, field{name: p.name, doc: doc, shape: p.read})
	}
	out.WriteString("local object = {}\n")
	for _, m := range o.methods {
		writeLuaFunction(out, "object:"+m.name, m.signature)
	}
	out.WriteString("end\n")
}

func writeLuaVariable(out *bytes.Buffer, name, doc, typeText string) {
	fmt.Fprintf(out, "\n%s---@type %s\n%s = nil\n", luaComment(doc), typeText, name)
}

// luaConstant returns a constant's type.
func luaConstant(c constant) string {
	if c.members == nil {
		return luaType(c.shape)
	}
	member := func(m field) string { return luaKey(m.name) + ": " + luaType(c.shape) }
	return "{ " + joinFunc(c.members, ", ", member) + " }"
}

func writeLuaFunction(out *bytes.Buffer, name string, s signature) {
	out.WriteString("\n" + luaComment(s.doc))
	if s.async {
		out.WriteString("---@async\n")
	}
	for _, p := range s.params {
		fmt.Fprintf(out, "---@param %s%s %s\n", luaParamName(p), optionalMark(p.optional), luaType(p.shape))
	}
	if s.result != nil {
		fmt.Fprintf(out, "---@return %s\n", luaType(*s.result))
	}
	fmt.Fprintf(out, "function %s(%s) end\n", name, joinFunc(s.params, ", ", luaParamName))
}

func luaParamName(p field) string {
	if p.variadic {
		return "..."
	}
	return escapeReserved(p.name, luaReservedWords)
}

// luaType returns a shape in the notation of LuaLS.
func luaType(s shape) string {
	switch s.kind {
	case kindNil:
		return "nil"
	case kindLiteral:
		if fraction.MatchString(s.text) { // LuaLS has literal types only for strings and integers
			return "number"
		}
		return s.text
	case kindFunc:
		return "function"
	case kindBytes:
		return "string"
	case kindBigInteger:
		return "jengine.bigint"
	case kindTime:
		return "number"
	case kindList:
		return listType(s.parts[0], luaType)
	case kindMap:
		return "table<string, " + luaType(s.parts[0]) + ">"
	case kindIndexMap:
		return "table<integer, " + luaType(s.parts[0]) + ">"
	case kindUnion:
		return luaUnion(s.parts)
	default:
		return tsType(s) // the rest are spelled alike
	}
}

// fraction matches the JSON of a number that is not written as an integer.
var fraction = regexp.MustCompile(`^-?\d+[.e]`)

// luaUnion writes each type once, since Lua spells some shapes alike: bytes are a string, and a time is a number.
func luaUnion(parts []shape) string {
	var types []string
	for _, part := range parts {
		if text := luaType(part); !slices.Contains(types, text) {
			types = append(types, text)
		}
	}
	return strings.Join(types, "|")
}
