package ldtk

import (
	"fmt"
	"strings"

	"github.com/jengine-go/jengine/package/tilemap/internal/tiled"
)

const (
	// numberBlock is what each tileset's first number is a multiple of. Numbers below it are the values of integer layers.
	numberBlock     = 1000
	maxTilesPerSet  = 1 << 16
	maxTilesetCount = 256
)

// tileset is a tileset's definition, with the numbers that its tiles have in a map.
type tileset struct {
	tilesetDef
	path          string // of its image; empty for LDtk's own icons, and for one that has none yet
	columns, rows int    // counting tiles that the image's edge cuts short
	first         uint32
}

// numberTilesets gives each tileset a run of numbers, in the project's order.
func (p *Project) numberTilesets(defs []tilesetDef) error {
	if len(defs) > maxTilesetCount {
		return fmt.Errorf("the project has more than %d tilesets", maxTilesetCount)
	}
	p.tilesets = map[int]*tileset{}
	first := uint32(numberBlock)
	for _, def := range defs {
		set := &tileset{tilesetDef: def, path: tiled.ResolvePath(p.path, def.RelPath), first: first}
		// One that is out of range has no tiles, which is an error only for a level that uses it.
		if set.isInRange() {
			step := def.TileGridSize + def.Spacing
			set.columns = max(def.PxWid-2*def.Padding+step-1, 0) / step
			set.rows = max(def.PxHei-2*def.Padding+step-1, 0) / step
		}
		p.tilesets[def.UID] = set
		first += uint32(min(set.count(), maxTilesPerSet)/numberBlock+1) * numberBlock
	}
	return nil
}

func (set *tileset) count() int { return set.columns * set.rows }

func (set *tileset) isInRange() bool {
	smallest := min(set.TileGridSize-1, set.Spacing, set.Padding, set.PxWid, set.PxHei)
	largest := max(set.TileGridSize, set.Spacing, set.Padding, set.PxWid, set.PxHei)
	return smallest >= 0 && largest <= maxSide
}

// isRagged reports whether the image's edge cuts some tiles short, or its padding has room for more.
func (set *tileset) isRagged() bool {
	wholeTiles := func(side int) int { return (side - set.Padding + set.Spacing) / (set.TileGridSize + set.Spacing) }
	return wholeTiles(set.PxWid) != set.columns || wholeTiles(set.PxHei) != set.rows
}

// convert returns the tileset as Tiled would have it.
func (set *tileset) convert() (tiled.Tileset, error) {
	if !set.isInRange() || set.count() > maxTilesPerSet {
		return tiled.Tileset{}, fmt.Errorf("the tileset %q is %d by %d with a grid of %d, and the limits are %d a side and %d tiles",
			set.Identifier, set.PxWid, set.PxHei, set.TileGridSize, maxSide, maxTilesPerSet)
	}
	out := tiled.Tileset{
		Name: set.Identifier, First: set.first, Tiles: map[uint32]*tiled.Tile{},
		TileWidth: set.TileGridSize, TileHeight: set.TileGridSize, Margin: set.Padding, Spacing: set.Spacing,
	}
	if set.isRagged() { // Tiled's grid would number it otherwise, so each tile names its own part of the image
		for id := range set.count() {
			out.Tiles[uint32(id)] = set.tileOnItsOwn(id)
		}
	} else {
		out.Image = tiled.Image{Path: set.path}
	}
	for _, tag := range set.EnumTags {
		for _, id := range tag.TileIDs {
			set.setProperty(out.Tiles, id, propertyOfTag(tag.EnumValueID), true)
		}
	}
	for _, custom := range set.CustomData {
		set.setProperty(out.Tiles, custom.TileID, "data", custom.Data)
	}
	return out, nil
}

func (set *tileset) tileOnItsOwn(id int) *tiled.Tile {
	step := set.TileGridSize + set.Spacing
	corner := tiled.Point{X: float64(set.Padding + id%set.columns*step), Y: float64(set.Padding + id/set.columns*step)}
	return &tiled.Tile{Image: tiled.Image{Path: set.path}, Corner: corner, Size: square(set.TileGridSize)}
}

func (set *tileset) setProperty(tiles map[uint32]*tiled.Tile, id uint32, name string, value any) {
	if int64(id) >= int64(set.count()) { // left over from a larger image
		return
	}
	if tiles[id] == nil {
		tiles[id] = &tiled.Tile{Size: square(set.TileGridSize)}
	}
	if tiles[id].Properties == nil {
		tiles[id].Properties = map[string]any{}
	}
	tiles[id].Properties[name] = value
}

// propertyOfTag gives the tags that mean something to the engine its spelling, since LDtk capitalises names by default.
func propertyOfTag(tag string) string {
	switch strings.ToLower(tag) {
	case "solid":
		return "solid"
	case "one_way", "oneway":
		return "one_way"
	}
	return tag
}

func square(side int) tiled.Point { return tiled.Point{X: float64(side), Y: float64(side)} }
