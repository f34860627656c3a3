package tilemap

import (
	"cmp"
	"fmt"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
)

// defaultTileSide is a cell's width and height, in pixels, if neither the map nor its atlas gives a size.
const defaultTileSide = 16

// addTileset puts the tiles of m.Tileset in the map's table, numbered from 1, and fills in m.TileSize if it is zero.
func (s *System) addTileset(m *Map) error {
	defaultSize := pack.V(defaultTileSide, defaultTileSide)
	if m.Tileset == "" || s.library == nil {
		m.TileSize = cmp.Or(m.TileSize, defaultSize)
		return m.checkGrid()
	}
	images, err := s.library.Tiles(string(m.Tileset))
	if err != nil {
		return err
	}
	if isAtlas := len(images) > 0; isAtlas {
		m.TileSize = cmp.Or(m.TileSize, images[0].Size)
	} else {
		m.TileSize = cmp.Or(m.TileSize, defaultSize)
		images, err = s.cutTileset(m)
		if err != nil {
			return err
		}
	}
	if err := m.checkGrid(); err != nil {
		return err
	}
	table := &m.built.table
	for i, img := range images {
		m.setImage(table.edit(Tile(i+1)), img)
	}
	table.hasTileset = true
	table.lastTile = Tile(len(images))
	return nil
}

// setImage gives a tile its picture. That fills an orthogonal cell. In any other it is as wide as the cell and keeps its
// shape, so that a block may stand taller than its diamond.
func (m *Map) setImage(def *tileDef, img *assets.Image) {
	def.image = img
	if !m.Orientation.isOrthogonal() && img.Size.X > 0 {
		def.size = pack.V(m.TileSize.X, m.TileSize.X*img.Size.Y/img.Size.X)
		m.built.table.overhang = max(m.built.table.overhang, def.overhang(m.TileSize))
	}
}

// cutTileset cuts the plain image m.Tileset into tiles of m.TileSize.
func (s *System) cutTileset(m *Map) ([]*assets.Image, error) {
	path := string(m.Tileset)
	whole, err := s.library.Image(path)
	if err != nil {
		return nil, err
	}
	grid := assets.Grid{Width: int(m.TileSize.X), Height: int(m.TileSize.Y), Margin: m.Margin, Spacing: m.Spacing}
	images, err := s.cutTiles(whole, whole.Source, grid)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return images, nil
}
