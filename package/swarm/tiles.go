package swarm

import (
	"fmt"
	"math"
	"slices"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/swarm/route"
	"github.com/jengine-go/jengine/package/tilemap"
)

const (
	// costProperty is the custom property that gives a Tiled tile its cost.
	costProperty = "cost"
	// cellCore is the share of a cell's width that a solid must reach into to block it. The rest allows for rounding.
	cellCore = 0.98
	// cellsPerSearch is how many cells of a row share a search for solids. Each search goes through all of the scene's maps.
	cellsPerSearch = 16
)

// costOfTiles returns the cost of the frontmost tile in a cell that has one, so that a bridge counts and not the river.
func (ts *terrains) costOfTiles(t *terrain, c route.Cell) (float64, error) {
	e := t.mapAt(pack.Vec(t.grid.Center(c)))
	m := ts.maps.Get(e)
	if m == nil {
		return route.Wall, nil
	}
	if len(t.tileCosts) == 0 && m.Path == "" {
		return 1, nil
	}
	empty := true
	for i := range slices.Backward(m.Layers) {
		tile := ts.tileIn(t, c, e, &m.Layers[i])
		if tile == 0 {
			continue
		}
		empty = false
		if cost, listed := t.tileCosts[tile]; listed {
			return cost, nil
		}
		if property := ts.tiles.TileProperties(e, tile)[costProperty]; property != nil {
			cost, isNumber := property.(float64)
			if !isNumber || route.CheckCost(cost) != nil {
				return 0, fmt.Errorf("%s: layer %q: %w", m.Path, m.Layers[i].Name, badTileCost(property))
			}
			return cost, nil
		}
	}
	if cost, listed := t.tileCosts[0]; listed && empty {
		return cost, nil
	}
	return 1, nil
}

// badTileCost gives no tile's number, since Tiled shows other numbers than a map holds. The cell and the layer find the tile.
func badTileCost(property any) error {
	value := fmt.Sprint(property)
	if text, isText := property.(string); isText {
		value = fmt.Sprintf("the string %q", text)
	}
	return fmt.Errorf("the property %q of the tile there is %s, and in its tileset must be an int or a float: 0 for a wall, or from %g to %d",
		costProperty, value, route.MinCost, route.MaxCost)
}

// tileIn returns the number of the tile under the middle of a cell, in a layer of an entity's map, or 0.
func (ts *terrains) tileIn(t *terrain, c route.Cell, e ecs.Entity, l *tilemap.Layer) tilemap.Tile {
	if len(l.Tiles) == 0 {
		return 0
	}
	column, row := c.Column+t.first.Column, c.Row+t.first.Row
	if hasOtherCells := e != t.patternMap() || l.Offset != (pack.Vec{}) || l.TileSize != (pack.Vec{}); hasOtherCells {
		column, row = ts.cellOfLayer(e, l, pack.Vec(t.grid.Center(c)))
	}
	column, row = column-l.Column, row-l.Row
	if column < 0 || column >= l.Width || row < 0 || row >= l.Height() {
		return 0
	}
	return l.Tiles[row*l.Width+column].ID()
}

// cellOfLayer returns a layer's own column and row under a point of the world.
func (ts *terrains) cellOfLayer(e ecs.Entity, l *tilemap.Layer, point pack.Vec) (column, row int) {
	world := ts.transforms.World(e)
	point = point.Sub(turned(l.Offset, world))
	if l.TileSize != (pack.Vec{}) { // stretch the layer until its cells are the map's
		size := ts.maps.Get(e).TileSize
		upright := point.Sub(world.Position).Rotate(-world.Rotation)
		stretched := upright.Mul(pack.V(size.X/l.TileSize.X, size.Y/l.TileSize.Y))
		point = world.Position.Add(stretched.Rotate(world.Rotation))
	}
	return ts.tiles.CellAt(e, point)
}

// findSolids looks up the solids that may reach into some cells of a row, for isBlocked.
func (t *terrain) findSolids(solids pack.SolidGrid, first route.Cell, count int) {
	area := t.outlineCore(first)
	// Staggered cells zigzag, so the second and the one before the last may stand out further than the ends.
	for _, i := range [...]int{min(1, count-1), max(count-2, 0), count - 1} {
		next := t.outlineCore(route.Cell{Column: first.Column + i, Row: first.Row})
		area = rectAroundBoth(area, next)
	}
	t.solids = solids.AppendSolids(t.solids[:0], area)
}

func rectAroundBoth(a, b pack.Rect) pack.Rect {
	low := pack.V(min(a.X, b.X), min(a.Y, b.Y))
	high := pack.V(max(a.Max().X, b.Max().X), max(a.Max().Y, b.Max().Y))
	return rectBetween(low, high, 0)
}

// outlineCore sets t.outline to the part of a cell that a solid must reach into, and returns the bounds of that.
func (t *terrain) outlineCore(c route.Cell) pack.Rect {
	center := pack.Vec(t.grid.Center(c))
	var half pack.Vec
	t.outline = t.outline[:0]
	t.cellCorners = t.grid.AppendCorners(t.cellCorners[:0], c)
	for _, corner := range t.cellCorners {
		out := pack.Vec(corner).Sub(center).Scale(cellCore)
		half = pack.V(max(half.X, out.X), max(half.Y, out.Y))
		t.outline = append(t.outline, center.Add(out))
	}
	return pack.RectAround(center, half.Scale(2))
}

// isBlocked reports whether any solid but a one-way platform reaches into one of the cells that findSolids was last given.
func (t *terrain) isBlocked(c route.Cell) bool {
	if len(t.solids) == 0 {
		return false
	}
	bounds := t.outlineCore(c)
	for i := range t.solids {
		solid := &t.solids[i]
		if solid.OneWay || !solid.Bounds.Overlaps(bounds) {
			continue
		}
		t.blocker = solid.AppendCorners(t.blocker[:0])
		if !hasDividingSide(t.outline, t.blocker) && !hasDividingSide(t.blocker, t.outline) {
			return true
		}
	}
	return false
}

// hasDividingSide reports whether a side of one convex polygon has all of another beyond it. If neither has, they overlap.
func hasDividingSide(polygon, other []pack.Vec) bool {
	for i, start := range polygon {
		along := polygon[(i+1)%len(polygon)].Sub(start)
		low, high := spanAcross(polygon, start, along)
		otherLow, otherHigh := spanAcross(other, start, along)
		if otherLow > high || otherHigh < low {
			return true
		}
	}
	return false
}

// spanAcross returns how far a polygon reaches to each side of a line.
func spanAcross(polygon []pack.Vec, start, along pack.Vec) (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for _, corner := range polygon {
		aside := along.Cross(corner.Sub(start))
		low, high = min(low, aside), max(high, aside)
	}
	return low, high
}
