package online

import (
	"fmt"

	"github.com/jengine-go/jengine/internal/codec"
	"github.com/jengine-go/jengine/net/internal/wire"
)

// describe returns an entity as a scene file would write it.
func (r *replicas) describe(state *wire.Entity) (map[string]any, error) {
	components, bags := map[string]any{}, map[string]any{}
	for first, part := range state.Layout.EachPart() {
		data, err := r.partData(state, first, part)
		if err != nil {
			return nil, err
		}
		if part.IsBag {
			bags[part.Key] = data
		} else {
			components[part.Key] = data
		}
	}
	description := map[string]any{"components": components, "custom": bags}
	for key, at := range map[string]int{"name": wire.AtName, "tags": wire.AtTags, "prefab": wire.AtPrefab} {
		if state.Values[at].Text == "" {
			continue
		}
		data, _, err := r.plain(&state.Layout.Fields[at], state.Values[at])
		if err != nil {
			return nil, err
		}
		description[key] = data
	}
	return description, nil
}

// partData returns all that an entity has of a part, whose values start at first.
func (r *replicas) partData(state *wire.Entity, first int, part *wire.Part) (any, error) {
	var whole any = map[string]any{}
	for i := range part.Fields {
		data, isKnown, err := r.plain(&part.Fields[i], state.Values[first+i])
		if err != nil {
			return nil, fmt.Errorf("%s: %w", part.Key, err)
		}
		if isKnown && (data != nil || !part.IsBag) {
			whole = codec.WithField(whole, part.Fields[i].Path, data)
		}
	}
	return whole, nil
}

// plain returns a value as plain data, with the client's entities in place of the room's. One that the room could never read
// is not known.
func (r *replicas) plain(field *wire.Field, value wire.Value) (data any, isKnown bool, err error) {
	switch field.Kind {
	case wire.Number:
		data = value.Number
	case wire.Flag:
		data = value.Number != 0
	case wire.Text:
		data = value.Text
	case wire.Data:
		if value.Text == "" {
			return nil, false, nil
		}
		data, err = wire.ParseData([]byte(value.Text))
	}
	for _, path := range field.References {
		data = r.withOwnEntities(data, path)
	}
	return data, true, err
}

// withOwnEntities replaces the room's entities at the end of a path, in place. One that the client cannot see becomes 0.
func (r *replicas) withOwnEntities(data any, path []string) any {
	switch data := data.(type) {
	case float64:
		if len(path) == 0 {
			return float64(r.byID[idIn(data)])
		}
	case []any:
		for i := 0; i < len(data) && len(path) > 0 && path[0] == "*"; i++ {
			data[i] = r.withOwnEntities(data[i], path[1:])
		}
	case map[string]any:
		for key, item := range data {
			if len(path) > 0 && (path[0] == "*" || path[0] == key) {
				data[key] = r.withOwnEntities(item, path[1:])
			}
		}
	}
	return data
}
