package swarm

import (
	"fmt"
	"reflect"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/swarm/route"
	"github.com/jengine-go/jengine/package/tilemap"
)

// mostChangedAreas is how many changes a terrain notes while it is not in use. After more, it reads all its cells again.
const mostChangedAreas = 1024

// costEdits is the component that holds what [System.SetCost] has done to an entity's grid.
type costEdits struct {
	byCell map[int64]float64 // by editKey
}

// terrain is one entity's map or grid, as the searches need it.
type terrain struct {
	entity ecs.Entity
	grid   *route.Grid
	layout route.Layout // in the world
	first  route.Cell   // the map's own column and row for the grid's (0, 0)
	levels []level      // none unless the map is a world

	tileCosts map[tilemap.Tile]float64
	stale     bool        // all must be read again
	changed   []pack.Rect // parts of the world that must

	solids           []pack.Solid // these four are scratch
	cellCorners      []route.Point
	outline, blocker []pack.Vec
}

// editKey names a cell by the map's own column and row, which stay the same when the map grows.
func (t *terrain) editKey(c route.Cell) int64 {
	return int64(c.Row+t.first.Row)<<32 + int64(c.Column+t.first.Column)
}

func (t *terrain) noteChanged(area pack.Rect) {
	t.stale = t.stale || len(t.changed) == mostChangedAreas
	if !t.stale {
		t.changed = append(t.changed, area)
	}
}

// refresh reads the cells that may have changed. The grid itself notices those that have, and tells its fields.
func (ts *terrains) refresh(t *terrain) error {
	changed := t.changed
	t.changed = t.changed[:0]
	for _, area := range changed {
		if t.stale {
			break
		}
		low, high := cellsAround(t.grid, area)
		width, height := t.grid.Size()
		// A change to all of a map may also be one to its shape, or to what its legend means.
		if low == (route.Cell{}) && high == (route.Cell{Column: width - 1, Row: height - 1}) {
			t.stale = true
		} else if err := ts.readCells(t, low, high); err != nil {
			return err
		}
	}
	if !t.stale {
		return nil
	}
	if err := ts.layOut(t); err != nil {
		return err
	}
	t.stale = false
	width, height := t.grid.Size()
	return ts.readCells(t, route.Cell{}, route.Cell{Column: width - 1, Row: height - 1})
}

// cellsAround returns the first and last column and row of the grid's cells that may touch an area.
func cellsAround(grid *route.Grid, area pack.Rect) (low, high route.Cell) {
	const margin = 2 // cells, since staggered ones reach into the rows and columns beside them
	width, height := grid.Size()
	if !inWorld(area.Min()) || !inWorld(area.Max()) {
		return route.Cell{}, route.Cell{Column: width - 1, Row: height - 1}
	}
	low, high = route.Cell{Column: width, Row: height}, route.Cell{Column: -1, Row: -1}
	for _, corner := range [...]pack.Vec{area.Min(), pack.V(area.X+area.W, area.Y), area.Max(), pack.V(area.X, area.Y+area.H)} {
		c := grid.CellAt(route.Point(corner))
		low = route.Cell{Column: min(low.Column, c.Column-margin), Row: min(low.Row, c.Row-margin)}
		high = route.Cell{Column: max(high.Column, c.Column+margin), Row: max(high.Row, c.Row+margin)}
	}
	return route.Cell{Column: max(low.Column, 0), Row: max(low.Row, 0)},
		route.Cell{Column: min(high.Column, width-1), Row: min(high.Row, height-1)}
}

// layOut finds where the cells are. It keeps the grid, and so its fields' work, if they are where they were.
func (ts *terrains) layOut(t *terrain) error {
	own, m := ts.grids.Get(t.entity), ts.maps.Get(t.entity)
	t.first, t.tileCosts, t.levels = route.Cell{}, nil, t.levels[:0]
	if own != nil {
		if err := own.check(m); err != nil { // its map may have come, gone or changed since it was added
			return err
		}
	}
	var layout route.Layout
	var width, height int
	if m == nil {
		width, height = own.size()
		layout = placeLayout(own.layout(), ts.transforms.World(t.entity))
	} else {
		t.levels = ts.appendLevels(t.levels, t.entity, m)
		t.first, width, height = ts.cellsOfMap(t, m)
		layout = ts.layoutOfMap(t.patternMap(), t.first)
	}
	if own != nil && m != nil {
		t.tileCosts, _ = own.costsByTile(m) // check has found no error
	}
	if t.grid != nil {
		if oldWidth, oldHeight := t.grid.Size(); oldWidth == width && oldHeight == height && reflect.DeepEqual(layout, t.layout) {
			return nil
		}
	}
	grid, err := route.NewGrid(width, height, layout)
	if err == nil {
		t.grid, t.layout = grid, layout
	}
	return err
}

// readCells works out the costs from one column and row to another.
func (ts *terrains) readCells(t *terrain, low, high route.Cell) error {
	own, m := ts.grids.Get(t.entity), ts.maps.Get(t.entity)
	var solids pack.SolidGrid
	if m != nil || own.Solids {
		solids = pack.Get[pack.SolidGrid](ts.host)
	}
	var edits map[int64]float64
	if component := ts.edits.Get(t.entity); component != nil {
		edits = component.byCell
	}
	for row := low.Row; row <= high.Row; row++ {
		for column := low.Column; column <= high.Column; column++ {
			c := route.Cell{Column: column, Row: row}
			if solids != nil && (column-low.Column)%cellsPerSearch == 0 {
				t.findSolids(solids, c, min(cellsPerSearch, high.Column-column+1))
			}
			var err error
			cost, edited := edits[t.editKey(c)]
			switch {
			case edited:
			case solids != nil && t.isBlocked(c):
				cost = route.Wall
			case m != nil:
				cost, err = ts.costOfTiles(t, c)
			default:
				cost = own.cost(c)
			}
			if err != nil {
				return fmt.Errorf("column %d, row %d: %w", column+t.first.Column, row+t.first.Row, err)
			}
			if err := t.grid.SetCost(c, cost); err != nil {
				return err
			}
		}
	}
	return nil
}

// edit gives a cell a cost of the game's own, or for nil takes that away.
func (ts *terrains) edit(t *terrain, c route.Cell, cost *float64) error {
	if edits := ts.edits.Get(t.entity); edits == nil || edits.byCell == nil {
		ts.edits.Set(t.entity, costEdits{byCell: map[int64]float64{}})
	}
	byCell := ts.edits.Get(t.entity).byCell
	if cost == nil {
		delete(byCell, t.editKey(c))
	} else {
		byCell[t.editKey(c)] = *cost
	}
	ts.nextRevision()
	return ts.readCells(t, c, c)
}
