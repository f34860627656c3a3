package rewind

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"

	"github.com/jengine-go/jengine/internal/codec"
	"github.com/jengine-go/jengine/script/plaindata"
)

// Decoder reads what an [Encoder] wrote, over present values: handles, and fields that the data leaves out, stay as
// they are. It writes only to the variable that it is given. Slices, maps and what pointers lead to are replaced by copies,
// since they may be constants that others share. After an error that variable may be half written.
// An UnmarshalData is called on a shallow copy, so it too must replace its slices and maps, and not edit them.
type Decoder struct {
	// IgnoreUnknown passes over the keys that a struct has no field for.
	IgnoreUnknown bool
	// MergeMaps keeps a map's entries that the data leaves out.
	MergeMaps bool

	roots   map[string]any
	shared  map[float64]map[string]any // the structs that have an id
	decoded map[float64]reflect.Value  // pointers to those that have been decoded
	depth   int
}

// NewDecoder returns a decoder for parts of a save. roots are as for [NewEncoder]; a pointer to one that is missing
// is left as it is.
func NewDecoder(save any, roots map[string]any) *Decoder {
	d := &Decoder{roots: roots, shared: map[float64]map[string]any{}, decoded: map[float64]reflect.Value{}}
	d.findShared(save, 0)
	return d
}

func (d *Decoder) findShared(data any, depth int) {
	if depth > plaindata.MaxDepth {
		return
	}
	switch data := data.(type) {
	case []any:
		for _, item := range data {
			d.findShared(item, depth+1)
		}
	case map[string]any:
		if id, ok := data[idKey].(float64); ok {
			d.shared[id] = data
		}
		for _, item := range data {
			d.findShared(item, depth+1)
		}
	}
}

// Decode fills the variable that pointer leads to. An error has the path to its cause.
func (d *Decoder) Decode(data, pointer any) error {
	v := reflect.ValueOf(pointer).Elem()
	return d.decode(data, v, layoutOf(v.Type(), ""))
}

func (d *Decoder) decode(data any, v reflect.Value, l *layout) error {
	// References let a save be decoded in another order than it was encoded, and so go deeper than it nests.
	const maxDecodingDepth = 100 * maxDepth
	if d.depth >= maxDecodingDepth {
		return plaindata.ErrTooDeep
	}
	d.depth++
	defer func() { d.depth-- }()
	if form := ownFormOf(v); form != nil {
		return form.UnmarshalData(data)
	}
	if isHandle(v, l) && (data == nil || v.Kind() != reflect.Interface) {
		return nil
	}
	switch kind := v.Kind(); {
	case data == nil && (kind == reflect.Slice || kind == reflect.Map || kind == reflect.Pointer || kind == reflect.Interface):
		v.SetZero()
		return nil
	case kind == reflect.Struct:
		return d.decodeFields(data, v, l)
	case kind == reflect.Slice || kind == reflect.Array:
		return d.decodeList(data, v, l)
	case kind == reflect.Map:
		return d.decodeMap(data, v, l)
	case kind == reflect.Pointer:
		return d.decodePointer(data, v, l)
	case kind == reflect.Interface:
		return d.decodeInterface(data, v, l)
	}
	return decodeScalar(data, v)
}

func (d *Decoder) decodeFields(data any, v reflect.Value, l *layout) error {
	given, err := codec.AsMap(data)
	if err != nil {
		return err
	}
	if losesRandomSource(given, v) {
		return plaindata.At(randomSourceKey, plaindata.Mismatch("the state of the random numbers", nil))
	}
	for _, key := range slices.Sorted(maps.Keys(given)) {
		i := slices.IndexFunc(l.saved, func(f fieldLayout) bool { return f.savedAs == key })
		switch {
		case i >= 0:
			if err := d.decode(given[key], field(v, l.saved[i]), l.saved[i].layout); err != nil {
				return codec.AtUnlessTooDeep(key, err)
			}
		case key != idKey && !d.IgnoreUnknown:
			return fmt.Errorf("unknown field %q%s", key, plaindata.Hint(key, l.savedKeys()))
		}
	}
	return nil
}

// randomSourceKey is the one field of a saved rand.Rand.
const randomSourceKey = "src"

// losesRandomSource reports whether data would take the source from a working rand.Rand, which would then panic.
func losesRandomSource(given map[string]any, v reflect.Value) bool {
	source, listed := given[randomSourceKey]
	return listed && source == nil && v.Type() == reflect.TypeFor[rand.Rand]() && !v.IsZero()
}

func (d *Decoder) decodeList(data any, v reflect.Value, l *layout) error {
	list, err := codec.AsList(data)
	if err != nil {
		return err
	}
	if v.Kind() == reflect.Slice {
		items := reflect.MakeSlice(l.typ, len(list), len(list))
		reflect.Copy(items, v)
		v.Set(items)
	} else if len(list) != v.Len() {
		return fmt.Errorf("want a list of %d, got one of %d", v.Len(), len(list))
	}
	for i, item := range list {
		if err := d.decode(item, v.Index(i), l.elem); err != nil {
			return codec.AtUnlessTooDeep(strconv.Itoa(i), err)
		}
	}
	return nil
}

func (d *Decoder) decodeMap(data any, v reflect.Value, l *layout) error {
	pairs, err := pairsOf(data, l)
	if err != nil {
		return err
	}
	decoded := reflect.MakeMapWithSize(l.typ, len(pairs))
	if d.MergeMaps {
		for key, value := range v.Seq2() {
			decoded.SetMapIndex(key, value)
		}
	}
	for _, p := range pairs {
		key := reflect.New(l.key.typ).Elem()
		if hasTextKeys(l) {
			err = decodeScalar(p.key, key)
		} else {
			err = d.decode(p.key, key, l.key)
		}
		if err == nil && !key.Comparable() {
			err = plaindata.Mismatch("a map's key", p.key)
		}
		if err != nil {
			return codec.AtUnlessTooDeep(p.place, err)
		}
		value := reflect.New(l.elem.typ).Elem()
		if present := v.MapIndex(key); present.IsValid() {
			value.Set(present)
		}
		if err := d.decode(p.value, value, l.elem); err != nil {
			return codec.AtUnlessTooDeep(p.place, err)
		}
		decoded.SetMapIndex(key, value)
	}
	v.Set(decoded)
	return nil
}

// pair is an entry of a saved map.
type pair struct {
	place      string // for errors
	key, value any
}

// pairsOf reads either form of a map.
func pairsOf(data any, l *layout) ([]pair, error) {
	var pairs []pair
	if hasTextKeys(l) {
		given, err := codec.AsMap(data)
		for _, key := range slices.Sorted(maps.Keys(given)) {
			pairs = append(pairs, pair{key, unescapeKey(key), given[key]})
		}
		return pairs, err
	}
	list, err := codec.AsList(data)
	for i, item := range list {
		both, ok := item.([]any)
		if !ok || len(both) != 2 {
			return nil, plaindata.At(strconv.Itoa(i), plaindata.Mismatch("a key and a value", item))
		}
		pairs = append(pairs, pair{strconv.Itoa(i), both[0], both[1]})
	}
	return pairs, err
}

func (d *Decoder) decodePointer(data any, v reflect.Value, l *layout) error {
	fields, _ := data.(map[string]any)
	if name, ok := fields[rootKey].(string); ok {
		if d.roots[name] == nil {
			return nil
		}
		return setPointer(v, reflect.ValueOf(d.roots[name]))
	}
	if ref, ok := fields[refKey].(float64); ok {
		fields = d.shared[ref]
		if fields == nil {
			return fmt.Errorf("nothing in the save has the id %v", ref)
		}
		data = fields
	}
	id, isShared := fields[idKey].(float64)
	if pointer := d.decoded[id]; isShared && pointer.IsValid() {
		return setPointer(v, pointer)
	}
	pointer := reflect.New(l.elem.typ)
	if !v.IsNil() && !replacesWhole(v.Elem()) {
		pointer.Elem().Set(v.Elem())
	}
	v.Set(pointer)
	if isShared {
		d.decoded[id] = pointer
	}
	return d.decode(data, pointer.Elem(), l.elem)
}

// replacesWhole reports whether a value reads itself from text or bytes. It then needs nothing of its present value, and
// may write over memory that a copy of that would share, as a big.Int does.
func replacesWhole(v reflect.Value) bool {
	switch ownFormOf(v).(type) {
	case textForm, hexForm:
		return true
	}
	return false
}

func setPointer(v, pointer reflect.Value) error {
	if !pointer.Type().AssignableTo(v.Type()) {
		return fmt.Errorf("want a %s, got a reference to a %s", v.Type(), pointer.Type())
	}
	v.Set(pointer)
	return nil
}

func (d *Decoder) decodeInterface(data any, v reflect.Value, l *layout) error {
	t := reflect.TypeOf(data)
	if fields, ok := data.(map[string]any); ok && fields[typeKey] != nil {
		types := knownTypes()
		i := slices.IndexFunc(types, func(t reflect.Type) bool { return t.String() == fields[typeKey] })
		if i < 0 {
			return plaindata.At(typeKey, plaindata.Mismatch("the name of a type that can be saved", fields[typeKey]))
		}
		t, data = types[i], fields[valueKey]
		if data == nil && t.Kind() == reflect.Pointer { // the interface would not be nil, and its methods would panic
			return plaindata.At(valueKey, plaindata.Mismatch("a saved "+t.String(), data))
		}
	}
	if !t.AssignableTo(v.Type()) {
		return plaindata.Mismatch("a Go "+v.Type().String(), data)
	}
	value := reflect.New(t).Elem()
	if err := d.decode(data, value, layoutOf(t, l.home)); err != nil {
		return err
	}
	v.Set(value)
	return nil
}

// decodeScalar also reads a number from text, as large ones and a map's keys are saved.
func decodeScalar(data any, v reflect.Value) error {
	text, isText := data.(string)
	if isText && v.Kind() == reflect.String { // even one that an enum does not list: the game had it
		v.SetString(text)
		return nil
	}
	if isText {
		if n, err := strconv.ParseInt(text, 10, 64); err == nil {
			data = n
		} else if n, err := strconv.ParseUint(text, 10, 64); err == nil {
			data = n
		} else if n, err := strconv.ParseFloat(text, 64); err == nil && v.CanFloat() {
			v.SetFloat(n)
			return nil
		}
	}
	return codec.DecodeValue(data, v)
}
