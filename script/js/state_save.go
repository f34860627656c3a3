// This file saves a state object, in the file format that script/vmkit/state_save.go describes. In JavaScript, plain
// objects, arrays and null are themselves. "$order" leaves out array indexes, which always come first. The rest is:
//
//	{"$undefined": true}
//	{"$bigint": "-12"}
//	{"$utf16": "ANg="}            a string with half of a surrogate pair: its units, low byte first, in base64
//	{"$length": 9, "4": true}     an array with holes
//	{"$map": [[key, value]]}
//	{"$set": [value]}
//	{"$date": 86400000}           in milliseconds since 1970
//	{"$buffer": "AAE="}           an ArrayBuffer, in base64
//	{"$typed": "Int8Array", "$list": [1, 2]}
//	{"$typed": "Int8Array", "$view": BUFFER, "$offset": 0, "$length": 2}
//	                              one that shares its buffer, covers only part of it, or holds a NaN; $offset is in bytes
//
// An object of any of these kinds has its own properties beside its tags, or in "$entries", and may also have:
//
//	"$lock": "freeze"             or "seal" or "preventExtensions": the function of Object that it was given to
//	"$prototype": "none"          for a plain object from Object.create(null)

package js

import (
	"encoding/base64"
	"encoding/binary"
	"errors"
	"maps"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/dop251/goja"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/vmkit"
)

// maxStateDigits is how long a saved BigInt may be, since the time to read one grows faster than its length.
const maxStateDigits = 100_000

var errStateDigits = errors.New("a saved BigInt cannot have more than " + strconv.Itoa(maxStateDigits) + " digits")

// stateTypedArrays are the kinds of typed array.
var stateTypedArrays = []string{
	"Int8Array", "Uint8Array", "Uint8ClampedArray", "Int16Array", "Uint16Array", "Int32Array", "Uint32Array",
	"Float16Array", "Float32Array", "Float64Array", "BigInt64Array", "BigUint64Array",
}

var _ script.StateSaver = (*instance)(nil)

// SaveState implements [script.StateSaver].
func (in *instance) SaveState() (any, error) {
	if in.vm.closed {
		return nil, script.ErrClosed // the script's variable can no longer be read
	}
	inspector, _ := stateInspectors.Get().(*stateInspector)
	defer stateInspectors.Put(inspector)
	state := in.currentState()
	first := newStateSaver(in.vm, inspector, nil)
	data, err := first.save(state)
	if err != nil || !first.splitsABuffer() {
		return data, err
	}
	// Only now is it known which typed arrays must be saved as views.
	return newStateSaver(in.vm, inspector, first.bufferUses).save(state)
}

// stateSaver is one pass over a state.
type stateSaver struct {
	vm         *vm
	inspector  *stateInspector
	writer     vmkit.StateWriter[*goja.Object]
	prototypes map[string]goja.Value // of each kind of object; the rarer ones are added as they are met

	bufferUses map[*goja.Object]int // for each ArrayBuffer, 1 for each typed array on it, and 1 if it is saved itself
	knownUses  map[*goja.Object]int // bufferUses of the pass before, if there was one
	listed     []*goja.Object       // the buffers of the typed arrays that have been saved as lists
}

// stateProperty is a property of an object, or a member of a Map or a Set.
type stateProperty struct{ key, value goja.Value }

// stateStep is a step of a path that no script could write.
type stateStep string

func newStateSaver(v *vm, inspector *stateInspector, knownUses map[*goja.Object]int) *stateSaver {
	prototypes := map[string]goja.Value{"Object": v.runtime.NewObject().Prototype(), "Array": v.runtime.NewArray().Prototype()}
	return &stateSaver{vm: v, inspector: inspector, prototypes: prototypes, bufferUses: map[*goja.Object]int{}, knownUses: knownUses}
}

func (s *stateSaver) save(state goja.Value) (any, error) {
	data, err := s.value(state, nil)
	if err != nil {
		return nil, err
	}
	return s.writer.Finish(data, s.object)
}

// splitsABuffer reports whether a typed array was saved as a list though something else uses its buffer.
func (s *stateSaver) splitsABuffer() bool {
	return slices.ContainsFunc(s.listed, func(buffer *goja.Object) bool { return s.bufferUses[buffer] > 1 })
}

func (s *stateSaver) value(value goja.Value, at *vmkit.StatePlace) (any, error) {
	switch value := value.(type) {
	case *goja.Object:
		return s.writer.Object(value, at), nil
	case *goja.Symbol:
		return nil, at.Errorf("a symbol cannot be saved")
	case goja.String:
		return saveStateString(value), nil
	}
	switch {
	case goja.IsUndefined(value):
		return map[string]any{"$undefined": true}, nil
	case goja.IsNumber(value):
		return value.ToFloat(), nil
	}
	integer, ok := value.Export().(*big.Int)
	if !ok {
		return value.Export(), nil // null or a boolean
	}
	digits := integer.String()
	if len(digits) > maxStateDigits {
		return nil, at.Wrap(errStateDigits)
	}
	return map[string]any{"$bigint": digits}, nil
}

// saveStateString returns a Go string, unless that would lose half of a surrogate pair.
func saveStateString(value goja.String) any {
	text := value.String()
	if !strings.ContainsRune(text, utf8.RuneError) {
		return text
	}
	units := make([]uint16, value.Length())
	var bytes []byte
	for i := range units {
		units[i] = value.CharAt(i)
		bytes = binary.LittleEndian.AppendUint16(bytes, units[i])
	}
	if slices.Equal(units, utf16.Encode([]rune(text))) {
		return text
	}
	return map[string]any{"$utf16": base64.StdEncoding.EncodeToString(bytes)}
}

// object returns an object's contents: tags for what its kind holds, and then its own properties.
func (s *stateSaver) object(object *goja.Object, at *vmkit.StatePlace) (any, error) {
	if what := s.vm.describeGoValue(object); what != "" {
		return nil, at.Errorf("%s cannot be saved", what)
	}
	kind := s.inspector.kind(object)
	err := s.checkKind(object, kind)
	if err != nil {
		return nil, at.Wrap(err)
	}
	lock := s.inspector.lock(object)
	properties, err := s.properties(object, kind, lock, at)
	if err != nil {
		return nil, err
	}
	tags := map[string]any{}
	switch kind {
	case "Object":
		if object.Prototype() == nil {
			tags["$prototype"] = "none"
		}
	case "Array":
		properties, err = s.array(tags, lengthOf(object), properties, at)
	case "Map", "Set":
		err = s.collection(tags, object, kind, at)
	case "Date":
		tags["$date"] = s.inspector.ask("Date.prototype.getTime", object).ToFloat()
	case "ArrayBuffer":
		err = at.Wrap(s.buffer(tags, object))
	default:
		err = s.typedArray(tags, object, kind, at)
	}
	if err != nil {
		return nil, err
	}
	if lock != "" {
		tags["$lock"] = lock
	}
	record, err := s.record(properties, at)
	if err != nil {
		return nil, err
	}
	maps.Copy(record, tags)
	if len(record) == 1 && record["$list"] != nil {
		return record["$list"], nil
	}
	return record, nil
}

// checkKind refuses an object that loading could not make again.
func (s *stateSaver) checkKind(object *goja.Object, kind string) error {
	if kind == "Function" || kind == "Proxy" {
		return errors.New("a " + strings.ToLower(kind) + " cannot be saved")
	}
	isBuiltIn := slices.Contains([]string{"Map", "Set", "Date", "ArrayBuffer"}, kind) || slices.Contains(stateTypedArrays, kind)
	if isBuiltIn && s.prototypes[kind] == nil {
		s.prototypes[kind] = s.inspector.ownValue(s.vm.runtime.GlobalObject(), kind, "prototype")
	}
	prototype := object.Prototype()
	if prototype == s.prototypes[kind] || (prototype == nil && kind == "Object") {
		return nil
	}
	class := s.inspector.ownValue(prototype, "constructor", "name")
	if goja.IsString(class) && class.String() != "" {
		return errors.New("an instance of " + class.String() + " cannot be saved")
	}
	return errors.New("an object with a prototype of its own cannot be saved")
}

// properties returns an object's own properties, but for an array's length and a typed array's items.
func (s *stateSaver) properties(object *goja.Object, kind, lock string, at *vmkit.StatePlace) ([]stateProperty, error) {
	keys := s.inspector.ownKeys(object)
	if slices.Contains(stateTypedArrays, kind) {
		keys = keys[s.inspector.typedArrayPart(object, `"length"`).ToInteger():]
	}
	properties := make([]stateProperty, 0, len(keys))
	for _, key := range keys {
		if !goja.IsString(key) {
			return nil, at.Errorf("a property with a symbol for a key cannot be saved")
		}
		descriptor := s.inspector.descriptor(object, key)
		value := propertyOf(descriptor, "value")
		if value == nil {
			return nil, placeOfStateKey(at, key).Errorf("a getter or setter cannot be saved")
		}
		is := func(attribute string) bool { return propertyOf(descriptor, attribute).ToBoolean() }
		if !is("writable") && lock != "freeze" {
			return nil, placeOfStateKey(at, key).Errorf("a read-only property cannot be saved, unless its object is frozen")
		}
		if kind == "Array" && key.String() == "length" {
			continue
		}
		if !is("enumerable") || (!is("configurable") && lock != "freeze" && lock != "seal") {
			return nil, placeOfStateKey(at, key).Errorf("a property that is not enumerable or not configurable cannot be saved")
		}
		properties = append(properties, stateProperty{key, value})
	}
	return properties, nil
}

func (s *stateSaver) values(properties []stateProperty, at *vmkit.StatePlace) ([]any, error) {
	values := make([]any, len(properties))
	for i, property := range properties {
		value, err := s.value(property.value, placeOfStateKey(at, property.key))
		if err != nil {
			return nil, err
		}
		values[i] = value
	}
	return values, nil
}

// pairs returns a list of [key, value].
func (s *stateSaver) pairs(properties []stateProperty, at *vmkit.StatePlace) ([]any, error) {
	pairs, err := s.values(properties, at)
	if err != nil {
		return nil, err
	}
	for i, property := range properties {
		key, err := s.value(property.key, at.At(stateStep("a key")))
		if err != nil {
			return nil, err
		}
		pairs[i] = []any{key, pairs[i]}
	}
	return pairs, nil
}

func (s *stateSaver) record(properties []stateProperty, at *vmkit.StatePlace) (map[string]any, error) {
	if slices.ContainsFunc(properties, stateProperty.hasBrokenKey) {
		pairs, err := s.pairs(properties, at)
		return map[string]any{"$entries": pairs}, err
	}
	values, err := s.values(properties, at)
	if err != nil {
		return nil, err
	}
	fields := make(map[string]any, len(properties))
	var order []string
	for i, property := range properties {
		name := property.key.String()
		fields[name] = values[i]
		if stateIndexOf(name) < 0 {
			order = append(order, name)
		}
	}
	return vmkit.StateRecord(fields, order), nil
}

// hasBrokenKey reports whether the key has half of a surrogate pair.
func (p stateProperty) hasBrokenKey() bool {
	key, _ := p.key.(goja.String)
	_, isText := saveStateString(key).(string)
	return !isText
}

// array sets an array's tag, and returns the properties that the tag does not cover.
func (s *stateSaver) array(tags map[string]any, length int64, properties []stateProperty, at *vmkit.StatePlace) ([]stateProperty, error) {
	// Indexes come first and in order, so there are no holes if the last one is in its own position.
	isDense := length == 0 || (length <= int64(len(properties)) && stateIndexOf(properties[length-1].key.String()) == length-1)
	if !isDense {
		tags["$length"] = float64(length)
		return properties, nil
	}
	list, err := s.values(properties[:length], at)
	tags["$list"] = list
	return properties[length:], err
}

func (s *stateSaver) collection(tags map[string]any, object *goja.Object, kind string, at *vmkit.StatePlace) error {
	members, err := s.inspector.members(object, kind)
	if err != nil {
		return at.Wrap(err)
	}
	if kind == "Map" {
		tags["$map"], err = s.pairs(members, at)
		return err
	}
	for i := range members {
		members[i].key = s.vm.runtime.ToValue(i) // an error names a Set's member by its position
	}
	tags["$set"], err = s.values(members, at)
	return err
}

func (s *stateSaver) buffer(tags map[string]any, object *goja.Object) error {
	buffer, _ := object.Export().(goja.ArrayBuffer)
	if !s.inspector.isFixedBuffer(object) {
		return errors.New("an ArrayBuffer that is detached or resizable cannot be saved")
	}
	s.bufferUses[object]++
	tags["$buffer"] = base64.StdEncoding.EncodeToString(buffer.Bytes())
	return nil
}

func (s *stateSaver) typedArray(tags map[string]any, array *goja.Object, kind string, at *vmkit.StatePlace) error {
	tags["$typed"] = kind
	buffer, _ := s.inspector.typedArrayPart(array, `"buffer"`).(*goja.Object)
	s.bufferUses[buffer]++
	bytes, _ := buffer.Export().(goja.ArrayBuffer)
	coversBuffer := s.inspector.typedArrayPart(array, `"byteLength"`).ToInteger() == int64(len(bytes.Bytes()))
	isOrdinary := s.inspector.isFixedBuffer(buffer) && len(s.inspector.ownKeys(buffer)) == 0 && s.inspector.lock(buffer) == ""
	isList := coversBuffer && isOrdinary && s.knownUses[buffer] <= 1
	list := make([]any, s.inspector.typedArrayPart(array, `"length"`).ToInteger())
	for i := 0; isList && i < len(list); i++ {
		item, err := s.value(array.GetIdx(int64(i)), at)
		if err != nil {
			return err
		}
		number, _ := item.(float64)
		isList = !math.IsNaN(number) // a list would lose its bits, which another view could read
		list[i] = item
	}
	if isList {
		s.listed = append(s.listed, buffer)
		tags["$list"] = list
		return nil
	}
	tags["$view"] = s.writer.Object(buffer, at.At("buffer"))
	tags["$offset"] = s.inspector.typedArrayPart(array, `"byteOffset"`).ToFloat()
	tags["$length"] = float64(len(list))
	return nil
}

// stateIndexOf returns the array index that a key is, or -1.
func stateIndexOf(name string) int64 {
	if name == "" || name[0] > '9' || (name[0] == '0' && name != "0") {
		return -1
	}
	index, err := strconv.ParseUint(name, 10, 32)
	if err != nil || index == math.MaxUint32 {
		return -1
	}
	return int64(index)
}

func placeOfStateKey(object *vmkit.StatePlace, key goja.Value) *vmkit.StatePlace {
	_, isObject := key.(*goja.Object)
	switch {
	case isObject:
		return object.At(stateStep("an object"))
	case goja.IsString(key) && stateIndexOf(key.String()) < 0:
		return object.At(key.String())
	}
	return object.At(stateStep(key.String()))
}
