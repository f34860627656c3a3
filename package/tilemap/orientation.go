package tilemap

import (
	"cmp"
	"fmt"
	"image"
	"strings"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/tilemap/internal/grid"
	"github.com/jengine-go/jengine/package/tilemap/internal/tiled"
	"github.com/jengine-go/jengine/script/plaindata"
)

// Orientation is the shape of a map's cells, and how they are laid out. The empty one is [Orthogonal].
type Orientation string

// The orientations, as in the Tiled editor.
const (
	Orthogonal Orientation = "orthogonal" // rectangles
	Isometric  Orientation = "isometric"  // diamonds; columns count down to the right, and rows down to the left
	Staggered  Orientation = "staggered"  // diamonds, in rows of which every other one is shifted
	Hexagonal  Orientation = "hexagonal"  // hexagons, likewise
)

// Enum lists the orientations, for files and editors.
func (Orientation) Enum() []string { return strings.Fields("orthogonal isometric staggered hexagonal") }

// isOrthogonal reports whether the cells are rectangles.
func (o Orientation) isOrthogonal() bool { return o == "" || o == Orthogonal }

// Cell is a column and a row of a map.
type Cell struct{ Column, Row int }

// AppendNeighbors appends the cells that share a side with a cell, going round it: six for a hexagon, and otherwise four.
// With diagonal, the four that share only a corner follow, of which the first is between the first two sides, and so on.
// A hexagon has none of those. The cells need not be in any layer.
func (m *Map) AppendNeighbors(into []Cell, of Cell, diagonal bool) []Cell {
	layout := m.cellShape()
	steps, count, withCorners := layout.Neighbors(image.Pt(of.Column, of.Row))
	if diagonal {
		count = withCorners
	}
	for _, step := range steps[:count] {
		into = append(into, Cell{Column: of.Column + step.X, Row: of.Row + step.Y})
	}
	return into
}

// cellShape returns the map's grid, but for where an isometric one starts.
func (m *Map) cellShape() grid.Grid {
	layout := grid.Grid{Size: m.TileSize, StaggerX: m.StaggerX, StaggerEven: m.StaggerEven}
	switch m.Orientation {
	case Isometric:
		layout.Kind = grid.Isometric
	case Staggered:
		layout.Kind = grid.Staggered
	case Hexagonal:
		layout.Kind = grid.Staggered
		layout.Side = m.HexSide
	}
	return layout
}

// grid returns where the map's cells are, in its own space.
func (m *Map) grid() grid.Grid {
	layout := m.cellShape()
	switch {
	case layout.Kind != grid.Isometric:
	case m.built.source != nil:
		layout.Rows = m.built.source.Height
	default:
		for i := range m.Layers {
			layout.Rows = max(layout.Rows, m.Layers[i].cells().Max.Y)
		}
	}
	return layout
}

// gridOf returns where a layer's cells are, before its offset.
func (m *Map) gridOf(l *Layer) grid.Grid {
	layout := m.grid()
	layout.Size = cmp.Or(l.TileSize, layout.Size)
	return layout
}

// takeGridFrom gives the map the cells of its file. An orthogonal one leaves the fields at zero, as its recordings have them.
func (m *Map) takeGridFrom(source *tiled.Map) {
	m.TileSize = pack.Vec(source.CellSize())
	m.Orientation = Orientation(source.Orientation)
	m.StaggerX, m.StaggerEven = source.StaggerX, source.StaggerEven
	m.HexSide = source.HexSide
}

// checkGrid checks the shape of the map's cells. It fills in HexSide if that is zero, and there is no file.
func (m *Map) checkGrid() error {
	if validSize := m.TileSize.X >= 1 && m.TileSize.Y >= 1; !validSize {
		return fmt.Errorf("the tile size is %v, and must be at least (1, 1)", m.TileSize)
	}
	if m.Orientation.isOrthogonal() || m.Orientation == Isometric || m.Orientation == Staggered {
		return nil
	}
	if m.Orientation != Hexagonal {
		return fmt.Errorf("orientation: %w", plaindata.Mismatch("orthogonal, isometric, staggered or hexagonal", string(m.Orientation)))
	}
	tipToTip := m.TileSize.Y
	if m.StaggerX {
		tipToTip = m.TileSize.X
	}
	if m.HexSide == 0 && m.Path == "" {
		m.HexSide = tipToTip / 2
	}
	if validSide := m.HexSide >= 0 && m.HexSide <= tipToTip; !validSide {
		return fmt.Errorf("the hex side is %g, and must be from 0 to the cell's %g", m.HexSide, tipToTip)
	}
	return nil
}
