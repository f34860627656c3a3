package codec

import (
	"reflect"
	"slices"
	"strconv"

	"github.com/jengine-go/jengine/script/plaindata"
)

// integerKeyed is a map that had integers for keys in Go. It exists only between encoding and takeNumberKeys.
type integerKeyed map[string]any

// EncodeWithKeys is EncodeValue for a script. A rich codec also says which keys were integers in Go.
// Any other has its structs made by records, unless that is nil.
func (c *Codec) EncodeWithKeys(v reflect.Value, records RecordMaker) (data any, keys *plaindata.NumberKeys, err error) {
	if !c.Rich {
		data, err = encoder{Codec: c, records: records}.encode(v, 0)
		return data, nil, err
	}
	var anyMarked bool
	data, err = encoder{Codec: c, anyMarked: &anyMarked}.encode(v, 0)
	if err != nil || !anyMarked {
		return data, nil, err
	}
	data, keys = takeNumberKeys(data)
	return data, keys, nil
}

// markIntegerKeys returns an encoded map in a form that says that its keys were integers, if they were and that is wanted.
func (e encoder) markIntegerKeys(encoded map[string]any, keyType reflect.Type) any {
	if key := reflect.Zero(keyType); e.anyMarked == nil || !key.CanInt() && !key.CanUint() {
		return encoded
	}
	*e.anyMarked = true
	return integerKeyed(encoded)
}

// takeNumberKeys makes each integerKeyed in data an ordinary map, in place, and returns their keys.
func takeNumberKeys(data any) (any, *plaindata.NumberKeys) {
	var keys plaindata.NumberKeys
	visit := func(key string, item any, replace func(any)) {
		item, inside := takeNumberKeys(item)
		if inside == nil { // it is left alone, since it may be what a MarshalData method shares with others
			return
		}
		replace(item)
		if keys.Inside == nil {
			keys.Inside = map[string]*plaindata.NumberKeys{}
		}
		keys.Inside[key] = inside
	}
	marked, isMarked := data.(integerKeyed)
	if isMarked {
		data = map[string]any(marked)
		keys.Own = exactKeys(marked)
	}
	switch data := data.(type) {
	case []any:
		for i, item := range data {
			visit(strconv.Itoa(i), item, func(item any) { data[i] = item })
		}
	case map[string]any:
		for key, item := range data {
			visit(key, item, func(item any) { data[key] = item })
		}
	}
	if !isMarked && keys.Inside == nil {
		return data, nil
	}
	return data, &keys
}

// exactKeys returns the keys that a script's numbers can hold, sorted as text. The others stay text.
func exactKeys(marked integerKeyed) []string {
	var keys []string
	for key := range marked {
		if n, err := strconv.ParseInt(key, 10, 64); err == nil && n >= -plaindata.MaxInteger && n <= plaindata.MaxInteger {
			keys = append(keys, key)
		}
	}
	slices.Sort(keys)
	return keys
}
