package codec

import (
	"reflect"

	"github.com/jengine-go/jengine/script/plaindata"
)

// withoutUnknown returns data without the keys that t would refuse.
func withoutUnknown(data any, t reflect.Type) any {
	if reflect.PointerTo(t).Implements(reflect.TypeFor[plaindata.Unmarshaler]()) {
		return data
	}
	list, isList := data.([]any)
	object, isObject := data.(map[string]any)
	switch {
	case t.Kind() == reflect.Pointer:
		return withoutUnknown(data, t.Elem())
	case (t.Kind() == reflect.Slice || t.Kind() == reflect.Array) && isList:
		kept := make([]any, len(list))
		for i, item := range list {
			kept[i] = withoutUnknown(item, t.Elem())
		}
		return kept
	case t.Kind() == reflect.Map && isObject:
		kept := make(map[string]any, len(object))
		for key, item := range object {
			kept[key] = withoutUnknown(item, t.Elem())
		}
		return kept
	case t.Kind() == reflect.Struct && isObject:
		kept := map[string]any{}
		for key, item := range object {
			f, isUnknown, err := plain.fieldByKey(t, key)
			switch {
			case err != nil:
			case isUnknown:
				kept[key] = item
			default:
				kept[key] = withoutUnknown(item, f.Type)
			}
		}
		return kept
	}
	return data
}
