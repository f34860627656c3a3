package inspector

import (
	"maps"
	"slices"
	"strconv"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/plaindata"
)

// setBagField writes a bag's field through the scripts' own calls, since those know which of a table's keys are numbers.
func (in *Inspector) setBagField(request setRequest) error {
	entity := script.Number(float64(request.Entity))
	place := []script.Value{entity, script.String(request.Bag), script.String(request.Field)}
	var old script.Value
	if err := in.findFunction("entity_get_custom").Invoke(place, &old); err != nil {
		return err
	}
	value, err := script.ValueOf(request.Value)
	if err != nil {
		return err
	}
	value.Keys = numberKeysOf(request.Value, old.Data, old.Keys)
	_, err = in.host.Registry().Call("entity_set_custom", entity, request.Bag, request.Field, value)
	return err
}

// numberKeysOf works out which keys of an edited value are meant as numbers, since JSON has only text for keys. Those that were
// there stay as they were. A new one that is written as a number is one, if its table had any.
func numberKeysOf(edited, old any, oldKeys *plaindata.NumberKeys) *plaindata.NumberKeys {
	if oldKeys == nil {
		return nil
	}
	keys := &plaindata.NumberKeys{Inside: map[string]*plaindata.NumberKeys{}}
	items, oldItems := itemsOf(edited), itemsOf(old)
	_, isMap := edited.(map[string]any)
	for _, key := range slices.Sorted(maps.Keys(items)) {
		oldItem, wasThere := oldItems[key]
		isNewNumber := !wasThere && len(oldKeys.Own) > 0 && isNumberText(key)
		if isMap && (oldKeys.Has(key) || isNewNumber) {
			keys.Own = append(keys.Own, key)
		}
		if inside := numberKeysOf(items[key], oldItem, oldKeys.At(key)); inside != nil {
			keys.Inside[key] = inside
		}
	}
	if len(keys.Own) == 0 && len(keys.Inside) == 0 {
		return nil
	}
	return keys
}

// itemsOf returns a map's items, or a list's by their positions from 0, as [plaindata.NumberKeys] has them. Other data has none.
func itemsOf(data any) map[string]any {
	list, isList := data.([]any)
	if !isList {
		items, _ := data.(map[string]any)
		return items
	}
	items := make(map[string]any, len(list))
	for i, item := range list {
		items[strconv.Itoa(i)] = item
	}
	return items
}

// isNumberText reports whether a key is a number in its plain form: "8" is, and "08" is not.
func isNumberText(key string) bool {
	number, err := strconv.ParseFloat(key, 64)
	return err == nil && isFinite(number) && strconv.FormatFloat(number, 'f', -1, 64) == key
}
