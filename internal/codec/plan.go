package codec

import (
	"encoding"
	"reflect"
	"sort"
	"sync"

	"github.com/jengine-go/jengine/script/plaindata"
)

// Plan is what the codec works out once about a struct type, so that its values cross to and from a script a field at a
// time, with no map in between. It follows from the type alone, so engines share it. A rich codec uses none.
type Plan struct {
	goType reflect.Type
	fields []plannedField // by key, which is the order in which a script meets them
}

type plannedField struct {
	*plaindata.Field
	isFloat  bool  // a float64 with no methods
	writable *Plan // if it is a struct that is encoded as its fields
	readable *Plan // if it is one that is decoded as its fields
}

var plans sync.Map

func planOf(t reflect.Type) *Plan {
	cached, _ := plans.Load(t)
	if plan, ok := cached.(*Plan); ok {
		return plan
	}
	plan := &Plan{goType: t}
	fields := plaindata.Fields(t)
	for i := range fields {
		f := plannedField{Field: &fields[i], isFloat: fields[i].Type == reflect.TypeFor[float64]()}
		if isVisibleStruct(f.Type) && !HasOwnForm(f.Type) {
			f.writable = planOf(f.Type) // a struct cannot hold itself, so this ends
		}
		if takesFields(f.Type) {
			f.readable = planOf(f.Type)
		}
		plan.fields = append(plan.fields, f)
	}
	sort.Slice(plan.fields, func(i, j int) bool { return plan.fields[i].Key < plan.fields[j].Key })
	plans.Store(t, plan)
	return plan
}

// isVisibleStruct reports whether a type is a struct that checkVisible would never refuse.
func isVisibleStruct(t reflect.Type) bool {
	return t.Kind() == reflect.Struct && t.PkgPath() != "context" && len(plaindata.Fields(t)) > 0
}

// HasOwnForm reports whether a type may be encoded by a method of its own, and not by its kind.
func HasOwnForm(t reflect.Type) bool {
	if t.Kind() != reflect.Pointer {
		t = reflect.PointerTo(t)
	}
	return t.Implements(reflect.TypeFor[plaindata.Opaque]()) ||
		t.Implements(reflect.TypeFor[plaindata.Marshaler]()) ||
		t.Implements(reflect.TypeFor[encoding.TextMarshaler]())
}

// takesFields reports whether a map is decoded into a type field by field. pack.Vec has a method that reads a list too, but
// it reads a map just as any struct does. It is known by its name, since its package imports this one.
func takesFields(t reflect.Type) bool {
	isVec := t.Name() == "Vec" && t.PkgPath() == "github.com/jengine-go/jengine/package"
	return isVec || isVisibleStruct(t) && !isCustom(reflect.New(t).Elem())
}

// find returns the field with a key, or nil. Structs are small, so going through them is quicker than hashing.
func (p *Plan) find(key string) *plannedField {
	for i := range p.fields {
		if p.fields[i].Key == key {
			return &p.fields[i]
		}
	}
	return nil
}

// RecordMaker makes a VM's own tables or objects. See script.RecordMaker.
type RecordMaker interface {
	NewRecord(fields int) any
	SetNumber(record any, key string, n float64)
	SetData(record any, key string, data any)
}

// Reflected is a value that is yet to be encoded, as [EncodeValue] would. A query returns one to spare a copy.
type Reflected struct{ Value reflect.Value }

// Encode returns the value with its structs made by records, or as maps if that is nil.
func (r Reflected) Encode(records RecordMaker) (any, error) {
	return encoder{Codec: plain, records: records, cleansForms: true}.encode(r.Value, 0)
}

// makeRecord is encodeStruct for an encoder that has records.
func (e encoder) makeRecord(v reflect.Value, plan *Plan, depth int) (_ any, err error) {
	record := e.records.NewRecord(len(plan.fields))
	for i := range plan.fields {
		f := &plan.fields[i]
		field := v.FieldByIndex(f.Index)
		var data any
		switch {
		case f.OmitEmpty && field.IsZero():
		case f.isFloat:
			e.records.SetNumber(record, f.Key, field.Float())
		case f.writable != nil && len(e.Objects) == 0:
			data, err = e.makeRecord(field, f.writable, depth+1)
		default:
			data, err = e.encode(field, depth+1)
		}
		if err != nil {
			return nil, AtUnlessTooDeep(f.Key, err)
		}
		if data != nil {
			e.records.SetData(record, f.Key, data)
		}
	}
	return record, nil
}

// PlanToFill returns the plan for filling a type, or nil if it has to be decoded from a map.
func (c *Codec) PlanToFill(t reflect.Type) *Plan {
	if c.Rich || c.Hook != nil || !takesFields(t) {
		return nil
	}
	return planOf(t)
}

// Filler decodes a new struct a field at a time. It gives no errors: where it cannot, decode the whole from a map, which
// knows every key that a field goes by, and says what is wrong.
type Filler struct {
	codec *Codec
	plan  *Plan
	out   reflect.Value
}

// NewFiller starts on a zero struct. ok is false if the struct is an enum's type, which is checked whole.
func (c *Codec) NewFiller(plan *Plan) (_ Filler, ok bool) {
	return Filler{codec: c, plan: plan, out: reflect.New(plan.goType).Elem()}, c.Enums[plan.goType] == nil
}

// Pointer returns the struct.
func (f Filler) Pointer() any { return f.out.Addr().Interface() }

// SetNumber is SetData for a number, with no allocation for a float64.
func (f Filler) SetNumber(key string, n float64) bool {
	field := f.plan.find(key)
	if field == nil || !field.isFloat || n-n != 0 || len(f.codec.Enums) > 0 { // n-n is not 0 for NaN and the infinities
		return f.SetData(key, n)
	}
	f.out.FieldByIndex(field.Index).SetFloat(n)
	return true
}

// SetData decodes plain data into a field. Null leaves it zero.
func (f Filler) SetData(key string, data any) bool {
	field := f.plan.find(key)
	return field != nil && (data == nil || f.codec.DecodeNew(data, f.out.FieldByIndex(field.Index)) == nil)
}

// Inside returns the filler of a field that is a struct.
func (f Filler) Inside(key string) (_ Filler, ok bool) {
	field := f.plan.find(key)
	if field == nil || field.readable == nil || f.codec.Enums[field.Type] != nil {
		return Filler{}, false
	}
	return Filler{codec: f.codec, plan: field.readable, out: f.out.FieldByIndex(field.Index)}, true
}
