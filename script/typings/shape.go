package typings

import (
	"reflect"
	"slices"
)

// kind says what a shape describes.
type kind int

const (
	kindAny kind = iota
	kindNil
	kindBool
	kindNumber
	kindString
	kindLiteral // the one value whose JSON is in text
	kindFunc
	kindBytes
	kindBigInteger // one past 2^53
	kindTime
	kindList     // of parts[0]
	kindMap      // of parts[0]
	kindIndexMap // of parts[0], by integers
	kindUnion    // of parts
	kindNamed    // the record, the enum or the object named text
)

// shape is a type as scripts see it, in neither language.
type shape struct {
	kind  kind
	text  string
	parts []shape

	readOnly bool // of a list or a map
}

func newShape(k kind, parts ...shape) shape { return shape{kind: k, parts: parts} }

func named(name string) shape { return shape{kind: kindNamed, text: name} }

// union returns the shape that allows each of parts. It flattens inner unions and drops repeats, and any takes in all.
func union(parts ...shape) shape {
	var flat []shape
	for _, part := range parts {
		members := []shape{part}
		if part.kind == kindUnion {
			members = part.parts
		}
		for _, member := range members {
			if member.kind == kindAny {
				return member
			}
			if !slices.ContainsFunc(flat, func(s shape) bool { return reflect.DeepEqual(s, member) }) {
				flat = append(flat, member)
			}
		}
	}
	switch len(flat) {
	case 0:
		return newShape(kindAny)
	case 1:
		return flat[0]
	}
	return newShape(kindUnion, flat...)
}

// record is a struct as scripts see it: a named type with fields.
type record struct {
	name   string
	fields []field
	remain *shape // of the values under all other keys; nil if it has none
}

// field is a member of a record, or a parameter.
type field struct {
	name, doc string
	shape     shape
	optional  bool
	variadic  bool // the parameter takes any number of arguments, each of that shape
}
