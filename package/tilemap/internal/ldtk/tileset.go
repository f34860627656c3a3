package ldtk

import (
	"fmt"
	"image"
	"strings"

	"github.com/jengine-go/jengine/package/tilemap/internal/tiled"
)

// FirstTile is the number of the first tileset's first tile.
const FirstTile = numberBlock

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
	converted     *tiled.Tileset // nil until a level uses it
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

// convert returns the tileset as Tiled would have it. It is worked out for the first level that uses it.
func (set *tileset) convert(project string) (tiled.Tileset, error) {
	if set.converted != nil {
		return *set.converted, nil
	}
	step := set.TileGridSize + set.Spacing
	extent := image.Pt(set.Padding+set.columns*step-set.Spacing, set.Padding+set.rows*step-set.Spacing)
	if set.count() < 1 || set.count() > maxTilesPerSet || max(extent.X, extent.Y) > maxSide {
		return tiled.Tileset{}, fmt.Errorf("the tileset %q is %d by %d with a grid of %d, and must have 1 to %d tiles in %d pixels a side",
			set.Identifier, set.PxWid, set.PxHei, set.TileGridSize, maxTilesPerSet, maxSide)
	}
	out := tiled.Tileset{
		Name: set.Identifier, First: set.first, Tiles: map[uint32]*tiled.Tile{}, Shared: fmt.Sprintf("%s/tileset %d", project, set.first),
		Image: tiled.Image{Path: set.path}, ImageSize: image.Pt(set.PxWid, set.PxHei), Extent: extent,
		TileWidth: set.TileGridSize, TileHeight: set.TileGridSize, Margin: set.Padding, Spacing: set.Spacing,
	}
	for _, tag := range set.EnumTags {
		for _, id := range tag.TileIDs {
			set.setProperty(out.Tiles, id, propertyOfTag(tag.EnumValueID), true)
		}
	}
	for _, custom := range set.CustomData {
		set.setProperty(out.Tiles, custom.TileID, "data", custom.Data)
	}
	set.converted = &out
	return out, nil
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
