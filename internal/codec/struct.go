package codec

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/jengine-go/jengine/script/plaindata"
)

// Fields lists a struct's fields under the keys that the codec encodes them by.
func (c *Codec) Fields(t reflect.Type) []plaindata.Field {
	if c.Rich {
		return plaindata.MapstructureFields(t)
	}
	return plaindata.Fields(t)
}

// fieldByKey finds the field that a key is decoded into. For an unknown key, that is the field tagged remain, if there is one.
func (c *Codec) fieldByKey(t reflect.Type, key string) (f *plaindata.Field, isUnknown bool, err error) {
	if c.Rich {
		f, err = richFieldByKey(t, key)
	} else {
		f, err = plaindata.FieldByKey(t, key)
	}
	if err == nil {
		return f, false, nil
	}
	tagged := plaindata.MapstructureFields(t)
	if i := slices.IndexFunc(tagged, func(f plaindata.Field) bool { return f.Remain }); i >= 0 {
		return &tagged[i], true, nil
	}
	return nil, true, err
}

// richFieldByKey takes only the keys that a rich codec writes, so that a field tagged "-" is out of a script's reach.
func richFieldByKey(t reflect.Type, key string) (*plaindata.Field, error) {
	fields := plaindata.MapstructureFields(t)
	for i := range fields {
		if fields[i].Key == key && !fields[i].Remain {
			return &fields[i], nil
		}
	}
	return nil, plaindata.UnknownField(key, fields)
}

// fillStruct decodes the fields that data gives, by their exact keys.
func (d decoder) fillStruct(data any, out reflect.Value) error {
	if err := d.checkVisible(out.Type()); err != nil {
		return err
	}
	given, err := AsMap(data)
	if err != nil {
		return err
	}
	keys := make([]string, 0, 16) // most fit on the stack
	for key := range given {
		keys = append(keys, key)
	}
	slices.Sort(keys)
	var remainField reflect.Value
	var remaining map[string]any
	filled := make([]filledField, 0, 16)
	for _, key := range keys {
		f, isUnknown, err := d.fieldByKey(out.Type(), key)
		if err != nil && given[key] == nil { // null counts as absent: a Lua table may remember one that its script cannot see
			continue
		}
		if err != nil {
			return err
		}
		field := out.FieldByIndex(f.Index)
		switch {
		case isUnknown && remaining == nil:
			remainField, remaining = field, map[string]any{key: given[key]}
		case isUnknown:
			remaining[key] = given[key]
		case given[key] == nil && !nullable(field): // as in Lua, where a nil field is an absent one
		default:
			if err := checkNotFilled(filled, key, f); err != nil {
				return err
			}
			filled = append(filled, filledField{key, f})
			if err := d.fill(given[key], field); err != nil {
				return plaindata.At(key, err)
			}
		}
	}
	if remaining == nil {
		return nil
	}
	return d.fillRemaining(remaining, remainField)
}

// filledField is a field that has been decoded, with the key that it was given by.
type filledField struct {
	key   string
	field *plaindata.Field
}

// checkNotFilled refuses a second key for one field, whose value would replace the first in silence.
func checkNotFilled(filled []filledField, key string, f *plaindata.Field) error {
	for _, earlier := range filled {
		if slices.Equal(earlier.field.Index, f.Index) {
			return fmt.Errorf("%q and %q are the same field: give only one", earlier.key, key)
		}
	}
	return nil
}

// fillRemaining decodes into a struct's remain field. Its keys count as the struct's, so those left out keep their values.
func (d decoder) fillRemaining(remaining map[string]any, out reflect.Value) error {
	before := Clone(out)
	if err := d.fillMap(remaining, out); err != nil {
		return err
	}
	for key, value := range before.Seq2() {
		if !out.MapIndex(key).IsValid() {
			out.SetMapIndex(key, value)
		}
	}
	return nil
}

func (e encoder) encodeStruct(v reflect.Value, depth int) (any, error) {
	if err := e.checkVisible(v.Type()); err != nil {
		return nil, err
	}
	if e.records != nil {
		return e.makeRecord(v, planOf(v.Type()), depth)
	}
	fields := e.Fields(v.Type())
	out := make(map[string]any, len(fields))
	for i := range fields {
		f := &fields[i]
		field := v.FieldByIndex(f.Index)
		if f.OmitEmpty && field.IsZero() {
			continue
		}
		data, err := e.encode(field, depth+1)
		if err != nil {
			return nil, AtUnlessTooDeep(f.Key, err)
		}
		if f.Remain {
			err = addRemaining(out, data, fields)
		} else if data != nil {
			out[f.Key] = data
		}
		if err != nil {
			return nil, err
		}
	}
	return out, nil
}

// addRemaining puts the entries of a struct's remain field beside its other fields.
func addRemaining(out map[string]any, remain any, fields []plaindata.Field) error {
	entries, err := AsMap(remain)
	if err != nil {
		return err
	}
	for _, f := range fields {
		if _, taken := entries[f.Key]; taken && !f.Remain {
			return fmt.Errorf("the key %q is both a field and among the remaining keys", f.Key)
		}
	}
	for key, data := range entries {
		out[key] = data
	}
	return nil
}
