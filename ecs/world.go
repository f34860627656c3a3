package ecs

import "reflect"

// World holds entities and their components. Make one with [NewWorld].
type World struct {
	slots []slot
	free  []uint32
	count int

	tables  []*table
	byTypes map[string]*table
	stores  map[reflect.Type]column

	loops   int
	changes []change // made inside loops
	holed   []*table // hold rows of entities destroyed inside loops

	onDestroy []func(Entity)
	observed  []column // have removal observers
}

// NewWorld returns an empty world.
func NewWorld() *World {
	w := &World{
		slots:   []slot{{table: noTable}},
		byTypes: map[string]*table{},
		stores:  map[reflect.Type]column{},
	}
	w.tableOf(nil)
	return w
}

// Spawn makes an entity with no components.
func (w *World) Spawn() Entity { return w.spawnIn(w.tables[0]) }

func (w *World) spawnIn(t *table) Entity {
	e := w.claim(t.id, uint32(len(t.entities)))
	t.entities = append(t.entities, e)
	w.count++
	return e
}

// spawnMany appends n entities to a table and returns them. The caller grows the columns.
func (w *World) spawnMany(t *table, n int) []Entity {
	first := len(t.entities)
	fresh := extend(&t.entities, n)
	for i := range fresh {
		fresh[i] = w.claim(t.id, uint32(first+i))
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
	s.generation |= flagDying
	defer w.erase(e) // even if an observer panics
	for _, fn := range w.onDestroy {
		fn(e)
	}
	for _, c := range w.observed {
		c.notifyRemove(e)
	}
}

func (w *World) erase(e Entity) {
	s := w.slots[e.index()]
	t := w.tables[s.table]
	w.release(e)
	w.count--
	if w.loops == 0 {
		w.deleteRow(t, s.row)
		return
	}
	t.entities[s.row] = 0
	if len(t.holes) == 0 {
		w.holed = append(w.holed, t)
	}
	t.holes = append(t.holes, s.row)
}
