package pack

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/codec"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/plaindata"
)

// These read and write the fields of a plugin's component, for commands and tools.

// componentTable is one entity's component: the instance whose state table it is.
type componentTable = script.HostedInstance

// splitAtNumber cuts a dotted path before its first key that may be a number in Lua. The VM follows the names, so that only
// what they lead to is copied. The rest is followed in the copy.
func splitAtNumber(path string) (names, rest []string) {
	keys := splitFieldPath(path)
	for i, key := range keys {
		if _, err := strconv.ParseFloat(key, 64); err == nil && !fieldName.MatchString(key) { // "inf" is a name
			return keys[:i], keys[i:]
		}
	}
	return keys, nil
}

// read does the work of [Host.Field]. A field that a callback has added can be read as a declared one can.
func (c *pluginComponent) read(e ecs.Entity, path string) (data any, keys *plaindata.NumberKeys, err error) {
	value := c.values[e]
	if value == nil {
		return nil, nil, nil
	}
	if key, channel, isInside := strings.Cut(path, "."); isInside && c.isColor(key) {
		data, err = readChannel(value, key, channel)
		return data, nil, err
	}
	names, rest := splitAtNumber(path)
	field, err := value.ReadState(names...)
	if err != nil {
		return nil, nil, err
	}
	data = field.Plain()
	if list, isList := data.([]any); isList && len(list) == 0 && (path == "" || len(rest) > 0) { // Lua's empty table
		data = map[string]any{}
	}
	if len(rest) > 0 {
		data, err = codec.Read(reflect.ValueOf(data), strings.Join(rest, "."))
	}
	if !isCollection(data) {
		return data, nil, err
	}
	return data, field.Keys.At(rest...), err
}

// isColor reports whether a field is declared as a colour.
func (c *pluginComponent) isColor(key string) bool {
	text, _ := c.declared.Defaults[key].(string)
	return longColor.MatchString(text)
}

// readChannel reads r, g, b or a from a colour, which the table holds as text.
func readChannel(table componentTable, key, channel string) (any, error) {
	field, err := table.ReadState(key)
	if err != nil || field.Kind == script.KindNil {
		return nil, err
	}
	var color Color
	if err := codec.Decode(field.Plain(), &color); err != nil {
		return nil, plaindata.At(key, err)
	}
	return codec.Read(reflect.ValueOf(color), channel)
}

// fieldWrite is a checked value for a place in a component's table.
type fieldWrite struct {
	path []string
	data any
	keys *plaindata.NumberKeys
}

func (w fieldWrite) apply(table componentTable) error {
	converted, err := script.ValueOf(w.data)
	if err == nil {
		converted.Keys = w.keys
		err = table.WriteState(w.path, converted)
	}
	return plaindata.At(w.path[0], err)
}

// write does the work of [Host.SetField], for an entity that has the component.
func (c *pluginComponent) write(e ecs.Entity, path string, data any, keys *plaindata.NumberKeys) error {
	table := c.values[e] // held here, since a JavaScript getter could remove the component
	writes, err := c.checkWrites(table, path, data, keys)
	if err != nil {
		return err
	}
	for _, w := range writes {
		if err := w.apply(table); err != nil {
			return err
		}
	}
	return nil
}

// preview does the work of [Host.PreviewField].
func (c *pluginComponent) preview(e ecs.Entity, path string, data any) (any, error) {
	writes, err := c.checkWrites(c.values[e], path, data, nil)
	if err != nil {
		return nil, err
	}
	if path != "" {
		rest := splitFieldPath(path)[len(writes[0].path):]
		return codec.Read(reflect.ValueOf(writes[0].data), strings.Join(rest, "."))
	}
	written := map[string]any{}
	for _, w := range writes {
		written[strings.Join(w.path, ".")] = w.data
	}
	return codec.Encode(written)
}

// checkWrites returns what writing data to a path comes to. The empty path takes a map of fields.
func (c *pluginComponent) checkWrites(table componentTable, path string, data any, keys *plaindata.NumberKeys) ([]fieldWrite, error) {
	if path != "" {
		w, err := c.checkWrite(table, path, data, keys)
		return []fieldWrite{w}, err
	}
	given, err := codec.AsMap(data)
	if err != nil {
		return nil, err
	}
	writes := make([]fieldWrite, 0, len(given))
	for _, key := range slices.Sorted(maps.Keys(given)) {
		w, err := c.checkWrite(table, key, given[key], keys.At(key))
		if err != nil {
			return nil, err
		}
		writes = append(writes, w)
	}
	return writes, nil
}

// checkWrite checks data for one field. One that is not declared takes anything, if a callback has added it.
func (c *pluginComponent) checkWrite(table componentTable, path string, data any, keys *plaindata.NumberKeys) (fieldWrite, error) {
	key, _, _ := strings.Cut(path, ".")
	declared, unknown := plaindata.FieldByKey(c.t.Default.Type(), key)
	if unknown != nil {
		if present, err := table.ReadState(key); err == nil && present.Kind == script.KindNil || !fieldName.MatchString(key) {
			return fieldWrite{}, unknown
		}
	} else if declared.Type.Kind() != reflect.Interface {
		w, err := c.checkTypedWrite(table, declared, path, data)
		return w, plaindata.At(key, err)
	}
	w, err := c.checkFreeWrite(table, path, data, keys)
	return w, plaindata.At(key, err)
}

// checkTypedWrite decodes data over a copy of a number, a flag, a text, a colour or a vector.
func (c *pluginComponent) checkTypedWrite(table componentTable, f *plaindata.Field, path string, data any) (fieldWrite, error) {
	_, inside, _ := strings.Cut(path, ".")
	value := reflect.New(f.Type).Elem()
	present, _ := table.ReadState(f.Key)
	fits := codec.DecodeValue(present.Plain(), value) == nil // what a callback has put there need not; the zero value then stands
	if err := c.t.codec.Write(value, inside, data); err != nil {
		return fieldWrite{}, err
	}
	if _, isTable := present.Plain().(map[string]any); isTable && fits && inside != "" { // a vector's x or y
		number, err := codec.Read(value, inside)
		return fieldWrite{path: splitFieldPath(path), data: number}, err
	}
	return fieldWrite{path: []string{f.Key}, data: value.Interface()}, nil
}

// checkFreeWrite checks data for a field of any type, or for a place inside one.
func (c *pluginComponent) checkFreeWrite(table componentTable, path string, data any, keys *plaindata.NumberKeys) (fieldWrite, error) {
	names, rest := splitAtNumber(path)
	w := fieldWrite{path: names, keys: keys}
	if len(rest) > 0 {
		present, err := table.ReadState(names...)
		if err != nil {
			return w, err
		}
		w.keys = present.Keys.With(rest, keys)
		data, err = replaceAt(present.Plain(), rest, data)
		if err != nil {
			return w, err
		}
	}
	err := c.t.codec.Decode(data, &w.data)
	return w, err
}

// replaceAt changes the item that a path leads to inside maps, and returns the whole.
func replaceAt(whole any, path []string, item any) (any, error) {
	if len(path) == 0 {
		return item, nil
	}
	fields, err := codec.AsMap(whole)
	if err != nil {
		return nil, fmt.Errorf("there is no field %q: %w", path[0], err)
	}
	if fields == nil {
		fields = map[string]any{}
	}
	fields[path[0]], err = replaceAt(fields[path[0]], path[1:], item)
	return fields, plaindata.At(path[0], err)
}
