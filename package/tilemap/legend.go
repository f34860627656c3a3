package tilemap

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"maps"
	"slices"
	"unicode/utf8"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/polygon"
)

// mainLayer is the layer that Rows fill.
const mainLayer = "main"

// Symbol is what a character of a level stands for: a tile, an entity, or an entity on a tile.
// An entity is put at the centre of the cell.
type Symbol struct {
	Tile   Tile       `doc:"Its number in the tileset. The other fields then hold for that tile wherever it is."`
	Frame  string     `doc:"A frame of the tileset's atlas, in place of a number."`
	Color  pack.Color `doc:"Tints the tile, or fills the cell if there is no picture."`
	Solid  bool
	OneWay bool       `doc:"Blocks only what lands on it."`
	Points []pack.Vec `doc:"The polygon that blocks, as for a slope. (0, 0) is the cell's top left, and (1, 1) its bottom right."`

	Entity any `doc:"An entity to spawn: a prefab's path, or an entity as in a scene file."`
	// Spawn is Entity for Go. It gets a point of the world, and returns what it made, or zero.
	Spawn func(at pack.Vec) ecs.Entity
}

// tile returns what the symbol puts in its cell. If it describes a tile and gives no number, it gets one of its own.
func (symbol *Symbol) tile(char rune) Tile {
	describesTile := symbol.Frame != "" || symbol.Color != pack.Color{} || symbol.blocks()
	if symbol.Tile == 0 && describesTile {
		return firstSymbolTile + Tile(char)
	}
	return symbol.Tile
}

func (symbol *Symbol) blocks() bool { return symbol.Solid || symbol.OneWay || len(symbol.Points) > 0 }

// agreesWith reports whether two symbols give their tiles the same look and solidity.
func (symbol *Symbol) agreesWith(other Symbol) bool {
	blockAlike := symbol.Solid == other.Solid && symbol.OneWay == other.OneWay && slices.Equal(symbol.Points, other.Points)
	return blockAlike && symbol.Color == other.Color && symbol.Frame == other.Frame
}

// addLegend gives each symbol's tile its look and its solidity.
func (s *System) addLegend(m *Map) error {
	keyOfTile := map[Tile]string{} // the last key seen for each, to catch two symbols that disagree
	m.built.legendTiles = map[string]Tile{}
	for _, key := range slices.Sorted(maps.Keys(m.Legend)) {
		symbol := m.Legend[key]
		char, size := utf8.DecodeRuneInString(key)
		if size == 0 || size != len(key) {
			return fmt.Errorf("legend: the key %q must be one character", key)
		}
		m.built.legendTiles[key] = symbol.tile(char)
		id := symbol.tile(char).ID()
		if id == 0 {
			continue
		}
		if earlier, shared := keyOfTile[id]; shared && !symbol.agreesWith(m.Legend[earlier]) {
			return fmt.Errorf("legend: %q and %q are both tile %d, so they must look and block alike", earlier, key, id)
		}
		keyOfTile[id] = key
		if err := s.addSymbol(m, id, symbol); err != nil {
			return fmt.Errorf("legend: %q: %w", key, err)
		}
	}
	return nil
}

// addSymbol adds what a symbol says to the definition of its tile.
func (s *System) addSymbol(m *Map, id Tile, symbol Symbol) error {
	if symbol.Frame != "" && m.Tileset == "" {
		return errors.New("it names a frame, and the map has no tileset")
	}
	if err := m.built.table.check(symbol.Tile); err != nil {
		return err
	}
	def := m.built.table.edit(id)
	def.color = cmp.Or(symbol.Color, def.color)
	def.solid = def.solid || symbol.blocks()
	def.oneWay = def.oneWay || symbol.OneWay
	if err := def.setOutline(symbol.Points); err != nil {
		return fmt.Errorf("points: %w", err)
	}
	if symbol.Frame == "" || s.library == nil {
		return nil
	}
	img, err := s.library.Frame(string(m.Tileset), symbol.Frame)
	if err == nil {
		m.setImage(def, img)
	}
	return err
}

// setOutline makes a tile block by a polygon, given as fractions of its cell. With no points it does nothing.
func (def *tileDef) setOutline(points []pack.Vec) (err error) {
	if len(points) == 0 {
		return nil
	}
	for _, p := range points {
		if min(p.X, p.Y) < 0 || max(p.X, p.Y) > 1 {
			return fmt.Errorf("%v is outside the cell, which goes from (0, 0) to (1, 1)", p)
		}
	}
	def.parts, err = polygon.ConvexParts(points, pack.MaxHullPoints)
	def.partsFitCell = true
	return err
}

// lookUpSymbol returns what a character of the rows stands for. column and row are only for the error.
func (m *Map) lookUpSymbol(char rune, column, row int) (Symbol, error) {
	symbol, known := m.Legend[string(char)]
	if !known && char != ' ' && char != '.' {
		return symbol, fmt.Errorf("rows: column %d, row %d: %q is not in the legend", column, row, char)
	}
	return symbol, nil
}

// applyRows brings the main layer into line with the map's rows and legend, and returns what a new level has to spawn.
func (s *System) applyRows(m *Map, old *builtMap, newLevel bool) ([]plannedSpawn, error) {
	if !newLevel {
		return nil, m.applyLegendChange(old.legendTiles)
	}
	hadRows := old != nil && len(old.rows) > 0 // then the main layer must be emptied, even if there are none now
	if len(m.Rows) == 0 && !hadRows {
		return nil, nil
	}
	return s.fillRows(m)
}

// applyLegendChange gives the level's cells the tiles that their characters now stand for, in place of those that
// they stood for before. A cell that the game has changed stays as it is.
func (m *Map) applyLegendChange(before map[string]Tile) error {
	l := m.Layer(mainLayer)
	if l == nil || len(m.Rows) == 0 || maps.Equal(before, m.built.legendTiles) {
		return nil
	}
	tiles := slices.Clone(l.Tiles)
	for y, row := range m.Rows {
		for x, char := range []rune(row) {
			symbol, err := m.lookUpSymbol(char, x, y)
			if err != nil {
				return err
			}
			if i, inside := l.index(l.Column+x, l.Row+y); inside && tiles[i] == before[string(char)] {
				tiles[i] = symbol.tile(char)
			}
		}
	}
	m.replaceTiles(mainLayer, l.Width, tiles)
	return nil
}

// fillRows writes the level's tiles to the main layer, and returns what its characters spawn, in reading order.
func (s *System) fillRows(m *Map) (spawns []plannedSpawn, err error) {
	width := 0
	for _, row := range m.Rows {
		width = max(width, utf8.RuneCountInString(row))
	}
	if width > maxCells/max(len(m.Rows), 1) {
		return nil, fmt.Errorf("rows: the level is %d by %d, and the limit is %d cells", width, len(m.Rows), maxCells)
	}
	tiles := make([]Tile, width*len(m.Rows))
	m.replaceTiles(mainLayer, width, tiles) // first, since an isometric map's height decides where its cells are
	layout := m.grid()
	for y, row := range m.Rows {
		for x, char := range []rune(row) {
			symbol, err := m.lookUpSymbol(char, x, y)
			if err != nil {
				return nil, err
			}
			tiles[y*width+x] = symbol.tile(char)
			center := layout.Center(image.Pt(x, y))
			if symbol.Entity != nil || symbol.Spawn != nil {
				spawns = append(spawns, s.planSymbol(symbol, center, fmt.Sprintf("rows: column %d, row %d: %q", x, y, char)))
			}
			if len(spawns) > maxSpawns {
				return nil, fmt.Errorf("rows: the level spawns more than %d entities", maxSpawns)
			}
		}
	}
	return spawns, nil
}

// planSymbol plans the entity of a symbol, at a point of the map's space.
func (s *System) planSymbol(symbol Symbol, center pack.Vec, where string) plannedSpawn {
	spawn := func(owner ecs.Entity) (ecs.Entity, error) {
		world := s.transforms.World(owner)
		if symbol.Spawn != nil {
			return symbol.Spawn(world.Apply(center)), nil
		}
		return s.host.SpawnData(symbol.Entity, placement{position: world.Apply(center), scale: pack.V(1, 1)})
	}
	return plannedSpawn{where: where, spawn: spawn}
}
