package swarm

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/optin"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/swarm/route"
	"github.com/jengine-go/jengine/package/tilemap"
	"github.com/jengine-go/jengine/script/plaindata"
)

// defaultCellSide is in pixels, as a tile map's is.
const defaultCellSide = 16

// NavGrid is a grid of the game's own, which starts at its entity's position. On an entity that has a tile map, the cells are
// the map's, and only TileCosts and Main count. To change one from Go, add a new NavGrid to the entity.
type NavGrid struct {
	CellSize    pack.Vec            `doc:"In pixels. Zero for 16 by 16."`
	Orientation tilemap.Orientation `doc:"The shape of the cells, which lie where a tile map's would. Left out, they are rectangles."`

	Rows   []string  `doc:"The cells as text: # is a wall, a digit is a cost, and a full stop or a space costs 1." keep:"constant"`
	Width  int       `doc:"In cells, if there are no rows."`
	Height int       `doc:"In cells, if there are no rows and no costs. Every cell then costs 1."`
	Costs  []float64 `doc:"The cells as numbers, row by row. 0 is a wall." keep:"constant"`
	Solids bool      `doc:"The tile maps' solids are walls in this grid too."`

	TileCosts map[string]float64 `doc:"Beside a tile map: costs by tile number or legend character. \"0\" is a cell with no tile."`
	Main      bool               `doc:"Makes it the scene's grid, whatever others there are."`
}

// AddTo makes the component a [pack.Part].
func (g NavGrid) AddTo(h *pack.Host, e ecs.Entity) {
	g.Rows, g.Costs, g.TileCosts = slices.Clone(g.Rows), slices.Clone(g.Costs), maps.Clone(g.TileCosts)
	optin.Set[System](h, e, g)
}

// size returns the columns and rows of a grid that is not a tile map's.
func (g *NavGrid) size() (width, height int) {
	for _, row := range g.Rows {
		width = max(width, len(row))
	}
	switch {
	case len(g.Rows) > 0:
		return width, len(g.Rows)
	case len(g.Costs) > 0 && g.Width > 0:
		return g.Width, len(g.Costs) / g.Width
	}
	return g.Width, g.Height
}

// layout is in the entity's own space.
func (g *NavGrid) layout() route.Layout {
	size := cmp.Or(g.CellSize, pack.V(defaultCellSide, defaultCellSide))
	switch g.Orientation {
	case tilemap.Isometric:
		_, height := g.size()
		layout := route.Diamonds(size.X, size.Y)
		layout.Origin.X = float64(size.X / 2 * float64(height)) // so that the last row's left corner is at 0
		return layout
	case tilemap.Staggered:
		half := size.Scale(0.5)
		return route.Layout{
			Origin: route.Point(half), Across: route.Point{X: size.X}, Down: route.Point{Y: half.Y}, OddRow: route.Point{X: half.X},
			Corners: []route.Point{{X: half.X}, {Y: half.Y}, {X: -half.X}, {Y: -half.Y}},
		}
	case tilemap.Hexagonal:
		return route.Hexagons(size.X, size.Y)
	default:
		return route.Squares(size.X, size.Y)
	}
}

// cost returns what the rows or the costs say of a cell.
func (g *NavGrid) cost(c route.Cell) float64 {
	if len(g.Costs) > 0 {
		return g.Costs[c.Row*g.Width+c.Column]
	}
	if len(g.Rows) == 0 || c.Column >= len(g.Rows[c.Row]) {
		return 1
	}
	cost, _ := costOfChar(rune(g.Rows[c.Row][c.Column]))
	return cost
}

func costOfChar(char rune) (cost float64, known bool) {
	if char >= '0' && char <= '9' {
		return float64(char - '0'), true
	}
	if char == '#' {
		return route.Wall, true
	}
	return 1, char == '.' || char == ' '
}

// check returns an error for a grid that cannot be used. m is its entity's tile map, or nil.
func (g *NavGrid) check(m *tilemap.Map) error {
	width, height := g.size()
	if m != nil {
		isOrthogonal := g.Orientation == "" || g.Orientation == tilemap.Orthogonal
		if width != 0 || height != 0 || len(g.Costs) > 0 || g.CellSize != (pack.Vec{}) || !isOrthogonal {
			return errors.New("beside a tile map it takes only tile_costs and main: put a grid of your own on another entity")
		}
		_, err := g.costsByTile(m)
		return err
	}
	switch {
	case len(g.TileCosts) > 0:
		return errors.New("it has tile_costs, and its entity has no tile map")
	case g.Orientation != "" && !slices.Contains(g.Orientation.Enum(), string(g.Orientation)):
		return fmt.Errorf("the orientation %q is not one of %q", g.Orientation, g.Orientation.Enum())
	case g.CellSize != pack.Vec{} && !(g.CellSize.X >= 1 && g.CellSize.Y >= 1 && inWorld(g.CellSize)):
		return fmt.Errorf("the cell size is %v, and must be from 1 to %g each way", g.CellSize, maxCoordinate)
	case len(g.Rows) > 0 && len(g.Costs) > 0:
		return errors.New("it has both rows and costs: give one of them")
	case len(g.Costs) > 0 && (g.Width < 1 || len(g.Costs)%g.Width != 0):
		return fmt.Errorf("%d costs do not make whole rows of the width, which is %d", len(g.Costs), g.Width)
	case width < 1 || height < 1 || width > route.MaxCells/height:
		return fmt.Errorf("it is %d by %d, and must have from 1 to %d cells: give it rows, a width and costs, or a width and a height",
			width, height, route.MaxCells)
	}
	return g.checkCells()
}

func (g *NavGrid) checkCells() error {
	for row, text := range g.Rows {
		for column, char := range text {
			if _, known := costOfChar(char); !known {
				return fmt.Errorf("rows: column %d, row %d: %q is not #, a digit, a full stop or a space", column, row, char)
			}
		}
	}
	for i, cost := range g.Costs {
		if err := route.CheckCost(cost); err != nil {
			return fmt.Errorf("costs: column %d, row %d: %w", i%g.Width, i/g.Width, err)
		}
	}
	return nil
}

// costsByTile returns TileCosts by the tiles' numbers.
func (g *NavGrid) costsByTile(m *tilemap.Map) (map[tilemap.Tile]float64, error) {
	costs := make(map[tilemap.Tile]float64, len(g.TileCosts))
	for _, key := range slices.Sorted(maps.Keys(g.TileCosts)) {
		tile, tileErr := tileNamed(m, key)
		if err := cmp.Or(tileErr, route.CheckCost(g.TileCosts[key])); err != nil {
			return nil, plaindata.At("tile_costs", plaindata.At(key, err))
		}
		costs[tile] = g.TileCosts[key]
	}
	return costs, nil
}

func tileNamed(m *tilemap.Map, key string) (tilemap.Tile, error) {
	if symbol, inLegend := m.Legend[key]; inLegend {
		if symbol.Tile == 0 {
			return 0, errors.New(`give this character a number in the map's legend, as in {"tile": 1}; that needs no tileset`)
		}
		return symbol.Tile.ID(), nil
	}
	number, err := strconv.ParseUint(key, 10, 32)
	if err != nil {
		return 0, errors.New("it is neither a tile's number nor a character of the map's legend")
	}
	return tilemap.Tile(number).ID(), nil
}
