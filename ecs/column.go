package ecs

import "slices"

// This file holds the methods through which tables and the world move a Store's values, without knowing their type.

func (s *Store[T]) typeID() uint32 { return s.id }

// addTable makes room for the column of a new table.
func (s *Store[T]) addTable(table uint32) {
	if missing := int(table) + 1 - len(s.columns); missing > 0 {
		extend(&s.columns, missing)
	}
}

func (s *Store[T]) mover() mover {
	return func(from, row, to uint32) {
		source, target := &s.columns[from], &s.columns[to]
		*target = append(*target, (*source)[row])
		swapRemove(source, row)
	}
}

func (s *Store[T]) deleteRow(table, row uint32) { swapRemove(&s.columns[table], row) }

func (s *Store[T]) repeatRow(table, row uint32) {
	s.columns[table] = append(s.columns[table], s.columns[table][row])
}

func (s *Store[T]) moveAll(from, to uint32) { moveItems(&s.columns[from], &s.columns[to]) }

func (s *Store[T]) deleteAll(table uint32) { assign(&s.columns[table], nil) }

func (s *Store[T]) shrink() {
	for table := range s.columns {
		shrink(&s.columns[table])
	}
	s.pending = map[Entity]*T{}
}

// copyValue gives one entity the T of another, if that has one, and calls no observer.
func (s *Store[T]) copyValue(from, to Entity) bool {
	value := s.Get(from)
	return value != nil && s.put(to, *value)
}

func (s *Store[T]) observesRemoval() bool { return len(s.onRemove) > 0 }

// swapRemove fills a row with the last one, which it clears.
func swapRemove[T any](column *[]T, row uint32) {
	c := *column
	last := len(c) - 1
	var zero T
	c[row], c[last] = c[last], zero
	*column = (*column)[:last]
}

// edgeFrom returns the edge that adds a T to a table's entities, or removes it.
func (s *Store[T]) edgeFrom(table uint32) *edge {
	if !s.edges.has(table) {
		s.edges.put(s.world.edgeFrom(s.world.tables[table], s))
	}
	return &s.edges[table]
}

// knownEdge returns an entity's slot and the edge that adds or removes its T, if that has been taken before and
// nothing stands in the way: no loop, no observer and no flag. Otherwise the edge is nil.
func (s *Store[T]) knownEdge(e Entity) (*slot, *edge) {
	if w := s.world; uint(e.index()) < uint(len(w.slots)) && w.loops|s.observers == 0 {
		if at := &w.slots[e.index()]; at.generation == e.generation() && s.edges.has(at.table) {
			return at, &s.edges[at.table]
		}
	}
	return nil, nil
}

func (s *Store[T]) insert(e Entity, at *slot, value T) {
	route := s.edgeFrom(at.table)
	column := &s.columns[route.to.id]
	*column = append(*column, value)
	s.world.move(e, at, route)
}

func (s *Store[T]) delete(e Entity, at *slot) {
	route := s.edgeFrom(at.table)
	swapRemove(&s.columns[at.table], at.row)
	s.world.move(e, at, route)
}

// postpone keeps an addition, or with a nil value a removal, until the outermost loop ends.
func (s *Store[T]) postpone(e Entity, at *slot, value *T) {
	s.world.checkNotParallel()
	if _, listed := s.pending[e]; !listed {
		s.world.changes = append(s.world.changes, change{e, s})
	}
	s.pending[e] = value
	at.generation |= flagPending
}

// applyPending makes the change that postpone kept.
func (s *Store[T]) applyPending(e Entity) {
	value := s.pending[e]
	delete(s.pending, e)
	at := s.world.find(e)
	if at == nil {
		return
	}
	at.generation &^= flagPending
	switch old := s.stored(at); {
	case value != nil && old != nil:
		*old = *value
	case value != nil:
		s.insert(e, at, *value)
	case old != nil:
		s.delete(e, at)
	}
}

// notifyAdd calls the observers for as long as the entity keeps its T: one of them may remove it.
func (s *Store[T]) notifyAdd(e Entity) {
	for _, fn := range s.onAdd {
		if s.Get(e) != nil {
			fn(e)
		}
	}
}

// notifyRemove calls the observers once, even if one of them removes the T again.
func (s *Store[T]) notifyRemove(e Entity) {
	if s.Get(e) == nil || slices.Contains(s.removing, e) {
		return
	}
	s.removing = append(s.removing, e)
	defer func() { s.removing = s.removing[:len(s.removing)-1] }()
	for _, fn := range s.onRemove {
		if s.Get(e) != nil {
			fn(e)
		}
	}
}
