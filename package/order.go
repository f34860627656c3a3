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

// orderedWalk is the state of an [InOrder]. Once it is warm it allocates nothing.
type orderedWalk[Row any] struct {
	host  *Host
	query iter.Seq2[ecs.Entity, Row]
	visit func(ecs.Entity, Row, float64)
	dt    float64

	gather, visitAll func(ecs.Entity, Row) bool // gatherRow and visitRows, bound once

	rows   []Row // in the query's order
	sorter entitySorter
}

func (w *orderedWalk[Row]) gatherRow(e ecs.Entity, row Row) (more bool) {
	w.rows = append(w.rows, row)
	w.sorter.entities = append(w.sorter.entities, e)
	return true
}

// visitRows does the whole walk as the first turn of the query's loop, which keeps every row's pointers good.
func (w *orderedWalk[Row]) visitRows(ecs.Entity, Row) (more bool) {
	w.rows = w.rows[:0]
	w.sorter.entities = w.sorter.entities[:0]
	w.query(w.gather)
	rows, order, dt := w.rows, w.sorter.sort(w.host.Rules()), w.dt
	w.rows, w.sorter.order = nil, nil // a visit may run this system again, which must not write over them
	for _, next := range order {
		if w.host.world.Alive(next.entity) {
			w.visit(next.entity, rows[next.row], dt)
		}
	}
	w.rows, w.sorter.order = rows, order
	return false
}

// entitySorter puts entities in the order of [ecs.World.Entities], in linear time.
type entitySorter struct {
	entities []ecs.Entity
	order    []entityRow
	// These two are indexed by an entity's place in the world, which is the low half of its id.
	present  []uint64 // a bit for each place
	rowIndex []int32  // into entities, where the bit is set
}

// entityRow is an entity, and its index before sorting.
type entityRow struct {
	entity ecs.Entity
	row    int32
}

// sort returns the entities in the order that the rules ask for.
func (s *entitySorter) sort(rules Rules) []entityRow {
	order := s.order[:0]
	if rules == RulesPlatform {
		for i, e := range s.entities {
			order = append(order, entityRow{e, int32(i)})
		}
		return order
	}
	clear(s.present)
	for i, e := range s.entities {
		place := e.Index()
		for place >= len(s.rowIndex) {
			s.present = append(s.present, 0)
			s.rowIndex = append(s.rowIndex, make([]int32, 64)...)
		}
		s.present[place/64] |= 1 << (place % 64)
		s.rowIndex[place] = int32(i)
	}
	for word, left := range s.present {
		for ; left != 0; left &= left - 1 {
			row := s.rowIndex[word*64+bits.TrailingZeros64(left)]
			order = append(order, entityRow{s.entities[row], row})
		}
	}
	return order
}
