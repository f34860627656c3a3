package physics

import (
	"math"

	pack "github.com/jengine-go/jengine/package"
)

const (
	stride     = 128 // a long move is looked along this many pixels at a time,
	maxStrides = 1024
)

// neighbour is an item or a tile near the item in hand.
type neighbour struct {
	*item
	index int32 // negative for a tile
	solid bool  // for the item in hand
}

// neighbours holds the last search, which serves again while one item moves within it.
type neighbours struct {
	near     []neighbour
	searched bounds
	searcher int32

	found  []int32
	solids []pack.Solid
	cells  []item
}

// search finds what item i notices in an area. With a negative i it finds everything.
// The result is good until the next search.
func (a *arcade) search(i int32, area bounds) []neighbour {
	a.near, a.searched, a.searcher = a.near[:0], area, i
	a.found = a.grid.find(a.found[:0], area)
	for _, j := range a.found {
		if other := &a.items[j]; i < 0 && other.role != absent || i >= 0 && a.notices(i, j) {
			a.near = append(a.near, neighbour{other, j, i >= 0 && blocks(&a.items[i], other)})
		}
	}
	if a.tiles == nil || i >= 0 && !a.notices(i, -1) {
		return a.near
	}
	a.solids, a.cells = a.tiles.AppendSolids(a.solids[:0], area.rect()), a.cells[:0]
	for _, cell := range a.solids {
		if i < 0 || cell.Entity != a.items[i].entity {
			a.cells = append(a.cells, item{shape: boxOf(cell.Bounds), role: static, oneWay: cell.OneWay, entity: cell.Entity})
		}
	}
	for k := range a.cells {
		a.near = append(a.near, neighbour{&a.cells[k], -1, i >= 0 && a.items[i].role == dynamic})
	}
	return a.near
}

// around is search for an item whose turn began with one, since when nothing else has moved.
func (a *arcade) around(i int32, area bounds) []neighbour {
	if a.searcher == i && a.searched.holds(area) {
		return a.near
	}
	return a.search(i, area.grown(touching))
}

// strides returns the number of pieces to cut a move into, so that a long diagonal searches no huge square.
func strides(d pack.Vec) int { return int(min(math.Ceil(d.Len()/stride), maxStrides)) }
