package pack

import (
	"reflect"
	"strings"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/script/plaindata"
)

// A Go component has only text for keys. Two kinds hold a script's own tables, and so must give Lua {[101] = true} back as it
// was: a plugin's component, which is such a table, and the script component, for its args.

// componentValue is a value of a component's struct, with the number keys that a script wrote in it. Those may be nil.
type componentValue struct {
	fields reflect.Value
	keys   *plaindata.NumberKeys
}

// scriptNumberKeys is the component of an entity whose script component has number keys.
type scriptNumberKeys struct {
	Keys *plaindata.NumberKeys
}

// setScriptNumberKeys remembers the number keys of an entity's script component, or forgets them for nil.
func setScriptNumberKeys(world *ecs.World, e ecs.Entity, keys *plaindata.NumberKeys) {
	if keys == nil {
		ecs.Remove[scriptNumberKeys](world, e)
	} else {
		ecs.Set(world, e, scriptNumberKeys{keys})
	}
}

func scriptNumberKeysOf(world *ecs.World, e ecs.Entity) *plaindata.NumberKeys {
	if held := ecs.Get[scriptNumberKeys](world, e); held != nil {
		return held.Keys
	}
	return nil
}

// defaults returns the value that a file or a script lays its fields over.
func (t *componentType) defaults() componentValue {
	if t.scripted != nil {
		return componentValue{t.Default, t.scripted.defaultKeys}
	}
	return componentValue{fields: t.Default}
}

// put gives an entity the component, as a part of the current build.
func (t *componentType) put(e ecs.Entity, value componentValue) {
	if t.scripted != nil {
		t.scripted.add(e, value)
		return
	}
	t.set(e, value.fields)
	if t.setKeys != nil {
		t.setKeys(e, value.keys)
	}
}

// copyFrom returns an entity's component without its private state, which removing it ends and adding it makes anew.
func (t *componentType) copyFrom(e ecs.Entity) componentValue {
	if t.scripted != nil {
		return t.scripted.declaredFields(e)
	}
	return componentValue{exportedFields(t.get(e)), t.keysAt(e, "")}
}

// keysAt returns the number keys at a dotted path in a Go component.
func (t *componentType) keysAt(e ecs.Entity, path string) *plaindata.NumberKeys {
	if t.getKeys == nil {
		return nil
	}
	return t.getKeys(e).At(splitFieldPath(path)...)
}

// withWrittenKeys returns a component's number keys after a write to a path. The empty path keeps the fields that it leaves out.
func withWrittenKeys(before *plaindata.NumberKeys, path string, written *plaindata.NumberKeys) *plaindata.NumberKeys {
	if path == "" {
		return before.Union(written)
	}
	return before.With(splitFieldPath(path), written)
}

// splitFieldPath returns the keys of a dotted path. The empty path has none.
func splitFieldPath(path string) []string {
	if path == "" {
		return nil
	}
	return strings.Split(path, ".")
}

// edit is write for data that comes from Go, which cannot say which keys are numbers. Those that were stay so.
func (cs *components) edit(e ecs.Entity, key, field string, data any) error {
	var keys *plaindata.NumberKeys
	if t := cs.byKey[key]; t != nil && (t.scripted != nil || t.getKeys != nil) && isCollection(data) {
		_, keys, _ = cs.read(e, key, field) // write reports what is wrong
	}
	return cs.write(e, key, field, data, keys)
}
