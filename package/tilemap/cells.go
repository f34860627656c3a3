package tilemap

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
	"github.com/jengine-go/jengine/package/polygon"
)

// SetLayer replaces all of a layer's cells with a copy of tiles, row by row, and keeps its other fields.
// A layer that the map lacks is added in front. On an error nothing changes.
func (s *System) SetLayer(e ecs.Entity, layer string, width int, tiles []Tile) error {
	m, err := s.needMap(e)
	if err != nil {
		return err
	}
	draft := *m
	l := draft.replaceTiles(layer, width, slices.Clone(tiles))
	if err := cmp.Or(l.check(&m.built.table), draft.checkSize()); err != nil {
		return fmt.Errorf("layer %q: %w", layer, err)
	}
	s.solidsChanged(e, m)
	*m = draft
	s.solidsChanged(e, m)
	s.history.noteReplaced(tiles)
	s.index.Moved(e) // the layer may have grown
	return nil
}

// SetTile changes one cell of a layer.
func (s *System) SetTile(e ecs.Entity, layer string, column, row int, tile Tile) error {
	m, err := s.needMap(e)
	if err != nil {
		return err
	}
	l, err := m.needLayer(layer)
	if err != nil {
		return err
	}
	if err := m.built.table.check(tile); err != nil {
		return err
	}
	i, inside := l.index(column, row)
	if !inside {
		return fmt.Errorf("column %d, row %d is outside layer %q, which is %d by %d from column %d, row %d",
			column, row, layer, l.Width, l.Height(), l.Column, l.Row)
	}
	if l.Tiles[i] == tile {
		return nil
	}
	s.history.setCell(l.Tiles, i, tile)
	world := s.transforms.World(e)
	layout := m.gridOf(l)
	cell := shifted(layout.Box(image.Pt(column, row)), l.Offset)
	pack.SolidsChanged.Emit(s.host, rectToWorld(&world, grown(cell, m.searchMargin(&world))))
	return nil
}

// Tile returns what is in a cell of a layer, which is 0 outside it.
func (s *System) Tile(e ecs.Entity, layer string, column, row int) (Tile, error) {
	m, err := s.needMap(e)
	if err != nil {
		return 0, err
	}
	l, err := m.needLayer(layer)
	if err != nil {
		return 0, err
	}
	if i, inside := l.index(column, row); inside {
		return l.Tiles[i], nil
	}
	return 0, nil
}

// TileImage returns a tile's picture, without its flips, or nil if it has none.
func (s *System) TileImage(e ecs.Entity, tile Tile) *assets.Image {
	m, err := s.needMap(e)
	if err != nil {
		return nil
	}
	def := m.built.table.get(tile)
	if def == nil {
		return nil
	}
	return def.imageAt(s.host.Time())
}

// CellAt returns the cell under a point of the world. It need not be in any layer.
func (s *System) CellAt(e ecs.Entity, point pack.Vec) (column, row int) {
	m, err := s.needMap(e)
	if err != nil {
		return 0, 0
	}
	world := s.transforms.World(e)
	layout := m.grid()
	cell := layout.CellAt(toLocal(&world, point))
	return cell.X, cell.Y
}

// CellCenter returns the middle of a cell, in the world.
func (s *System) CellCenter(e ecs.Entity, column, row int) pack.Vec {
	m, err := s.needMap(e)
	if err != nil {
		return pack.Vec{}
	}
	world := s.transforms.World(e)
	layout := m.grid()
	return world.Apply(layout.Center(image.Pt(column, row)))
}

// Bounds returns the part of the world that the map's cells cover, which suits a camera's limits.
// For a file with no tile layer, those are the cells that it has room for.
func (s *System) Bounds(e ecs.Entity) pack.Rect {
	m, err := s.needMap(e)
	if err != nil {
		return pack.Rect{}
	}
	if m.isWorld() {
		return s.worldBounds(m)
	}
	world := s.transforms.World(e)
	return rectToWorld(&world, m.ownBounds())
}

// ownBounds is [System.Bounds] in the map's own space.
func (m *Map) ownBounds() pack.Rect {
	extent, source := m.cellExtent(), m.built.source
	if m.isLDtkLevel() {
		return pack.Rect{W: source.Size.X, H: source.Size.Y}
	}
	if extent.W > 0 || source == nil || source.Width == 0 || source.Height == 0 {
		return extent
	}
	layout := m.grid()
	return layout.Extent(image.Rect(0, 0, source.Width, source.Height))
}

// cellExtent returns the part of the map's own space that its layers' cells cover.
func (m *Map) cellExtent() pack.Rect {
	const usualCorners = 16 // so many fit on the stack
	corners := make([]pack.Vec, 0, usualCorners)
	for i := range m.Layers {
		if l := &m.Layers[i]; len(l.Tiles) > 0 {
			layout := m.gridOf(l)
			extent := shifted(layout.Extent(l.cells()), l.Offset)
			corners = append(corners, extent.Min(), extent.Max())
		}
	}
	return polygon.Bounds(corners...)
}
