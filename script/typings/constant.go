package typings

import (
	"encoding/json"
	"maps"
	"slices"

	"github.com/jengine-go/jengine/script"
)

// constant is a constant or an enum's table as scripts see it.
type constant struct {
	name, doc    string
	shape        shape   // of the value; for an enum, its type
	members      []field // of an enum, each with its one value
	isCollection bool
}

// addEnums gives each enum a type, which is the union of its members' values.
func (api *description) addEnums() {
	for _, namespace := range api.namespaces {
		for _, c := range namespace.Constants {
			if !c.IsEnum {
				continue
			}
			var values []shape
			for _, member := range membersOf(c) {
				values = append(values, member.shape)
			}
			api.declared[c.Type] = api.takeName(typeName(c.Name))
			api.enums = append(api.enums, field{name: api.declared[c.Type], doc: c.Doc, shape: union(values...)})
		}
	}
}

// membersOf lists an enum's members, by name.
func membersOf(enum script.Const) []field {
	values, _ := enum.Value.Plain().(map[string]any)
	var members []field
	for _, name := range slices.Sorted(maps.Keys(values)) {
		members = append(members, field{name: name, shape: literalOf(values[name])})
	}
	return members
}

// literalOf returns the shape that allows only one string or number, or the nearest that both languages can write.
func literalOf(value any) shape {
	switch value := value.(type) {
	case string:
		return shape{kind: kindLiteral, text: quote(value)}
	case float64:
		text, err := json.Marshal(value)
		if err != nil { // it is not finite
			return newShape(kindNumber)
		}
		return shape{kind: kindLiteral, text: string(text)}
	case int64, uint64:
		return newShape(kindBigInteger)
	}
	return newShape(kindAny)
}

func (api *description) addConstants() {
	for _, namespace := range api.namespaces {
		for _, c := range namespace.Constants {
			api.constants[namespace.Name] = append(api.constants[namespace.Name], api.constantOf(c))
		}
	}
}

func (api *description) constantOf(c script.Const) constant {
	described := constant{name: c.Name, doc: c.Doc}
	switch c.Value.Plain().(type) {
	case nil:
		described.shape = newShape(kindNil)
	case float64: // even if its type could hold more
		described.shape = newShape(kindNumber)
		if api.declared[c.Type] != "" {
			described.shape = named(api.declared[c.Type])
		}
	case []any, map[string]any:
		described.shape = api.presentShape(c.Type)
		described.isCollection = !c.IsEnum
		api.givesReadOnly = api.givesReadOnly || described.isCollection
	default:
		described.shape = api.presentShape(c.Type)
	}
	if c.IsEnum {
		described.members = membersOf(c)
	}
	return described
}
