package ecs

import (
	"errors"
	"fmt"
)

// maxRetired is how many slots Recreate lets a list of ids skip. A slot is retired only after two million entities, so
// more means that the ids are damaged, and would only take a great deal of memory.
const maxRetired = 1 << 16

// NextIDs returns the ids that the world will give out next, in order, before it makes room for more.
// With [World.Entities], it is what [World.Recreate] needs.
func (w *World) NextIDs() []Entity {
	next := make([]Entity, len(w.free))
	for i, index := range w.free {
		next[len(next)-1-i] = Entity(w.slots[index].generation)<<32 | Entity(index)
	}
	return next
}

// Recreate gives an empty world the ids that another had, as when a save is loaded: the living entities, with no
// components, and the ids that come next. Any id from before may then name another entity. On an error nothing changes.
func (w *World) Recreate(living, next []Entity) error {
	if w.count > 0 || w.loops > 0 {
		return errors.New("only a world that is empty, and in no query loop, can be recreated")
	}
	slots := []slot{{table: noTable}}
	given := map[uint32]bool{}
	for _, ids := range [][]Entity{living, next} {
		for _, e := range ids {
			if e.index() == 0 || e.generation() > maxGeneration || uint64(e.index()) > uint64(len(living)+len(next)+maxRetired) {
				return fmt.Errorf("%d cannot be an entity's id", e)
			}
			if given[e.index()] {
				return fmt.Errorf("the id %d clashes with an earlier one", e)
			}
			given[e.index()] = true
			for len(slots) <= int(e.index()) {
				slots = append(slots, slot{generation: maxGeneration, table: noTable})
			}
			slots[e.index()].generation = e.generation()
		}
	}

	bare := w.tables[0]
	for row, e := range living {
		slots[e.index()].table = bare.id
		slots[e.index()].row = uint32(row)
	}
	w.slots = slots
	w.count = len(living)
	assign(&bare.entities, living)
	w.free = make([]uint32, len(next))
	for i, e := range next {
		w.free[len(next)-1-i] = e.index()
	}
	return nil
}
