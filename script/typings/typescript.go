package typings

import (
	"bytes"
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"github.com/jengine-go/jengine/script"
)

// tsBuiltins declares the globals that the backend adds itself, outside the registry.
//
//go:embed builtins.d.ts
var tsBuiltins string

const tsReservedWords = " arguments await break case catch class const continue debugger default delete do else enum eval export" +
	" extends false finally for function if implements import in instanceof interface let new null package private" +
	" protected public return static super switch this throw true try typeof var void while with yield "

// TypeScript returns a .d.ts file of global declarations. Check scripts with "lib": ["es2022"], since the
// DOM's library has globals of the same names, and with "moduleDetection": "force", since each script has
// top-level names of its own.
func TypeScript(reg *script.Registry) []byte { return TypeScriptWith(reg) }

// TypeScriptWith is [TypeScript] for a program that declares more than its registry holds, such as globals.
func TypeScriptWith(reg *script.Registry, globals ...Declaration) []byte {
	api := describe(reg, globals)
	out := bytes.NewBufferString("// " + generatedNotice + "\n\n" + tsBuiltins + "\n" + standardDeclarations(api))
	if api.hasEngine {
		out.WriteString("\n" + tsEngine)
	}
	out.WriteString("\ndeclare namespace jengine {\n")
	for _, r := range api.records {
		writeTSInterface(out, r)
	}
	writeTSEnums(out, api)
	writeTSObjects(out, api.objects)
	out.WriteString("}\n")
	for _, namespace := range api.namespaces {
		writeTSNamespace(out, namespace, api)
	}
	out.WriteString("\n")
	for _, f := range api.functions {
		if isReserved(f.Name, tsReservedWords) { // no function can be declared under such a name
			continue
		}
		s := api.signatures[f]
		fmt.Fprintf(out, "%sdeclare function %s%s;\n", tsComment("", s.doc), f.Name, tsSignature(s))
	}
	for _, global := range api.globals {
		if !isReserved(global.name, tsReservedWords) {
			fmt.Fprintf(out, "%sdeclare const %s: %s;\n", tsComment("", global.doc), global.name, tsType(global.shape))
		}
	}
	return out.Bytes()
}

func writeTSInterface(out *bytes.Buffer, r *record) {
	fmt.Fprintf(out, "  interface %s {\n", r.name)
	for _, f := range r.fields {
		fmt.Fprintf(out, "%s    %s%s: %s;\n", tsComment("    ", f.doc), tsKey(f.name), optionalMark(f.optional), tsType(f.shape))
	}
	if r.remain != nil { // TypeScript cannot give the other keys a type that the named ones lack
		out.WriteString("    [key: string]: any;\n")
	}
	out.WriteString("  }\n")
}

// writeTSEnums declares a type for each enum.
func writeTSEnums(out *bytes.Buffer, api *description) {
	for _, enum := range api.enums {
		fmt.Fprintf(out, "%s  type %s = %s;\n", tsComment("  ", enum.doc), enum.name, tsType(enum.shape))
	}
}

// writeTSObjects declares an interface for each object. Each has a key that no script can write, so that nothing with the
// same members can pass for it.
func writeTSObjects(out *bytes.Buffer, objects []object) {
	if len(objects) > 0 {
		out.WriteString("  const $object: unique symbol;\n")
	}
	for _, o := range objects {
		fmt.Fprintf(out, "%s  interface %s {\n    readonly [$object]: %q;\n", tsComment("  ", o.doc), o.name, o.name)
		for _, p := range o.properties {
			fmt.Fprintf(out, "%s    %s;\n", tsComment("    ", p.doc), tsProperty(p))
		}
		for _, m := range o.methods {
			fmt.Fprintf(out, "%s    %s%s;\n", tsComment("    ", m.doc), tsKey(m.name), tsSignature(m.signature))
		}
		out.WriteString("  }\n")
	}
}

func tsProperty(p property) string {
	key, read := tsKey(p.name), tsType(p.read)
	switch {
	case p.write == nil:
		return "readonly " + key + ": " + read
	case tsType(*p.write) == read:
		return key + ": " + read
	}
	return fmt.Sprintf("get %s(): %s; set %[1]s(value: %[3]s)", key, read, tsType(*p.write))
}

// tsConstant returns a constant's type, in which everything is read-only.
func tsConstant(c constant) string {
	if c.members != nil {
		member := func(m field) string { return "readonly " + tsKey(m.name) + ": " + tsType(m.shape) }
		return "{ " + joinFunc(c.members, "; ", member) + " }"
	}
	if c.isCollection {
		return "jengine.frozen<" + tsType(c.shape) + ">"
	}
	return tsType(c.shape)
}

// writeTSNamespace declares a namespace as a constant object, whose members may have any name.
func writeTSNamespace(out *bytes.Buffer, namespace script.Namespace, api *description) {
	fmt.Fprintf(out, "\n%sdeclare const %s: {\n", tsComment("", "From package "+namespace.Package+"."), namespace.Name)
	for _, member := range namespace.Members {
		s := api.signatures[member.GoFunc]
		fmt.Fprintf(out, "%s  %s%s;\n", tsComment("  ", s.doc), tsKey(member.Name), tsSignature(s))
	}
	for _, c := range api.constants[namespace.Name] {
		fmt.Fprintf(out, "%s  readonly %s: %s;\n", tsComment("  ", c.doc), tsKey(c.name), tsConstant(c))
	}
	out.WriteString("};\n")
}

// tsComment returns a line with a doc comment, or "" if there is no doc.
func tsComment(indent, doc string) string {
	if doc == "" {
		return ""
	}
	return indent + "/** " + strings.ReplaceAll(oneLine(doc), "*/", `*\/`) + " */\n"
}

// tsKey returns a member's name, in quotes if it needs them.
func tsKey(name string) string {
	if identifier.MatchString(name) && name != "new" { // new(...) would declare a constructor
		return name
	}
	return quote(name)
}

// tsSignature returns what follows a function's name, such as "(a: number, b?: string | null): void".
func tsSignature(s signature) string {
	params := make([]string, len(s.params))
	omittable := true // whether this parameter and all after it are optional: only those can be left out
	for i, p := range slices.Backward(s.params) {
		if p.variadic {
			params[i] = "..." + escapeReserved(p.name, tsReservedWords) + ": " + listType(p.shape, tsType)
			continue
		}
		omittable = omittable && p.optional
		if p.optional {
			p.shape = union(p.shape, newShape(kindNil))
		}
		params[i] = escapeReserved(p.name, tsReservedWords) + optionalMark(omittable) + ": " + tsType(p.shape)
		if p.optional && !omittable {
			params[i] += " | undefined"
		}
	}
	result := "void"
	if s.result != nil {
		result = tsType(*s.result)
	}
	if s.async {
		result = "globalThis.Promise<" + result + ">"
	}
	return "(" + strings.Join(params, ", ") + "): " + result
}

// tsType returns a shape in TypeScript's notation.
func tsType(s shape) string {
	switch s.kind {
	case kindNil:
		return "null"
	case kindBool:
		return "boolean"
	case kindNumber:
		return "number"
	case kindString:
		return "string"
	case kindLiteral:
		return s.text
	case kindFunc:
		return "((...args: any[]) => any)"
	case kindBytes:
		return "globalThis.Uint8Array"
	case kindBigInteger:
		return "bigint"
	case kindTime:
		return "globalThis.Date" // a struct may have the bare name
	case kindList:
		return readOnlyMark(s) + listType(s.parts[0], tsType)
	case kindMap:
		return "{ " + readOnlyMark(s) + "[key: string]: " + tsType(s.parts[0]) + " }"
	case kindIndexMap:
		return "{ " + readOnlyMark(s) + "[key: number]: " + tsType(s.parts[0]) + " }"
	case kindUnion:
		return joinFunc(s.parts, " | ", tsType)
	case kindNamed:
		return "jengine." + s.text
	default:
		return "any"
	}
}

func readOnlyMark(s shape) string {
	if s.readOnly {
		return "readonly "
	}
	return ""
}
