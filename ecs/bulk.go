package ecs

import "slices"

// This file changes all the entities that filters match. Where nothing observes, and outside loops, a whole table moves at once.
// Otherwise it goes an entity at a time, over those that a query would have visited at the start.

// SetAll is [Store.SetAll] on the world's store for T.
func SetAll[T any](w *World, value T, filters ...Filter) { StoreOf[T](w).SetAll(value, filters...) }

// RemoveAll is [Store.RemoveAll] on the world's store for T.
func RemoveAll[T any](w *World, filters ...Filter) { StoreOf[T](w).RemoveAll(filters...) }

// SetAll does [Store.Set] for every entity that the filters match, and for all if there are none.
func (s *Store[T]) SetAll(value T, filters ...Filter) {
	w := s.world
	tables := w.tablesMatching(filters)
	if w.loops > 0 || len(s.onAdd)+len(s.onReplace) > 0 {
		for _, e := range entitiesOf(tables) {
			s.Set(e, value)
		}
		return
	}
	// Those that have a T come first, since the others may move into their tables.
	for _, t := range tables {
		if t.has(s) {
			fill(s.columns[t.id], value)
		}
	}
	for _, t := range tables {
		if !t.has(s) {
			to := s.edgeFrom(t.id).to
			fill(extend(&s.columns[to.id], len(t.entities)), value)
			w.moveAll(t, to, t.columns)
		}
	}
}

// RemoveAll does [Store.Remove] for every entity that the filters match, and for all if there are none.
func (s *Store[T]) RemoveAll(filters ...Filter) {
	w := s.world
	tables := w.tablesMatching(filters)
	if w.loops > 0 || len(s.onRemove) > 0 {
		for _, e := range entitiesOf(tables) {
			s.Remove(e)
		}
		return
	}
	for _, t := range tables {
		if t.has(s) {
			to := s.edgeFrom(t.id).to
			s.deleteAll(t.id)
			w.moveAll(t, to, to.columns)
		}
	}
}

// DestroyAll does [World.Destroy] for every entity that the filters match, and for all if there are none.
// It takes whole tables at once unless something observes them, as an engine does all of its entities.
func (w *World) DestroyAll(filters ...Filter) {
	tables := w.tablesMatching(filters)
	isObserved := func(t *table) bool { return slices.ContainsFunc(w.observed, t.has) }
	if w.loops > 0 || len(w.onDestroy) > 0 || slices.ContainsFunc(tables, isObserved) {
		for _, e := range entitiesOf(tables) {
			w.Destroy(e)
		}
		return
	}
	for _, t := range tables {
		w.empty(t)
	}
}

// Reset ends every entity, and runs no observer. Stores, queries, spawners and observers stay good, the old ids stay dead, and
// the memory is kept for new entities. It panics inside a query loop. An engine's world is not yours to reset.
func (w *World) Reset() {
	w.checkNoLoop()
	for _, t := range w.listed {
		w.empty(t)
	}
}

// Shrink gives up the memory that is held for entities that have gone, except for 16 bytes each, which keep their ids dead.
// It panics inside a query loop.
func (w *World) Shrink() {
	w.checkNoLoop()
	for _, t := range w.tables {
		shrink(&t.entities)
		t.holes = nil
	}
	for _, c := range w.columns {
		c.shrink()
	}
	shrink(&w.slots)
	shrink(&w.free)
	w.changes = nil
}

// tablesMatching returns the tables that filters match, and that have entities.
func (w *World) tablesMatching(filters []Filter) []*table {
	w.checkNotParallel()
	m := newMatcher(w, filters)
	var tables []*table
	for _, t := range w.listed {
		if len(t.entities) > 0 && m.accepts(t) {
			tables = append(tables, t)
		}
	}
	return tables
}

// entitiesOf returns a new list of the entities in some tables. A hole shows as zero, which every change ignores.
func entitiesOf(tables []*table) []Entity {
	var all []Entity
	for _, t := range tables {
		all = append(all, t.entities...)
	}
	return all
}

// moveAll takes a table's entities to the end of another, with the columns that the two share.
func (w *World) moveAll(from, to *table, shared []column) {
	if !to.listed {
		w.list(to)
	}
	slots, first := w.slots, len(to.entities)
	for i, e := range from.entities {
		at := &slots[e.index()]
		at.table, at.row = to.id, uint32(first+i)
	}
	moveItems(&from.entities, &to.entities)
	for _, c := range shared {
		c.moveAll(from.id, to.id)
	}
}

// empty ends all of a table's entities, as freeID would each in turn.
func (w *World) empty(t *table) {
	slots, free := w.slots, w.free
	for _, e := range t.entities {
		at := &slots[e.index()]
		at.table = noTable
		if e.generation() < maxGeneration {
			at.generation = e.generation() + 1
			free = append(free, e.index())
		}
	}
	w.free = free
	w.count -= len(t.entities)
	t.entities = t.entities[:0]
	for _, c := range t.columns {
		c.deleteAll(t.id)
	}
}

// moveItems appends one slice's items to another, and empties the first. If the other is empty, they only swap their memory.
func moveItems[T any](from, to *[]T) {
	if len(*to) == 0 {
		*from, *to = *to, *from
		return
	}
	*to = append(*to, *from...)
	assign(from, nil)
}

func fill[T any](items []T, value T) {
	for i := range items {
		items[i] = value
	}
}

// shrink moves a slice to memory of just its length.
func shrink[T any](items *[]T) {
	if cap(*items) > len(*items) {
		*items = append([]T(nil), *items...)
	}
}
