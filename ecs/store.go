package ecs

import (
	"reflect"
	"unsafe"
)

// Store holds every component of type T in a world. Keeping one saves the lookup by type that
// [Get], [Set], [Has] and [Remove] make on each call.
type Store[T any] struct {
	column
	slots  *[]slot // the world's, one step nearer for Get
	values [][]T   // by table id; empty where the table has no T
}

// StoreOf returns the world's store for T.
func StoreOf[T any](w *World) *Store[T] {
	if s, ok := w.stores[reflect.TypeFor[T]()].(*Store[T]); ok {
		return s
	}
	s := &Store[T]{slots: &w.slots}
	s.moveRow = func(from, row, to uint32) {
		source, target := &s.values[from], &s.values[to]
		*target = append(*target, (*source)[row])
		swapRemove(source, row)
	}
	s.deleteRow = func(table, row uint32) { swapRemove(&s.values[table], row) }
	w.addStore(s, &s.column, &s.values)
	return s
}

// Get returns the entity's T, or nil if it has none or is dead.
func Get[T any](w *World, e Entity) *T { return StoreOf[T](w).Get(e) }

// Has reports whether the entity is alive and has a T.
func Has[T any](w *World, e Entity) bool { return StoreOf[T](w).Has(e) }

// Set adds a component to the entity, or replaces the one it has. It does nothing to a dead entity.
func Set[T any](w *World, e Entity, value T) { StoreOf[T](w).Set(e, value) }

// Remove takes the entity's T away, if it has one.
func Remove[T any](w *World, e Entity) { StoreOf[T](w).Remove(e) }

// Get returns the entity's T, or nil if it has none or is dead.
func (s *Store[T]) Get(e Entity) *T {
	// This is find and current written out, and only just fits the compiler's budget for inlining.
	if uint(uint32(e)) < uint(len(*s.slots)) {
		if at := (*s.slots)[uint32(e)]; at.generation&maxGeneration == uint32(e>>32) {
			if at.generation >= flagPending {
				if p, ok := s.pending[e]; ok {
					return (*T)(p)
				}
			}
			if uint(at.table) < uint(len(s.values)) && s.values[at.table] != nil {
				return &s.values[at.table][at.row]
			}
		}
	}
	return nil
}

// Set adds a component to the entity, or replaces the one it has. It does nothing to a dead entity,
// and adds nothing to one that is being destroyed.
func (s *Store[T]) Set(e Entity, value T) {
	// The usual case is written out, which saves reflection.
	if at, route := s.knownEdge(e); route != nil && route.adds {
		values := &s.values[route.to.id]
		*values = append(*values, value)
		s.world.move(e, at, route)
		return
	}
	added := s.makeRoom(e)
	if place := s.Get(e); place != nil {
		*place = value
	}
	if added {
		s.notifyAdd(e)
	}
}

// postponeAdding gives a living entity a T that stays where it is until the outermost loop ends.
func (s *Store[T]) postponeAdding(e Entity, value *T) {
	s.postpone(e, s.world.find(e), unsafe.Pointer(value))
}

// put is Set without the observers of adding. It reports whether the T is new to the entity.
func (s *Store[T]) put(e Entity, value T) (added bool) {
	added = s.makeRoom(e)
	if place := s.Get(e); place != nil {
		*place = value
	}
	return added
}

// swapRemove fills a row with the last one, which it clears.
func swapRemove[T any](values *[]T, row uint32) {
	c := *values
	last := len(c) - 1
	var zero T
	c[row], c[last] = c[last], zero
	*values = (*values)[:last]
}
