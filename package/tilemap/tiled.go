package tilemap

import (
	"cmp"
	"fmt"
	"slices"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/tilemap/internal/tiled"
)

// layerStep is the difference in Z between neighbouring layers of a Tiled map.
const layerStep = 0.001

func (b *built) parallaxOrigin() pack.Vec {
	if b.source == nil {
		return pack.Vec{}
	}
	return pack.Vec(b.source.ParallaxOrigin)
}

// addFile gives a map the tiles of its Tiled file and, if it is fresh, the file's layers and objects.
func (s *System) addFile(m *Map, old *built, fresh bool) (spawns []spawn, err error) {
	b := m.built
	if !fresh {
		b.source, b.walls = old.source, old.walls
	} else if b.source, err = tiled.Read(s.host.Assets(), string(m.Path)); err != nil {
		return nil, err
	}
	m.TileSize = pack.V(b.source.TileWidth, b.source.TileHeight)
	if err = s.addTiledSets(m); err == nil && fresh {
		if old != nil { // the layers are the last file's, not the user's
			m.Layers = nil
		}
		spawns, err = s.addTiledLayers(m)
		b.source.Layers = nil
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", m.Path, err)
	}
	return spawns, nil
}

func (s *System) addTiledLayers(m *Map) (spawns []spawn, err error) {
	given, sources := m.Layers, m.built.source.Layers
	m.Layers = make([]Layer, len(sources))
	for i := range sources {
		if m.Layers[i], err = s.tiledLayer(&sources[i], float64(i-len(sources))*layerStep); err != nil {
			return nil, fmt.Errorf("layer %q: %w", sources[i].Name, err)
		}
	}
	for _, l := range given {
		if err := m.merge(l); err != nil {
			return nil, err
		}
	}
	for i := range sources {
		for _, o := range sources[i].Objects {
			next, err := s.objectSpawn(m, &m.Layers[i], o)
			if err != nil {
				return nil, fmt.Errorf("layer %q: object %d: %w", sources[i].Name, o.ID, err)
			}
			spawns = append(spawns, next)
		}
	}
	return spawns, nil
}

func (s *System) tiledLayer(from *tiled.Layer, z float64) (l Layer, err error) {
	p := Properties(from.Properties)
	if err := p.checkReserved("solid", "one_way", "ghost", "z"); err != nil {
		return l, err
	}
	if p["z"] != nil {
		z = p.Number("z")
	}
	l = Layer{
		Name: from.Name, Width: from.Width, Column: from.Column, Row: from.Row, Tiles: make([]Tile, len(from.Tiles)),
		Solid: p.Bool("solid"), OneWay: p.Bool("one_way"), Ghost: p.Bool("ghost"),
		Hidden: from.Hidden, Z: z, Offset: pack.Vec(from.Offset), RepeatX: from.RepeatX, RepeatY: from.RepeatY, Properties: p,
	}
	for i, t := range from.Tiles {
		l.Tiles[i] = Tile(t)
	}
	if c := from.Tint; c != (tiled.Color{1, 1, 1, 1}) {
		l.Color = &pack.Color{R: c[0], G: c[1], B: c[2], A: c[3]}
	}
	if factor := pack.Vec(from.Parallax); factor != pack.V(1, 1) {
		l.Parallax = &factor
	}
	if from.Image.Path != "" && s.library != nil {
		l.Image, _, err = s.tiledImage(from.Image)
	}
	return l, err
}

// merge lays a layer that the user listed over those of the file.
func (m *Map) merge(given Layer) error {
	own, onlySettings := m.Layer(given.Name), len(given.Tiles) == 0 && given.Image == ""
	switch {
	case own != nil && onlySettings:
		own.Solid, own.OneWay, own.Ghost = own.Solid || given.Solid, own.OneWay || given.OneWay, own.Ghost || given.Ghost
		own.Hidden, own.Z = own.Hidden || given.Hidden, cmp.Or(given.Z, own.Z)
	case own != nil:
		*own = given
	case onlySettings:
		return m.unknownLayer(given.Name)
	default:
		m.Layers = append(m.Layers, given)
	}
	return nil
}

// checkReserved refuses a property that the engine reads if its type is wrong, which would otherwise do nothing.
func (p Properties) checkReserved(names ...string) error {
	for _, name := range slices.DeleteFunc(names, func(name string) bool { return p[name] == nil }) {
		var fits bool
		var want string
		switch name {
		case "z":
			_, fits = p[name].(float64)
			want = "float"
		case "prefab":
			_, fits = p[name].(string)
			want = "file or string"
		default:
			_, fits = p[name].(bool)
			want = "bool"
		}
		if !fits {
			return fmt.Errorf("the property %q must be of type %s", name, want)
		}
	}
	return nil
}
