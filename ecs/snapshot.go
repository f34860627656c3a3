package ecs

import (
	"iter"
	"reflect"
)

// Snapshot is a copy of a world at one moment. The zero value is ready for [World.Snapshot], and one that is used again
// keeps its memory, so that taking and restoring allocate nothing once they are warm.
//
// Components are copied as Go copies them: what their slices, maps and pointers lead to is shared with the world.
type Snapshot struct {
	world *World

	slots  []slot
	free   []uint32
	count  int
	listed []*table
	tables []savedTable // by id
}

// savedTable is a copy of a table's rows.
type savedTable struct {
	entities []Entity
	values   []reflect.Value // a list for each of the table's columns
}

// Snapshot copies the world into a snapshot, in place of what that held. It panics inside a query loop.
func (w *World) Snapshot(into *Snapshot) {
	w.checkNoLoop()
	if into.world != w {
		*into = Snapshot{world: w}
	}
	assign(&into.slots, w.slots)
	assign(&into.free, w.free)
	assign(&into.listed, w.listed)
	into.count = w.count
	extend(&into.tables, len(w.tables)-len(into.tables))
	for _, t := range w.tables {
		t.save(&into.tables[t.id])
	}
}

// Restore puts the world back as it was: the same ids, the same next ids, and the same order in every query. So the id
// of an entity made since will name another. No observer runs, and stores, queries and spawners stay good.
// A snapshot can be restored any number of times. Restore panics inside a query loop, and for another world's snapshot.
func (w *World) Restore(from *Snapshot) {
	w.checkNoLoop()
	if from.world != w {
		panic("ecs: the snapshot was not taken of this world")
	}
	assign(&w.slots, from.slots)
	assign(&w.free, from.free)
	w.count = from.count
	w.relist(from.listed)
	for _, t := range w.tables {
		if int(t.id) < len(from.tables) {
			t.restore(&from.tables[t.id])
		} else {
			t.deleteAllRows()
		}
	}
}

// Columns visits every component in the world, a table's worth of one type at a time, for tools that do not know the
// types. It gives the entities, and a *[]T of as many values. Do not change the world meanwhile.
// It panics inside a query loop.
func (w *World) Columns() iter.Seq2[[]Entity, any] {
	return func(yield func([]Entity, any) bool) {
		w.checkNoLoop()
		for _, t := range w.listed {
			if len(t.entities) == 0 {
				continue
			}
			for _, c := range t.columns {
				if !yield(t.entities, c.valuesIn(t.id).Addr().Interface()) {
					return
				}
			}
		}
	}
}

// checkNoLoop makes sure that no change is waiting for a loop to end.
func (w *World) checkNoLoop() {
	if w.loops > 0 {
		panic("ecs: the whole world cannot be read or replaced inside a query loop")
	}
}

// save copies a table's rows into the memory of an earlier copy, or of a zero one.
func (t *table) save(into *savedTable) {
	if len(t.entities)+len(into.entities) == 0 {
		return // many tables are only passed through, on the way to another
	}
	assign(&into.entities, t.entities)
	for i, c := range t.columns {
		values := c.valuesIn(t.id)
		if i == len(into.values) {
			into.values = append(into.values, reflect.New(values.Type()).Elem())
		}
		assignList(into.values[i], values)
	}
}

// restore copies back what save copied.
func (t *table) restore(from *savedTable) {
	if len(from.entities) == 0 {
		t.deleteAllRows()
		return
	}
	assign(&t.entities, from.entities)
	for i, c := range t.columns {
		assignList(c.valuesIn(t.id), from.values[i])
	}
}
