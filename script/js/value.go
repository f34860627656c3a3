package js

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"math/big"
	"slices"
	"strconv"

	"github.com/dop251/goja"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/vmkit"
)

// walk guards one conversion against cycles, great depth and great size.
type walk = vmkit.Walk[*goja.Object]

// toJS copies a value into the VM.
func (v *vm) toJS(value *script.Value) goja.Value {
	if value.Kind != script.KindNumber {
		return v.dataToJS(value.Plain())
	}
	bits := math.Float64bits(value.Number) // == would take -0 for 0
	if v.lastNumber == nil || v.lastNumberBits != bits {
		v.lastNumber = v.runtime.ToValue(value.Number)
		v.lastNumberBits = bits
	}
	return v.lastNumber
}

// dataToJS copies plain data into the VM. A map's keys go in sorted, so that a script meets them in the same order
// in every run.
func (v *vm) dataToJS(data any) goja.Value {
	switch data := data.(type) {
	case bool, float64, string:
		return v.runtime.ToValue(data)
	case *goja.Object: // from recordMaker
		return data
	case []any:
		items := make([]any, len(data))
		for i, item := range data {
			items[i] = v.dataToJS(item)
		}
		return v.runtime.NewArray(items...)
	case map[string]any:
		object := v.runtime.NewObject()
		for _, key := range slices.Sorted(maps.Keys(data)) {
			_ = defineProperty(object, key, v.dataToJS(data[key]))
		}
		return object
	case stateOf:
		return data.instance.currentState()
	case script.Func:
		if own, ok := data.(*function); ok && own.vm == v && own.boundArg == nil {
			return own.value // the very function that the script gave to Go
		}
		return v.runtime.ToValue(v.bindForeign(data))
	}
	return v.goValueToJS(data)
}

// fromJS copies a value out of the VM. It may run the script's getters, and so may throw.
func (v *vm) fromJS(value goja.Value, out *script.Value) error {
	switch {
	case goja.IsNumber(value):
		out.Kind = script.KindNumber
		out.Number = value.ToFloat()
		return nil
	case goja.IsString(value):
		out.Kind = script.KindString
		out.Text = value.String()
		return nil
	}
	if object, ok := value.(*goja.Object); ok {
		if opaque := opaqueOf(object); opaque != nil { // such as a method's object, which needs no walk
			out.Kind = script.KindData
			out.Data = opaque
			return nil
		}
		data, err := v.objectFromJS(object, &walk{})
		out.Kind = script.KindData
		out.Data = data
		return err
	}
	data, err := v.dataFromJS(value, nil)
	if err != nil {
		return err
	}
	*out, err = v.registry.ValueOf(data)
	return err
}

// dataFromJS copies a value out of the VM as plain data. w may be nil if the value is no object.
func (v *vm) dataFromJS(value goja.Value, w *walk) (any, error) {
	object, isObject := value.(*goja.Object)
	switch {
	case isObject:
		return v.objectFromJS(object, w)
	case value == nil || isAbsent(value): // nil is a hole in an array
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
		if isExactAsNumber(exported) {
			return float64(exported.Int64()), nil
		}
		if v.registry.HasRichValues() {
			return largeIntegerFromJS(exported)
		}
		return nil, fmt.Errorf("%v is past 2^53, where a script's numbers stop being exact", exported)
	}
	return nil, errors.New("a symbol cannot be given to Go")
}

// objectFromJS converts a function, a list, a plain object, or one of those that go_values.go knows.
func (v *vm) objectFromJS(object *goja.Object, w *walk) (any, error) {
	if fn := v.heldFuncOf(object, v.running); fn != nil {
		return fn, nil
	}
	if opaque := opaqueOf(object); opaque != nil {
		return opaque, nil
	}
	if v.registry.HasRichValues() {
		if data, isRich, err := richFromJS(object, w); isRich {
			return data, err
		}
	}
	if err := w.Enter(object); err != nil {
		return nil, err
	}
	defer w.Leave()
	if isList(object) {
		return v.listFromJS(object, w)
	}
	if !isPlain(object) { // a Map, a Date or an Error has no fields, and would arrive as an empty map
		if asPromise(object) != nil {
			return nil, errors.New("a promise cannot be given to Go: await it first")
		}
		return nil, fmt.Errorf("%s objects cannot be given to Go: use an array or a plain object", kindOf(object))
	}
	return v.mapFromJS(object, w)
}

// mapFromJS converts a plain object. As in JSON, a property that is undefined is left out.
func (v *vm) mapFromJS(object *goja.Object, w *walk) (any, error) {
	keys := object.Keys()
	if err := w.Count(int64(len(keys))); err != nil {
		return nil, err
	}
	fields := make(map[string]any, len(keys))
	for _, key := range keys {
		value := object.Get(key)
		if goja.IsUndefined(value) {
			continue
		}
		data, err := v.dataFromJS(value, w)
		if err != nil {
			return nil, err
		}
		fields[key] = data
	}
	return fields, nil
}

func (v *vm) listFromJS(object *goja.Object, w *walk) (any, error) {
	length := lengthOf(object)
	if err := w.Count(length); err != nil {
		return nil, err
	}
	list := make([]any, length)
	for i := range list {
		data, err := v.dataFromJS(object.Get(strconv.Itoa(i)), w)
		if err != nil {
			return nil, err
		}
		list[i] = data
	}
	return list, nil
}
