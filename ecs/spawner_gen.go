// Code generated from spawner.tmpl. DO NOT EDIT.

package ecs

import "slices"

// Spawner1 makes entities with A straight in their table.
type Spawner1[A any] struct {
	world *World
	table *table
	a     *Store[A]
}

// NewSpawner1 returns a spawner for w. It panics if a type is named twice.
func NewSpawner1[A any](w *World) *Spawner1[A] {
	a := StoreOf[A](w)
	return &Spawner1[A]{w, w.spawnTable(a), a}
}

// Spawn makes one entity. Observers run when it has all its components.
func (s *Spawner1[A]) Spawn(a A) Entity {
	var e Entity
	if w := s.world; w.loops > 0 {
		e = w.Spawn()
		s.a.postpone(e, w.find(e), new(a))
	} else {
		e = w.spawnIn(s.table)
		id := s.table.id
		s.a.columns[id] = append(s.a.columns[id], a)
	}
	if s.observed() {
		s.notify(e)
	}
	return e
}

// Batch makes n entities with zero components, and passes them to fill, which may be nil.
// fill counts as a loop. Observers run after it.
func (s *Spawner1[A]) Batch(n int, fill func(Chunk1[A])) {
	if n <= 0 {
		return
	}
	w := s.world
	var made Chunk1[A]
	if w.loops > 0 {
		made = Chunk1[A]{make([]Entity, n), make([]A, n)}
		for i := range n {
			e := w.Spawn()
			made.Entities[i] = e
			s.a.postpone(e, w.find(e), &made.A[i])
		}
	} else {
		made = Chunk1[A]{w.spawnMany(s.table, n), extend(&s.a.columns[s.table.id], n)}
	}
	var toNotify []Entity
	if s.observed() {
		toNotify = slices.Clone(made.Entities)
	}
	if fill != nil {
		w.loops++
		fill(made)
		w.endLoop()
	}
	for _, e := range toNotify {
		s.notify(e)
	}
}

func (s *Spawner1[A]) observed() bool { return len(s.a.onAdd) > 0 }

func (s *Spawner1[A]) notify(e Entity) {
	s.a.notifyAdd(e)
}

// Spawner2 makes entities with A, B straight in their table.
type Spawner2[A, B any] struct {
	world *World
	table *table
	a     *Store[A]
	b     *Store[B]
}

// NewSpawner2 returns a spawner for w. It panics if a type is named twice.
func NewSpawner2[A, B any](w *World) *Spawner2[A, B] {
	a, b := StoreOf[A](w), StoreOf[B](w)
	return &Spawner2[A, B]{w, w.spawnTable(a, b), a, b}
}

// Spawn makes one entity. Observers run when it has all its components.
func (s *Spawner2[A, B]) Spawn(a A, b B) Entity {
	var e Entity
	if w := s.world; w.loops > 0 {
		e = w.Spawn()
		s.a.postpone(e, w.find(e), new(a))
		s.b.postpone(e, w.find(e), new(b))
	} else {
		e = w.spawnIn(s.table)
		id := s.table.id
		s.a.columns[id] = append(s.a.columns[id], a)
		s.b.columns[id] = append(s.b.columns[id], b)
	}
	if s.observed() {
		s.notify(e)
	}
	return e
}

// Batch makes n entities with zero components, and passes them to fill, which may be nil.
// fill counts as a loop. Observers run after it.
func (s *Spawner2[A, B]) Batch(n int, fill func(Chunk2[A, B])) {
	if n <= 0 {
		return
	}
	w := s.world
	var made Chunk2[A, B]
	if w.loops > 0 {
		made = Chunk2[A, B]{make([]Entity, n), make([]A, n), make([]B, n)}
		for i := range n {
			e := w.Spawn()
			made.Entities[i] = e
			s.a.postpone(e, w.find(e), &made.A[i])
			s.b.postpone(e, w.find(e), &made.B[i])
		}
	} else {
		made = Chunk2[A, B]{w.spawnMany(s.table, n), extend(&s.a.columns[s.table.id], n), extend(&s.b.columns[s.table.id], n)}
	}
	var toNotify []Entity
	if s.observed() {
		toNotify = slices.Clone(made.Entities)
	}
	if fill != nil {
		w.loops++
		fill(made)
		w.endLoop()
	}
	for _, e := range toNotify {
		s.notify(e)
	}
}

func (s *Spawner2[A, B]) observed() bool { return len(s.a.onAdd)+len(s.b.onAdd) > 0 }

func (s *Spawner2[A, B]) notify(e Entity) {
	s.a.notifyAdd(e)
	s.b.notifyAdd(e)
}

// Spawner3 makes entities with A, B, C straight in their table.
type Spawner3[A, B, C any] struct {
	world *World
	table *table
	a     *Store[A]
	b     *Store[B]
	c     *Store[C]
}

// NewSpawner3 returns a spawner for w. It panics if a type is named twice.
func NewSpawner3[A, B, C any](w *World) *Spawner3[A, B, C] {
	a, b, c := StoreOf[A](w), StoreOf[B](w), StoreOf[C](w)
	return &Spawner3[A, B, C]{w, w.spawnTable(a, b, c), a, b, c}
}

// Spawn makes one entity. Observers run when it has all its components.
func (s *Spawner3[A, B, C]) Spawn(a A, b B, c C) Entity {
	var e Entity
	if w := s.world; w.loops > 0 {
		e = w.Spawn()
		s.a.postpone(e, w.find(e), new(a))
		s.b.postpone(e, w.find(e), new(b))
		s.c.postpone(e, w.find(e), new(c))
	} else {
		e = w.spawnIn(s.table)
		id := s.table.id
		s.a.columns[id] = append(s.a.columns[id], a)
		s.b.columns[id] = append(s.b.columns[id], b)
		s.c.columns[id] = append(s.c.columns[id], c)
	}
	if s.observed() {
		s.notify(e)
	}
	return e
}

// Batch makes n entities with zero components, and passes them to fill, which may be nil.
// fill counts as a loop. Observers run after it.
func (s *Spawner3[A, B, C]) Batch(n int, fill func(Chunk3[A, B, C])) {
	if n <= 0 {
		return
	}
	w := s.world
	var made Chunk3[A, B, C]
	if w.loops > 0 {
		made = Chunk3[A, B, C]{make([]Entity, n), make([]A, n), make([]B, n), make([]C, n)}
		for i := range n {
			e := w.Spawn()
			made.Entities[i] = e
			s.a.postpone(e, w.find(e), &made.A[i])
			s.b.postpone(e, w.find(e), &made.B[i])
			s.c.postpone(e, w.find(e), &made.C[i])
		}
	} else {
		made = Chunk3[A, B, C]{w.spawnMany(s.table, n), extend(&s.a.columns[s.table.id], n), extend(&s.b.columns[s.table.id], n), extend(&s.c.columns[s.table.id], n)}
	}
	var toNotify []Entity
	if s.observed() {
		toNotify = slices.Clone(made.Entities)
	}
	if fill != nil {
		w.loops++
		fill(made)
		w.endLoop()
	}
	for _, e := range toNotify {
		s.notify(e)
	}
}

func (s *Spawner3[A, B, C]) observed() bool { return len(s.a.onAdd)+len(s.b.onAdd)+len(s.c.onAdd) > 0 }

func (s *Spawner3[A, B, C]) notify(e Entity) {
	s.a.notifyAdd(e)
	s.b.notifyAdd(e)
	s.c.notifyAdd(e)
}

// Spawner4 makes entities with A, B, C, D straight in their table.
type Spawner4[A, B, C, D any] struct {
	world *World
	table *table
	a     *Store[A]
	b     *Store[B]
	c     *Store[C]
	d     *Store[D]
}

// NewSpawner4 returns a spawner for w. It panics if a type is named twice.
func NewSpawner4[A, B, C, D any](w *World) *Spawner4[A, B, C, D] {
	a, b, c, d := StoreOf[A](w), StoreOf[B](w), StoreOf[C](w), StoreOf[D](w)
	return &Spawner4[A, B, C, D]{w, w.spawnTable(a, b, c, d), a, b, c, d}
}

// Spawn makes one entity. Observers run when it has all its components.
func (s *Spawner4[A, B, C, D]) Spawn(a A, b B, c C, d D) Entity {
	var e Entity
	if w := s.world; w.loops > 0 {
		e = w.Spawn()
		s.a.postpone(e, w.find(e), new(a))
		s.b.postpone(e, w.find(e), new(b))
		s.c.postpone(e, w.find(e), new(c))
		s.d.postpone(e, w.find(e), new(d))
	} else {
		e = w.spawnIn(s.table)
		id := s.table.id
		s.a.columns[id] = append(s.a.columns[id], a)
		s.b.columns[id] = append(s.b.columns[id], b)
		s.c.columns[id] = append(s.c.columns[id], c)
		s.d.columns[id] = append(s.d.columns[id], d)
	}
	if s.observed() {
		s.notify(e)
	}
	return e
}

// Batch makes n entities with zero components, and passes them to fill, which may be nil.
// fill counts as a loop. Observers run after it.
func (s *Spawner4[A, B, C, D]) Batch(n int, fill func(Chunk4[A, B, C, D])) {
	if n <= 0 {
		return
	}
	w := s.world
	var made Chunk4[A, B, C, D]
	if w.loops > 0 {
		made = Chunk4[A, B, C, D]{make([]Entity, n), make([]A, n), make([]B, n), make([]C, n), make([]D, n)}
		for i := range n {
			e := w.Spawn()
			made.Entities[i] = e
			s.a.postpone(e, w.find(e), &made.A[i])
			s.b.postpone(e, w.find(e), &made.B[i])
			s.c.postpone(e, w.find(e), &made.C[i])
			s.d.postpone(e, w.find(e), &made.D[i])
		}
	} else {
		made = Chunk4[A, B, C, D]{w.spawnMany(s.table, n), extend(&s.a.columns[s.table.id], n), extend(&s.b.columns[s.table.id], n), extend(&s.c.columns[s.table.id], n), extend(&s.d.columns[s.table.id], n)}
	}
	var toNotify []Entity
	if s.observed() {
		toNotify = slices.Clone(made.Entities)
	}
	if fill != nil {
		w.loops++
		fill(made)
		w.endLoop()
	}
	for _, e := range toNotify {
		s.notify(e)
	}
}

func (s *Spawner4[A, B, C, D]) observed() bool {
	return len(s.a.onAdd)+len(s.b.onAdd)+len(s.c.onAdd)+len(s.d.onAdd) > 0
}

func (s *Spawner4[A, B, C, D]) notify(e Entity) {
	s.a.notifyAdd(e)
	s.b.notifyAdd(e)
	s.c.notifyAdd(e)
	s.d.notifyAdd(e)
}
