package replay

import (
	"cmp"
	"reflect"

	"github.com/jengine-go/jengine/script/plaindata"
)

// withOldKeys returns the plain form of a value of a Go type with its fields' keys as the first release wrote them, such as
// target_i_ds for target_ids. Keys are hashed, so that release's recordings need them. What an interface holds is left alone.
// A field that has been added since is left out if it is tagged `replay:"added"`.
func withOldKeys(data any, goType reflect.Type) any {
	goType = withoutPointers(goType)
	if goType == nil || reflect.PointerTo(goType).Implements(reflect.TypeFor[plaindata.Marshaler]()) {
		return data
	}
	switch data := data.(type) {
	case []any:
		list := make([]any, len(data))
		for i, item := range data {
			list[i] = withOldKeys(item, itemType(goType, ""))
		}
		return list
	case map[string]any:
		fields := make(map[string]any, len(data))
		for key, item := range data {
			if old, existed := oldKey(goType, key); existed {
				fields[old] = withOldKeys(item, itemType(goType, key))
			}
		}
		return fields
	}
	return data
}

func oldKey(container reflect.Type, key string) (old string, existed bool) {
	if container.Kind() != reflect.Struct {
		return key, true
	}
	f, err := plaindata.FieldByKey(container, key)
	if err != nil {
		return key, true
	}
	return cmp.Or(f.OldKey, key), container.FieldByIndex(f.Index).Tag.Get("replay") != "added"
}
