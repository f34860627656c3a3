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

// direction says which way a value crosses. An input may leave fields out and take other forms, so one Go type can have
// two shapes.
type direction int

const (
	output direction = iota // from Go to a script
	input                   // from a script to Go
)

// directedType is a Go type going one way.
type directedType struct {
	reflect.Type
	direction direction
}

// catalog turns Go types into shapes, and gathers the records that those shapes name.
type catalog struct {
	records     []*record // in the order first met
	recordNames map[directedType]string
	inProgress  []directedType // the types being described, since a list or a map can hold itself
}

// shapeOf describes a type as scripts see it. Its methods may choose a form other than its kind's.
func (c *catalog) shapeOf(t reflect.Type, dir direction) shape {
	if t.Kind() == reflect.Interface && t.Implements(reflect.TypeFor[plaindata.Opaque]()) {
		return newShape(kindFunc)
	}
	if t.Kind() == reflect.Interface || t == reflect.TypeFor[script.Value]() {
		return newShape(kindAny)
	}
	switch {
	case dir == input && implements[plaindata.Unmarshaler](t):
		return c.unmarshalerShape(t)
	case dir == input && implements[encoding.TextUnmarshaler](t):
		return newShape(kindString)
	case dir == output && implements[plaindata.Marshaler](t):
		return marshalerShape(t)
	case dir == output && implements[encoding.TextMarshaler](t):
		return newShape(kindString)
	}
	return c.shapeOfKind(directedType{Type: t, direction: dir})
}

// implements reports whether a pointer to t has the methods of the interface I.
func implements[I any](t reflect.Type) bool {
	return reflect.PointerTo(t).Implements(reflect.TypeFor[I]())
}

// shapeOfKind describes a type by its kind alone, whatever marshalling methods it has.
func (c *catalog) shapeOfKind(t directedType) shape {
	if t.Kind() == reflect.Struct {
		return shape{kind: kindRecord, text: c.recordName(t)}
	}
	if slices.Contains(c.inProgress, t) {
		return newShape(kindAny)
	}
	if isNumber(t.Type) {
		return newShape(kindNumber)
	}
	c.inProgress = append(c.inProgress, t)
	defer func() { c.inProgress = c.inProgress[:len(c.inProgress)-1] }()
	switch t.Kind() {
	case reflect.Bool:
		return newShape(kindBool)
	case reflect.String:
		return stringShape(t.Type)
	case reflect.Pointer:
		return union(c.shapeOf(t.Elem(), t.direction), newShape(kindNil))
	case reflect.Slice, reflect.Array:
		return newShape(kindList, c.shapeOf(t.Elem(), t.direction))
	case reflect.Map:
		return newShape(kindMap, c.shapeOf(t.Elem(), t.direction))
	default:
		return newShape(kindAny)
	}
}

func isNumber(t reflect.Type) bool {
	zero := reflect.Zero(t)
	return zero.CanInt() || zero.CanUint() || zero.CanFloat()
}

// stringShape describes a string type. An enum is the union of its values and the empty string.
func stringShape(t reflect.Type) shape {
	enum, ok := reflect.New(t).Interface().(plaindata.Enum)
	if !ok {
		return newShape(kindString)
	}
	var values []shape
	for _, value := range append(slices.Clone(enum.Enum()), "") {
		values = append(values, shape{kind: kindLiteral, text: value})
	}
	return union(values...)
}

// recordName returns the name of a struct's record, and makes the record if the struct is new.
func (c *catalog) recordName(t directedType) string {
	if name, ok := c.recordNames[t]; ok {
		return name
	}
	r := &record{name: c.freeName(t)}
	c.recordNames[t] = r.name
	c.records = append(c.records, r)

	outer := c.inProgress
	c.inProgress = nil // a record has a name, which ends any cycle through it
	r.fields = c.fieldsOf(t)
	c.inProgress = outer
	return r.name
}

// notInName matches what a record's name leaves out of a Go type's: type arguments, and all but ASCII letters, digits
// and underscores.
var notInName = regexp.MustCompile(`\[.*|[^\w]`)

// freeName returns a name for a struct that no record has yet, such as Item, ItemInput or Item2.
func (c *catalog) freeName(t directedType) string {
	stem := notInName.ReplaceAllString(t.Name(), "")
	if stem == "" {
		stem = "Fields"
	}
	stem = strings.ToUpper(stem[:1]) + stem[1:]
	if t.direction == input {
		stem += "Input"
	}
	name := stem
	for n := 2; c.hasRecord(name); n++ {
		name = fmt.Sprint(stem, n)
	}
	return name
}

func (c *catalog) hasRecord(name string) bool {
	return slices.ContainsFunc(c.records, func(r *record) bool { return r.name == name })
}

// fieldsOf describes a struct's fields. Of two with one key, the first counts.
func (c *catalog) fieldsOf(t directedType) []field {
	var fields []field
	for _, f := range plaindata.Fields(t.Type) {
		if slices.ContainsFunc(fields, func(earlier field) bool { return earlier.name == f.Key }) {
			continue
		}
		fieldType := f.Type
		optional := t.direction == input || f.OmitEmpty
		if t.direction == output && fieldType.Kind() == reflect.Pointer { // a nil one is left out
			fieldType = fieldType.Elem()
			optional = true
		}
		fields = append(fields, field{name: f.Key, doc: f.Tag.Get("doc"), shape: c.shapeOf(fieldType, t.direction), optional: optional})
	}
	return fields
}
