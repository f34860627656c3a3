package js

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"math/big"
	"reflect"
	"slices"
	"strconv"

	"github.com/dop251/goja"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/plaindata"
	"github.com/jengine-go/jengine/script/vmkit"
)

type walk = vmkit.Walk[*goja.Object]

func (v *vm) toJS(value *script.Value) goja.Value {
	if value.Kind != script.KindNumber {
		return v.dataToJS(value.Plain())
	}
	if bits := math.Float64bits(value.Number); v.boxed == nil || v.boxedBits != bits {
		v.boxed, v.boxedBits = v.runtime.ToValue(value.Number), bits
	}
	return v.boxed
}

func (v *vm) dataToJS(data any) goja.Value {
	switch data := data.(type) {
	case bool, float64, string:
		return v.runtime.ToValue(data)
	case []any:
		items := make([]any, len(data))
		for i, item := range data {
			items[i] = v.dataToJS(item)
		}
		return v.runtime.NewArray(items...)
	case map[string]any:
		object := v.runtime.NewObject()
		for _, key := range slices.Sorted(maps.Keys(data)) {
			_ = object.DefineDataProperty(key, v.dataToJS(data[key]), goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_TRUE)
		}
		return object
	case script.Func:
		if own, ok := data.(*function); ok && own.vm == v && own.first == nil {
			return own.value
		}
		return v.runtime.ToValue(v.bindForeign(data))
	}
	return goja.Null()
}

// fromJS may run the script's getters, and so may throw.
func (v *vm) fromJS(value goja.Value, out *script.Value) error {
	switch {
	case goja.IsNumber(value):
		out.Kind, out.Number = script.KindNumber, value.ToFloat()
		return nil
	case goja.IsString(value):
		out.Kind, out.Text = script.KindString, value.String()
		return nil
	}
	if object, ok := value.(*goja.Object); ok {
		data, err := v.objectFromJS(object, &walk{})
		out.Kind, out.Data = script.KindData, data
		return err
	}
	data, err := v.dataFromJS(value, nil)
	if err == nil {
		*out, err = script.ValueOf(data)
	}
	return err
}

func (v *vm) dataFromJS(value goja.Value, w *walk) (any, error) {
	object, isObject := value.(*goja.Object)
	switch {
	case isObject:
		return v.objectFromJS(object, w)
	case value == nil || goja.IsUndefined(value) || goja.IsNull(value):
		return nil, nil
	case goja.IsNumber(value):
		return value.ToFloat(), nil
	case goja.IsString(value):
		return value.String(), nil
	}
	switch exported := value.Export().(type) {
	case bool:
		return exported, nil
	case *big.Int:
		if exported.CmpAbs(big.NewInt(plaindata.MaxInteger)) > 0 {
			return nil, fmt.Errorf("%v is past 2^53, where a script's numbers stop being exact", exported)
		}
		return float64(exported.Int64()), nil
	}
	return nil, errors.New("a symbol cannot be given to Go")
}

func (v *vm) objectFromJS(object *goja.Object, w *walk) (_ any, err error) {
	if fn := v.funcOf(object, v.running); fn != nil {
		return fn, nil
	}
	if err := w.Enter(object); err != nil {
		return nil, err
	}
	defer w.Leave()
	if isList(object) {
		return v.listFromJS(object, w)
	}
	if !isPlain(object) { // a Map, a Date or an Error has no fields, and would arrive as an empty map
		return nil, fmt.Errorf("%s objects cannot be given to Go: use an array or a plain object", kindOf(object))
	}
	keys := object.Keys()
	if err := w.Count(int64(len(keys))); err != nil {
		return nil, err
	}
	fields := make(map[string]any, len(keys))
	for _, key := range keys {
		item := object.Get(key)
		if goja.IsUndefined(item) {
			continue
		}
		if fields[key], err = v.dataFromJS(item, w); err != nil {
			return nil, err
		}
	}
	return fields, nil
}

// unproxied returns the object that a proxy stands for, and any other as it is.
func unproxied(object *goja.Object) *goja.Object {
	for object.ExportType() == reflect.TypeFor[goja.Proxy]() {
		proxy, _ := object.Export().(goja.Proxy)
		if proxy.Target() == nil { // revoked
			break
		}
		object = proxy.Target()
	}
	return object
}

// isList reports whether an object is an array or a typed array.
func isList(object *goja.Object) bool {
	object = unproxied(object)
	if object.ClassName() == "Array" {
		return true
	}
	exported := object.ExportType()
	return exported != nil && exported.Kind() == reflect.Slice && object.Get("BYTES_PER_ELEMENT") != nil
}

// isPlain reports whether all that an object holds is in its fields.
func isPlain(object *goja.Object) bool {
	object = unproxied(object)
	return object.ExportType() == reflect.TypeFor[map[string]any]() && kindOf(object) == "Object"
}

func kindOf(object *goja.Object) string {
	if tag := object.GetSymbol(goja.SymToStringTag); tag != nil && goja.IsString(tag) {
		return tag.String()
	}
	return object.ClassName()
}

func lengthOf(list *goja.Object) int64 {
	if length := list.Get("length"); length != nil {
		return max(length.ToInteger(), 0)
	}
	return 0
}

func (v *vm) listFromJS(object *goja.Object, w *walk) (_ any, err error) {
	length := lengthOf(object)
	if err := w.Count(length); err != nil {
		return nil, err
	}
	list := make([]any, length)
	for i := range list {
		if list[i], err = v.dataFromJS(object.Get(strconv.Itoa(i)), w); err != nil {
			return nil, err
		}
	}
	return list, nil
}
