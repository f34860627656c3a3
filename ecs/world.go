package ecs

import "reflect"

// World holds entities and their components. Make one with [NewWorld].
type World struct {
	slots []slot   // by an entity's index; the first is never used
	free  []uint32 // the indexes that can be used again
	count int      // of living entities

	tables  []*table
	byTypes map[string]*table    // keyed by the ids of a table's columns
	stores  map[reflect.Type]any // each a *Store[T], by its T
	columns []*column            // the same stores, by their ids

	listed      []*table // in the order that queries visit them; see order.go
	listChanges int      // counts every change to listed
	relists     int      // counts those that did more than append

	loops     int      // in progress
	parallel  bool     // the one loop is running on several goroutines
	changes   []change // made inside loops
	withHoles []*table // hold rows of entities destroyed inside loops

	onDestroy []func(Entity)
	observed  []*column // have removal observers
}

// NewWorld returns an empty world.
func NewWorld() *World {
	w := &World{
		slots:   []slot{{table: noTable}},
		byTypes: map[string]*table{},
		stores:  map[reflect.Type]any{},
	}
	w.tableOf(nil)
	return w
}

// Spawn makes an entity with no components.
func (w *World) Spawn() Entity {
	w.checkNotParallel()
	return w.spawnIn(w.tables[0])
}

func (w *World) spawnIn(t *table) Entity {
	if !t.listed {
		w.list(t)
	}
	e := w.newID(t.id, uint32(len(t.entities)))
	t.entities = append(t.entities, e)
	w.count++
	return e
}

// spawnMany appends n entities to a table and returns them. The caller grows the columns.
func (w *World) spawnMany(t *table, n int) []Entity {
	if !t.listed {
		w.list(t)
	}
	first := len(t.entities)
	fresh := extend(&t.entities, n)
	for i := range fresh {
		fresh[i] = w.newID(t.id, uint32(first+i))
	}
	w.count += n
	return fresh
}

// Alive reports whether e names an entity that has not been destroyed.
func (w *World) Alive(e Entity) bool { return w.find(e) != nil }

// Len returns the number of living entities.
func (w *World) Len() int { return w.count }

// Entities returns a new slice of every living entity. The same history gives the same order.
func (w *World) Entities() []Entity {
	all := make([]Entity, 0, w.count)
	for i, s := range w.slots {
		if s.table != noTable {
			all = append(all, Entity(s.generation&maxGeneration)<<32|Entity(i))
		}
	}
	return all
}

// OnDestroy calls fn for each entity that is being destroyed, before its components' own observers.
// The entity is still alive and whole.
func (w *World) OnDestroy(fn func(Entity)) { w.onDestroy = append(w.onDestroy, fn) }

// Destroy ends an entity and releases its components. It does nothing to a dead one.
func (w *World) Destroy(e Entity) {
	s := w.find(e)
	if s == nil || s.generation&flagDying != 0 {
		return
	}
	w.checkNotParallel()
	s.generation |= flagDying
	defer w.removeEntity(e) // even if an observer panics
	for _, fn := range w.onDestroy {
		fn(e)
	}
	for _, c := range w.observed {
		c.notifyRemove(e)
	}
}

// removeEntity frees an entity's id and its row. Inside a loop the row is left as a hole until the loop ends.
func (w *World) removeEntity(e Entity) {
	if w.find(e) == nil { // an observer has reset the world
		return
	}
	s := w.slots[e.index()]
	t := w.tables[s.table]
	w.freeID(e)
	w.count--
	if w.loops == 0 {
		w.deleteRow(t, s.row)
		return
	}
	t.entities[s.row] = 0
	if len(t.holes) == 0 {
		w.withHoles = append(w.withHoles, t)
	}
	t.holes = append(t.holes, s.row)
}
