package tilemap

import (
	"cmp"
	"fmt"
	"math"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
)

// kind is how one tile looks and blocks.
type kind struct {
	image  *assets.Image
	color  pack.Color // a tint, or with no image a fill
	size   pack.Vec   // zero to fill the cell; otherwise it stands on the cell's bottom left corner
	offset pack.Vec

	solid, oneWay bool
	boxes         []pack.Rect // the parts that block, as fractions of the tile; nil for its cell

	steps      []step
	period     float64
	properties Properties
}

// step is one picture of an animated tile.
type step struct {
	image *assets.Image
	until float64 // seconds from the start
}

func (k *kind) imageAt(time float64) *assets.Image {
	if k.period > 0 {
		time = math.Mod(time+1e-9, k.period)
		for _, s := range k.steps {
			if time < s.until {
				return s.image
			}
		}
	}
	return k.image
}

// denseKinds is how many tile numbers are found by index and not by hashing.
const denseKinds = 1 << 17

// kinds holds a map's tiles by number.
type kinds struct {
	dense  []*kind
	sparse map[Tile]*kind
	closed bool    // there is a tileset, so a number outside it is a mistake
	last   Tile    // of the tilesets
	reach  float64 // how far any tile sticks out of its cell
}

func (ks *kinds) get(t Tile) *kind {
	if t = t.ID(); int(t) < len(ks.dense) {
		return ks.dense[t]
	}
	return ks.sparse[t]
}

func (ks *kinds) put(t Tile, k kind) {
	if t = t.ID(); t >= denseKinds {
		if ks.sparse == nil {
			ks.sparse = map[Tile]*kind{}
		}
		ks.sparse[t] = &k
		return
	}
	if missing := int(t) + 1 - len(ks.dense); missing > 0 {
		ks.dense = append(ks.dense, make([]*kind, missing)...)
	}
	ks.dense[t] = &k
}

func (ks *kinds) check(t Tile) error {
	if ks.closed && t.ID() != 0 && ks.get(t) == nil {
		return fmt.Errorf("tile %d is in no tileset; the last tile is %d", t.ID(), ks.last)
	}
	return nil
}

// edit changes a tile's kind, making it if need be.
func (ks *kinds) edit(t Tile, change func(*kind)) {
	if ks.get(t) == nil {
		ks.put(t, kind{})
	}
	change(ks.get(t))
}

// addTileset numbers the tiles of m.Tileset from 1, and settles m.TileSize.
func (s *System) addTileset(m *Map, ks *kinds) error {
	standard := pack.V(16, 16)
	if m.Tileset == "" || s.library == nil {
		m.TileSize = cmp.Or(m.TileSize, standard)
		return nil
	}
	path := string(m.Tileset)
	names, err := s.library.Frames(path)
	if err != nil {
		return err
	}
	images := make([]*assets.Image, len(names))
	for i, name := range names {
		if images[i], err = s.library.Frame(path, name); err != nil {
			return err
		}
	}
	if len(images) > 0 {
		standard = images[0].Size
	}
	if m.TileSize = cmp.Or(m.TileSize, standard); len(images) == 0 {
		grid := assets.Grid{Width: int(m.TileSize.X), Height: int(m.TileSize.Y), Margin: m.Margin, Spacing: m.Spacing}
		whole, err := s.library.Image(path)
		if err != nil {
			return err
		}
		if images, err = s.cut(whole, whole.Source, grid); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
	}
	for i, img := range images {
		ks.put(Tile(i+1), kind{image: img})
	}
	ks.closed, ks.last = true, Tile(len(images))
	return nil
}

// markSolids applies the map's lists of blocking tiles.
func (m *Map) markSolids(ks *kinds) error {
	for i, list := range [][]Tile{m.Solid, m.OneWay} {
		for _, t := range list {
			if err := ks.check(t); err != nil {
				return err
			}
			ks.edit(t, func(k *kind) { k.solid, k.oneWay = true, i == 1 })
		}
	}
	return nil
}
