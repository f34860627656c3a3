// Code generated from spawner.tmpl. DO NOT EDIT.

package ecs

import "slices"

// Spawner1 makes entities with A straight in their table, and adds or removes them all at once.
type Spawner1[A any] struct {
	bundle
	a *Store[A]
}

// Chunk1 is a run of entities and their components, in slices of one length.
// An entity that has been destroyed during the loop shows in Entities as zero.
type Chunk1[A any] struct {
	Entities []Entity
	A        []A
}

// NewSpawner1 returns a spawner for w. It panics if a type is named twice.
func NewSpawner1[A any](w *World) *Spawner1[A] {
	a := StoreOf[A](w)
	return &Spawner1[A]{newBundle(w, &a.column), a}
}

// Spawn makes one entity. Observers run when it has all its components.
func (s *Spawner1[A]) Spawn(a A) Entity {
	var entity Entity
	if w := s.world; w.loops > 0 {
		entity = w.Spawn()
		s.a.postponeAdding(entity, new(a))
	} else {
		entity = w.spawnIn(s.table)
		id := s.table.id
		s.a.values[id] = append(s.a.values[id], a)
	}
	if s.observed() {
		s.notify(entity)
	}
	return entity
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
		for row := range n {
			entity := w.Spawn()
			made.Entities[row] = entity
			s.a.postponeAdding(entity, &made.A[row])
		}
	} else {
		made = Chunk1[A]{w.spawnMany(s.table, n), extend(&s.a.values[s.table.id], n)}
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
	for _, entity := range toNotify {
		s.notify(entity)
	}
}

// AddTo is [Set] for each of the components, in one move. Observers run when the entity has them all.
func (s *Spawner1[A]) AddTo(entity Entity, a A) {
	at, route := s.edgeToAdd(entity)
	if route == nil {
		added := [...]bool{s.a.put(entity, a)}
		for index, store := range [...]*column{&s.a.column} {
			if added[index] {
				store.notifyAdd(entity)
			}
		}
		return
	}
	id := route.to.id
	s.a.values[id] = append(s.a.values[id], a)
	s.world.move(entity, at, route)
	if s.observed() {
		s.notify(entity)
	}
}

// RemoveFrom is [Remove] for each of the components, in one move.
func (s *Spawner1[A]) RemoveFrom(entity Entity) { s.remove(entity) }

func (s *Spawner1[A]) observed() bool { return len(s.a.onAdd) > 0 }

func (s *Spawner1[A]) notify(entity Entity) {
	s.a.notifyAdd(entity)
}

// Spawner2 makes entities with A, B straight in their table, and adds or removes them all at once.
type Spawner2[A, B any] struct {
	bundle
	a *Store[A]
	b *Store[B]
}

// Chunk2 is a run of entities and their components, in slices of one length.
// An entity that has been destroyed during the loop shows in Entities as zero.
type Chunk2[A, B any] struct {
	Entities []Entity
	A        []A
	B        []B
}

// NewSpawner2 returns a spawner for w. It panics if a type is named twice.
func NewSpawner2[A, B any](w *World) *Spawner2[A, B] {
	a, b := StoreOf[A](w), StoreOf[B](w)
	return &Spawner2[A, B]{newBundle(w, &a.column, &b.column), a, b}
}

// Spawn makes one entity. Observers run when it has all its components.
func (s *Spawner2[A, B]) Spawn(a A, b B) Entity {
	var entity Entity
	if w := s.world; w.loops > 0 {
		entity = w.Spawn()
		s.a.postponeAdding(entity, new(a))
		s.b.postponeAdding(entity, new(b))
	} else {
		entity = w.spawnIn(s.table)
		id := s.table.id
		s.a.values[id] = append(s.a.values[id], a)
		s.b.values[id] = append(s.b.values[id], b)
	}
	if s.observed() {
		s.notify(entity)
	}
	return entity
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
		for row := range n {
			entity := w.Spawn()
			made.Entities[row] = entity
			s.a.postponeAdding(entity, &made.A[row])
			s.b.postponeAdding(entity, &made.B[row])
		}
	} else {
		made = Chunk2[A, B]{w.spawnMany(s.table, n), extend(&s.a.values[s.table.id], n), extend(&s.b.values[s.table.id], n)}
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
	for _, entity := range toNotify {
		s.notify(entity)
	}
}

// AddTo is [Set] for each of the components, in one move. Observers run when the entity has them all.
func (s *Spawner2[A, B]) AddTo(entity Entity, a A, b B) {
	at, route := s.edgeToAdd(entity)
	if route == nil {
		added := [...]bool{s.a.put(entity, a), s.b.put(entity, b)}
		for index, store := range [...]*column{&s.a.column, &s.b.column} {
			if added[index] {
				store.notifyAdd(entity)
			}
		}
		return
	}
	id := route.to.id
	s.a.values[id] = append(s.a.values[id], a)
	s.b.values[id] = append(s.b.values[id], b)
	s.world.move(entity, at, route)
	if s.observed() {
		s.notify(entity)
	}
}

// RemoveFrom is [Remove] for each of the components, in one move.
func (s *Spawner2[A, B]) RemoveFrom(entity Entity) { s.remove(entity) }

func (s *Spawner2[A, B]) observed() bool { return len(s.a.onAdd)+len(s.b.onAdd) > 0 }

func (s *Spawner2[A, B]) notify(entity Entity) {
	s.a.notifyAdd(entity)
	s.b.notifyAdd(entity)
}

// Spawner3 makes entities with A, B, C straight in their table, and adds or removes them all at once.
type Spawner3[A, B, C any] struct {
	bundle
	a *Store[A]
	b *Store[B]
	c *Store[C]
}

// Chunk3 is a run of entities and their components, in slices of one length.
// An entity that has been destroyed during the loop shows in Entities as zero.
type Chunk3[A, B, C any] struct {
	Entities []Entity
	A        []A
	B        []B
	C        []C
}

// NewSpawner3 returns a spawner for w. It panics if a type is named twice.
func NewSpawner3[A, B, C any](w *World) *Spawner3[A, B, C] {
	a, b, c := StoreOf[A](w), StoreOf[B](w), StoreOf[C](w)
	return &Spawner3[A, B, C]{newBundle(w, &a.column, &b.column, &c.column), a, b, c}
}

// Spawn makes one entity. Observers run when it has all its components.
func (s *Spawner3[A, B, C]) Spawn(a A, b B, c C) Entity {
	var entity Entity
	if w := s.world; w.loops > 0 {
		entity = w.Spawn()
		s.a.postponeAdding(entity, new(a))
		s.b.postponeAdding(entity, new(b))
		s.c.postponeAdding(entity, new(c))
	} else {
		entity = w.spawnIn(s.table)
		id := s.table.id
		s.a.values[id] = append(s.a.values[id], a)
		s.b.values[id] = append(s.b.values[id], b)
		s.c.values[id] = append(s.c.values[id], c)
	}
	if s.observed() {
		s.notify(entity)
	}
	return entity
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
		for row := range n {
			entity := w.Spawn()
			made.Entities[row] = entity
			s.a.postponeAdding(entity, &made.A[row])
			s.b.postponeAdding(entity, &made.B[row])
			s.c.postponeAdding(entity, &made.C[row])
		}
	} else {
		made = Chunk3[A, B, C]{w.spawnMany(s.table, n), extend(&s.a.values[s.table.id], n), extend(&s.b.values[s.table.id], n), extend(&s.c.values[s.table.id], n)}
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
	for _, entity := range toNotify {
		s.notify(entity)
	}
}

// AddTo is [Set] for each of the components, in one move. Observers run when the entity has them all.
func (s *Spawner3[A, B, C]) AddTo(entity Entity, a A, b B, c C) {
	at, route := s.edgeToAdd(entity)
	if route == nil {
		added := [...]bool{s.a.put(entity, a), s.b.put(entity, b), s.c.put(entity, c)}
		for index, store := range [...]*column{&s.a.column, &s.b.column, &s.c.column} {
			if added[index] {
				store.notifyAdd(entity)
			}
		}
		return
	}
	id := route.to.id
	s.a.values[id] = append(s.a.values[id], a)
	s.b.values[id] = append(s.b.values[id], b)
	s.c.values[id] = append(s.c.values[id], c)
	s.world.move(entity, at, route)
	if s.observed() {
		s.notify(entity)
	}
}

// RemoveFrom is [Remove] for each of the components, in one move.
func (s *Spawner3[A, B, C]) RemoveFrom(entity Entity) { s.remove(entity) }

func (s *Spawner3[A, B, C]) observed() bool { return len(s.a.onAdd)+len(s.b.onAdd)+len(s.c.onAdd) > 0 }

func (s *Spawner3[A, B, C]) notify(entity Entity) {
	s.a.notifyAdd(entity)
	s.b.notifyAdd(entity)
	s.c.notifyAdd(entity)
}

// Spawner4 makes entities with A, B, C, D straight in their table, and adds or removes them all at once.
type Spawner4[A, B, C, D any] struct {
	bundle
	a *Store[A]
	b *Store[B]
	c *Store[C]
	d *Store[D]
}

// Chunk4 is a run of entities and their components, in slices of one length.
// An entity that has been destroyed during the loop shows in Entities as zero.
type Chunk4[A, B, C, D any] struct {
	Entities []Entity
	A        []A
	B        []B
	C        []C
	D        []D
}

// NewSpawner4 returns a spawner for w. It panics if a type is named twice.
func NewSpawner4[A, B, C, D any](w *World) *Spawner4[A, B, C, D] {
	a, b, c, d := StoreOf[A](w), StoreOf[B](w), StoreOf[C](w), StoreOf[D](w)
	return &Spawner4[A, B, C, D]{newBundle(w, &a.column, &b.column, &c.column, &d.column), a, b, c, d}
}

// Spawn makes one entity. Observers run when it has all its components.
func (s *Spawner4[A, B, C, D]) Spawn(a A, b B, c C, d D) Entity {
	var entity Entity
	if w := s.world; w.loops > 0 {
		entity = w.Spawn()
		s.a.postponeAdding(entity, new(a))
		s.b.postponeAdding(entity, new(b))
		s.c.postponeAdding(entity, new(c))
		s.d.postponeAdding(entity, new(d))
	} else {
		entity = w.spawnIn(s.table)
		id := s.table.id
		s.a.values[id] = append(s.a.values[id], a)
		s.b.values[id] = append(s.b.values[id], b)
		s.c.values[id] = append(s.c.values[id], c)
		s.d.values[id] = append(s.d.values[id], d)
	}
	if s.observed() {
		s.notify(entity)
	}
	return entity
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
		for row := range n {
			entity := w.Spawn()
			made.Entities[row] = entity
			s.a.postponeAdding(entity, &made.A[row])
			s.b.postponeAdding(entity, &made.B[row])
			s.c.postponeAdding(entity, &made.C[row])
			s.d.postponeAdding(entity, &made.D[row])
		}
	} else {
		made = Chunk4[A, B, C, D]{w.spawnMany(s.table, n), extend(&s.a.values[s.table.id], n), extend(&s.b.values[s.table.id], n), extend(&s.c.values[s.table.id], n), extend(&s.d.values[s.table.id], n)}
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
	for _, entity := range toNotify {
		s.notify(entity)
	}
}

// AddTo is [Set] for each of the components, in one move. Observers run when the entity has them all.
func (s *Spawner4[A, B, C, D]) AddTo(entity Entity, a A, b B, c C, d D) {
	at, route := s.edgeToAdd(entity)
	if route == nil {
		added := [...]bool{s.a.put(entity, a), s.b.put(entity, b), s.c.put(entity, c), s.d.put(entity, d)}
		for index, store := range [...]*column{&s.a.column, &s.b.column, &s.c.column, &s.d.column} {
			if added[index] {
				store.notifyAdd(entity)
			}
		}
		return
	}
	id := route.to.id
	s.a.values[id] = append(s.a.values[id], a)
	s.b.values[id] = append(s.b.values[id], b)
	s.c.values[id] = append(s.c.values[id], c)
	s.d.values[id] = append(s.d.values[id], d)
	s.world.move(entity, at, route)
	if s.observed() {
		s.notify(entity)
	}
}

// RemoveFrom is [Remove] for each of the components, in one move.
func (s *Spawner4[A, B, C, D]) RemoveFrom(entity Entity) { s.remove(entity) }

func (s *Spawner4[A, B, C, D]) observed() bool {
	return len(s.a.onAdd)+len(s.b.onAdd)+len(s.c.onAdd)+len(s.d.onAdd) > 0
}

func (s *Spawner4[A, B, C, D]) notify(entity Entity) {
	s.a.notifyAdd(entity)
	s.b.notifyAdd(entity)
	s.c.notifyAdd(entity)
	s.d.notifyAdd(entity)
}

// Spawner5 makes entities with A, B, C, D, E straight in their table, and adds or removes them all at once.
type Spawner5[A, B, C, D, E any] struct {
	bundle
	a *Store[A]
	b *Store[B]
	c *Store[C]
	d *Store[D]
	e *Store[E]
}

// Chunk5 is a run of entities and their components, in slices of one length.
// An entity that has been destroyed during the loop shows in Entities as zero.
type Chunk5[A, B, C, D, E any] struct {
	Entities []Entity
	A        []A
	B        []B
	C        []C
	D        []D
	E        []E
}

// NewSpawner5 returns a spawner for w. It panics if a type is named twice.
func NewSpawner5[A, B, C, D, E any](w *World) *Spawner5[A, B, C, D, E] {
	a, b, c, d, e := StoreOf[A](w), StoreOf[B](w), StoreOf[C](w), StoreOf[D](w), StoreOf[E](w)
	return &Spawner5[A, B, C, D, E]{newBundle(w, &a.column, &b.column, &c.column, &d.column, &e.column), a, b, c, d, e}
}

// Spawn makes one entity. Observers run when it has all its components.
func (s *Spawner5[A, B, C, D, E]) Spawn(a A, b B, c C, d D, e E) Entity {
	var entity Entity
	if w := s.world; w.loops > 0 {
		entity = w.Spawn()
		s.a.postponeAdding(entity, new(a))
		s.b.postponeAdding(entity, new(b))
		s.c.postponeAdding(entity, new(c))
		s.d.postponeAdding(entity, new(d))
		s.e.postponeAdding(entity, new(e))
	} else {
		entity = w.spawnIn(s.table)
		id := s.table.id
		s.a.values[id] = append(s.a.values[id], a)
		s.b.values[id] = append(s.b.values[id], b)
		s.c.values[id] = append(s.c.values[id], c)
		s.d.values[id] = append(s.d.values[id], d)
		s.e.values[id] = append(s.e.values[id], e)
	}
	if s.observed() {
		s.notify(entity)
	}
	return entity
}

// Batch makes n entities with zero components, and passes them to fill, which may be nil.
// fill counts as a loop. Observers run after it.
func (s *Spawner5[A, B, C, D, E]) Batch(n int, fill func(Chunk5[A, B, C, D, E])) {
	if n <= 0 {
		return
	}
	w := s.world
	var made Chunk5[A, B, C, D, E]
	if w.loops > 0 {
		made = Chunk5[A, B, C, D, E]{make([]Entity, n), make([]A, n), make([]B, n), make([]C, n), make([]D, n), make([]E, n)}
		for row := range n {
			entity := w.Spawn()
			made.Entities[row] = entity
			s.a.postponeAdding(entity, &made.A[row])
			s.b.postponeAdding(entity, &made.B[row])
			s.c.postponeAdding(entity, &made.C[row])
			s.d.postponeAdding(entity, &made.D[row])
			s.e.postponeAdding(entity, &made.E[row])
		}
	} else {
		made = Chunk5[A, B, C, D, E]{w.spawnMany(s.table, n), extend(&s.a.values[s.table.id], n), extend(&s.b.values[s.table.id], n), extend(&s.c.values[s.table.id], n), extend(&s.d.values[s.table.id], n), extend(&s.e.values[s.table.id], n)}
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
	for _, entity := range toNotify {
		s.notify(entity)
	}
}

// AddTo is [Set] for each of the components, in one move. Observers run when the entity has them all.
func (s *Spawner5[A, B, C, D, E]) AddTo(entity Entity, a A, b B, c C, d D, e E) {
	at, route := s.edgeToAdd(entity)
	if route == nil {
		added := [...]bool{s.a.put(entity, a), s.b.put(entity, b), s.c.put(entity, c), s.d.put(entity, d), s.e.put(entity, e)}
		for index, store := range [...]*column{&s.a.column, &s.b.column, &s.c.column, &s.d.column, &s.e.column} {
			if added[index] {
				store.notifyAdd(entity)
			}
		}
		return
	}
	id := route.to.id
	s.a.values[id] = append(s.a.values[id], a)
	s.b.values[id] = append(s.b.values[id], b)
	s.c.values[id] = append(s.c.values[id], c)
	s.d.values[id] = append(s.d.values[id], d)
	s.e.values[id] = append(s.e.values[id], e)
	s.world.move(entity, at, route)
	if s.observed() {
		s.notify(entity)
	}
}

// RemoveFrom is [Remove] for each of the components, in one move.
func (s *Spawner5[A, B, C, D, E]) RemoveFrom(entity Entity) { s.remove(entity) }

func (s *Spawner5[A, B, C, D, E]) observed() bool {
	return len(s.a.onAdd)+len(s.b.onAdd)+len(s.c.onAdd)+len(s.d.onAdd)+len(s.e.onAdd) > 0
}

func (s *Spawner5[A, B, C, D, E]) notify(entity Entity) {
	s.a.notifyAdd(entity)
	s.b.notifyAdd(entity)
	s.c.notifyAdd(entity)
	s.d.notifyAdd(entity)
	s.e.notifyAdd(entity)
}

// Spawner6 makes entities with A, B, C, D, E, F straight in their table, and adds or removes them all at once.
type Spawner6[A, B, C, D, E, F any] struct {
	bundle
	a *Store[A]
	b *Store[B]
	c *Store[C]
	d *Store[D]
	e *Store[E]
	f *Store[F]
}

// Chunk6 is a run of entities and their components, in slices of one length.
// An entity that has been destroyed during the loop shows in Entities as zero.
type Chunk6[A, B, C, D, E, F any] struct {
	Entities []Entity
	A        []A
	B        []B
	C        []C
	D        []D
	E        []E
	F        []F
}

// NewSpawner6 returns a spawner for w. It panics if a type is named twice.
func NewSpawner6[A, B, C, D, E, F any](w *World) *Spawner6[A, B, C, D, E, F] {
	a, b, c, d, e, f := StoreOf[A](w), StoreOf[B](w), StoreOf[C](w), StoreOf[D](w), StoreOf[E](w), StoreOf[F](w)
	return &Spawner6[A, B, C, D, E, F]{newBundle(w, &a.column, &b.column, &c.column, &d.column, &e.column, &f.column), a, b, c, d, e, f}
}

// Spawn makes one entity. Observers run when it has all its components.
func (s *Spawner6[A, B, C, D, E, F]) Spawn(a A, b B, c C, d D, e E, f F) Entity {
	var entity Entity
	if w := s.world; w.loops > 0 {
		entity = w.Spawn()
		s.a.postponeAdding(entity, new(a))
		s.b.postponeAdding(entity, new(b))
		s.c.postponeAdding(entity, new(c))
		s.d.postponeAdding(entity, new(d))
		s.e.postponeAdding(entity, new(e))
		s.f.postponeAdding(entity, new(f))
	} else {
		entity = w.spawnIn(s.table)
		id := s.table.id
		s.a.values[id] = append(s.a.values[id], a)
		s.b.values[id] = append(s.b.values[id], b)
		s.c.values[id] = append(s.c.values[id], c)
		s.d.values[id] = append(s.d.values[id], d)
		s.e.values[id] = append(s.e.values[id], e)
		s.f.values[id] = append(s.f.values[id], f)
	}
	if s.observed() {
		s.notify(entity)
	}
	return entity
}

// Batch makes n entities with zero components, and passes them to fill, which may be nil.
// fill counts as a loop. Observers run after it.
func (s *Spawner6[A, B, C, D, E, F]) Batch(n int, fill func(Chunk6[A, B, C, D, E, F])) {
	if n <= 0 {
		return
	}
	w := s.world
	var made Chunk6[A, B, C, D, E, F]
	if w.loops > 0 {
		made = Chunk6[A, B, C, D, E, F]{make([]Entity, n), make([]A, n), make([]B, n), make([]C, n), make([]D, n), make([]E, n), make([]F, n)}
		for row := range n {
			entity := w.Spawn()
			made.Entities[row] = entity
			s.a.postponeAdding(entity, &made.A[row])
			s.b.postponeAdding(entity, &made.B[row])
			s.c.postponeAdding(entity, &made.C[row])
			s.d.postponeAdding(entity, &made.D[row])
			s.e.postponeAdding(entity, &made.E[row])
			s.f.postponeAdding(entity, &made.F[row])
		}
	} else {
		made = Chunk6[A, B, C, D, E, F]{w.spawnMany(s.table, n), extend(&s.a.values[s.table.id], n), extend(&s.b.values[s.table.id], n), extend(&s.c.values[s.table.id], n), extend(&s.d.values[s.table.id], n), extend(&s.e.values[s.table.id], n), extend(&s.f.values[s.table.id], n)}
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
	for _, entity := range toNotify {
		s.notify(entity)
	}
}

// AddTo is [Set] for each of the components, in one move. Observers run when the entity has them all.
func (s *Spawner6[A, B, C, D, E, F]) AddTo(entity Entity, a A, b B, c C, d D, e E, f F) {
	at, route := s.edgeToAdd(entity)
	if route == nil {
		added := [...]bool{s.a.put(entity, a), s.b.put(entity, b), s.c.put(entity, c), s.d.put(entity, d), s.e.put(entity, e), s.f.put(entity, f)}
		for index, store := range [...]*column{&s.a.column, &s.b.column, &s.c.column, &s.d.column, &s.e.column, &s.f.column} {
			if added[index] {
				store.notifyAdd(entity)
			}
		}
		return
	}
	id := route.to.id
	s.a.values[id] = append(s.a.values[id], a)
	s.b.values[id] = append(s.b.values[id], b)
	s.c.values[id] = append(s.c.values[id], c)
	s.d.values[id] = append(s.d.values[id], d)
	s.e.values[id] = append(s.e.values[id], e)
	s.f.values[id] = append(s.f.values[id], f)
	s.world.move(entity, at, route)
	if s.observed() {
		s.notify(entity)
	}
}

// RemoveFrom is [Remove] for each of the components, in one move.
func (s *Spawner6[A, B, C, D, E, F]) RemoveFrom(entity Entity) { s.remove(entity) }

func (s *Spawner6[A, B, C, D, E, F]) observed() bool {
	return len(s.a.onAdd)+len(s.b.onAdd)+len(s.c.onAdd)+len(s.d.onAdd)+len(s.e.onAdd)+len(s.f.onAdd) > 0
}

func (s *Spawner6[A, B, C, D, E, F]) notify(entity Entity) {
	s.a.notifyAdd(entity)
	s.b.notifyAdd(entity)
	s.c.notifyAdd(entity)
	s.d.notifyAdd(entity)
	s.e.notifyAdd(entity)
	s.f.notifyAdd(entity)
}

// Spawner7 makes entities with A, B, C, D, E, F, G straight in their table, and adds or removes them all at once.
type Spawner7[A, B, C, D, E, F, G any] struct {
	bundle
	a *Store[A]
	b *Store[B]
	c *Store[C]
	d *Store[D]
	e *Store[E]
	f *Store[F]
	g *Store[G]
}

// Chunk7 is a run of entities and their components, in slices of one length.
// An entity that has been destroyed during the loop shows in Entities as zero.
type Chunk7[A, B, C, D, E, F, G any] struct {
	Entities []Entity
	A        []A
	B        []B
	C        []C
	D        []D
	E        []E
	F        []F
	G        []G
}

// NewSpawner7 returns a spawner for w. It panics if a type is named twice.
func NewSpawner7[A, B, C, D, E, F, G any](w *World) *Spawner7[A, B, C, D, E, F, G] {
	a, b, c, d, e, f, g := StoreOf[A](w), StoreOf[B](w), StoreOf[C](w), StoreOf[D](w), StoreOf[E](w), StoreOf[F](w), StoreOf[G](w)
	return &Spawner7[A, B, C, D, E, F, G]{newBundle(w, &a.column, &b.column, &c.column, &d.column, &e.column, &f.column, &g.column), a, b, c, d, e, f, g}
}

// Spawn makes one entity. Observers run when it has all its components.
func (s *Spawner7[A, B, C, D, E, F, G]) Spawn(a A, b B, c C, d D, e E, f F, g G) Entity {
	var entity Entity
	if w := s.world; w.loops > 0 {
		entity = w.Spawn()
		s.a.postponeAdding(entity, new(a))
		s.b.postponeAdding(entity, new(b))
		s.c.postponeAdding(entity, new(c))
		s.d.postponeAdding(entity, new(d))
		s.e.postponeAdding(entity, new(e))
		s.f.postponeAdding(entity, new(f))
		s.g.postponeAdding(entity, new(g))
	} else {
		entity = w.spawnIn(s.table)
		id := s.table.id
		s.a.values[id] = append(s.a.values[id], a)
		s.b.values[id] = append(s.b.values[id], b)
		s.c.values[id] = append(s.c.values[id], c)
		s.d.values[id] = append(s.d.values[id], d)
		s.e.values[id] = append(s.e.values[id], e)
		s.f.values[id] = append(s.f.values[id], f)
		s.g.values[id] = append(s.g.values[id], g)
	}
	if s.observed() {
		s.notify(entity)
	}
	return entity
}

// Batch makes n entities with zero components, and passes them to fill, which may be nil.
// fill counts as a loop. Observers run after it.
func (s *Spawner7[A, B, C, D, E, F, G]) Batch(n int, fill func(Chunk7[A, B, C, D, E, F, G])) {
	if n <= 0 {
		return
	}
	w := s.world
	var made Chunk7[A, B, C, D, E, F, G]
	if w.loops > 0 {
		made = Chunk7[A, B, C, D, E, F, G]{make([]Entity, n), make([]A, n), make([]B, n), make([]C, n), make([]D, n), make([]E, n), make([]F, n), make([]G, n)}
		for row := range n {
			entity := w.Spawn()
			made.Entities[row] = entity
			s.a.postponeAdding(entity, &made.A[row])
			s.b.postponeAdding(entity, &made.B[row])
			s.c.postponeAdding(entity, &made.C[row])
			s.d.postponeAdding(entity, &made.D[row])
			s.e.postponeAdding(entity, &made.E[row])
			s.f.postponeAdding(entity, &made.F[row])
			s.g.postponeAdding(entity, &made.G[row])
		}
	} else {
		made = Chunk7[A, B, C, D, E, F, G]{w.spawnMany(s.table, n), extend(&s.a.values[s.table.id], n), extend(&s.b.values[s.table.id], n), extend(&s.c.values[s.table.id], n), extend(&s.d.values[s.table.id], n), extend(&s.e.values[s.table.id], n), extend(&s.f.values[s.table.id], n), extend(&s.g.values[s.table.id], n)}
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
	for _, entity := range toNotify {
		s.notify(entity)
	}
}

// AddTo is [Set] for each of the components, in one move. Observers run when the entity has them all.
func (s *Spawner7[A, B, C, D, E, F, G]) AddTo(entity Entity, a A, b B, c C, d D, e E, f F, g G) {
	at, route := s.edgeToAdd(entity)
	if route == nil {
		added := [...]bool{s.a.put(entity, a), s.b.put(entity, b), s.c.put(entity, c), s.d.put(entity, d), s.e.put(entity, e), s.f.put(entity, f), s.g.put(entity, g)}
		for index, store := range [...]*column{&s.a.column, &s.b.column, &s.c.column, &s.d.column, &s.e.column, &s.f.column, &s.g.column} {
			if added[index] {
				store.notifyAdd(entity)
			}
		}
		return
	}
	id := route.to.id
	s.a.values[id] = append(s.a.values[id], a)
	s.b.values[id] = append(s.b.values[id], b)
	s.c.values[id] = append(s.c.values[id], c)
	s.d.values[id] = append(s.d.values[id], d)
	s.e.values[id] = append(s.e.values[id], e)
	s.f.values[id] = append(s.f.values[id], f)
	s.g.values[id] = append(s.g.values[id], g)
	s.world.move(entity, at, route)
	if s.observed() {
		s.notify(entity)
	}
}

// RemoveFrom is [Remove] for each of the components, in one move.
func (s *Spawner7[A, B, C, D, E, F, G]) RemoveFrom(entity Entity) { s.remove(entity) }

func (s *Spawner7[A, B, C, D, E, F, G]) observed() bool {
	return len(s.a.onAdd)+len(s.b.onAdd)+len(s.c.onAdd)+len(s.d.onAdd)+len(s.e.onAdd)+len(s.f.onAdd)+len(s.g.onAdd) > 0
}

func (s *Spawner7[A, B, C, D, E, F, G]) notify(entity Entity) {
	s.a.notifyAdd(entity)
	s.b.notifyAdd(entity)
	s.c.notifyAdd(entity)
	s.d.notifyAdd(entity)
	s.e.notifyAdd(entity)
	s.f.notifyAdd(entity)
	s.g.notifyAdd(entity)
}

// Spawner8 makes entities with A, B, C, D, E, F, G, H straight in their table, and adds or removes them all at once.
type Spawner8[A, B, C, D, E, F, G, H any] struct {
	bundle
	a *Store[A]
	b *Store[B]
	c *Store[C]
	d *Store[D]
	e *Store[E]
	f *Store[F]
	g *Store[G]
	h *Store[H]
}

// Chunk8 is a run of entities and their components, in slices of one length.
// An entity that has been destroyed during the loop shows in Entities as zero.
type Chunk8[A, B, C, D, E, F, G, H any] struct {
	Entities []Entity
	A        []A
	B        []B
	C        []C
	D        []D
	E        []E
	F        []F
	G        []G
	H        []H
}

// NewSpawner8 returns a spawner for w. It panics if a type is named twice.
func NewSpawner8[A, B, C, D, E, F, G, H any](w *World) *Spawner8[A, B, C, D, E, F, G, H] {
	a, b, c, d, e, f, g, h := StoreOf[A](w), StoreOf[B](w), StoreOf[C](w), StoreOf[D](w), StoreOf[E](w), StoreOf[F](w), StoreOf[G](w), StoreOf[H](w)
	return &Spawner8[A, B, C, D, E, F, G, H]{newBundle(w, &a.column, &b.column, &c.column, &d.column, &e.column, &f.column, &g.column, &h.column), a, b, c, d, e, f, g, h}
}

// Spawn makes one entity. Observers run when it has all its components.
func (s *Spawner8[A, B, C, D, E, F, G, H]) Spawn(a A, b B, c C, d D, e E, f F, g G, h H) Entity {
	var entity Entity
	if w := s.world; w.loops > 0 {
		entity = w.Spawn()
		s.a.postponeAdding(entity, new(a))
		s.b.postponeAdding(entity, new(b))
		s.c.postponeAdding(entity, new(c))
		s.d.postponeAdding(entity, new(d))
		s.e.postponeAdding(entity, new(e))
		s.f.postponeAdding(entity, new(f))
		s.g.postponeAdding(entity, new(g))
		s.h.postponeAdding(entity, new(h))
	} else {
		entity = w.spawnIn(s.table)
		id := s.table.id
		s.a.values[id] = append(s.a.values[id], a)
		s.b.values[id] = append(s.b.values[id], b)
		s.c.values[id] = append(s.c.values[id], c)
		s.d.values[id] = append(s.d.values[id], d)
		s.e.values[id] = append(s.e.values[id], e)
		s.f.values[id] = append(s.f.values[id], f)
		s.g.values[id] = append(s.g.values[id], g)
		s.h.values[id] = append(s.h.values[id], h)
	}
	if s.observed() {
		s.notify(entity)
	}
	return entity
}

// Batch makes n entities with zero components, and passes them to fill, which may be nil.
// fill counts as a loop. Observers run after it.
func (s *Spawner8[A, B, C, D, E, F, G, H]) Batch(n int, fill func(Chunk8[A, B, C, D, E, F, G, H])) {
	if n <= 0 {
		return
	}
	w := s.world
	var made Chunk8[A, B, C, D, E, F, G, H]
	if w.loops > 0 {
		made = Chunk8[A, B, C, D, E, F, G, H]{make([]Entity, n), make([]A, n), make([]B, n), make([]C, n), make([]D, n), make([]E, n), make([]F, n), make([]G, n), make([]H, n)}
		for row := range n {
			entity := w.Spawn()
			made.Entities[row] = entity
			s.a.postponeAdding(entity, &made.A[row])
			s.b.postponeAdding(entity, &made.B[row])
			s.c.postponeAdding(entity, &made.C[row])
			s.d.postponeAdding(entity, &made.D[row])
			s.e.postponeAdding(entity, &made.E[row])
			s.f.postponeAdding(entity, &made.F[row])
			s.g.postponeAdding(entity, &made.G[row])
			s.h.postponeAdding(entity, &made.H[row])
		}
	} else {
		made = Chunk8[A, B, C, D, E, F, G, H]{w.spawnMany(s.table, n), extend(&s.a.values[s.table.id], n), extend(&s.b.values[s.table.id], n), extend(&s.c.values[s.table.id], n), extend(&s.d.values[s.table.id], n), extend(&s.e.values[s.table.id], n), extend(&s.f.values[s.table.id], n), extend(&s.g.values[s.table.id], n), extend(&s.h.values[s.table.id], n)}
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
	for _, entity := range toNotify {
		s.notify(entity)
	}
}

// AddTo is [Set] for each of the components, in one move. Observers run when the entity has them all.
func (s *Spawner8[A, B, C, D, E, F, G, H]) AddTo(entity Entity, a A, b B, c C, d D, e E, f F, g G, h H) {
	at, route := s.edgeToAdd(entity)
	if route == nil {
		added := [...]bool{s.a.put(entity, a), s.b.put(entity, b), s.c.put(entity, c), s.d.put(entity, d), s.e.put(entity, e), s.f.put(entity, f), s.g.put(entity, g), s.h.put(entity, h)}
		for index, store := range [...]*column{&s.a.column, &s.b.column, &s.c.column, &s.d.column, &s.e.column, &s.f.column, &s.g.column, &s.h.column} {
			if added[index] {
				store.notifyAdd(entity)
			}
		}
		return
	}
	id := route.to.id
	s.a.values[id] = append(s.a.values[id], a)
	s.b.values[id] = append(s.b.values[id], b)
	s.c.values[id] = append(s.c.values[id], c)
	s.d.values[id] = append(s.d.values[id], d)
	s.e.values[id] = append(s.e.values[id], e)
	s.f.values[id] = append(s.f.values[id], f)
	s.g.values[id] = append(s.g.values[id], g)
	s.h.values[id] = append(s.h.values[id], h)
	s.world.move(entity, at, route)
	if s.observed() {
		s.notify(entity)
	}
}

// RemoveFrom is [Remove] for each of the components, in one move.
func (s *Spawner8[A, B, C, D, E, F, G, H]) RemoveFrom(entity Entity) { s.remove(entity) }

func (s *Spawner8[A, B, C, D, E, F, G, H]) observed() bool {
	return len(s.a.onAdd)+len(s.b.onAdd)+len(s.c.onAdd)+len(s.d.onAdd)+len(s.e.onAdd)+len(s.f.onAdd)+len(s.g.onAdd)+len(s.h.onAdd) > 0
}

func (s *Spawner8[A, B, C, D, E, F, G, H]) notify(entity Entity) {
	s.a.notifyAdd(entity)
	s.b.notifyAdd(entity)
	s.c.notifyAdd(entity)
	s.d.notifyAdd(entity)
	s.e.notifyAdd(entity)
	s.f.notifyAdd(entity)
	s.g.notifyAdd(entity)
	s.h.notifyAdd(entity)
}

// Spawner9 makes entities with A, B, C, D, E, F, G, H, I straight in their table, and adds or removes them all at once.
type Spawner9[A, B, C, D, E, F, G, H, I any] struct {
	bundle
	a *Store[A]
	b *Store[B]
	c *Store[C]
	d *Store[D]
	e *Store[E]
	f *Store[F]
	g *Store[G]
	h *Store[H]
	i *Store[I]
}

// Chunk9 is a run of entities and their components, in slices of one length.
// An entity that has been destroyed during the loop shows in Entities as zero.
type Chunk9[A, B, C, D, E, F, G, H, I any] struct {
	Entities []Entity
	A        []A
	B        []B
	C        []C
	D        []D
	E        []E
	F        []F
	G        []G
	H        []H
	I        []I
}

// NewSpawner9 returns a spawner for w. It panics if a type is named twice.
func NewSpawner9[A, B, C, D, E, F, G, H, I any](w *World) *Spawner9[A, B, C, D, E, F, G, H, I] {
	a, b, c, d, e, f, g, h, i := StoreOf[A](w), StoreOf[B](w), StoreOf[C](w), StoreOf[D](w), StoreOf[E](w), StoreOf[F](w), StoreOf[G](w), StoreOf[H](w), StoreOf[I](w)
	return &Spawner9[A, B, C, D, E, F, G, H, I]{newBundle(w, &a.column, &b.column, &c.column, &d.column, &e.column, &f.column, &g.column, &h.column, &i.column), a, b, c, d, e, f, g, h, i}
}

// Spawn makes one entity. Observers run when it has all its components.
func (s *Spawner9[A, B, C, D, E, F, G, H, I]) Spawn(a A, b B, c C, d D, e E, f F, g G, h H, i I) Entity {
	var entity Entity
	if w := s.world; w.loops > 0 {
		entity = w.Spawn()
		s.a.postponeAdding(entity, new(a))
		s.b.postponeAdding(entity, new(b))
		s.c.postponeAdding(entity, new(c))
		s.d.postponeAdding(entity, new(d))
		s.e.postponeAdding(entity, new(e))
		s.f.postponeAdding(entity, new(f))
		s.g.postponeAdding(entity, new(g))
		s.h.postponeAdding(entity, new(h))
		s.i.postponeAdding(entity, new(i))
	} else {
		entity = w.spawnIn(s.table)
		id := s.table.id
		s.a.values[id] = append(s.a.values[id], a)
		s.b.values[id] = append(s.b.values[id], b)
		s.c.values[id] = append(s.c.values[id], c)
		s.d.values[id] = append(s.d.values[id], d)
		s.e.values[id] = append(s.e.values[id], e)
		s.f.values[id] = append(s.f.values[id], f)
		s.g.values[id] = append(s.g.values[id], g)
		s.h.values[id] = append(s.h.values[id], h)
		s.i.values[id] = append(s.i.values[id], i)
	}
	if s.observed() {
		s.notify(entity)
	}
	return entity
}

// Batch makes n entities with zero components, and passes them to fill, which may be nil.
// fill counts as a loop. Observers run after it.
func (s *Spawner9[A, B, C, D, E, F, G, H, I]) Batch(n int, fill func(Chunk9[A, B, C, D, E, F, G, H, I])) {
	if n <= 0 {
		return
	}
	w := s.world
	var made Chunk9[A, B, C, D, E, F, G, H, I]
	if w.loops > 0 {
		made = Chunk9[A, B, C, D, E, F, G, H, I]{make([]Entity, n), make([]A, n), make([]B, n), make([]C, n), make([]D, n), make([]E, n), make([]F, n), make([]G, n), make([]H, n), make([]I, n)}
		for row := range n {
			entity := w.Spawn()
			made.Entities[row] = entity
			s.a.postponeAdding(entity, &made.A[row])
			s.b.postponeAdding(entity, &made.B[row])
			s.c.postponeAdding(entity, &made.C[row])
			s.d.postponeAdding(entity, &made.D[row])
			s.e.postponeAdding(entity, &made.E[row])
			s.f.postponeAdding(entity, &made.F[row])
			s.g.postponeAdding(entity, &made.G[row])
			s.h.postponeAdding(entity, &made.H[row])
			s.i.postponeAdding(entity, &made.I[row])
		}
	} else {
		made = Chunk9[A, B, C, D, E, F, G, H, I]{w.spawnMany(s.table, n), extend(&s.a.values[s.table.id], n), extend(&s.b.values[s.table.id], n), extend(&s.c.values[s.table.id], n), extend(&s.d.values[s.table.id], n), extend(&s.e.values[s.table.id], n), extend(&s.f.values[s.table.id], n), extend(&s.g.values[s.table.id], n), extend(&s.h.values[s.table.id], n), extend(&s.i.values[s.table.id], n)}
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
	for _, entity := range toNotify {
		s.notify(entity)
	}
}

// AddTo is [Set] for each of the components, in one move. Observers run when the entity has them all.
func (s *Spawner9[A, B, C, D, E, F, G, H, I]) AddTo(entity Entity, a A, b B, c C, d D, e E, f F, g G, h H, i I) {
	at, route := s.edgeToAdd(entity)
	if route == nil {
		added := [...]bool{s.a.put(entity, a), s.b.put(entity, b), s.c.put(entity, c), s.d.put(entity, d), s.e.put(entity, e), s.f.put(entity, f), s.g.put(entity, g), s.h.put(entity, h), s.i.put(entity, i)}
		for index, store := range [...]*column{&s.a.column, &s.b.column, &s.c.column, &s.d.column, &s.e.column, &s.f.column, &s.g.column, &s.h.column, &s.i.column} {
			if added[index] {
				store.notifyAdd(entity)
			}
		}
		return
	}
	id := route.to.id
	s.a.values[id] = append(s.a.values[id], a)
	s.b.values[id] = append(s.b.values[id], b)
	s.c.values[id] = append(s.c.values[id], c)
	s.d.values[id] = append(s.d.values[id], d)
	s.e.values[id] = append(s.e.values[id], e)
	s.f.values[id] = append(s.f.values[id], f)
	s.g.values[id] = append(s.g.values[id], g)
	s.h.values[id] = append(s.h.values[id], h)
	s.i.values[id] = append(s.i.values[id], i)
	s.world.move(entity, at, route)
	if s.observed() {
		s.notify(entity)
	}
}

// RemoveFrom is [Remove] for each of the components, in one move.
func (s *Spawner9[A, B, C, D, E, F, G, H, I]) RemoveFrom(entity Entity) { s.remove(entity) }

func (s *Spawner9[A, B, C, D, E, F, G, H, I]) observed() bool {
	return len(s.a.onAdd)+len(s.b.onAdd)+len(s.c.onAdd)+len(s.d.onAdd)+len(s.e.onAdd)+len(s.f.onAdd)+len(s.g.onAdd)+len(s.h.onAdd)+len(s.i.onAdd) > 0
}

func (s *Spawner9[A, B, C, D, E, F, G, H, I]) notify(entity Entity) {
	s.a.notifyAdd(entity)
	s.b.notifyAdd(entity)
	s.c.notifyAdd(entity)
	s.d.notifyAdd(entity)
	s.e.notifyAdd(entity)
	s.f.notifyAdd(entity)
	s.g.notifyAdd(entity)
	s.h.notifyAdd(entity)
	s.i.notifyAdd(entity)
}

// Spawner10 makes entities with A, B, C, D, E, F, G, H, I, J straight in their table, and adds or removes them all at once.
type Spawner10[A, B, C, D, E, F, G, H, I, J any] struct {
	bundle
	a *Store[A]
	b *Store[B]
	c *Store[C]
	d *Store[D]
	e *Store[E]
	f *Store[F]
	g *Store[G]
	h *Store[H]
	i *Store[I]
	j *Store[J]
}

// Chunk10 is a run of entities and their components, in slices of one length.
// An entity that has been destroyed during the loop shows in Entities as zero.
type Chunk10[A, B, C, D, E, F, G, H, I, J any] struct {
	Entities []Entity
	A        []A
	B        []B
	C        []C
	D        []D
	E        []E
	F        []F
	G        []G
	H        []H
	I        []I
	J        []J
}

// NewSpawner10 returns a spawner for w. It panics if a type is named twice.
func NewSpawner10[A, B, C, D, E, F, G, H, I, J any](w *World) *Spawner10[A, B, C, D, E, F, G, H, I, J] {
	a, b, c, d, e, f, g, h, i, j := StoreOf[A](w), StoreOf[B](w), StoreOf[C](w), StoreOf[D](w), StoreOf[E](w), StoreOf[F](w), StoreOf[G](w), StoreOf[H](w), StoreOf[I](w), StoreOf[J](w)
	return &Spawner10[A, B, C, D, E, F, G, H, I, J]{newBundle(w, &a.column, &b.column, &c.column, &d.column, &e.column, &f.column, &g.column, &h.column, &i.column, &j.column), a, b, c, d, e, f, g, h, i, j}
}

// Spawn makes one entity. Observers run when it has all its components.
func (s *Spawner10[A, B, C, D, E, F, G, H, I, J]) Spawn(a A, b B, c C, d D, e E, f F, g G, h H, i I, j J) Entity {
	var entity Entity
	if w := s.world; w.loops > 0 {
		entity = w.Spawn()
		s.a.postponeAdding(entity, new(a))
		s.b.postponeAdding(entity, new(b))
		s.c.postponeAdding(entity, new(c))
		s.d.postponeAdding(entity, new(d))
		s.e.postponeAdding(entity, new(e))
		s.f.postponeAdding(entity, new(f))
		s.g.postponeAdding(entity, new(g))
		s.h.postponeAdding(entity, new(h))
		s.i.postponeAdding(entity, new(i))
		s.j.postponeAdding(entity, new(j))
	} else {
		entity = w.spawnIn(s.table)
		id := s.table.id
		s.a.values[id] = append(s.a.values[id], a)
		s.b.values[id] = append(s.b.values[id], b)
		s.c.values[id] = append(s.c.values[id], c)
		s.d.values[id] = append(s.d.values[id], d)
		s.e.values[id] = append(s.e.values[id], e)
		s.f.values[id] = append(s.f.values[id], f)
		s.g.values[id] = append(s.g.values[id], g)
		s.h.values[id] = append(s.h.values[id], h)
		s.i.values[id] = append(s.i.values[id], i)
		s.j.values[id] = append(s.j.values[id], j)
	}
	if s.observed() {
		s.notify(entity)
	}
	return entity
}

// Batch makes n entities with zero components, and passes them to fill, which may be nil.
// fill counts as a loop. Observers run after it.
func (s *Spawner10[A, B, C, D, E, F, G, H, I, J]) Batch(n int, fill func(Chunk10[A, B, C, D, E, F, G, H, I, J])) {
	if n <= 0 {
		return
	}
	w := s.world
	var made Chunk10[A, B, C, D, E, F, G, H, I, J]
	if w.loops > 0 {
		made = Chunk10[A, B, C, D, E, F, G, H, I, J]{make([]Entity, n), make([]A, n), make([]B, n), make([]C, n), make([]D, n), make([]E, n), make([]F, n), make([]G, n), make([]H, n), make([]I, n), make([]J, n)}
		for row := range n {
			entity := w.Spawn()
			made.Entities[row] = entity
			s.a.postponeAdding(entity, &made.A[row])
			s.b.postponeAdding(entity, &made.B[row])
			s.c.postponeAdding(entity, &made.C[row])
			s.d.postponeAdding(entity, &made.D[row])
			s.e.postponeAdding(entity, &made.E[row])
			s.f.postponeAdding(entity, &made.F[row])
			s.g.postponeAdding(entity, &made.G[row])
			s.h.postponeAdding(entity, &made.H[row])
			s.i.postponeAdding(entity, &made.I[row])
			s.j.postponeAdding(entity, &made.J[row])
		}
	} else {
		made = Chunk10[A, B, C, D, E, F, G, H, I, J]{w.spawnMany(s.table, n), extend(&s.a.values[s.table.id], n), extend(&s.b.values[s.table.id], n), extend(&s.c.values[s.table.id], n), extend(&s.d.values[s.table.id], n), extend(&s.e.values[s.table.id], n), extend(&s.f.values[s.table.id], n), extend(&s.g.values[s.table.id], n), extend(&s.h.values[s.table.id], n), extend(&s.i.values[s.table.id], n), extend(&s.j.values[s.table.id], n)}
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
	for _, entity := range toNotify {
		s.notify(entity)
	}
}

// AddTo is [Set] for each of the components, in one move. Observers run when the entity has them all.
func (s *Spawner10[A, B, C, D, E, F, G, H, I, J]) AddTo(entity Entity, a A, b B, c C, d D, e E, f F, g G, h H, i I, j J) {
	at, route := s.edgeToAdd(entity)
	if route == nil {
		added := [...]bool{s.a.put(entity, a), s.b.put(entity, b), s.c.put(entity, c), s.d.put(entity, d), s.e.put(entity, e), s.f.put(entity, f), s.g.put(entity, g), s.h.put(entity, h), s.i.put(entity, i), s.j.put(entity, j)}
		for index, store := range [...]*column{&s.a.column, &s.b.column, &s.c.column, &s.d.column, &s.e.column, &s.f.column, &s.g.column, &s.h.column, &s.i.column, &s.j.column} {
			if added[index] {
				store.notifyAdd(entity)
			}
		}
		return
	}
	id := route.to.id
	s.a.values[id] = append(s.a.values[id], a)
	s.b.values[id] = append(s.b.values[id], b)
	s.c.values[id] = append(s.c.values[id], c)
	s.d.values[id] = append(s.d.values[id], d)
	s.e.values[id] = append(s.e.values[id], e)
	s.f.values[id] = append(s.f.values[id], f)
	s.g.values[id] = append(s.g.values[id], g)
	s.h.values[id] = append(s.h.values[id], h)
	s.i.values[id] = append(s.i.values[id], i)
	s.j.values[id] = append(s.j.values[id], j)
	s.world.move(entity, at, route)
	if s.observed() {
		s.notify(entity)
	}
}

// RemoveFrom is [Remove] for each of the components, in one move.
func (s *Spawner10[A, B, C, D, E, F, G, H, I, J]) RemoveFrom(entity Entity) { s.remove(entity) }

func (s *Spawner10[A, B, C, D, E, F, G, H, I, J]) observed() bool {
	return len(s.a.onAdd)+len(s.b.onAdd)+len(s.c.onAdd)+len(s.d.onAdd)+len(s.e.onAdd)+len(s.f.onAdd)+len(s.g.onAdd)+len(s.h.onAdd)+len(s.i.onAdd)+len(s.j.onAdd) > 0
}

func (s *Spawner10[A, B, C, D, E, F, G, H, I, J]) notify(entity Entity) {
	s.a.notifyAdd(entity)
	s.b.notifyAdd(entity)
	s.c.notifyAdd(entity)
	s.d.notifyAdd(entity)
	s.e.notifyAdd(entity)
	s.f.notifyAdd(entity)
	s.g.notifyAdd(entity)
	s.h.notifyAdd(entity)
	s.i.notifyAdd(entity)
	s.j.notifyAdd(entity)
}

// Spawner11 makes entities with A, B, C, D, E, F, G, H, I, J, K straight in their table, and adds or removes them all at once.
type Spawner11[A, B, C, D, E, F, G, H, I, J, K any] struct {
	bundle
	a *Store[A]
	b *Store[B]
	c *Store[C]
	d *Store[D]
	e *Store[E]
	f *Store[F]
	g *Store[G]
	h *Store[H]
	i *Store[I]
	j *Store[J]
	k *Store[K]
}

// Chunk11 is a run of entities and their components, in slices of one length.
// An entity that has been destroyed during the loop shows in Entities as zero.
type Chunk11[A, B, C, D, E, F, G, H, I, J, K any] struct {
	Entities []Entity
	A        []A
	B        []B
	C        []C
	D        []D
	E        []E
	F        []F
	G        []G
	H        []H
	I        []I
	J        []J
	K        []K
}

// NewSpawner11 returns a spawner for w. It panics if a type is named twice.
func NewSpawner11[A, B, C, D, E, F, G, H, I, J, K any](w *World) *Spawner11[A, B, C, D, E, F, G, H, I, J, K] {
	a, b, c, d, e, f, g, h, i, j, k := StoreOf[A](w), StoreOf[B](w), StoreOf[C](w), StoreOf[D](w), StoreOf[E](w), StoreOf[F](w), StoreOf[G](w), StoreOf[H](w), StoreOf[I](w), StoreOf[J](w), StoreOf[K](w)
	return &Spawner11[A, B, C, D, E, F, G, H, I, J, K]{newBundle(w, &a.column, &b.column, &c.column, &d.column, &e.column, &f.column, &g.column, &h.column, &i.column, &j.column, &k.column), a, b, c, d, e, f, g, h, i, j, k}
}

// Spawn makes one entity. Observers run when it has all its components.
func (s *Spawner11[A, B, C, D, E, F, G, H, I, J, K]) Spawn(a A, b B, c C, d D, e E, f F, g G, h H, i I, j J, k K) Entity {
	var entity Entity
	if w := s.world; w.loops > 0 {
		entity = w.Spawn()
		s.a.postponeAdding(entity, new(a))
		s.b.postponeAdding(entity, new(b))
		s.c.postponeAdding(entity, new(c))
		s.d.postponeAdding(entity, new(d))
		s.e.postponeAdding(entity, new(e))
		s.f.postponeAdding(entity, new(f))
		s.g.postponeAdding(entity, new(g))
		s.h.postponeAdding(entity, new(h))
		s.i.postponeAdding(entity, new(i))
		s.j.postponeAdding(entity, new(j))
		s.k.postponeAdding(entity, new(k))
	} else {
		entity = w.spawnIn(s.table)
		id := s.table.id
		s.a.values[id] = append(s.a.values[id], a)
		s.b.values[id] = append(s.b.values[id], b)
		s.c.values[id] = append(s.c.values[id], c)
		s.d.values[id] = append(s.d.values[id], d)
		s.e.values[id] = append(s.e.values[id], e)
		s.f.values[id] = append(s.f.values[id], f)
		s.g.values[id] = append(s.g.values[id], g)
		s.h.values[id] = append(s.h.values[id], h)
		s.i.values[id] = append(s.i.values[id], i)
		s.j.values[id] = append(s.j.values[id], j)
		s.k.values[id] = append(s.k.values[id], k)
	}
	if s.observed() {
		s.notify(entity)
	}
	return entity
}

// Batch makes n entities with zero components, and passes them to fill, which may be nil.
// fill counts as a loop. Observers run after it.
func (s *Spawner11[A, B, C, D, E, F, G, H, I, J, K]) Batch(n int, fill func(Chunk11[A, B, C, D, E, F, G, H, I, J, K])) {
	if n <= 0 {
		return
	}
	w := s.world
	var made Chunk11[A, B, C, D, E, F, G, H, I, J, K]
	if w.loops > 0 {
		made = Chunk11[A, B, C, D, E, F, G, H, I, J, K]{make([]Entity, n), make([]A, n), make([]B, n), make([]C, n), make([]D, n), make([]E, n), make([]F, n), make([]G, n), make([]H, n), make([]I, n), make([]J, n), make([]K, n)}
		for row := range n {
			entity := w.Spawn()
			made.Entities[row] = entity
			s.a.postponeAdding(entity, &made.A[row])
			s.b.postponeAdding(entity, &made.B[row])
			s.c.postponeAdding(entity, &made.C[row])
			s.d.postponeAdding(entity, &made.D[row])
			s.e.postponeAdding(entity, &made.E[row])
			s.f.postponeAdding(entity, &made.F[row])
			s.g.postponeAdding(entity, &made.G[row])
			s.h.postponeAdding(entity, &made.H[row])
			s.i.postponeAdding(entity, &made.I[row])
			s.j.postponeAdding(entity, &made.J[row])
			s.k.postponeAdding(entity, &made.K[row])
		}
	} else {
		made = Chunk11[A, B, C, D, E, F, G, H, I, J, K]{w.spawnMany(s.table, n), extend(&s.a.values[s.table.id], n), extend(&s.b.values[s.table.id], n), extend(&s.c.values[s.table.id], n), extend(&s.d.values[s.table.id], n), extend(&s.e.values[s.table.id], n), extend(&s.f.values[s.table.id], n), extend(&s.g.values[s.table.id], n), extend(&s.h.values[s.table.id], n), extend(&s.i.values[s.table.id], n), extend(&s.j.values[s.table.id], n), extend(&s.k.values[s.table.id], n)}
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
	for _, entity := range toNotify {
		s.notify(entity)
	}
}

// AddTo is [Set] for each of the components, in one move. Observers run when the entity has them all.
func (s *Spawner11[A, B, C, D, E, F, G, H, I, J, K]) AddTo(entity Entity, a A, b B, c C, d D, e E, f F, g G, h H, i I, j J, k K) {
	at, route := s.edgeToAdd(entity)
	if route == nil {
		added := [...]bool{s.a.put(entity, a), s.b.put(entity, b), s.c.put(entity, c), s.d.put(entity, d), s.e.put(entity, e), s.f.put(entity, f), s.g.put(entity, g), s.h.put(entity, h), s.i.put(entity, i), s.j.put(entity, j), s.k.put(entity, k)}
		for index, store := range [...]*column{&s.a.column, &s.b.column, &s.c.column, &s.d.column, &s.e.column, &s.f.column, &s.g.column, &s.h.column, &s.i.column, &s.j.column, &s.k.column} {
			if added[index] {
				store.notifyAdd(entity)
			}
		}
		return
	}
	id := route.to.id
	s.a.values[id] = append(s.a.values[id], a)
	s.b.values[id] = append(s.b.values[id], b)
	s.c.values[id] = append(s.c.values[id], c)
	s.d.values[id] = append(s.d.values[id], d)
	s.e.values[id] = append(s.e.values[id], e)
	s.f.values[id] = append(s.f.values[id], f)
	s.g.values[id] = append(s.g.values[id], g)
	s.h.values[id] = append(s.h.values[id], h)
	s.i.values[id] = append(s.i.values[id], i)
	s.j.values[id] = append(s.j.values[id], j)
	s.k.values[id] = append(s.k.values[id], k)
	s.world.move(entity, at, route)
	if s.observed() {
		s.notify(entity)
	}
}

// RemoveFrom is [Remove] for each of the components, in one move.
func (s *Spawner11[A, B, C, D, E, F, G, H, I, J, K]) RemoveFrom(entity Entity) { s.remove(entity) }

func (s *Spawner11[A, B, C, D, E, F, G, H, I, J, K]) observed() bool {
	return len(s.a.onAdd)+len(s.b.onAdd)+len(s.c.onAdd)+len(s.d.onAdd)+len(s.e.onAdd)+len(s.f.onAdd)+len(s.g.onAdd)+len(s.h.onAdd)+len(s.i.onAdd)+len(s.j.onAdd)+len(s.k.onAdd) > 0
}

func (s *Spawner11[A, B, C, D, E, F, G, H, I, J, K]) notify(entity Entity) {
	s.a.notifyAdd(entity)
	s.b.notifyAdd(entity)
	s.c.notifyAdd(entity)
	s.d.notifyAdd(entity)
	s.e.notifyAdd(entity)
	s.f.notifyAdd(entity)
	s.g.notifyAdd(entity)
	s.h.notifyAdd(entity)
	s.i.notifyAdd(entity)
	s.j.notifyAdd(entity)
	s.k.notifyAdd(entity)
}

// Spawner12 makes entities with A, B, C, D, E, F, G, H, I, J, K, L straight in their table, and adds or removes them all at once.
type Spawner12[A, B, C, D, E, F, G, H, I, J, K, L any] struct {
	bundle
	a *Store[A]
	b *Store[B]
	c *Store[C]
	d *Store[D]
	e *Store[E]
	f *Store[F]
	g *Store[G]
	h *Store[H]
	i *Store[I]
	j *Store[J]
	k *Store[K]
	l *Store[L]
}

// Chunk12 is a run of entities and their components, in slices of one length.
// An entity that has been destroyed during the loop shows in Entities as zero.
type Chunk12[A, B, C, D, E, F, G, H, I, J, K, L any] struct {
	Entities []Entity
	A        []A
	B        []B
	C        []C
	D        []D
	E        []E
	F        []F
	G        []G
	H        []H
	I        []I
	J        []J
	K        []K
	L        []L
}

// NewSpawner12 returns a spawner for w. It panics if a type is named twice.
func NewSpawner12[A, B, C, D, E, F, G, H, I, J, K, L any](w *World) *Spawner12[A, B, C, D, E, F, G, H, I, J, K, L] {
	a, b, c, d, e, f, g, h, i, j, k, l := StoreOf[A](w), StoreOf[B](w), StoreOf[C](w), StoreOf[D](w), StoreOf[E](w), StoreOf[F](w), StoreOf[G](w), StoreOf[H](w), StoreOf[I](w), StoreOf[J](w), StoreOf[K](w), StoreOf[L](w)
	return &Spawner12[A, B, C, D, E, F, G, H, I, J, K, L]{newBundle(w, &a.column, &b.column, &c.column, &d.column, &e.column, &f.column, &g.column, &h.column, &i.column, &j.column, &k.column, &l.column), a, b, c, d, e, f, g, h, i, j, k, l}
}

// Spawn makes one entity. Observers run when it has all its components.
func (s *Spawner12[A, B, C, D, E, F, G, H, I, J, K, L]) Spawn(a A, b B, c C, d D, e E, f F, g G, h H, i I, j J, k K, l L) Entity {
	var entity Entity
	if w := s.world; w.loops > 0 {
		entity = w.Spawn()
		s.a.postponeAdding(entity, new(a))
		s.b.postponeAdding(entity, new(b))
		s.c.postponeAdding(entity, new(c))
		s.d.postponeAdding(entity, new(d))
		s.e.postponeAdding(entity, new(e))
		s.f.postponeAdding(entity, new(f))
		s.g.postponeAdding(entity, new(g))
		s.h.postponeAdding(entity, new(h))
		s.i.postponeAdding(entity, new(i))
		s.j.postponeAdding(entity, new(j))
		s.k.postponeAdding(entity, new(k))
		s.l.postponeAdding(entity, new(l))
	} else {
		entity = w.spawnIn(s.table)
		id := s.table.id
		s.a.values[id] = append(s.a.values[id], a)
		s.b.values[id] = append(s.b.values[id], b)
		s.c.values[id] = append(s.c.values[id], c)
		s.d.values[id] = append(s.d.values[id], d)
		s.e.values[id] = append(s.e.values[id], e)
		s.f.values[id] = append(s.f.values[id], f)
		s.g.values[id] = append(s.g.values[id], g)
		s.h.values[id] = append(s.h.values[id], h)
		s.i.values[id] = append(s.i.values[id], i)
		s.j.values[id] = append(s.j.values[id], j)
		s.k.values[id] = append(s.k.values[id], k)
		s.l.values[id] = append(s.l.values[id], l)
	}
	if s.observed() {
		s.notify(entity)
	}
	return entity
}

// Batch makes n entities with zero components, and passes them to fill, which may be nil.
// fill counts as a loop. Observers run after it.
func (s *Spawner12[A, B, C, D, E, F, G, H, I, J, K, L]) Batch(n int, fill func(Chunk12[A, B, C, D, E, F, G, H, I, J, K, L])) {
	if n <= 0 {
		return
	}
	w := s.world
	var made Chunk12[A, B, C, D, E, F, G, H, I, J, K, L]
	if w.loops > 0 {
		made = Chunk12[A, B, C, D, E, F, G, H, I, J, K, L]{make([]Entity, n), make([]A, n), make([]B, n), make([]C, n), make([]D, n), make([]E, n), make([]F, n), make([]G, n), make([]H, n), make([]I, n), make([]J, n), make([]K, n), make([]L, n)}
		for row := range n {
			entity := w.Spawn()
			made.Entities[row] = entity
			s.a.postponeAdding(entity, &made.A[row])
			s.b.postponeAdding(entity, &made.B[row])
			s.c.postponeAdding(entity, &made.C[row])
			s.d.postponeAdding(entity, &made.D[row])
			s.e.postponeAdding(entity, &made.E[row])
			s.f.postponeAdding(entity, &made.F[row])
			s.g.postponeAdding(entity, &made.G[row])
			s.h.postponeAdding(entity, &made.H[row])
			s.i.postponeAdding(entity, &made.I[row])
			s.j.postponeAdding(entity, &made.J[row])
			s.k.postponeAdding(entity, &made.K[row])
			s.l.postponeAdding(entity, &made.L[row])
		}
	} else {
		made = Chunk12[A, B, C, D, E, F, G, H, I, J, K, L]{w.spawnMany(s.table, n), extend(&s.a.values[s.table.id], n), extend(&s.b.values[s.table.id], n), extend(&s.c.values[s.table.id], n), extend(&s.d.values[s.table.id], n), extend(&s.e.values[s.table.id], n), extend(&s.f.values[s.table.id], n), extend(&s.g.values[s.table.id], n), extend(&s.h.values[s.table.id], n), extend(&s.i.values[s.table.id], n), extend(&s.j.values[s.table.id], n), extend(&s.k.values[s.table.id], n), extend(&s.l.values[s.table.id], n)}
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
	for _, entity := range toNotify {
		s.notify(entity)
	}
}

// AddTo is [Set] for each of the components, in one move. Observers run when the entity has them all.
func (s *Spawner12[A, B, C, D, E, F, G, H, I, J, K, L]) AddTo(entity Entity, a A, b B, c C, d D, e E, f F, g G, h H, i I, j J, k K, l L) {
	at, route := s.edgeToAdd(entity)
	if route == nil {
		added := [...]bool{s.a.put(entity, a), s.b.put(entity, b), s.c.put(entity, c), s.d.put(entity, d), s.e.put(entity, e), s.f.put(entity, f), s.g.put(entity, g), s.h.put(entity, h), s.i.put(entity, i), s.j.put(entity, j), s.k.put(entity, k), s.l.put(entity, l)}
		for index, store := range [...]*column{&s.a.column, &s.b.column, &s.c.column, &s.d.column, &s.e.column, &s.f.column, &s.g.column, &s.h.column, &s.i.column, &s.j.column, &s.k.column, &s.l.column} {
			if added[index] {
				store.notifyAdd(entity)
			}
		}
		return
	}
	id := route.to.id
	s.a.values[id] = append(s.a.values[id], a)
	s.b.values[id] = append(s.b.values[id], b)
	s.c.values[id] = append(s.c.values[id], c)
	s.d.values[id] = append(s.d.values[id], d)
	s.e.values[id] = append(s.e.values[id], e)
	s.f.values[id] = append(s.f.values[id], f)
	s.g.values[id] = append(s.g.values[id], g)
	s.h.values[id] = append(s.h.values[id], h)
	s.i.values[id] = append(s.i.values[id], i)
	s.j.values[id] = append(s.j.values[id], j)
	s.k.values[id] = append(s.k.values[id], k)
	s.l.values[id] = append(s.l.values[id], l)
	s.world.move(entity, at, route)
	if s.observed() {
		s.notify(entity)
	}
}

// RemoveFrom is [Remove] for each of the components, in one move.
func (s *Spawner12[A, B, C, D, E, F, G, H, I, J, K, L]) RemoveFrom(entity Entity) { s.remove(entity) }

func (s *Spawner12[A, B, C, D, E, F, G, H, I, J, K, L]) observed() bool {
	return len(s.a.onAdd)+len(s.b.onAdd)+len(s.c.onAdd)+len(s.d.onAdd)+len(s.e.onAdd)+len(s.f.onAdd)+len(s.g.onAdd)+len(s.h.onAdd)+len(s.i.onAdd)+len(s.j.onAdd)+len(s.k.onAdd)+len(s.l.onAdd) > 0
}

func (s *Spawner12[A, B, C, D, E, F, G, H, I, J, K, L]) notify(entity Entity) {
	s.a.notifyAdd(entity)
	s.b.notifyAdd(entity)
	s.c.notifyAdd(entity)
	s.d.notifyAdd(entity)
	s.e.notifyAdd(entity)
	s.f.notifyAdd(entity)
	s.g.notifyAdd(entity)
	s.h.notifyAdd(entity)
	s.i.notifyAdd(entity)
	s.j.notifyAdd(entity)
	s.k.notifyAdd(entity)
	s.l.notifyAdd(entity)
}
