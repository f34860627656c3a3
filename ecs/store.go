package ecs

import (
	"reflect"
	"slices"
)

// Store holds every component of type T in a world. Keeping one saves the lookup by type that
// [Get], [Set], [Has] and [Remove] make on each call.
type Store[T any] struct {
	world   *World
	columns [][]T // by table id; empty where the table has no T
	edges   edges // to the tables reached by adding or removing T
	id      uint32

	pending  map[Entity]*T // changed inside a loop; nil for a removal
	removing []Entity      // their removal observers are running

	onAdd, onReplace, onRemove []func(Entity)
	observers                  int // of adding and removing
}

// StoreOf returns the world's store for T.
func StoreOf[T any](w *World) *Store[T] {
	key := reflect.TypeFor[T]()
	if s, ok := w.stores[key].(*Store[T]); ok {
		return s
	}
	w.checkNotParallel()
	s := &Store[T]{world: w, id: uint32(len(w.stores)), pending: map[Entity]*T{}}
	w.stores[key] = s
	w.columns = append(w.columns, s)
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
	if uint(uint32(e)) < uint(len(s.world.slots)) {
		if at := s.world.slots[uint32(e)]; at.generation&maxGeneration == uint32(e>>32) {
			if at.generation >= flagPending {
				if p, ok := s.pending[e]; ok {
					return p
				}
			}
			if uint(at.table) < uint(len(s.columns)) && s.columns[at.table] != nil {
				return &s.columns[at.table][at.row]
			}
		}
	}
	return nil
}

// Has reports whether the entity is alive and has a T.
func (s *Store[T]) Has(e Entity) bool { return s.Get(e) != nil }

// stored returns the T in a slot's table, or nil. It ignores the changes that wait for a loop to end.
func (s *Store[T]) stored(at *slot) *T {
	if uint(at.table) < uint(len(s.columns)) {
		if c := s.columns[at.table]; uint(at.row) < uint(len(c)) {
			return &c[at.row]
		}
	}
	return nil
}

// current returns the T that the entity has now, counting the changes that wait for a loop to end, or nil.
func (s *Store[T]) current(e Entity, at *slot) *T {
	if at.generation&flagPending != 0 {
		if p, ok := s.pending[e]; ok {
			return p
		}
	}
	return s.stored(at)
}

// Set adds a component to the entity, or replaces the one it has. It does nothing to a dead entity,
// and adds nothing to one that is being destroyed.
func (s *Store[T]) Set(e Entity, value T) {
	// The usual case is insert written out, which saves a call.
	if at, route := s.knownEdge(e); route != nil && route.adds {
		column := &s.columns[route.to.id]
		*column = append(*column, value)
		s.world.move(e, at, route)
		return
	}
	s.set(e, value)
}

// set is the general case of Set.
func (s *Store[T]) set(e Entity, value T) {
	if s.put(e, value) && len(s.onAdd) > 0 {
		s.notifyAdd(e)
	}
}

// put is set without the observers of adding. It reports whether the T is new to the entity.
func (s *Store[T]) put(e Entity, value T) (added bool) {
	for _, fn := range s.onReplace {
		if s.Get(e) != nil {
			s.world.checkNotParallel()
			fn(e)
		}
	}
	at := s.world.find(e)
	if at == nil {
		return false
	}
	if p := s.current(e, at); p != nil {
		*p = value
		return false
	}
	if at.generation&flagDying != 0 {
		return false
	}
	if s.world.loops > 0 {
		s.postpone(e, at, new(value))
	} else {
		s.insert(e, at, value)
	}
	return true
}

// Remove takes the entity's T away, if it has one.
func (s *Store[T]) Remove(e Entity) {
	if at, route := s.knownEdge(e); route != nil && !route.adds {
		swapRemove(&s.columns[at.table], at.row)
		s.world.move(e, at, route)
		return
	}
	s.remove(e)
}

// remove is the general case of Remove.
func (s *Store[T]) remove(e Entity) {
	at := s.world.find(e)
	if at == nil || at.generation&flagDying != 0 || s.current(e, at) == nil {
		return
	}
	s.world.checkNotParallel()
	if len(s.onRemove) > 0 {
		if slices.Contains(s.removing, e) {
			return
		}
		s.notifyRemove(e)
		at = s.world.find(e) // an observer may have destroyed the entity, or moved its slot
		if at == nil {
			return
		}
	}
	if s.world.loops > 0 {
		s.postpone(e, at, nil)
	} else {
		s.delete(e, at)
	}
}

// OnAdd calls fn after a T is added to an entity. Replacing a value is not adding.
func (s *Store[T]) OnAdd(fn func(Entity)) {
	s.onAdd = append(s.onAdd, fn)
	s.observers++
}

// OnReplace calls fn before Set overwrites a T. If fn removes the T, the new one is then added.
func (s *Store[T]) OnReplace(fn func(Entity)) { s.onReplace = append(s.onReplace, fn) }

// OnRemove calls fn before a T is removed or its entity destroyed, while it can still be read.
func (s *Store[T]) OnRemove(fn func(Entity)) {
	if len(s.onRemove) == 0 {
		s.world.observed = append(s.world.observed, s)
	}
	s.onRemove = append(s.onRemove, fn)
	s.observers++
}
