package typings

import (
	"encoding"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/plaindata"
)

type kind int

const (
	kindAny kind = iota
	kindNil
	kindBool
	kindNumber
	kindString
	kindLiteral // the string in text
	kindFunc
	kindList   // of parts[0]
	kindMap    // of parts[0]
	kindUnion  // of parts
	kindRecord // the record named text
)

// shape is a type as scripts see it, in neither language.
type shape struct {
	kind  kind
	text  string
	parts []shape
}

func of(k kind, parts ...shape) shape { return shape{kind: k, parts: parts} }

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
		return of(kindAny)
	case 1:
		return flat[0]
	}
	return of(kindUnion, flat...)
}

type record struct {
	name   string
	fields []field
}

// field is a member of a record, or a parameter.
type field struct {
	name, doc string
	shape     shape
	optional  bool
}

// use is a Go type going one way. An input may leave fields out and take other forms, so the two differ.
type use struct {
	reflect.Type
	input bool
}

// catalog gathers the records that shapes name.
type catalog struct {
	records []*record
	names   map[use]string
	open    []use // the types being described, since a list or a map can hold itself
}

func (c *catalog) shapeOf(t reflect.Type, input bool) shape {
	pointer := reflect.PointerTo(t)
	switch {
	case t.Kind() == reflect.Interface && t.Implements(reflect.TypeFor[plaindata.Opaque]()):
		return of(kindFunc)
	case t == reflect.TypeFor[script.Value](), t.Kind() == reflect.Interface:
		return of(kindAny)
	case input && pointer.Implements(reflect.TypeFor[plaindata.Unmarshaler]()):
		return c.accepted(t)
	case !input && pointer.Implements(reflect.TypeFor[plaindata.Marshaler]()):
		return produced(t)
	case input && pointer.Implements(reflect.TypeFor[encoding.TextUnmarshaler]()),
		!input && pointer.Implements(reflect.TypeFor[encoding.TextMarshaler]()):
		return of(kindString)
	}
	return c.plain(use{t, input})
}

// plain describes a type by its kind alone.
func (c *catalog) plain(u use) shape {
	if u.Kind() == reflect.Struct {
		return shape{kind: kindRecord, text: c.record(u)}
	}
	if slices.Contains(c.open, u) {
		return of(kindAny)
	}
	c.open = append(c.open, u)
	defer func() { c.open = c.open[:len(c.open)-1] }()
	switch zero := reflect.Zero(u.Type); {
	case zero.CanInt() || zero.CanUint() || zero.CanFloat():
		return of(kindNumber)
	case u.Kind() == reflect.Bool:
		return of(kindBool)
	case u.Kind() == reflect.String:
		return stringShape(u.Type)
	case u.Kind() == reflect.Pointer:
		return union(c.shapeOf(u.Elem(), u.input), of(kindNil))
	case u.Kind() == reflect.Slice || u.Kind() == reflect.Array:
		return of(kindList, c.shapeOf(u.Elem(), u.input))
	case u.Kind() == reflect.Map:
		return of(kindMap, c.shapeOf(u.Elem(), u.input))
	}
	return of(kindAny)
}

func stringShape(t reflect.Type) shape {
	enum, ok := reflect.New(t).Interface().(plaindata.Enum)
	if !ok {
		return of(kindString)
	}
	var values []shape
	for _, value := range append(slices.Clone(enum.Enum()), "") {
		values = append(values, shape{kind: kindLiteral, text: value})
	}
	return union(values...)
}

var notInName = regexp.MustCompile(`\[.*|[^\w]`)

func (c *catalog) record(u use) string {
	if name, ok := c.names[u]; ok {
		return name
	}
	stem := notInName.ReplaceAllString(u.Name(), "")
	if stem == "" {
		stem = "Fields"
	}
	if stem = strings.ToUpper(stem[:1]) + stem[1:]; u.input {
		stem += "Input"
	}
	r := &record{name: stem}
	for n := 2; slices.ContainsFunc(c.records, func(other *record) bool { return other.name == r.name }); n++ {
		r.name = fmt.Sprint(stem, n)
	}
	c.names[u], c.records = r.name, append(c.records, r)
	open := c.open
	c.open = nil // a record has a name, which ends any cycle through it
	for _, f := range plaindata.Fields(u.Type) {
		t, optional := f.Type, u.input || f.OmitEmpty
		if !u.input && t.Kind() == reflect.Pointer { // a nil one is left out
			t, optional = t.Elem(), true
		}
		if !slices.ContainsFunc(r.fields, func(earlier field) bool { return earlier.name == f.Key }) {
			r.fields = append(r.fields, field{f.Key, f.Tag.Get("doc"), c.shapeOf(t, u.input), optional})
		}
	}
	c.open = open
	return r.name
}
