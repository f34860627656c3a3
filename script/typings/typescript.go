package typings

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/jengine-go/jengine/script"
)

//go:embed builtins.d.ts
var tsBuiltins string

const tsWords = " arguments await break case catch class const continue debugger default delete do else enum eval export" +
	" extends false finally for function if implements import in instanceof interface let new null package private" +
	" protected public return static super switch this throw true try typeof var void while with yield "

// TypeScript returns a .d.ts file of global declarations. Check scripts with "lib": ["es2022"], since the
// DOM's library has globals of the same names, and with "moduleDetection": "force", since each script has
// top-level names of its own.
func TypeScript(reg *script.Registry) []byte {
	a := describe(reg)
	out := bytes.NewBufferString("// " + generated + "\n\n" + tsBuiltins)
	out.WriteString("\ndeclare namespace jengine {\n")
	for _, r := range a.records {
		fmt.Fprintf(out, "  interface %s {\n", r.name)
		for _, f := range r.fields {
			fmt.Fprintf(out, "%s    %s%s: %s;\n", tsComment("    ", f.doc), tsKey(f.name), mark(f.optional), tsType(f.shape))
		}
		out.WriteString("  }\n")
	}
	out.WriteString("}\n")
	for _, n := range a.namespaces {
		fmt.Fprintf(out, "\n%sdeclare const %s: {\n", tsComment("", "From package "+n.Package+"."), n.Name)
		for _, m := range n.Members {
			s := a.signatures[m.GoFunc]
			fmt.Fprintf(out, "%s  %s%s;\n", tsComment("  ", s.doc), tsKey(m.Name), tsSignature(s))
		}
		out.WriteString("};\n")
	}
	out.WriteString("\n")
	for _, f := range a.functions {
		if s := a.signatures[f]; unreserved(f.Name, tsWords) == f.Name {
			fmt.Fprintf(out, "%sdeclare function %s%s;\n", tsComment("", s.doc), f.Name, tsSignature(s))
		}
	}
	return out.Bytes()
}

func mark(optional bool) string {
	if optional {
		return "?"
	}
	return ""
}

func tsComment(indent, doc string) string {
	if doc == "" {
		return ""
	}
	return indent + "/** " + strings.ReplaceAll(oneLine(doc), "*/", `*\/`) + " */\n"
}

var identifier = regexp.MustCompile(`^[A-Za-z_]\w*$`)

func quote(text string) string {
	quoted, _ := json.Marshal(text) // a string cannot fail
	return string(quoted)
}

func tsKey(name string) string {
	if identifier.MatchString(name) && name != "new" { // new(...) would declare a constructor
		return name
	}
	return quote(name)
}

func tsSignature(s signature) string {
	params := make([]string, len(s.params))
	trailing := true // only the last parameters can be left out
	for i, p := range slices.Backward(s.params) {
		trailing = trailing && p.optional
		if p.optional {
			p.shape = union(p.shape, of(kindNil))
		}
		params[i] = unreserved(p.name, tsWords) + mark(trailing) + ": " + tsType(p.shape)
		if p.optional && !trailing {
			params[i] += " | undefined"
		}
	}
	result := "void"
	if s.result != nil {
		result = tsType(*s.result)
	}
	return "(" + strings.Join(params, ", ") + "): " + result
}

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
		return listOf(s.parts[0], tsType)
	case kindMap:
		return "{ [key: string]: " + tsType(s.parts[0]) + " }"
	case kindUnion:
		return joined(s.parts, " | ", tsType)
	case kindRecord:
		return "jengine." + s.text
	default:
		return "any"
	}
}
