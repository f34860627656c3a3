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
func TypeScript(reg *script.Registry) []byte {
	api := describe(reg)
	out := bytes.NewBufferString("// " + generatedNotice + "\n\n" + tsBuiltins)
	out.WriteString("\ndeclare namespace jengine {\n")
	for _, r := range api.records {
		writeTSInterface(out, r)
	}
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
	return out.Bytes()
}

func writeTSInterface(out *bytes.Buffer, r *record) {
	fmt.Fprintf(out, "  interface %s {\n", r.name)
	for _, f := range r.fields {
		fmt.Fprintf(out, "%s    %s%s: %s;\n", tsComment("    ", f.doc), tsKey(f.name), optionalMark(f.optional), tsType(f.shape))
	}
	out.WriteString("  }\n")
}

// writeTSNamespace declares a namespace as a constant object, whose members may have any name.
func writeTSNamespace(out *bytes.Buffer, namespace script.Namespace, api *description) {
	fmt.Fprintf(out, "\n%sdeclare const %s: {\n", tsComment("", "From package "+namespace.Package+"."), namespace.Name)
	for _, member := range namespace.Members {
		s := api.signatures[member.GoFunc]
		fmt.Fprintf(out, "%s  %s%s;\n", tsComment("  ", s.doc), tsKey(member.Name), tsSignature(s))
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
		return quote(s.text)
	case kindFunc:
		return "((...args: any[]) => any)"
	case kindList:
		return listType(s.parts[0], tsType)
	case kindMap:
		return "{ [key: string]: " + tsType(s.parts[0]) + " }"
	case kindUnion:
		return joinFunc(s.parts, " | ", tsType)
	case kindRecord:
		return "jengine." + s.text
	default:
		return "any"
	}
}
