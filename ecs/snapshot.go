package ecs

import "iter"

// Snapshot is a copy of a world at one moment. The zero value is ready for [World.Snapshot], and one that is used again
// keeps its memory, so that taking and restoring allocate nothing once they are warm.
//
// Components are copied as Go copies them: what their slices, maps and pointers lead to is shared with the world.
type Snapshot struct {
	world *World

	slots    []slot
	free     []uint32
	count    int
	listed   []*table
	entities [][]Entity     // by table id
	columns  []savedColumns // by type id
}

// savedColumns is a *[][]T, for the T of one store: its values by table id.
type savedColumns any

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
	extend(&into.entities, len(w.tables)-len(into.entities))
	for _, t := range w.tables {
		assign(&into.entities[t.id], t.entities)
	}
	extend(&into.columns, len(w.columns)-len(into.columns))
	for id, c := range w.columns {
		into.columns[id] = c.save(into.columns[id])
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
		assign(&t.entities, itemOrZero(from.entities, int(t.id)))
	}
	for id, c := range w.columns {
		c.restore(itemOrZero(from.columns, id))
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
				if !yield(t.entities, c.values(t.id)) {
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

func (s *Store[T]) values(table uint32) any { return &s.columns[table] }

// save copies the store's values into what it returned before, or into new memory if that is nil.
func (s *Store[T]) save(into savedColumns) savedColumns {
	saved, ok := into.(*[][]T)
	if !ok {
		saved = new([][]T)
	}
	extend(saved, len(s.columns)-len(*saved))
	for table, values := range s.columns {
		assign(&(*saved)[table], values)
	}
	return saved
}

// restore copies back what save returned. With nil, as for a store that was made since, it empties the store.
func (s *Store[T]) restore(from savedColumns) {
	var saved [][]T
	if pointer, ok := from.(*[][]T); ok {
		saved = *pointer
	}
	for table := range s.columns {
		assign(&s.columns[table], itemOrZero(saved, table))
	}
}

// assign copies a slice's items into another's memory. It zeroes those that are left over, as extend expects.
func assign[T any](to *[]T, from []T) {
	if len(*to) > len(from) {
		clear((*to)[len(from):])
	}
	*to = append((*to)[:0], from...)
}

func itemOrZero[T any](items []T, i int) (item T) {
	if i < len(items) {
		return items[i]
	}
	return item
}
