package pack

import (
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strconv"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/codec"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/plaindata"
)

var (
	fieldName = regexp.MustCompile(`^[A-Za-z_]\w*$`)
	longColor = regexp.MustCompile(`^#([[:xdigit:]]{2}){3,4}$`) // a shorter one, such as "#100", may as well be text
)

// structOfDefaults returns a struct that has a field for each default, of the type that the default shows. Files, forms and
// reference pages then treat a plugin's component as they do any other.
func structOfDefaults(defaults map[string]any) (reflect.Value, error) {
	var fields []reflect.StructField
	for i, key := range slices.Sorted(maps.Keys(defaults)) {
		if !fieldName.MatchString(key) {
			return reflect.Value{}, fmt.Errorf("%q cannot name a field: use letters, digits and underscores", key)
		}
		if handle := codec.FindOpaque(defaults[key], func(plaindata.Opaque) bool { return true }); handle != nil {
			return reflect.Value{}, plaindata.At(key, fmt.Errorf("%s cannot be a default", plaindata.DescribeOpaque(handle)))
		}
		fields = append(fields, reflect.StructField{
			Name: "Field" + strconv.Itoa(i), Type: typeOfDefault(defaults[key]), Tag: reflect.StructTag(`json:"` + key + `"`),
		})
	}
	value := reflect.New(reflect.StructOf(fields)).Elem()
	if len(defaults) == 0 {
		return value, nil
	}
	return value, codec.DecodeValue(defaults, value)
}

func typeOfDefault(data any) reflect.Type {
	switch data := data.(type) {
	case float64, bool:
		return reflect.TypeOf(data)
	case string:
		if longColor.MatchString(data) {
			return reflect.TypeFor[Color]()
		}
		return reflect.TypeOf(data)
	case map[string]any:
		if len(data) == 2 && codec.Decode(data, new(Vec)) == nil {
			return reflect.TypeFor[Vec]()
		}
	}
	return reflect.TypeFor[any]()
}

// fillFields gives a table each of the struct's fields, except some, that it lacks.
func fillFields(table script.HostedInstance, given componentValue, except []string) error {
	for _, f := range plaindata.Fields(given.fields.Type()) {
		if slices.Contains(except, f.Key) {
			continue
		}
		if present, err := table.ReadState(f.Key); err != nil || present.Kind != script.KindNil { // one that cannot be read is there
			continue
		}
		w := fieldWrite{path: []string{f.Key}, data: given.fields.FieldByIndex(f.Index).Interface(), keys: given.keys.At(f.Key)}
		if err := w.apply(table); err != nil {
			return err
		}
	}
	return nil
}

// declaredFields returns an entity's component as its struct. A field that a callback has made unfit has its default.
func (c *pluginComponent) declaredFields(e ecs.Entity) componentValue {
	value := c.t.defaults()
	table := c.values[e] // held here, since a JavaScript getter could remove the component
	for _, key := range slices.Sorted(maps.Keys(c.declared.Defaults)) {
		field, err := table.ReadState(key)
		if err != nil {
			continue
		}
		keys := value.keys.With([]string{key}, field.Keys)
		if changed, err := c.t.decodeOver(value, map[string]any{key: field.Plain()}, nil); err == nil {
			value = componentValue{changed.fields, keys}
		}
	}
	return value
}
