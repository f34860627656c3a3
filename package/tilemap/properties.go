package tilemap

import (
	"fmt"

	"github.com/jengine-go/jengine/ecs"
)

// Properties are the custom properties that Tiled gives a map, a layer, a tile or an object. A colour is
// "#rrggbbaa", a file is its path under the assets folder, and an object is its id. JSON does not give the types of
// a class's members: there, any text of the form "#aarrggbb" is a colour, and a file stays as it is written.
// For LDtk they are the fields of a level or an entity, and the tags of a tile.
// The methods give the zero value for one that is absent or of another type.
type Properties map[string]any

// Bool returns a property that is true or false.
func (p Properties) Bool(name string) bool {
	value, _ := p[name].(bool)
	return value
}

// Number returns a property that is an int, a float or an object.
func (p Properties) Number(name string) float64 {
	value, _ := p[name].(float64)
	return value
}

// Text returns a property that is a string, a colour or a file.
func (p Properties) Text(name string) string {
	value, _ := p[name].(string)
	return value
}

// Class returns the members of a property whose type is a class.
func (p Properties) Class(name string) Properties {
	value, _ := p[name].(map[string]any)
	return value
}

// checkTypes checks those of the named properties that are set. They are ones that the engine reads, and with the wrong
// type they would silently do nothing.
func (p Properties) checkTypes(names ...string) error {
	for _, name := range names {
		value := p[name]
		if value == nil {
			continue
		}
		var fits bool
		var want string
		switch name {
		case "z":
			_, fits = value.(float64)
			want = "float"
		case "prefab":
			_, fits = value.(string)
			want = "file or string"
		default:
			_, fits = value.(bool)
			want = "bool"
		}
		if !fits {
			return fmt.Errorf("the property %q must be of type %s", name, want)
		}
	}
	return nil
}

// boolOr returns a property that is true or false, or fallback if it is not set.
func (p Properties) boolOr(name string, fallback bool) bool {
	if p[name] == nil {
		return fallback
	}
	return p.Bool(name)
}

// Properties returns the custom properties of the entity's Tiled map, or the fields of its LDtk level.
// A layer's are in its [Layer].
func (s *System) Properties(e ecs.Entity) Properties {
	if m, err := s.needMap(e); err == nil && m.built.source != nil {
		return m.built.source.Properties
	}
	return nil
}

// TileProperties returns the custom properties that a tileset of the entity's map gives a tile.
func (s *System) TileProperties(e ecs.Entity, tile Tile) Properties {
	if m, err := s.needMap(e); err == nil && m.built.table.get(tile) != nil {
		return m.built.table.get(tile).properties
	}
	return nil
}
