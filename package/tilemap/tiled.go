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

// addTiledFile gives a map the tiles of its Tiled file. For a new level it reads the file, and adds its layers and plans
// its objects too. Otherwise it keeps what old has read.
func (s *System) addTiledFile(m *Map, old *builtMap, newLevel bool) (spawns []plannedSpawn, err error) {
	built := m.built
	if newLevel {
		if err := s.readFile(built); err != nil {
			return nil, err
		}
	} else {
		built.source = old.source
		built.walls = old.walls
		built.files = old.files
		built.visibility = old.visibility
	}
	if m.inWorld && m.isWorld() {
		return nil, fmt.Errorf("%s: %w", m.Path, errWorldInWorld)
	}
	m.takeGridFrom(built.source)
	if err := m.checkGrid(); err != nil {
		return nil, fmt.Errorf("%s: %w", m.Path, err)
	}
	if err := s.addTiledTilesets(m); err != nil {
		return nil, fmt.Errorf("%s: %w", m.Path, err)
	}
	if !newLevel {
		return nil, nil
	}
	current := m.Layers
	if old != nil { // the layers are no longer only those that the user listed
		m.Layers = nil
	}
	if old != nil && old.file == m.Path && old.level != m.Level {
		m.Layers = old.sharedSettings(current)
	}
	if err := s.addTiledLayers(m); err != nil {
		return nil, fmt.Errorf("%s: %w", m.Path, err)
	}
	onlyRowsChanged := old != nil && old.isOfFile(m)
	if onlyRowsChanged {
		m.takeSettingsFrom(current)
	}
	spawns, err = s.planObjects(m)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", m.Path, err)
	}
	if onlyRowsChanged {
		m.Layers = current
	}
	built.visibility = visibilityOf(m.Layers)
	return spawns, nil
}

// sharedSettings returns what the layers of one level of an LDtk project hand on to the next, which has the same ones.
func (b *builtMap) sharedSettings(layers []Layer) (settings []Layer) {
	for _, l := range layers {
		i := slices.IndexFunc(b.source.Layers, func(read tiled.Layer) bool { return read.Name == l.Name })
		if l.Name == tiled.WorldLayer || (i < 0 && !b.source.IsWorld) {
			continue
		}
		hiddenByFile := i >= 0 && b.source.Layers[i].Hidden
		hidden := l.Hidden && !hiddenByFile
		settings = append(settings, Layer{Name: l.Name, Solid: l.Solid, OneWay: l.OneWay, Ghost: l.Ghost, Hidden: hidden, Z: l.Z})
	}
	return settings
}

// takeSettingsFrom replaces each layer that was just read by the one that stood for it before, so that the file's
// objects block and are drawn as they were. Tiled lets layers share a name, so the same place counts first.
func (m *Map) takeSettingsFrom(before []Layer) {
	earlier := Map{Layers: before}
	for i, read := range m.Layers {
		if i < len(before) && before[i].Name == read.Name {
			m.Layers[i] = before[i]
		} else if named := earlier.Layer(read.Name); named != nil {
			m.Layers[i] = *named
		}
	}
}

// addTiledLayers makes the file's layers the map's, in the same order, and merges in those that the user listed.
func (s *System) addTiledLayers(m *Map) error {
	listed := m.Layers
	sources := m.built.source.Layers
	m.Layers = make([]Layer, len(sources))
	for i := range sources {
		z := float64(i-len(sources)) * layerStep // below zero, so all are behind the map's entity
		l, err := s.convertLayer(&sources[i], z)
		if err != nil {
			return fmt.Errorf("layer %q: %w", sources[i].Name, err)
		}
		m.Layers[i] = l
	}
	for _, l := range listed {
		if err := m.mergeLayer(l); err != nil {
			return err
		}
	}
	return nil
}

// convertLayer turns a layer of a Tiled file into a [Layer]. It is drawn at z, unless it has a property "z".
func (s *System) convertLayer(from *tiled.Layer, z float64) (l Layer, err error) {
	properties := Properties(from.Properties)
	if err := properties.checkTypes("solid", "one_way", "ghost", "z"); err != nil {
		return l, err
	}
	if properties["z"] != nil {
		z = properties.Number("z")
	}
	l = Layer{
		Name: from.Name, Width: from.Width, Column: from.Column, Row: from.Row, Tiles: make([]Tile, len(from.Tiles)),
		Solid: properties.Bool("solid"), OneWay: properties.Bool("one_way"), Ghost: properties.Bool("ghost"),
		Hidden: from.Hidden, Z: z, Offset: pack.Vec(from.Offset), RepeatX: from.RepeatX, RepeatY: from.RepeatY, Properties: properties,
		TileSize: pack.Vec(from.TileSize), mode: from.Mode,
	}
	for i, t := range from.Tiles {
		l.Tiles[i] = Tile(t)
	}
	if tint := from.Tint; tint != (tiled.Color{1, 1, 1, 1}) {
		l.Color = new(colorOf(tint))
	}
	if factor := pack.Vec(from.Parallax); factor != pack.V(1, 1) {
		l.Parallax = &factor
	}
	if from.Image.Path != "" && s.library != nil {
		l.Image, _, err = s.tiledImage(from.Image)
	}
	return l, err
}

// mergeLayer applies a layer that the user listed to those of the file. One with no tiles and no picture only adds its
// settings to the file's layer of that name. Any other replaces that layer, or is added in front.
func (m *Map) mergeLayer(listed Layer) error {
	existing := m.Layer(listed.Name)
	onlySettings := len(listed.Tiles) == 0 && listed.Image == ""
	switch {
	case existing != nil && onlySettings:
		existing.Solid = existing.Solid || listed.Solid
		existing.OneWay = existing.OneWay || listed.OneWay
		existing.Ghost = existing.Ghost || listed.Ghost
		existing.Hidden = existing.Hidden || listed.Hidden
		existing.Z = cmp.Or(listed.Z, existing.Z)
	case existing != nil:
		*existing = listed
	case onlySettings && !m.isWorld(): // a world keeps them for its maps
		return m.unknownLayer(listed.Name)
	default:
		m.Layers = append(m.Layers, listed)
	}
	return nil
}
