package swarm

import (
	"fmt"
	"math"
	"slices"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/swarm/route"
	"github.com/jengine-go/jengine/package/tilemap"
)

const (
	// costProperty is the custom property that gives a Tiled tile its cost.
	costProperty = "cost"
	// cellCore is the share of a cell's width that a solid must reach into to block it. The rest allows for rounding.
	cellCore = 0.98
)

// costOfTiles returns the cost of the frontmost tile in a cell that has one, so that a bridge counts and not the river.
func (ts *terrains) costOfTiles(t *terrain, m *tilemap.Map, c route.Cell) (float64, error) {
	if len(t.tileCosts) == 0 && m.Path == "" {
		return 1, nil
	}
	empty := true
	for i := range slices.Backward(m.Layers) {
		tile := ts.tileIn(t, &m.Layers[i], c)
		if tile == 0 {
			continue
		}
		empty = false
		if cost, listed := t.tileCosts[tile]; listed {
			return cost, nil
		}
		if property := ts.tiles.TileProperties(t.entity, tile)[costProperty]; property != nil {
			cost, isNumber := property.(float64)
			if !isNumber || route.CheckCost(cost) != nil {
				return 0, fmt.Errorf("the property %q of tile %d is %#v, and must be an int or a float: 0 for a wall, or from %g to %d",
					costProperty, tile, property, route.MinCost, route.MaxCost)
			}
			return cost, nil
		}
	}
	if cost, listed := t.tileCosts[0]; listed && empty {
		return cost, nil
	}
	return 1, nil
}

// tileIn returns the number of a layer's tile under the middle of a cell, or 0.
func (ts *terrains) tileIn(t *terrain, l *tilemap.Layer, c route.Cell) tilemap.Tile {
	if l.Offset != (pack.Vec{}) {
		offset := turned(l.Offset, ts.transforms.World(t.entity))
		c = t.grid.CellAt(route.Point(pack.Vec(t.grid.Center(c)).Sub(offset)))
	}
	column, row := c.Column+t.first.Column-l.Column, c.Row+t.first.Row-l.Row
	if column < 0 || column >= l.Width || row < 0 || row >= l.Height() {
		return 0
	}
	return l.Tiles[row*l.Width+column].ID()
}

// isBlocked reports whether any solid but a one-way platform reaches into a cell.
func (t *terrain) isBlocked(solids pack.SolidGrid, c route.Cell) bool {
	center := pack.Vec(t.grid.Center(c))
	var half pack.Vec
	t.outline = t.outline[:0]
	t.cellCorners = t.grid.AppendCorners(t.cellCorners[:0], c)
	for _, corner := range t.cellCorners {
		out := pack.Vec(corner).Sub(center).Scale(cellCore)
		half = pack.V(max(half.X, out.X), max(half.Y, out.Y))
		t.outline = append(t.outline, center.Add(out))
	}
	t.solids = solids.AppendSolids(t.solids[:0], pack.RectAround(center, half.Scale(2)))
	for _, solid := range t.solids {
		t.blocker = solid.AppendCorners(t.blocker[:0])
		if !solid.OneWay && !hasDividingSide(t.outline, t.blocker) && !hasDividingSide(t.blocker, t.outline) {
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
