package tilemap

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"unicode/utf8"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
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
	OneWay bool `doc:"Blocks only what lands on it."`

	Entity any `doc:"An entity to spawn: a prefab's path, or an entity as in a scene file."`
	// Spawn is Entity for Go. It gets a point of the world, and returns what it made, or zero.
	Spawn func(at pack.Vec) ecs.Entity
}

// tile returns what the symbol puts in its cell.
func (sym *Symbol) tile(char rune) Tile {
	if sym.Tile == 0 && (sym.Frame != "" || sym.Color != pack.Color{} || sym.Solid || sym.OneWay) {
		return firstOwn + Tile(char)
	}
	return sym.Tile
}

// addLegend gives each symbol's tile its look and its solidity.
func (s *System) addLegend(m *Map, ks *kinds) error {
	first := map[Tile]string{}
	m.built.tiles = map[string]Tile{}
	for _, key := range slices.Sorted(maps.Keys(m.Legend)) {
		sym := m.Legend[key]
		char, size := utf8.DecodeRuneInString(key)
		if size == 0 || size != len(key) {
			return fmt.Errorf("legend: the key %q must be one character", key)
		}
		m.built.tiles[key] = sym.tile(char)
		t := sym.tile(char).ID()
		if t == 0 {
			continue
		}
		if earlier, shared := first[t]; shared {
			if o := m.Legend[earlier]; o.Solid != sym.Solid || o.OneWay != sym.OneWay || o.Color != sym.Color || o.Frame != sym.Frame {
				return fmt.Errorf("legend: %q and %q are both tile %d, so they must look and block alike", earlier, key, t)
			}
		}
		first[t] = key
		if err := s.addSymbol(m, ks, t, sym); err != nil {
			return fmt.Errorf("legend: %q: %w", key, err)
		}
	}
	return nil
}

func (s *System) addSymbol(m *Map, ks *kinds, t Tile, sym Symbol) (err error) {
	if sym.Frame != "" && m.Tileset == "" {
		return errors.New("it names a frame, and the map has no tileset")
	}
	if err := ks.check(sym.Tile); err != nil {
		return err
	}
	ks.edit(t, func(k *kind) {
		k.color, k.solid, k.oneWay = cmp.Or(sym.Color, k.color), k.solid || sym.Solid || sym.OneWay, k.oneWay || sym.OneWay
		if sym.Frame != "" && s.library != nil {
			k.image, err = s.library.Frame(string(m.Tileset), sym.Frame)
		}
	})
	return err
}

func (m *Map) symbol(char rune, column, row int) (Symbol, error) {
	sym, known := m.Legend[string(char)]
	if !known && char != ' ' && char != '.' {
		return sym, fmt.Errorf("rows: column %d, row %d: %q is not in the legend", column, row, char)
	}
	return sym, nil
}

// followLegend gives the level's cells the tiles that their characters now stand for, in place of those that
// they stood for before. A cell that the game has changed stays as it is.
func (m *Map) followLegend(before map[string]Tile) error {
	l := m.Layer(mainLayer)
	if l == nil || len(m.Rows) == 0 || maps.Equal(before, m.built.tiles) {
		return nil
	}
	tiles := slices.Clone(l.Tiles)
	for y, row := range m.Rows {
		for x, char := range []rune(row) {
			sym, err := m.symbol(char, x, y)
			if err != nil {
				return err
			}
			if i, inside := l.index(l.Column+x, l.Row+y); inside && tiles[i] == before[string(char)] {
				tiles[i] = sym.tile(char)
			}
		}
	}
	m.putTiles(mainLayer, l.Width, tiles)
	return nil
}

// fillRows writes the level's tiles to the main layer, and returns what its characters spawn, in reading order.
func (s *System) fillRows(m *Map) (spawns []spawn, err error) {
	width := 0
	for _, row := range m.Rows {
		width = max(width, utf8.RuneCountInString(row))
	}
	if width > maxCells/max(len(m.Rows), 1) {
		return nil, fmt.Errorf("rows: the level is %d by %d, and the limit is %d cells", width, len(m.Rows), maxCells)
	}
	tiles := make([]Tile, width*len(m.Rows))
	for y, row := range m.Rows {
		for x, char := range []rune(row) {
			sym, err := m.symbol(char, x, y)
			if err != nil {
				return nil, err
			}
			tiles[y*width+x] = sym.tile(char)
			center := pack.V(float64(x)+0.5, float64(y)+0.5).Mul(m.TileSize)
			if sym.Entity != nil || sym.Spawn != nil {
				spawns = append(spawns, s.symbolSpawn(sym, center, fmt.Sprintf("rows: column %d, row %d: %q", x, y, char)))
			}
			if len(spawns) > maxSpawns {
				return nil, fmt.Errorf("rows: the level spawns more than %d entities", maxSpawns)
			}
		}
	}
	m.putTiles(mainLayer, width, tiles)
	return spawns, nil
}

func (s *System) symbolSpawn(sym Symbol, center pack.Vec, place string) spawn {
	return spawn{place, func(owner ecs.Entity) (ecs.Entity, error) {
		world := s.transforms.World(owner)
		if sym.Spawn != nil {
			return sym.Spawn(world.Apply(center)), nil
		}
		return s.host.SpawnData(sym.Entity, placement{at: world.Apply(center), scale: pack.V(1, 1)})
	}}
}
