package codec

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/jengine-go/jengine/script/plaindata"
)

// AsMap returns data as a map. An empty list counts, because Lua has one empty table for both.
func AsMap(data any) (map[string]any, error) {
	if m, ok := data.(map[string]any); ok {
		return m, nil
	}
	if list, ok := data.([]any); ok && len(list) == 0 {
		return map[string]any{}, nil
	}
	return nil, plaindata.Mismatch("a map", data)
}

// AsList returns data as a list. An empty map counts.
func AsList(data any) ([]any, error) {
	if list, ok := data.([]any); ok {
		return list, nil
	}
	if m, ok := data.(map[string]any); ok && len(m) == 0 {
		return []any{}, nil
	}
	return nil, plaindata.Mismatch("a list", data)
}

func (d decoder) fillList(data any, out reflect.Value) error {
	if data == nil && nullable(out) {
		out.SetZero()
		return nil
	}
	list, err := AsList(data)
	if err != nil {
		return err
	}
	if d.ForScripts && !nullable(reflect.Zero(out.Type().Elem())) {
		list = withoutTrailingNulls(list)
	}
	if out.Kind() == reflect.Slice {
		out.Set(reflect.MakeSlice(out.Type(), len(list), len(list)))
	} else if len(list) != out.Len() {
		return fmt.Errorf("want a list of %d, got one of %d", out.Len(), len(list))
	}
	for i, item := range list {
		out.Index(i).SetZero()
		if err := d.fill(item, out.Index(i)); err != nil {
			return plaindata.At(strconv.Itoa(i), err)
		}
	}
	return nil
}

// withoutTrailingNulls cuts the nulls that a Lua table remembers past its end, which its script cannot see.
func withoutTrailingNulls(list []any) []any {
	for len(list) > 0 && list[len(list)-1] == nil {
		list = list[:len(list)-1]
	}
	return list
}

func (d decoder) fillMap(data any, out reflect.Value) error {
	if data == nil {
		out.SetZero()
		return nil
	}
	given, err := AsMap(data)
	if err != nil {
		return err
	}
	filled := reflect.MakeMapWithSize(out.Type(), len(given))
	if d.mergeMaps {
		for key, value := range out.Seq2() {
			filled.SetMapIndex(key, Clone(value))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		key := reflect.New(out.Type().Key()).Elem()
		if err := fillKey(name, key); err != nil {
			return plaindata.At(name, err)
		}
		if err := d.checkEnum(key); err != nil {
			return plaindata.At(name, err)
		}
		value := reflect.New(out.Type().Elem()).Elem()
		if d.mergeMaps && filled.MapIndex(key).IsValid() {
			value.Set(filled.MapIndex(key))
		}
		err := d.fill(given[name], value)
		if err != nil && given[name] == nil { // null counts as absent: a Lua table may remember one that its script cannot see
			continue
		}
		if err != nil {
			return plaindata.At(name, err)
		}
		filled.SetMapIndex(key, value)
	}
	out.Set(filled)
	return nil
}

// isMap reports whether AsMap would accept data.
func isMap(data any) bool {
	_, err := AsMap(data)
	return err == nil
}

// hasEntries reports whether v is a map that is not empty.
func hasEntries(v reflect.Value) bool { return v.Kind() == reflect.Map && v.Len() > 0 }

// Clone copies a value with its slices and maps, so that neither copy's can be changed through the other.
// Unexported fields are shared, and so are pointers, except those to plain values, which stand for optional ones.
func Clone(v reflect.Value) reflect.Value {
	out := reflect.New(v.Type()).Elem()
	out.Set(v)
	unshare(out)
	return out
}

// unshare replaces the slices, maps and optional values inside v with copies.
func unshare(v reflect.Value) {
	if nullable(v) && v.IsNil() {
		return
	}
	switch v.Kind() {
	case reflect.Struct:
		for _, i := range copiedFields(v.Type()) {
			unshare(v.Field(i))
		}
	case reflect.Slice:
		v.Set(reflect.AppendSlice(reflect.MakeSlice(v.Type(), 0, v.Len()), v))
		fallthrough
	case reflect.Array:
		for i := 0; i < v.Len() && !isScalar(v.Index(i)); i++ {
			unshare(v.Index(i))
		}
	case reflect.Map:
		m := reflect.MakeMapWithSize(v.Type(), v.Len())
		for key, value := range v.Seq2() {
			m.SetMapIndex(key, Clone(value))
		}
		v.Set(m)
	case reflect.Interface:
		v.Set(reflect.ValueOf(cloneData(v.Interface())))
	case reflect.Pointer:
		if isPlain(v.Type().Elem()) {
			v.Set(Clone(v.Elem()).Addr())
		}
	default:
	}
}

var copiedFieldsCache sync.Map

// copiedFields returns the positions of the fields that Clone goes into. Unlike [plaindata.Fields] it keeps the shadowed ones,
// which Go code can still reach.
func copiedFields(t reflect.Type) []int {
	cached, _ := copiedFieldsCache.Load(t)
	if positions, ok := cached.([]int); ok {
		return positions
	}
	var positions []int
	for f := range t.Fields() {
		key, _, _ := strings.Cut(f.Tag.Get("json"), ",")
		isEmbedded := f.Anonymous && f.Type.Kind() == reflect.Struct
		if key != "-" && (f.IsExported() || isEmbedded) {
			positions = append(positions, f.Index[0])
		}
	}
	copiedFieldsCache.Store(t, positions)
	return positions
}

// cloneData is Clone for a value in an interface. Plain data needs no reflection, and a pointer is a handle.
func cloneData(data any) any {
	switch v := data.(type) {
	case nil, bool, float64, string, plaindata.Opaque:
		return data
	case []any:
		list := slices.Clone(v)
		for i := range list {
			list[i] = cloneData(list[i])
		}
		return list
	case map[string]any:
		m := maps.Clone(v)
		for key, item := range v {
			m[key] = cloneData(item)
		}
		return m
	}
	if v := reflect.ValueOf(data); v.Kind() != reflect.Pointer {
		return Clone(v).Interface()
	}
	return data
}

// isPlain reports whether a type is a scalar, or a struct whose fields are all exported and plain.
func isPlain(t reflect.Type) bool {
	if t.Kind() != reflect.Struct {
		return isScalar(reflect.Zero(t))
	}
	for f := range t.Fields() {
		if !f.IsExported() || !isPlain(f.Type) {
			return false
		}
	}
	return true
}
