package pack

import (
	"iter"
	"math/bits"

	"github.com/jengine-go/jengine/ecs"
)

// InOrder returns a system that calls visit for each entity of a query, in the order of [ecs.World.Entities].
// A query's own order changes when an entity gains or loses any component, so use this where the order decides a result.
// The visits are inside the query's loop, and follow its rules for changes.
//
//	h.System("bite", pack.PhasePhysics, 0, pack.InOrder(h, wolves.All(), bite))
func InOrder[Row any](h *Host, query iter.Seq2[ecs.Entity, Row], visit func(e ecs.Entity, row Row, dt float64)) func(dt float64) {
	walk := &orderedWalk[Row]{host: h, query: query, visit: visit}
	walk.gather, walk.visitAll = walk.gatherRow, walk.visitRows
	return func(dt float64) {
		walk.dt = dt
		query(walk.visitAll)
	}
}

// orderedWalk is the state of an [InOrder]. Once it is warm it allocates nothing, and it sorts in linear time.
type orderedWalk[Row any] struct {
	host  *Host
	query iter.Seq2[ecs.Entity, Row]
	visit func(ecs.Entity, Row, float64)
	dt    float64

	gather, visitAll func(ecs.Entity, Row) bool // gatherRow and visitRows, bound once

	gathered, sorted []entityRow[Row]
	// These two are indexed by an entity's place in the world, which is the low half of its id.
	present  []uint64 // a bit for each place
	rowIndex []int32  // into gathered, where the bit is set
}

type entityRow[Row any] struct {
	entity ecs.Entity
	row    Row
}

func (w *orderedWalk[Row]) gatherRow(e ecs.Entity, row Row) (more bool) {
	w.gathered = append(w.gathered, entityRow[Row]{e, row})
	return true
}

// visitRows does the whole walk as the first turn of the query's loop, which keeps every row's pointers good.
func (w *orderedWalk[Row]) visitRows(ecs.Entity, Row) (more bool) {
	w.gathered = w.gathered[:0]
	w.query(w.gather)
	rows, dt := w.sortRows(), w.dt
	w.sorted = nil // a visit may run this system again, which must not write over rows
	for _, next := range rows {
		if w.host.world.Alive(next.entity) {
			w.visit(next.entity, next.row, dt)
		}
	}
	w.sorted = rows
	return false
}

// sortRows returns the gathered rows in the order that the rules ask for.
func (w *orderedWalk[Row]) sortRows() []entityRow[Row] {
	rows := w.sorted[:0]
	if w.host.Rules() == RulesPlatform {
		return append(rows, w.gathered...)
	}
	clear(w.present)
	for i, next := range w.gathered {
		place := next.entity.Index()
		for place >= len(w.rowIndex) {
			w.present = append(w.present, 0)
			w.rowIndex = append(w.rowIndex, make([]int32, 64)...)
		}
		w.present[place/64] |= 1 << (place % 64)
		w.rowIndex[place] = int32(i)
	}
	for word, left := range w.present {
		for ; left != 0; left &= left - 1 {
			place := word*64 + bits.TrailingZeros64(left)
			rows = append(rows, w.gathered[w.rowIndex[place]])
		}
	}
	return rows
}
