package rewind

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"sort"
	"strconv"

	"github.com/jengine-go/jengine/internal/codec"
	"github.com/jengine-go/jengine/script/plaindata"
)

// maxDepth leaves room under plaindata.MaxDepth for the save that a value stands in.
const maxDepth = plaindata.MaxDepth - 20

// Encoder turns values into plain data, as form.go describes. Pointers are shared among all that one Encoder encodes.
type Encoder struct {
	roots   map[object]string
	structs map[object]map[string]any // those that a pointer has led to, as they were encoded
	inPlace map[object]bool           // those that were encoded as a field, an item or a whole variable
	lastID  int
	depth   int

	unordered bool
}

// errInnerPointer refuses what would come back as two structs.
var errInnerPointer = errors.New("a pointer into a slice, a struct or a component cannot be saved, since loading would " +
	"make it a copy: keep an index or an id")

// NewEncoder returns an encoder. roots are pointers to the variables that a [Decoder] will be given too, by name.
func NewEncoder(roots map[string]any) *Encoder {
	e := &Encoder{roots: map[object]string{}, structs: map[object]map[string]any{}, inPlace: map[object]bool{}}
	for name, pointer := range roots {
		at := objectAt(reflect.ValueOf(pointer))
		if other, taken := e.roots[at]; !taken || name < other {
			e.roots[at] = name
		}
	}
	return e
}

// Encode encodes the variable that pointer leads to. An error has the path to its cause.
func (e *Encoder) Encode(pointer any) (any, error) {
	v := reflect.ValueOf(pointer).Elem()
	return e.encode(v, layoutOf(v.Type(), ""))
}

// Unordered reports whether a map with pointers in its keys has been encoded. Equal games may then give different data.
func (e *Encoder) Unordered() bool { return e.unordered }

// encode takes an addressable value. A handle gives nil.
func (e *Encoder) encode(v reflect.Value, l *layout) (any, error) {
	if e.depth >= maxDepth {
		return nil, plaindata.ErrTooDeep
	}
	e.depth++
	defer func() { e.depth-- }()
	if form := ownFormOf(v); form != nil {
		return form.MarshalData()
	}
	if isHandle(v, l) {
		return nil, nil
	}
	switch v.Kind() {
	case reflect.Struct:
		return e.encodeStruct(v, l)
	case reflect.Slice, reflect.Array:
		return e.encodeList(v, l)
	case reflect.Map:
		return e.encodeMap(v, l)
	case reflect.Pointer:
		return e.encodePointer(v, l)
	case reflect.Interface:
		return e.encodeInterface(v, l)
	default:
		return encodeScalar(v)
	}
}

// encodeStruct takes a struct that was not reached through a pointer.
func (e *Encoder) encodeStruct(v reflect.Value, l *layout) (any, error) {
	if l.typ.Size() > 0 { // empty structs may share an address
		at := objectAt(v.Addr())
		if e.structs[at] != nil {
			return nil, errInnerPointer
		}
		e.inPlace[at] = true
	}
	fields := map[string]any{}
	return fields, e.encodeFields(v, l, fields)
}

func (e *Encoder) encodeFields(v reflect.Value, l *layout, into map[string]any) error {
	for _, f := range l.saved {
		value := field(v, f)
		if isHandle(value, f.layout) {
			continue
		}
		data, err := e.encode(value, f.layout)
		if err != nil {
			return codec.AtUnlessTooDeep(f.savedAs, err)
		}
		into[f.savedAs] = data
	}
	return nil
}

func (e *Encoder) encodeList(v reflect.Value, l *layout) (any, error) {
	if v.Kind() == reflect.Slice && v.IsNil() {
		return nil, nil
	}
	list := make([]any, v.Len())
	for i := range list {
		item, err := e.encode(v.Index(i), l.elem)
		if err != nil {
			return nil, codec.AtUnlessTooDeep(strconv.Itoa(i), err)
		}
		list[i] = item
	}
	return list, nil
}

// encodeMap takes the entries in the order of their keys, so that the same game gives the same save.
func (e *Encoder) encodeMap(v reflect.Value, l *layout) (any, error) {
	if v.IsNil() {
		return nil, nil
	}
	type entry struct {
		text       string
		key, value reflect.Value
	}
	keys, values := entries(v)
	sorted := make([]entry, keys.Len())
	for i := range sorted {
		sorted[i] = entry{keyText(keys.Index(i)), keys.Index(i), values.Index(i)}
		e.unordered = e.unordered || i > 0 && keyHash(keys.Index(i), l.key) == 0
	}
	sort.Slice(sorted, func(i, j int) bool { return sorted[i].text < sorted[j].text })

	byKey, pairs := map[string]any{}, []any{}
	for _, next := range sorted {
		if isHandle(next.key, l.key) { // first, or a later reference could lead to a value that is left out
			continue
		}
		value, err := e.encode(next.value, l.elem)
		if err != nil {
			return nil, codec.AtUnlessTooDeep(next.text, err)
		}
		if hasTextKeys(l) {
			byKey[escapeKey(next.text)] = value
			continue
		}
		key, err := e.encode(next.key, l.key)
		if err != nil {
			return nil, codec.AtUnlessTooDeep(next.text, err)
		}
		pairs = append(pairs, []any{key, value})
	}
	if hasTextKeys(l) {
		return byKey, nil
	}
	return pairs, nil
}

func keyText(key reflect.Value) string {
	switch {
	case key.Kind() == reflect.String:
		return key.String()
	case key.CanInt():
		return strconv.FormatInt(key.Int(), 10)
	case key.CanUint():
		return strconv.FormatUint(key.Uint(), 10)
	}
	return fmt.Sprintf("%v", key)
}

func (e *Encoder) encodePointer(v reflect.Value, l *layout) (any, error) {
	if v.IsNil() {
		return nil, nil
	}
	at := objectAt(v)
	if name, isRoot := e.roots[at]; isRoot {
		return map[string]any{rootKey: name}, nil
	}
	if v.Elem().Kind() != reflect.Struct || ownFormOf(v.Elem()) != nil {
		return e.encode(v.Elem(), l.elem)
	}
	if e.inPlace[at] {
		return nil, errInnerPointer
	}
	fields, seen := e.structs[at]
	if !seen {
		fields = map[string]any{}
		e.structs[at] = fields
		return fields, e.encodeFields(v.Elem(), l.elem, fields)
	}
	if fields[idKey] == nil {
		e.lastID++
		fields[idKey] = float64(e.lastID)
	}
	return map[string]any{refKey: fields[idKey]}, nil
}

func (e *Encoder) encodeInterface(v reflect.Value, l *layout) (any, error) {
	if v.IsNil() {
		return nil, nil
	}
	t := v.Elem().Type()
	data, err := e.encode(addressable(v.Elem()), layoutOf(t, l.home))
	if err != nil {
		return nil, err
	}
	switch v.Interface().(type) {
	case bool, string, []any, map[string]any:
		return data, nil
	case float64:
		if _, finite := data.(float64); finite {
			return data, nil
		}
	}
	if !slices.Contains(knownTypes(), t) {
		return nil, fmt.Errorf("a %s in an interface cannot be saved, since loading could not make one: give the field that type", t)
	}
	return map[string]any{typeKey: t.String(), valueKey: data}, nil
}

func encodeScalar(v reflect.Value) (any, error) {
	switch {
	case v.Kind() == reflect.Bool:
		return v.Bool(), nil
	case v.Kind() == reflect.String:
		return v.String(), nil
	case v.CanInt() && v.Int() >= -plaindata.MaxInteger && v.Int() <= plaindata.MaxInteger:
		return float64(v.Int()), nil
	case v.CanUint() && v.Uint() <= plaindata.MaxInteger:
		return float64(v.Uint()), nil
	case v.CanInt() || v.CanUint():
		return keyText(v), nil
	case v.CanFloat() && (math.IsNaN(v.Float()) || math.IsInf(v.Float(), 0)):
		return strconv.FormatFloat(v.Float(), 'g', -1, 64), nil
	case v.CanFloat():
		return v.Float(), nil
	}
	return nil, fmt.Errorf("a Go %s cannot be saved", v.Type())
}
