package js

import (
	"cmp"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/dop251/goja"
	"github.com/jengine-go/jengine/script/plaindata"
	"github.com/jengine-go/jengine/script/vmkit"
)

// LoadState implements [script.StateSaver]. state_save.go describes the data.
func (in *instance) LoadState(data any) error {
	if in.entryValues != nil {
		return errors.New("a state cannot be loaded once its script has run")
	}
	inspector, _ := stateInspectors.Get().(*stateInspector)
	defer stateInspectors.Put(inspector)
	l := &stateLoader{vm: in.vm, inspector: inspector}
	l.reader.Build = l.build
	state, err := l.reader.Load(data)
	if err != nil {
		return err
	}
	in.state = state
	return nil
}

// stateLoader is one call of LoadState.
type stateLoader struct {
	vm        *vm
	inspector *stateInspector
	reader    vmkit.StateReader[goja.Value]
}

func (l *stateLoader) build(data any, at *vmkit.StatePlace) (goja.Value, error) {
	form, ok := data.(*vmkit.StateForm)
	switch {
	case !ok:
		return l.vm.dataToJS(data), nil
	case form.Tags["$undefined"] == true && len(form.Tags)+len(form.Fields) == 1:
		return goja.Undefined(), nil
	case form.Has("$bigint"):
		return l.bigInt(form, at)
	case form.Has("$utf16"):
		return loadStateUTF16(form, at)
	}
	newObject, tags := l.makerOf(form)
	err := form.Allow(append(tags, "$entries", "$lock")...)
	if err != nil {
		return nil, err
	}
	object, err := newObject(form, at)
	if err != nil {
		return nil, err
	}
	l.reader.Later(func() error { return l.fill(object, form, at) })
	return object, nil
}

// makerOf returns the function that makes an empty object of a form's kind, and the tags of that kind.
func (l *stateLoader) makerOf(form *vmkit.StateForm) (func(*vmkit.StateForm, *vmkit.StatePlace) (*goja.Object, error), []string) {
	switch {
	case form.Has("$view"):
		return l.newView, []string{"$typed", "$view", "$offset", "$length"}
	case form.Has("$typed"):
		return l.newTypedArray, []string{"$typed", "$list"}
	case form.Has("$list"):
		return l.newArray, []string{"$list"}
	case form.Has("$length"):
		return l.newSparseArray, []string{"$length"}
	case form.Has("$map"):
		return l.newMap, []string{"$map"}
	case form.Has("$set"):
		return l.newSet, []string{"$set"}
	case form.Has("$date"):
		return l.newDate, []string{"$date"}
	case form.Has("$buffer"):
		return l.newBuffer, []string{"$buffer"}
	}
	return l.newRecord, []string{"$prototype"}
}

func (l *stateLoader) bigInt(form *vmkit.StateForm, at *vmkit.StatePlace) (goja.Value, error) {
	digits, err := form.Text("$bigint")
	if err != nil {
		return nil, err
	}
	if len(digits) > maxStateDigits {
		return nil, at.Wrap(errStateDigits)
	}
	integer, ok := new(big.Int).SetString(digits, 10)
	if !ok {
		return nil, at.At("$bigint").Wrap(plaindata.Mismatch("decimal digits", digits))
	}
	return l.vm.runtime.ToValue(integer), nil
}

func loadStateUTF16(form *vmkit.StateForm, at *vmkit.StatePlace) (goja.Value, error) {
	text, err := form.Text("$utf16")
	if err != nil {
		return nil, err
	}
	bytes, err := base64.StdEncoding.DecodeString(text)
	if err != nil || len(bytes)%2 != 0 {
		return nil, at.At("$utf16").Wrap(plaindata.Mismatch("pairs of bytes in base64", text))
	}
	units := make([]uint16, len(bytes)/2)
	for i := range units {
		units[i] = binary.LittleEndian.Uint16(bytes[2*i:])
	}
	return goja.StringFromUTF16(units), nil
}

// construct calls a built-in class, under the VM's limits since a script may have put its own in that place.
func (l *stateLoader) construct(kind string, at *vmkit.StatePlace, args ...goja.Value) (*goja.Object, error) {
	class := l.inspector.ownValue(l.vm.runtime.GlobalObject(), kind)
	if class == nil {
		return nil, at.Errorf("a script has removed the global %s", kind)
	}
	var object *goja.Object
	err := l.vm.run(nil, func() (err error) {
		object, err = l.vm.runtime.New(class, args...)
		return err
	})
	if err != nil {
		return nil, at.Wrap(err)
	}
	if l.inspector.kind(object) != kind {
		return nil, at.Errorf("a script has replaced the global %s", kind)
	}
	return object, nil
}

func (l *stateLoader) newRecord(form *vmkit.StateForm, at *vmkit.StatePlace) (*goja.Object, error) {
	if !form.Has("$prototype") {
		return l.vm.runtime.NewObject(), nil
	}
	if form.Tags["$prototype"] != "none" {
		return nil, at.At("$prototype").Wrap(plaindata.Mismatch(`"none"`, form.Tags["$prototype"]))
	}
	return l.vm.runtime.CreateObject(nil), nil
}

func (l *stateLoader) newArray(*vmkit.StateForm, *vmkit.StatePlace) (*goja.Object, error) {
	return l.vm.runtime.NewArray(), nil
}

func (l *stateLoader) newSparseArray(form *vmkit.StateForm, at *vmkit.StatePlace) (*goja.Object, error) {
	length, err := form.Count("$length", math.MaxUint32)
	if err != nil {
		return nil, err
	}
	// An item that is far out makes goja store the array sparsely. It would otherwise spend memory on thousands of holes.
	const farIndex = "1000000"
	array := l.vm.runtime.NewArray()
	err = errors.Join(defineProperty(array, farIndex, goja.Null()), array.Delete(farIndex), array.Set("length", length))
	return array, at.Wrap(err)
}

func (l *stateLoader) newMap(_ *vmkit.StateForm, at *vmkit.StatePlace) (*goja.Object, error) {
	return l.construct("Map", at)
}

func (l *stateLoader) newSet(_ *vmkit.StateForm, at *vmkit.StatePlace) (*goja.Object, error) {
	return l.construct("Set", at)
}

func (l *stateLoader) newDate(form *vmkit.StateForm, at *vmkit.StatePlace) (*goja.Object, error) {
	const latestDate = 8.64e15
	moment, err := l.reader.Read(form.Tags["$date"], at.At("$date"))
	if err != nil {
		return nil, err
	}
	if !goja.IsNumber(moment) || math.Abs(moment.ToFloat()) > latestDate {
		return nil, at.At("$date").Wrap(plaindata.Mismatch("a date's milliseconds since 1970", form.Tags["$date"]))
	}
	return l.construct("Date", at, moment)
}

func (l *stateLoader) newBuffer(form *vmkit.StateForm, at *vmkit.StatePlace) (*goja.Object, error) {
	text, ok := form.Tags["$buffer"].(string)
	bytes, err := base64.StdEncoding.DecodeString(text)
	if !ok || err != nil {
		return nil, at.At("$buffer").Wrap(plaindata.Mismatch("bytes in base64", form.Tags["$buffer"]))
	}
	object, err := l.construct("ArrayBuffer", at, l.vm.runtime.ToValue(len(bytes))) // goja aligns its own for any view
	if err != nil {
		return nil, err
	}
	buffer, _ := object.Export().(goja.ArrayBuffer)
	copy(buffer.Bytes(), bytes)
	return object, nil
}

func (l *stateLoader) constructTyped(form *vmkit.StateForm, at *vmkit.StatePlace, args ...goja.Value) (*goja.Object, error) {
	kind, _ := form.Tags["$typed"].(string)
	if !slices.Contains(stateTypedArrays, kind) {
		return nil, at.At("$typed").Wrap(plaindata.Mismatch(`a typed array's class, such as "Uint8Array"`, form.Tags["$typed"]))
	}
	return l.construct(kind, at, args...)
}

func (l *stateLoader) newTypedArray(form *vmkit.StateForm, at *vmkit.StatePlace) (*goja.Object, error) {
	list, err := form.List("$list")
	if err != nil {
		return nil, err
	}
	return l.constructTyped(form, at, l.vm.runtime.ToValue(len(list)))
}

func (l *stateLoader) newView(form *vmkit.StateForm, at *vmkit.StatePlace) (*goja.Object, error) {
	value, err := l.reader.Read(form.Tags["$view"], at.At("$view"))
	if err != nil {
		return nil, err
	}
	object, ok := value.(*goja.Object)
	if !ok || l.inspector.kind(object) != "ArrayBuffer" {
		return nil, at.At("$view").Wrap(plaindata.Mismatch("a $buffer", form.Tags["$view"]))
	}
	buffer, _ := object.Export().(goja.ArrayBuffer)
	offset, err := form.Count("$offset", int64(len(buffer.Bytes())))
	if err != nil {
		return nil, err
	}
	length, err := form.Count("$length", int64(len(buffer.Bytes()))-offset)
	if err != nil {
		return nil, err
	}
	return l.constructTyped(form, at, object, l.vm.runtime.ToValue(offset), l.vm.runtime.ToValue(length))
}

// fill gives an empty object all that its form holds. Each step does nothing if the form lacks its tag.
func (l *stateLoader) fill(object *goja.Object, form *vmkit.StateForm, at *vmkit.StatePlace) error {
	steps := []func(*goja.Object, *vmkit.StateForm, *vmkit.StatePlace) error{l.addItems, l.addToMap, l.addToSet, l.addProperties, l.lock}
	for _, step := range steps {
		err := step(object, form, at)
		if err != nil {
			return err
		}
	}
	return nil
}

func (l *stateLoader) addItems(array *goja.Object, form *vmkit.StateForm, at *vmkit.StatePlace) error {
	list, err := form.List("$list")
	if err != nil {
		return err
	}
	kind, isTyped := form.Tags["$typed"].(string)
	for i, data := range list {
		item, err := l.reader.Read(data, at.At(i))
		if err != nil {
			return err
		}
		if isTyped {
			err = setTypedStateItem(array, kind, i, item)
		} else {
			err = defineProperty(array, strconv.Itoa(i), item)
		}
		if err != nil {
			return at.At(i).Wrap(err)
		}
	}
	return nil
}

// setTypedStateItem refuses an item that the array would change, other than by rounding to a narrower float.
func setTypedStateItem(array *goja.Object, kind string, index int, item goja.Value) error {
	isNumeric := goja.IsNumber(item) || goja.IsBigInt(item)
	if isNumeric && array.Set(strconv.Itoa(index), item) == nil {
		if strings.HasPrefix(kind, "Float") || array.GetIdx(int64(index)).StrictEquals(item) {
			return nil
		}
	}
	return errors.New("the value does not fit in this " + kind)
}

func (l *stateLoader) readPairs(pairs [][2]any, at *vmkit.StatePlace) ([]stateProperty, error) {
	properties := make([]stateProperty, len(pairs))
	for i, pair := range pairs {
		key, err := l.reader.Read(pair[0], at.At(stateStep("a key")))
		if err != nil {
			return nil, err
		}
		value, err := l.reader.Read(pair[1], placeOfStateKey(at, key))
		if err != nil {
			return nil, err
		}
		properties[i] = stateProperty{key, value}
	}
	return properties, nil
}

func (l *stateLoader) addToMap(object *goja.Object, form *vmkit.StateForm, at *vmkit.StatePlace) error {
	pairs, err := form.Pairs("$map")
	if err != nil {
		return err
	}
	members, err := l.readPairs(pairs, at)
	if err != nil {
		return err
	}
	for _, member := range members {
		if l.inspector.ask("Map.prototype.has", object, member.key).ToBoolean() {
			return placeOfStateKey(at, member.key).Errorf("the key is given twice")
		}
		_, err = l.inspector.call("Map.prototype.set", object, member.key, member.value)
		if err != nil {
			return at.Wrap(err)
		}
	}
	return nil
}

func (l *stateLoader) addToSet(object *goja.Object, form *vmkit.StateForm, at *vmkit.StatePlace) error {
	list, err := form.List("$set")
	if err != nil {
		return err
	}
	for i, data := range list {
		member, err := l.reader.Read(data, at.At(i))
		if err != nil {
			return err
		}
		_, err = l.inspector.call("Set.prototype.add", object, member)
		if err != nil {
			return at.Wrap(err)
		}
	}
	return nil
}

func (l *stateLoader) addProperties(object *goja.Object, form *vmkit.StateForm, at *vmkit.StatePlace) error {
	pairs, err := form.Pairs("$entries")
	if err != nil {
		return err
	}
	// Indexes go first and in order, as goja takes longer over each that comes out of order. Unsigned, -1 is the largest.
	slices.SortStableFunc(form.Names, func(a, b string) int { return cmp.Compare(uint64(stateIndexOf(a)), uint64(stateIndexOf(b))) })
	for _, name := range form.Names {
		pairs = append(pairs, [2]any{name, form.Fields[name]})
	}
	properties, err := l.readPairs(pairs, at)
	if err != nil {
		return err
	}
	for _, property := range properties {
		err = l.addProperty(object, form, property)
		if err != nil {
			return placeOfStateKey(at, property.key).Wrap(err)
		}
	}
	return nil
}

func (l *stateLoader) addProperty(object *goja.Object, form *vmkit.StateForm, property stateProperty) error {
	if !goja.IsString(property.key) {
		return errors.New("an object's key must be a string")
	}
	if !goja.IsUndefined(l.inspector.descriptor(object, property.key)) {
		return errors.New("the key is given twice")
	}
	index := stateIndexOf(property.key.String())
	isArray := form.Has("$list") || form.Has("$length")
	if index >= 0 && (form.Has("$typed") || (isArray && index >= lengthOf(object))) {
		return errors.New("the index is past the end of the array")
	}
	return l.inspector.define(object, property)
}

func (l *stateLoader) lock(object *goja.Object, form *vmkit.StateForm, at *vmkit.StatePlace) error {
	if !form.Has("$lock") {
		return nil
	}
	lock, _ := form.Tags["$lock"].(string)
	if lock != "freeze" && lock != "seal" && lock != "preventExtensions" {
		return at.At("$lock").Wrap(plaindata.Mismatch(`"freeze", "seal" or "preventExtensions"`, form.Tags["$lock"]))
	}
	_, err := l.inspector.call("Object."+lock, goja.Undefined(), object)
	if err != nil {
		return at.Errorf("this object cannot take the $lock %q", lock)
	}
	return nil
}
