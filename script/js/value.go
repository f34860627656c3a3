package js

import (
	"errors"
	"maps"
	"slices"
	"strconv"

	"github.com/dop251/goja"
	"github.com/jengine-go/jengine/internal/codec"
	"github.com/jengine-go/jengine/script"
)

func (v *vm) toJS(value script.Value) goja.Value { return v.dataToJS(value.Plain()) }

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
	case *function:
		if data.vm == v {
			return data.value
		}
	}
	return goja.Null()
}

func (v *vm) fromJS(value goja.Value, out *script.Value) error {
	if goja.IsNumber(value) {
		out.Kind, out.Number = script.KindNumber, value.ToFloat()
		return nil
	}
	data, err := v.dataFromJS(value, 0)
	if _, ok := value.(*goja.Object); ok {
		out.Kind, out.Data = script.KindData, data
	} else if err == nil {
		*out, err = script.ValueOf(data)
	}
	return err
}

func (v *vm) dataFromJS(value goja.Value, depth int) (_ any, err error) {
	object, isObject := value.(*goja.Object)
	switch {
	case value == nil || goja.IsUndefined(value) || goja.IsNull(value):
		return nil, nil
	case goja.IsNumber(value):
		return value.ToFloat(), nil
	case goja.IsString(value):
		return value.String(), nil
	case !isObject:
		if b, ok := value.Export().(bool); ok {
			return b, nil
		}
		return nil, errors.New("a symbol or BigInt cannot be given to Go")
	case depth > codec.MaxDepth:
		return nil, codec.ErrTooDeep
	}
	if fn := v.funcOf(value, v.running); fn != nil {
		return fn, nil
	}
	if object.ClassName() == "Array" {
		list := make([]any, object.Get("length").ToInteger())
		for i := range list {
			if list[i], err = v.dataFromJS(object.Get(strconv.Itoa(i)), depth+1); err != nil {
				return nil, err
			}
		}
		return list, nil
	}
	fields := map[string]any{}
	for _, key := range object.Keys() {
		if fields[key], err = v.dataFromJS(object.Get(key), depth+1); err != nil {
			return nil, err
		}
	}
	return fields, nil
}
