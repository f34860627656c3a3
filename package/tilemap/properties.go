package tilemap

import "github.com/jengine-go/jengine/ecs"

// Properties are the custom properties that Tiled gives a map, a layer, a tile or an object. A colour is
// "#rrggbbaa", a file is its path under the assets folder, and an object is its id.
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

// Properties returns those of the entity's Tiled map. A layer's are in its [Layer].
func (s *System) Properties(e ecs.Entity) Properties {
	if m, err := s.need(e); err == nil && m.built.source != nil {
		return m.built.source.Properties
	}
	return nil
}

// TileProperties returns those of a tile of the entity's Tiled map.
func (s *System) TileProperties(e ecs.Entity, tile Tile) Properties {
	if m, err := s.need(e); err == nil && m.built.kinds.get(tile) != nil {
		return m.built.kinds.get(tile).properties
	}
	return nil
}
