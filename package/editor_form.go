package pack

import (
	"cmp"
	"encoding"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/codec"
	"github.com/jengine-go/jengine/script/plaindata"
)

// Form says how to show a component or a typed bag.
type Form struct {
	Key   string // the component's key, or the bag's name
	Label string
	Doc   string
	// Category groups components in a list. It is the package's name unless one is given.
	Category string
	Fields   []FormField
}

// FormField says how to show one field.
type FormField struct {
	// Key is a path for [Host.Field]. The fields of a nested struct are listed one by one, as in "area.w".
	Key   string
	Label string
	Doc   string
	Kind  FieldKind
	// Default is plain data, as a file would give it. It is what a tool resets the field to.
	Default any
	// Min and Max bound a number if Min is below Max. Either may be infinite.
	// They bind tools, not scripts: check in the component's OnChange for that.
	Min, Max float64
	// Step is the smallest change worth making to a number.
	Step float64
	// Options are an enum's values, or the extensions of an asset's files, as in ".png".
	Options  []string
	ReadOnly bool
}

// FieldKind picks the control for a field.
type FieldKind string

// The kinds of field, and the Go types that they are derived from.
const (
	FieldNumber  FieldKind = "number"  // floats
	FieldInteger FieldKind = "integer" // integers
	FieldFlag    FieldKind = "flag"    // bool
	FieldText    FieldKind = "text"    // strings, and an encoding.TextMarshaler
	FieldVec     FieldKind = "vec"     // Vec
	FieldColor   FieldKind = "color"   // Color
	FieldAsset   FieldKind = "asset"   // Asset
	FieldEnum    FieldKind = "enum"    // a string type with the method Enum() []string
	FieldEntity  FieldKind = "entity"  // Ref and ecs.Entity
	FieldData    FieldKind = "data"    // lists, maps and the rest, shown as JSON
)

// Form returns a component's form. It is derived from the Go type, its `doc:"..."` tags and its default,
// with what was given to [Editor.AmendForm] on top.
func (ed Editor) Form(key string) (Form, error) {
	t, err := ed.host.components.lookUp(key)
	if err != nil {
		return Form{}, err
	}
	return ed.formOf(t), nil
}

func (ed Editor) formOf(t *componentType) Form {
	if form, amended := ed.forms[t]; amended {
		form.Fields = slices.Clone(form.Fields)
		return form
	}
	return Form{Key: t.Key, Label: labelOf(t.Key), Doc: t.Doc, Category: t.Package, Fields: deriveFields(t.Default, "", "")}
}

// BagForm returns the form of a typed bag. The fields that scripts may not write are read-only.
func (ed Editor) BagForm(name string) (form Form, typed bool) {
	b := ed.host.bags.findTyped(name)
	if b == nil {
		return Form{}, false
	}
	form = Form{Key: name, Label: name, Doc: b.Doc, Category: b.Package, Fields: deriveFields(reflect.New(b.Type).Elem(), "", "")}
	for i := range form.Fields {
		top, _, _ := strings.Cut(form.Fields[i].Key, ".")
		f, err := plaindata.FieldByKey(b.Type, top)
		form.Fields[i].ReadOnly = err != nil || !isWritable(*f)
	}
	return form, true
}

// AmendForm adds to the form of a component that is already registered: whatever is not zero in it wins over
// what was derived. A string field that is given options, and no kind, becomes an enum.
func (ed Editor) AmendForm(given Form) {
	t, err := ed.host.components.lookUpFor(ed.host.pkg, given.Key)
	if err != nil {
		ed.host.failRegistration("describing a component: %w", err)
		return
	}
	form := ed.formOf(t)
	form.Label = cmp.Or(given.Label, form.Label)
	form.Doc = cmp.Or(given.Doc, form.Doc)
	form.Category = cmp.Or(given.Category, form.Category)
	keys := make([]string, len(form.Fields))
	for i, f := range form.Fields {
		keys[i] = f.Key
	}
	for _, field := range given.Fields {
		if i := slices.Index(keys, field.Key); i < 0 {
			err = fmt.Errorf("there is no such field%s", plaindata.Hint(field.Key, keys))
		} else {
			err = form.Fields[i].override(field, t.Default)
		}
		if err != nil {
			ed.host.failRegistration("describing component %q: field %q: %w", given.Key, field.Key, err)
		}
	}
	ed.forms[t] = form
}

// override copies what is not zero in by. component is the default, on a copy of which a new default is tried.
func (f *FormField) override(by FormField, component reflect.Value) error {
	if by.Kind == "" && f.Kind == FieldText && len(by.Options) > 0 {
		by.Kind = FieldEnum
	}
	if by.Kind != "" && !f.Kind.canBe(by.Kind) {
		return fmt.Errorf("its kind is %s, which cannot be shown as %s", f.Kind, by.Kind)
	}
	if by.Min != 0 || by.Max != 0 {
		if !(by.Min < by.Max) {
			return errors.New("its Min must be below its Max: use math.Inf for an open end")
		}
		f.Min, f.Max = by.Min, by.Max
	}
	if by.Default != nil {
		data, err := codec.Encode(by.Default)
		if err != nil {
			return err
		}
		f.Default = data
		if err := new(codec.Codec).Write(codec.Clone(component), f.Key, f.Default); err != nil {
			return fmt.Errorf("its default: %w", err)
		}
	}
	if len(by.Options) > 0 {
		f.Options = slices.Clone(by.Options)
	}
	f.Label = cmp.Or(by.Label, f.Label)
	f.Doc = cmp.Or(by.Doc, f.Doc)
	f.Kind = cmp.Or(by.Kind, f.Kind)
	f.Step = cmp.Or(by.Step, f.Step)
	f.ReadOnly = by.ReadOnly || f.ReadOnly
	return nil
}

// canBe reports whether the other kind's control gives data that this kind's field takes.
func (k FieldKind) canBe(other FieldKind) bool {
	switch {
	case other == k || other == FieldData:
		return true
	case k == FieldNumber:
		return other == FieldInteger
	case k == FieldText:
		return other == FieldAsset || other == FieldEnum || other == FieldColor
	}
	return false
}

// deriveFields lists the fields for a value at a path: one, or for a struct with no control of its own, its fields'.
func deriveFields(v reflect.Value, key, doc string) []FormField {
	kind, options := kindOfField(v.Type())
	marshalsItself := reflect.PointerTo(v.Type()).Implements(reflect.TypeFor[plaindata.Marshaler]())
	if kind == FieldData && v.Kind() == reflect.Struct && !marshalsItself {
		var fields []FormField
		for _, f := range plaindata.Fields(v.Type()) {
			path := strings.TrimPrefix(key+"."+f.Key, ".")
			fields = append(fields, deriveFields(v.FieldByIndex(f.Index), path, cmp.Or(f.Tag.Get("doc"), doc))...)
		}
		return fields
	}
	data, _ := codec.EncodeValue(v) // a default that has no plain form is not offered
	return []FormField{{Key: key, Label: labelOf(cmp.Or(key, "value")), Doc: doc, Kind: kind, Default: data, Options: options}}
}

func kindOfField(t reflect.Type) (kind FieldKind, options []string) {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	value := reflect.New(t)
	switch custom := value.Interface().(type) {
	case *Vec:
		return FieldVec, nil
	case *Color:
		return FieldColor, nil
	case *Asset:
		return FieldAsset, nil
	case *Ref, *ecs.Entity:
		return FieldEntity, nil
	case plaindata.Enum:
		return FieldEnum, custom.Enum()
	case plaindata.Marshaler:
		return FieldData, nil
	case encoding.TextMarshaler:
		return FieldText, nil
	}
	value = value.Elem()
	switch {
	case value.CanFloat():
		return FieldNumber, nil
	case value.CanInt() || value.CanUint():
		return FieldInteger, nil
	case t.Kind() == reflect.Bool:
		return FieldFlag, nil
	case t.Kind() == reflect.String:
		return FieldText, nil
	}
	return FieldData, nil
}

// labelOf turns "max_speed" into "Max speed".
func labelOf(key string) string {
	first, size := utf8.DecodeRuneInString(key)
	return string(unicode.ToUpper(first)) + strings.NewReplacer("_", " ", ".", " ").Replace(key[size:])
}
