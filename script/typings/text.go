package typings

import (
	"encoding/json"
	"regexp"
	"strings"
)

// This file holds the helpers for writing text that both languages use.

// generatedNotice starts each file, in the form that tools recognise.
const generatedNotice = "Code generated from the script registry. DO NOT EDIT."

// identifier matches a key that needs no quotes.
var identifier = regexp.MustCompile(`^[A-Za-z_]\w*$`)

func quote(text string) string {
	quoted, _ := json.Marshal(text) // a string cannot fail
	return string(quoted)
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// optionalMark returns what follows the name of a field or a parameter.
func optionalMark(optional bool) string {
	if optional {
		return "?"
	}
	return ""
}

// isReserved reports whether a name is one of a language's reserved words, each of which has a space on both sides.
func isReserved(name, reservedWords string) bool {
	return strings.Contains(reservedWords, " "+name+" ")
}

// escapeReserved adds an underscore to a name that is one of a language's reserved words.
func escapeReserved(name, reservedWords string) string {
	if isReserved(name, reservedWords) {
		return name + "_"
	}
	return name
}

// joinFunc is strings.Join over the text of each item.
func joinFunc[T any](items []T, separator string, text func(T) string) string {
	parts := make([]string, len(items))
	for i, item := range items {
		parts[i] = text(item)
	}
	return strings.Join(parts, separator)
}

// listType writes the type of a list, which both languages spell alike. typeText is luaType or tsType.
func listType(item shape, typeText func(shape) string) string {
	if item.kind == kindUnion || item.kind == kindList && item.readOnly {
		return "(" + typeText(item) + ")[]"
	}
	return typeText(item) + "[]"
}

// typeName returns a name with a capital. So it is no keyword, and none of the types that the built-in declarations have.
func typeName(name string) string { return strings.ToUpper(name[:1]) + name[1:] }
