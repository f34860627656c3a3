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
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script/plaindata"
)

const maxDefault = 60 // bytes of JSON

// typeOf names a Go type as a file or a script sees it. Structs are noted, to be spelled out once on the page.
func (p *page) typeOf(t reflect.Type) string {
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
	case plaindata.Enum:
		return choices(value.Enum())
	case encoding.TextUnmarshaler:
		return "string"
	}
	switch zero := reflect.Zero(t); {
	case t.Implements(reflect.TypeFor[plaindata.Opaque]()):
		return "function"
	case zero.CanFloat():
		return "number"
	case zero.CanInt() || zero.CanUint():
		return "integer"
	}
	return p.composite(t)
}

func (p *page) composite(t reflect.Type) string {
	if slices.Contains(p.inside, t) { // a list or map of itself
		return "any"
	}
	p.inside = append(p.inside, t)
	defer func() { p.inside = p.inside[:len(p.inside)-1] }()
	switch t.Kind() {
	case reflect.Bool:
		return "boolean"
	case reflect.String:
		return "string"
	case reflect.Pointer:
		return p.typeOf(t.Elem())
	case reflect.Slice, reflect.Array:
		return "list of " + p.typeOf(t.Elem())
	case reflect.Map:
		return "map of " + p.typeOf(t.Elem())
	case reflect.Struct:
		if len(plaindata.Fields(t)) == 0 {
			return "any"
		}
		if !slices.Contains(p.records, t) {
			p.records = append(p.records, t)
		}
		return p.recordName(t)
	default:
		return "any"
	}
}

// recordName is a struct's Go name, numbered if another on the page has it too.
func (p *page) recordName(t reflect.Type) string {
	bare := func(t reflect.Type) string {
		name, _, _ := strings.Cut(t.Name(), "[")
		if name == "" {
			return "Record"
		}
		first, size := utf8.DecodeRuneInString(name)
		return string(unicode.ToUpper(first)) + name[size:]
	}
	number := 1
	for _, earlier := range p.records[:slices.Index(p.records, t)] {
		if bare(earlier) == bare(t) {
			number++
		}
	}
	if number > 1 {
		return fmt.Sprint(bare(t), number)
	}
	return bare(t)
}

func choices(values []string) string { return `"` + plain(strings.Join(values, `" | "`)) + `"` }

// fieldType names the type of a form's field, which lies at its dotted path in t.
func (p *page) fieldType(t reflect.Type, field pack.FormField) string {
	if field.Kind == pack.FieldEnum {
		return choices(field.Options)
	}
	for key := range strings.FieldsFuncSeq(field.Key, func(r rune) bool { return r == '.' }) {
		f, err := plaindata.FieldByKey(t, key)
		if err != nil {
			return "any"
		}
		t = f.Type
	}
	if field.Min < field.Max {
		return fmt.Sprintf("%s, %v to %v", p.typeOf(t), field.Min, field.Max)
	}
	return p.typeOf(t)
}

func defaultOf(field pack.FormField) string {
	text, err := json.Marshal(field.Default)
	if err != nil || field.Default == nil || len(text) > maxDefault {
		return ""
	}
	return code(string(text))
}
