package pack

import (
	"maps"
	"strings"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/script/plaindata"
)

// bagNumberKeys is the component of an entity to whose bags a script has written a table with number keys. It holds them
// by bag and then by field, so that a write costs the same however many fields there are.
type bagNumberKeys map[string]map[string]*plaindata.NumberKeys

// splitPath returns the field that a path starts with, and the keys that lead on from it. Only a typed bag has dotted paths.
func (bs *bags) splitPath(name, path string) (field string, inside []string) {
	if bs.findTyped(name) == nil {
		return path, nil
	}
	keys := strings.Split(path, ".")
	return keys[0], keys[1:]
}

// numberKeys returns the number keys of data, which has been read from a path in a bag, or from the whole bag for "".
func (bs *bags) numberKeys(e ecs.Entity, name, path string, data any) *plaindata.NumberKeys {
	all := ecs.Get[bagNumberKeys](bs.world, e)
	if all == nil || !isCollection(data) {
		return nil
	}
	if path == "" {
		return &plaindata.NumberKeys{Inside: maps.Clone((*all)[name])}
	}
	field, inside := bs.splitPath(name, path)
	return (*all)[name][field].At(inside...)
}

func isCollection(data any) bool {
	switch data.(type) {
	case []any, map[string]any:
		return true
	}
	return false
}

// setNumberKeys remembers the number keys of what has been written to a path in a bag. They may be nil.
func (bs *bags) setNumberKeys(e ecs.Entity, name, path string, keys *plaindata.NumberKeys) {
	existing := ecs.Get[bagNumberKeys](bs.world, e)
	if existing == nil && keys == nil {
		return
	}
	var all bagNumberKeys
	if existing != nil && *existing != nil { // an edited save may hold null
		all = *existing
	} else {
		all = bagNumberKeys{}
		ecs.Set(bs.world, e, all)
	}
	field, inside := bs.splitPath(name, path)
	ofField := all[name][field].With(inside, keys)
	if ofField == nil {
		delete(all[name], field)
		return
	}
	if all[name] == nil {
		all[name] = map[string]*plaindata.NumberKeys{}
	}
	all[name][field] = ofField
}
