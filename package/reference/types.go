package reference

import (
	"encoding"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/codec"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/plaindata"
)

// maxDefaultBytes is the longest JSON of a default value that is shown. More would not fit in a table's cell.
const maxDefaultBytes = 60

// typeName names a Go type as a file or a script sees it. It adds any struct that it meets to p.structs.
func (p *page) typeName(t reflect.Type) string {
	if name := p.registeredName(t); name != "" {
		return name
	}
	switch value := reflect.New(t).Interface().(type) {
	case *pack.Vec:
		return "vec"
	case *pack.Color:
		return "color"
	case *pack.Asset:
		return "asset path"
	case *ecs.Entity:
		return "entity"
	case *pack.Ref:
		return "entity or name"
	case *script.Value, *script.Handle, *script.ListView, *script.MapView:
		return "any"
	case script.ListView, script.MapView:
		return "read-only " + p.compositeName(t)
	case plaindata.Enum:
		return enumName(value.Enum())
	case encoding.TextUnmarshaler:
		return "string"
	case plaindata.Unmarshaler:
		if t.Kind() == reflect.Slice { // it takes more than a list, or it would need no method
			return "any"
		}
	}
	switch zero := reflect.Zero(t); {
	case t.Implements(reflect.TypeFor[plaindata.Opaque]()):
		return "function"
	case zero.CanFloat():
		return "number"
	case zero.CanInt() || zero.CanUint():
		return "integer"
	}
	return p.compositeName(t)
}

// inputName is typeName for what a file or a script gives, which the engine's decode hooks may take in other forms too.
func (p *page) inputName(t reflect.Type) string {
	name := p.typeName(t)
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	forms := p.host.Registry().HookedForms(t)
	if len(forms) == 0 {
		return name
	}
	var names []string
	if t.Kind() != reflect.Struct || name != "any" { // a struct with no fields can be given only through a hook
		names = append(names, name)
	}
	for _, form := range forms {
		if formName := p.typeName(form); formName != name {
			names = append(names, formName)
		}
	}
	return strings.Join(names, " or ")
}

// registeredName returns the name that scripts know an object or an enum by, and "" for any other type.
func (p *page) registeredName(t reflect.Type) string {
	for _, class := range p.host.Registry().Classes() {
		if class.Type == t {
			return class.Name + " object"
		}
	}
	for _, namespace := range p.namespaces {
		for _, constant := range namespace.Constants {
			if constant.IsEnum && constant.Type == t {
				return namespace.Name + "." + constant.Name
			}
		}
	}
	return ""
}

// compositeName is typeName for the types that are known by their kind alone, most of which hold other types.
func (p *page) compositeName(t reflect.Type) string {
	if slices.Contains(p.inProgress, t) { // a list or map of itself
		return "any"
	}
	p.inProgress = append(p.inProgress, t)
	defer func() { p.inProgress = p.inProgress[:len(p.inProgress)-1] }()
	switch t.Kind() {
	case reflect.Bool:
		return "boolean"
	case reflect.String:
		return "string"
	case reflect.Pointer:
		return p.typeName(t.Elem())
	case reflect.Slice, reflect.Array:
		return "list of " + p.typeName(t.Elem())
	case reflect.Map:
		return "map of " + p.typeName(t.Elem())
	case reflect.Struct:
		if len(plaindata.Fields(t)) == 0 {
			return "any"
		}
		if !slices.Contains(p.structs, t) {
			p.structs = append(p.structs, t)
		}
		return p.structName(t)
	default:
		return "any"
	}
}

// structName returns the name of a struct in p.structs, with a number if an earlier one has the same name.
func (p *page) structName(t reflect.Type) string {
	name := capitalisedName(t)
	number := 1
	for _, earlier := range p.structs[:slices.Index(p.structs, t)] {
		if capitalisedName(earlier) == name {
			number++
		}
	}
	if number > 1 {
		return fmt.Sprint(name, number)
	}
	return name
}

// capitalisedName returns a struct's Go name with a capital and without type arguments, or "Record" if it has none.
func capitalisedName(t reflect.Type) string {
	name, _, _ := strings.Cut(t.Name(), "[")
	if name == "" {
		return "Record"
	}
	first, size := utf8.DecodeRuneInString(name)
	return string(unicode.ToUpper(first)) + name[size:]
}

// enumName names an enum by its values, as in "left" | "right".
func enumName(values []string) string { return `"` + escape(strings.Join(values, `" | "`)) + `"` }

// fieldTypeName names the type of a form's field, which lies at its dotted path in t.
func (p *page) fieldTypeName(t reflect.Type, field pack.FormField) string {
	if field.Kind == pack.FieldEnum {
		return enumName(field.Options)
	}
	for key := range strings.FieldsFuncSeq(field.Key, func(r rune) bool { return r == '.' }) {
		f, err := plaindata.FieldByKey(t, key)
		if err != nil {
			return "any"
		}
		t = f.Type
	}
	if field.Min < field.Max {
		return fmt.Sprintf("%s, %v to %v", p.inputName(t), field.Min, field.Max)
	}
	return p.inputName(t)
}

// defaultOf returns a field's default as JSON, or "" if it has none that can be shown.
func defaultOf(field pack.FormField) string { return shortJSON(field.Default) }

// shortJSON returns plain data as a code span, or "" if it is nil, too long or more than JSON can hold.
func shortJSON(data any) string {
	text, err := json.Marshal(data)
	if err != nil || data == nil || codec.RefuseOpaque(data) != nil || len(text) > maxDefaultBytes {
		return ""
	}
	return code(string(text))
}
