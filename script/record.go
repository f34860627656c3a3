package script

import "github.com/jengine-go/jengine/internal/codec"

// This file lets a backend move structs with no map in between. A backend that ignores it gets and gives maps.

// RecordMaker makes a VM's own tables or objects for the structs in a query's result. A backend asks for that by leaving one in
// the Data of the result that it passes to [GoFunc.InvokeContext]. The result is then plain data with records in it.
type RecordMaker interface {
	// NewRecord returns an empty record, with room for some fields. They are then set in the order of their keys.
	NewRecord(fields int) any
	// SetNumber sets a field to a number, with no allocation.
	SetNumber(record any, key string, n float64)
	// SetData takes plain data, which may be a record or hold some.
	SetData(record any, key string, data any)
}

// StructArgument is an argument that a backend fills straight from a script's table or object. If any method says that it
// cannot, the backend drops it and passes a map, from which the argument is decoded or refused as usual.
type StructArgument struct{ filler codec.Filler }

// StructArgument starts on the argument for Params[i], if that is a struct that can be filled in this way.
func (f *GoFunc) StructArgument(i int) (_ StructArgument, ok bool) {
	if i >= len(f.structPlans) || f.structPlans[i] == nil {
		return StructArgument{}, false
	}
	filler, ok := f.group.registry.codec.NewFiller(f.structPlans[i])
	return StructArgument{filler}, ok
}

// Set decodes a value into the field with a key.
func (a StructArgument) Set(key string, value *Value) (ok bool) {
	if value.Kind == KindNumber {
		return a.filler.SetNumber(key, value.Number)
	}
	return a.filler.SetData(key, value.Plain())
}

// Inside returns the field with a key, if that is a struct that can be filled in its turn. If not, use Set.
func (a StructArgument) Inside(key string) (_ StructArgument, ok bool) {
	filler, ok := a.filler.Inside(key)
	return StructArgument{filler}, ok
}

// Value returns the argument, to pass to the function that it was started for.
func (a StructArgument) Value() Value { return Value{Kind: KindData, Data: a.filler.Pointer()} }

// fillStructAt lets Params[i] be given as a [StructArgument].
func (f *GoFunc) fillStructAt(i int, plan *codec.Plan) {
	for len(f.structPlans) <= i {
		f.structPlans = append(f.structPlans, nil)
	}
	f.structPlans[i] = plan
}
