package tilemap

import (
	"fmt"
	"math"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
	"github.com/jengine-go/jengine/package/tilemap/internal/ldtk"
)

// tileDef is how one tile looks and blocks, in whichever cell it is.
type tileDef struct {
	image  *assets.Image
	color  pack.Color // a tint, or with no image a fill
	size   pack.Vec   // zero to fill the cell; otherwise it stands on the cell's bottom left corner
	inset  pack.Vec   // how much narrower and lower than size its picture is, in the middle of it
	offset pack.Vec   // in pixels

	solid, oneWay bool
	boxes         []pack.Rect  // the parts that block, as fractions of the tile; nil for its cell
	figures       []figure     // its collision shapes, as fractions of the tile
	parts         [][]pack.Vec // convex, as fractions of the tile; if there are any, they block in place of boxes
	partsFitCell  bool         // parts are fractions of the cell instead, as a legend gives them

	frames     []tileFrame // of its animation, if it has one
	period     float64     // the seconds that the animation takes
	properties Properties
}

// tileFrame is one picture of an animated tile.
type tileFrame struct {
	image *assets.Image
	end   float64 // seconds from the start of the animation
}

// imageAt returns the tile's picture at a time of the game, or nil if it has none.
func (def *tileDef) imageAt(time float64) *assets.Image {
	if def.period > 0 {
		const slack = 1e-9 // seconds; absorbs rounding in sums of frame times
		time = math.Mod(time+slack, def.period)
		for _, frame := range def.frames {
			if time < frame.end {
				return frame.image
			}
		}
	}
	return def.image
}

// maxDenseTiles is how many tile numbers are found by index and not by hashing.
const maxDenseTiles = 1 << 17

// tileTable holds a map's tiles by number. Its methods ignore a tile's flips.
type tileTable struct {
	dense      []*tileDef        // numbers below maxDenseTiles
	sparse     map[Tile]*tileDef // the rest
	hasTileset bool              // so a number that is not in the table is an error
	lastTile   Tile              // the highest number in the tilesets
	hasValues  bool              // its low numbers are the values of LDtk's integer layers
	made       int               // how many of its tilesets' tiles it does not owe to another map
	overhang   float64           // the most pixels that any tile sticks out of its cell
	reach      float64           // the most pixels that any collision shape sticks out of its tile
}

// get returns nil for a tile that is not in the table.
func (table *tileTable) get(t Tile) *tileDef {
	id := t.ID()
	if int(id) < len(table.dense) {
		return table.dense[id]
	}
	return table.sparse[id]
}

func (table *tileTable) put(t Tile, def *tileDef) {
	id := t.ID()
	if id >= maxDenseTiles {
		if table.sparse == nil {
			table.sparse = map[Tile]*tileDef{}
		}
		table.sparse[id] = def
		return
	}
	if missing := int(id) + 1 - len(table.dense); missing > 0 {
		table.dense = append(table.dense, make([]*tileDef, missing)...)
	}
	table.dense[id] = def
}

// edit returns a tile's definition, to change, or a blank one if there is none. It is a copy, since other maps may share the old one.
func (table *tileTable) edit(t Tile) *tileDef {
	own := &tileDef{}
	if old := table.get(t); old != nil {
		*own = *old
	}
	table.put(t, own)
	return own
}

// check returns an error for a tile that the map's tilesets lack. With no tileset, any number will do.
func (table *tileTable) check(t Tile) error {
	switch {
	case !table.hasTileset || t.ID() == 0 || table.get(t) != nil:
		return nil
	case table.hasValues && t.ID() < ldtk.FirstTile:
		return fmt.Errorf("no integer layer of the project has the value %d", t.ID())
	default:
		return fmt.Errorf("tile %d is in no tileset; the last tile is %d", t.ID(), table.lastTile)
	}
}

// markSolids applies the map's lists of blocking tiles. A tile that is in both is one-way.
func (m *Map) markSolids() error {
	if err := m.built.table.markSolid(m.Solid, false); err != nil {
		return err
	}
	return m.built.table.markSolid(m.OneWay, true)
}

func (table *tileTable) markSolid(tiles []Tile, oneWay bool) error {
	for _, t := range tiles {
		if err := table.check(t); err != nil {
			return err
		}
		def := table.edit(t)
		def.solid = true
		def.oneWay = oneWay
	}
	return nil
}
