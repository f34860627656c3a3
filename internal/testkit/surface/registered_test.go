package surface_test

import (
	"encoding"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/codec"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/js"
	"github.com/jengine-go/jengine/script/lua"
	"github.com/jengine-go/jengine/script/plaindata"
)

// samples are values of every shape, as JSON. What takes one now must always take it.
var samples = []string{
	`true`, `100`, `0.5`, `"#102030"`, `[1,0]`, `[1,0,0]`, `["physics"]`, `{"x":1,"y":2}`, `{"jump":["space"]}`, `{"z":5}`,
}

// addRegistered adds the facts about a host's script calls, components and bags.
func (f facts) addRegistered(h *pack.Host) {
	for _, fn := range h.Registry().GoFuncs() {
		f.addCall(fn)
	}
	namespaces, _ := h.Registry().Namespaces()
	for _, n := range namespaces {
		for _, member := range n.Members {
			f.add("call %s is also %s.%s", member.GoFunc.Name, n.Name, member.Name)
		}
	}
	for _, c := range h.Components() {
		subject := "component " + c.Key
		f.add("%s exists", subject)
		f.add("%s requires %v", subject, c.Requires)
		f.addType(subject, c.Default.Type(), nil)
		defaults, _ := codec.EncodeValue(c.Default)
		f.addDefaults(subject, defaults)
	}
	for _, bag := range h.Bags() {
		subject := "bag " + bag.Name
		f.add("%s exists", subject)
		f.addType(subject, bag.Type, nil)
		for _, field := range plaindata.Fields(bag.Type) {
			if field.Tag.Get("script") == "write" {
				f.add("%s.%s can be written", subject, field.Key)
			}
		}
	}
}

func (f facts) addCall(fn *script.GoFunc) {
	subject := "call " + fn.Name
	f.add("%s exists", subject)
	for count := len(fn.Params); count >= 0; count-- {
		f.add("%s can have %d arguments", subject, count)
		if count > 0 && !fn.Params[count-1].Optional {
			break
		}
	}
	for i, param := range fn.Params {
		argument := fmt.Sprintf("%s argument %d %s", subject, i+1, param.Name) // CallJSON goes by the name
		f.addType(argument, param.Type, nil)
		if param.Optional {
			f.add("%s is optional", argument)
		}
	}
	if fn.Result != nil {
		f.addType(subject+" result", fn.Result, nil)
	}
}

func (f facts) addDefaults(subject string, data any) {
	fields, isMap := data.(map[string]any)
	if !isMap {
		f.add("%s defaults to %#v", subject, data)
	}
	for key, value := range fields {
		f.addDefaults(subject+"."+key, value)
	}
}

// addType describes a Go type as files and scripts see it, so its Go name is free to change. outer lists the types that
// it is inside, since a type can hold itself.
func (f facts) addType(subject string, t reflect.Type, outer []reflect.Type) {
	if t == reflect.TypeFor[script.Value]() { // to a script, it is the same as any
		t = reflect.TypeFor[any]()
	}
	if slices.Contains(outer, t) {
		return
	}
	outer = append(outer, t)
	zero := reflect.New(t)
	switch custom := zero.Interface().(type) {
	case *pack.Vec, *pack.Color, *pack.Ref: // these are everywhere, so they are described once
		f.add("%s is a %s", subject, t.Name())
		subject = "type " + t.Name()
		f.addOwnForms(subject, t)
	case plaindata.Unmarshaler, encoding.TextUnmarshaler:
		f.addOwnForms(subject, t)
	case plaindata.Enum:
		for _, value := range custom.Enum() {
			f.add("%s can be %q", subject, value)
		}
	}
	switch value := zero.Elem(); {
	case t.Kind() == reflect.Pointer:
		f.addType(subject, t.Elem(), outer)
	case t.Kind() == reflect.Struct:
		for _, field := range plaindata.Fields(t) {
			f.addType(subject+"."+field.Key, field.Type, outer)
		}
		if list, ok := zero.Type().MethodByName("List"); ok { // pack.Events
			f.addType(subject, list.Type.Out(0), outer)
		}
	case t.Kind() == reflect.Slice || t.Kind() == reflect.Array:
		f.addType(subject+"[]", t.Elem(), outer)
	case t.Kind() == reflect.Map:
		f.addType(subject+"{}", t.Elem(), outer)
	case t == reflect.TypeFor[script.Func]():
		f.add("%s is a function", subject)
	case t.Kind() == reflect.Interface:
		f.add("%s is anything", subject)
	case value.CanFloat():
		f.add("%s is a number", subject)
	case value.CanInt() || value.CanUint():
		f.add("%s is a whole number", subject)
	default:
		f.add("%s is a %s", subject, t.Kind())
	}
}

// addOwnForms finds what a type that decodes itself takes, by trying.
func (f facts) addOwnForms(subject string, t reflect.Type) {
	for _, sample := range samples {
		var data any
		if json.Unmarshal([]byte(sample), &data) == nil && codec.DecodeValue(data, reflect.New(t).Elem()) == nil {
			f.add("%s takes %s", subject, sample)
		}
	}
}

// addGlobals adds what each language has besides the registry, such as wait and json.encode. Of JavaScript's objects,
// only those that are ours are looked into.
func (f facts) addGlobals(t *testing.T) {
	t.Helper()
	g := enginetest.Start(t, jengine.WithCore(), jengine.WithScripts(lua.New(), js.New()), enginetest.Assets(map[string]string{
		"a.lua": `for name, value in pairs(_G) do
			print("lua " .. name .. " is of type " .. type(value))
			if type(value) == "table" and name ~= "_G" then
				for member, inner in pairs(value) do print("lua " .. name .. "." .. member .. " is of type " .. type(inner)) end
			end
		end`,
		"a.js": `for (const name of Object.getOwnPropertyNames(globalThis)) print("js " + name + " is of type " + typeof globalThis[name])
			for (const member of Object.keys(console)) print("js console." + member + " is of type " + typeof console[member])`,
	}))
	g.Spawn(pack.Script{Path: "a.lua"})
	g.Spawn(pack.Script{Path: "a.js"})
	for line := range strings.Lines(g.Output.String()) {
		f.add("%s", strings.TrimSpace(line))
	}
}
