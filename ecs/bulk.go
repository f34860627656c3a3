package ecs

import (
	"reflect"
	"slices"
	"unsafe"
)

// This file changes all the entities that filters match. Where nothing observes, and outside loops, a whole table moves at once.
// Otherwise it goes an entity at a time, over those that a query would have visited at the start.

// SetAll does [Set] for every entity that the filters match, and for all if there are none.
func SetAll[T any](w *World, value T, filters ...Filter) {
	StoreOf[T](w).setAll(reflect.ValueOf(&value), filters)
}

// RemoveAll does [Remove] for every entity that the filters match, and for all if there are none.
func RemoveAll[T any](w *World, filters ...Filter) { StoreOf[T](w).removeAll(filters) }

// setAll is SetAll for the value that a pointer leads to.
func (c *column) setAll(pointer reflect.Value, filters []Filter) {
	w, value := c.world, pointer.Elem()
	tables := w.tablesMatching(filters)
	if w.loops > 0 || len(c.onAdd)+len(c.onReplace) > 0 {
		for _, e := range entitiesOf(tables) {
			c.setValue(e, value)
		}
		return
	}
	// Those that have the component come first, since the others may move into their tables.
	for _, t := range tables {
		if t.has(c) {
			fillList(c.valuesIn(t.id), 0, value)
		}
	}
	for _, t := range tables {
		if !t.has(c) {
			to := c.edgeFrom(t.id).to
			values := c.valuesIn(to.id)
			extendList(values, len(t.entities))
			fillList(values, len(to.entities), value)
			w.moveAll(t, to, t.columns)
		}
	}
}

func (c *column) removeAll(filters []Filter) {
	w := c.world
	tables := w.tablesMatching(filters)
	if w.loops > 0 || c.observesRemoval() {
		for _, e := range entitiesOf(tables) {
			c.Remove(e)
		}
		return
	}
	for _, t := range tables {
		if t.has(c) {
			to := c.edgeFrom(t.id).to
			emptyList(c.valuesIn(t.id))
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
		shrinkList(listOf(&t.entities))
		for _, c := range t.columns {
			shrinkList(c.valuesIn(t.id))
		}
		t.holes = nil
	}
	for _, c := range w.columns {
		c.pending = map[Entity]unsafe.Pointer{}
	}
	shrinkList(listOf(&w.slots))
	shrinkList(listOf(&w.free))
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
func (w *World) moveAll(from, to *table, shared []*column) {
	if !to.listed {
		w.list(to)
	}
	slots, first := w.slots, len(to.entities)
	for i, e := range from.entities {
		at := &slots[e.index()]
		at.table, at.row = to.id, uint32(first+i)
	}
	moveList(listOf(&from.entities), listOf(&to.entities))
	for _, c := range shared {
		moveList(c.valuesIn(from.id), c.valuesIn(to.id))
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
	t.deleteAllRows()
}
