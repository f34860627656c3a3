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
	registry *script.Registry
	declared map[reflect.Type]string // the names of the enums, and of the types that objects' pointers lead to

	records     []*record // in the order first met
	recordNames map[directedType]string
	takenNames  map[string]bool
	inProgress  []directedType // the types being described, since a list or a map can hold itself

	givesReadOnly bool // scripts can be given a list that is read-only
	takesReadOnly bool // so the lists that they give are described as read-only, or TypeScript would refuse that one
}

// shapeOf describes a type as scripts see it, with the forms that the registry's hooks convert to it.
func (c *catalog) shapeOf(t reflect.Type, dir direction) shape {
	if dir == output {
		return c.ownShape(t, dir)
	}
	var forms []shape
	for _, form := range c.registry.HookedForms(t) {
		forms = append(forms, c.ownShape(form, dir))
	}
	// A struct with no fields, such as regexp.Regexp, can be given only through a hook.
	if len(forms) > 0 && t.Kind() == reflect.Struct && len(c.registry.InputFields(t)) == 0 && c.declared[t] == "" {
		return union(forms...)
	}
	return union(append([]shape{c.ownShape(t, dir)}, forms...)...)
}

// ownShape is shapeOf without the hooks. A type's methods may choose a form other than its kind's.
func (c *catalog) ownShape(t reflect.Type, dir direction) shape {
	if s, ok := c.handleShape(t, dir); ok {
		return s
	}
	if t.Kind() == reflect.Interface || t == reflect.TypeFor[script.Value]() {
		return newShape(kindAny)
	}
	if c.registry.HasRichValues() {
		if s, ok := c.richShape(t, dir); ok {
			return s
		}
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

// handleShape describes an enum, or what crosses without being copied: an object, a function or a view. ok is false for
// any other type.
func (c *catalog) handleShape(t reflect.Type, dir direction) (s shape, ok bool) {
	isInterface := t.Kind() == reflect.Interface
	switch {
	case c.declared[t] != "":
		return named(c.declared[t]), true
	case dir == input && c.isObject(t): // an argument cannot be nil, unless it is optional
		return named(c.declared[t.Elem()]), true
	case t == reflect.TypeFor[script.Handle](), t == reflect.TypeFor[script.ListView](), t == reflect.TypeFor[script.MapView]():
		return newShape(kindAny), true
	case isInterface && t.Implements(reflect.TypeFor[plaindata.Opaque]()):
		return newShape(kindFunc), true
	case dir == output && (implements[script.ListView](t) || implements[script.MapView](t)):
		return c.viewShape(t), true
	}
	return shape{}, false
}

func (c *catalog) isObject(t reflect.Type) bool {
	return slices.ContainsFunc(c.registry.Classes(), func(class *script.Class) bool { return class.Type == t })
}

// viewShape describes a read-only slice or map.
func (c *catalog) viewShape(t reflect.Type) shape {
	if t.Kind() != reflect.Slice && t.Kind() != reflect.Map {
		return newShape(kindAny)
	}
	c.givesReadOnly = true
	view := c.shapeOfKind(directedType{Type: t, direction: output})
	if view.kind == kindMap && isNumber(t.Key()) {
		view.kind = kindIndexMap
	}
	view.readOnly = true
	return view
}

// listOf returns the shape of a list that goes one way.
func (c *catalog) listOf(item shape, dir direction) shape {
	return shape{kind: kindList, parts: []shape{item}, readOnly: dir == input && c.takesReadOnly}
}

// implements reports whether a pointer to t has the methods of the interface I.
func implements[I any](t reflect.Type) bool {
	return reflect.PointerTo(t).Implements(reflect.TypeFor[I]())
}

// shapeOfKind describes a type by its kind alone, whatever marshalling methods it has.
func (c *catalog) shapeOfKind(t directedType) shape {
	if t.Kind() == reflect.Struct {
		return named(c.recordName(t))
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
		return c.listOf(c.shapeOf(t.Elem(), t.direction), t.direction)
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
		values = append(values, shape{kind: kindLiteral, text: quote(value)})
	}
	return union(values...)
}

// recordName returns the name of a struct's record, and makes the record if the struct is new.
func (c *catalog) recordName(t directedType) string {
	if name, ok := c.recordNames[t]; ok {
		return name
	}
	r := &record{name: c.takeName(c.freeStem(t))}
	c.recordNames[t] = r.name
	c.records = append(c.records, r)

	outer := c.inProgress
	c.inProgress = nil // a record has a name, which ends any cycle through it
	c.addFields(r, t)
	c.inProgress = outer
	return r.name
}

// notInName matches what a record's name leaves out of a Go type's: type arguments, and all but ASCII letters, digits
// and underscores.
var notInName = regexp.MustCompile(`\[.*|[^\w]`)

// recordStem returns the name that a struct's record has unless that is taken, such as Item or ItemInput.
func recordStem(t directedType) string {
	stem := notInName.ReplaceAllString(t.Name(), "")
	if stem == "" {
		stem = "Fields"
	}
	stem = typeName(stem)
	if t.direction == input {
		stem += "Input"
	}
	return stem
}

// freeStem is recordStem, with the name of the struct's Go package before it if another type has taken that, as in RigidBody.
func (c *catalog) freeStem(t directedType) string {
	stem := recordStem(t)
	goPackage, _, _ := strings.Cut(t.String(), ".")
	if !c.takenNames[stem] || t.Name() == "" {
		return stem
	}
	return typeName(notInName.ReplaceAllString(goPackage, "") + stem)
}

// takeName returns a name for a new type, such as Item or, if that is taken, Item2.
func (c *catalog) takeName(stem string) string {
	name := stem
	for n := 2; c.takenNames[name]; n++ {
		name = fmt.Sprint(stem, n)
	}
	c.takenNames[name] = true
	return name
}

// addFields describes a struct's fields in its record.
func (c *catalog) addFields(r *record, t directedType) {
	fields := c.registry.OutputFields(t.Type)
	if t.direction == input {
		fields = c.registry.InputFields(t.Type)
	}
	for _, f := range fields {
		if f.Remain {
			r.remain = new(c.shapeOf(f.Type.Elem(), t.direction))
			continue
		}
		fieldType := f.Type
		optional := t.direction == input || f.OmitEmpty
		if t.direction == output && fieldType.Kind() == reflect.Pointer { // a nil one is left out
			fieldType = fieldType.Elem()
			optional = true
		}
		r.fields = append(r.fields, field{name: f.Key, doc: f.Tag.Get("doc"), shape: c.shapeOf(fieldType, t.direction), optional: optional})
	}
}
