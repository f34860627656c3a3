package js

import (
	"github.com/dop251/goja"
	"github.com/jengine-go/jengine/script"
)

// recordMaker is the VM's [script.RecordMaker]. Its records are plain objects.
type recordMaker struct{ vm *vm }

func (m recordMaker) NewRecord(int) any { return m.vm.runtime.NewObject() }

func (m recordMaker) SetNumber(record any, key string, n float64) {
	_ = defineProperty(record.(*goja.Object), key, m.vm.runtime.ToValue(n)) // a new object refuses nothing
}

func (m recordMaker) SetData(record any, key string, data any) {
	_ = defineProperty(record.(*goja.Object), key, m.vm.dataToJS(data))
}

// structFromJS fills argument i of f straight from an object, and reports whether it could. If not, getters that it has run
// will run again.
func (v *vm) structFromJS(f *script.GoFunc, i int, object *goja.Object, out *script.Value) bool {
	argument, ok := f.StructArgument(i)
	if !ok || !isPlain(object) || !v.fillStruct(argument, object) {
		return false
	}
	*out = argument.Value()
	return true
}

func (v *vm) fillStruct(target script.StructArgument, object *goja.Object) bool {
	for _, key := range object.Keys() {
		if !v.fillField(target, key, object.Get(key)) {
			return false
		}
	}
	return true
}

func (v *vm) fillField(target script.StructArgument, key string, item goja.Value) bool {
	if object, isObject := item.(*goja.Object); isObject {
		if inner, isStruct := target.Inside(key); isStruct && isPlain(object) {
			return v.fillStruct(inner, object)
		}
	}
	var value script.Value
	return v.fromJS(item, &value) == nil && target.Set(key, &value)
}
