package ecs

// Entity names one entity of a [World]. It is below 2^53, so a script's number holds it exactly.
// The id of a destroyed entity never names another, unless [World.Restore] undoes its making.
// The zero Entity is no entity.
type Entity uint64

const (
	// A slot is retired at maxGeneration, which keeps ids unique and under 2^53.
	maxGeneration = 1<<21 - 1
	// These flags share a word with the generation, so one comparison rules them all out.
	flagPending = 1 << 30 // has changes that wait for a loop to end
	flagDying   = 1 << 31 // its observers are running

	noTable = ^uint32(0)
)

// FromID returns the entity with a given number. It lets scripts pass entities without reflection.
func (Entity) FromID(id uint64) Entity { return Entity(id) }

// Index returns a small number that no other living entity has, for keeping data of your own in a slice. A later entity may
// have it again, so keep the Entity beside the data. [World.Entities] lists entities in this order.
func (e Entity) Index() int { return int(e.index()) }

func (e Entity) index() uint32      { return uint32(e) }
func (e Entity) generation() uint32 { return uint32(e >> 32) }

// slot says where an entity's components are.
type slot struct {
	generation, table, row uint32
}

// find returns the slot of a living entity, or nil.
func (w *World) find(e Entity) *slot {
	if uint(e.index()) >= uint(len(w.slots)) {
		return nil
	}
	s := &w.slots[e.index()]
	if s.generation&maxGeneration != e.generation() || s.table == noTable {
		return nil
	}
	return s
}

// newID returns a new id for the given row.
func (w *World) newID(table, row uint32) Entity {
	if n := len(w.free); n > 0 {
		i := w.free[n-1]
		w.free = w.free[:n-1]
		s := &w.slots[i]
		s.table, s.row = table, row
		return Entity(s.generation)<<32 | Entity(i)
	}
	w.slots = append(w.slots, slot{table: table, row: row})
	return Entity(len(w.slots) - 1)
}

// freeID ends an id, and lets its slot be used again under the next generation.
func (w *World) freeID(e Entity) {
	s := &w.slots[e.index()]
	s.table = noTable
	s.generation = e.generation()
	if s.generation < maxGeneration {
		s.generation++
		w.free = append(w.free, e.index())
	}
}
