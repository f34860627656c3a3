package codec

import (
	"reflect"

	"github.com/mitchellh/mapstructure"

	"github.com/jengine-go/jengine/script/plaindata"
)

// DecodeComponent is DecodeValue for the component registry, which decodes through mapstructure.
// That takes microseconds, so what scripts pass on every frame does not come this way.
func DecodeComponent(data any, target reflect.Value) error {
	if target.Kind() != reflect.Struct || isCustom(target) {
		return DecodeValue(data, target)
	}
	return fillAtomically(data, target, mapStruct)
}

// mapStruct gives mapstructure only exact field names and scalars that are known to fit. Left to
// itself it truncates numbers, merges lists into their defaults and guesses at letter case.
func mapStruct(data any, out reflect.Value) error {
	scalars := map[string]any{}
	err := eachField(data, out, func(f *plaindata.Field, data any, field reflect.Value) error {
		if !isScalar(field) || len(f.Index) > 1 {
			return decoder{}.fill(data, field)
		}
		checked := reflect.New(f.Type).Elem()
		err := decoder{}.fill(data, checked)
		scalars[f.Name] = checked.Interface()
		return err
	})
	if err != nil || len(scalars) == 0 {
		return err
	}
	mapper, err := mapstructure.NewDecoder(&mapstructure.DecoderConfig{
		Result:      out.Addr().Interface(),
		TagName:     "-",
		ErrorUnused: true,
		MatchName:   func(key, field string) bool { return key == field },
	})
	if err != nil {
		return err
	}
	return mapper.Decode(scalars)
}
