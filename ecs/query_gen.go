// Code generated from query.tmpl. DO NOT EDIT.

package ecs

import "iter"

// Query1 finds the entities that have A. Make it once and keep it.
type Query1[A any] struct {
	match       matcher
	a           *Store[A]
	views       []view1[A] // one for each table that matches
	listChanges int        // the world's, when those were made
}

// view1 points at a table's columns, so that a loop need not look them up.
type view1[A any] struct {
	table *table
	a     *[]A
}

// Row1 points at one entity's components.
type Row1[A any] struct {
	A *A
}

// NewQuery1 returns a query over w, narrowed by the filters.
func NewQuery1[A any](w *World, filters ...Filter) *Query1[A] {
	a := StoreOf[A](w)
	return &Query1[A]{newMatcher(w, filters, &a.column), a, nil, 0}
}

// beginLoop renews the views after any new table, which may have moved the stores' lists of columns.
// A loop in progress can go on with the old ones, since no column changes until it ends.
func (q *Query1[A]) beginLoop() []view1[A] {
	w := q.match.world
	w.checkNotParallel()
	w.loops++
	if q.listChanges != w.listChanges {
		q.views = q.views[:0]
		q.listChanges = w.listChanges
		for _, t := range q.match.matched() {
			q.views = append(q.views, view1[A]{t, q.a.sliceIn(t)})
		}
	}
	return q.views
}

// Len returns the number of entities that a loop would visit.
func (q *Query1[A]) Len() int { return q.match.count() }

// All visits each entity. Range over the call itself: kept in a variable, the loop is not inlined.
func (q *Query1[A]) All() iter.Seq2[Entity, Row1[A]] {
	return func(yield func(Entity, Row1[A]) bool) {
		q.match.checkNoneOptional()
	loop:
		for _, v := range q.beginLoop() {
			t, entities := v.table, v.table.entities
			a := (*v.a)[:len(entities)]
			// Two loops, so that stepping over a destroyed entity adds no jump to the usual case,
			// which does not read the list of entities unless the body does.
			for i := uint(0); ; i++ {
				for ; i < uint(len(entities)) && (len(t.holes) == 0 || entities[i] != 0); i++ {
					if !yield(entities[i], Row1[A]{&a[i]}) {
						break loop
					}
				}
				if i >= uint(len(entities)) {
					break
				}
			}
		}
		q.match.world.endLoop()
	}
}

// AllOptional1 is [Query1.All] for a query with an [Optional] filter. It is a little slower, since a row's pointers may be nil.
func AllOptional1[A any](q *Query1[A]) iter.Seq2[Entity, Row1[A]] {
	return func(yield func(Entity, Row1[A]) bool) {
		for chunk := range q.Chunks() {
			for i, entity := range chunk.Entities {
				if entity != 0 && !yield(entity, Row1[A]{itemAt(chunk.A, i)}) {
					return
				}
			}
		}
	}
}

// Chunks visits the entities a table at a time, for loop bodies that are too large to inline.
func (q *Query1[A]) Chunks() iter.Seq[Chunk1[A]] {
	return func(yield func(Chunk1[A]) bool) {
		for _, v := range q.beginLoop() {
			if len(v.table.entities) > 0 && !yield(Chunk1[A]{v.table.entities, *v.a}) {
				break
			}
		}
		q.match.world.endLoop()
	}
}

// Parallel1 calls fn for chunks of a query, on all the cores at once, and returns when all are done. A chunk has at most 1,024 entities,
// the same on every machine. first is its place among the Len entities of the loop: to gather results, write them to a
// slice from there on, and go through that afterwards.
//
// fn may write to its own chunk, and read any component that no call writes. It panics if it spawns, destroys, adds, removes or
// queries, and Parallel1 does inside another loop. In an engine, fn must call no method of the host.
func Parallel1[A any](q *Query1[A], fn func(first int, chunk Chunk1[A])) {
	q.match.world.checkCanRunParallel()
	views := q.beginLoop()
	q.match.runPieces(func(p piece) {
		v := &views[p.view]
		fn(p.first, Chunk1[A]{part(v.table.entities, p), part(*v.a, p)})
	})
}

// Query2 finds the entities that have A, B. Make it once and keep it.
type Query2[A, B any] struct {
	match       matcher
	a           *Store[A]
	b           *Store[B]
	views       []view2[A, B] // one for each table that matches
	listChanges int           // the world's, when those were made
}

// view2 points at a table's columns, so that a loop need not look them up.
type view2[A, B any] struct {
	table *table
	a     *[]A
	b     *[]B
}

// Row2 points at one entity's components.
type Row2[A, B any] struct {
	A *A
	B *B
}

// NewQuery2 returns a query over w, narrowed by the filters.
func NewQuery2[A, B any](w *World, filters ...Filter) *Query2[A, B] {
	a, b := StoreOf[A](w), StoreOf[B](w)
	return &Query2[A, B]{newMatcher(w, filters, &a.column, &b.column), a, b, nil, 0}
}

// beginLoop renews the views after any new table, which may have moved the stores' lists of columns.
// A loop in progress can go on with the old ones, since no column changes until it ends.
func (q *Query2[A, B]) beginLoop() []view2[A, B] {
	w := q.match.world
	w.checkNotParallel()
	w.loops++
	if q.listChanges != w.listChanges {
		q.views = q.views[:0]
		q.listChanges = w.listChanges
		for _, t := range q.match.matched() {
			q.views = append(q.views, view2[A, B]{t, q.a.sliceIn(t), q.b.sliceIn(t)})
		}
	}
	return q.views
}

// Len returns the number of entities that a loop would visit.
func (q *Query2[A, B]) Len() int { return q.match.count() }

// All visits each entity. Range over the call itself: kept in a variable, the loop is not inlined.
func (q *Query2[A, B]) All() iter.Seq2[Entity, Row2[A, B]] {
	return func(yield func(Entity, Row2[A, B]) bool) {
		q.match.checkNoneOptional()
	loop:
		for _, v := range q.beginLoop() {
			t, entities := v.table, v.table.entities
			a := (*v.a)[:len(entities)]
			b := (*v.b)[:len(entities)]
			// Two loops, so that stepping over a destroyed entity adds no jump to the usual case,
			// which does not read the list of entities unless the body does.
			for i := uint(0); ; i++ {
				for ; i < uint(len(entities)) && (len(t.holes) == 0 || entities[i] != 0); i++ {
					if !yield(entities[i], Row2[A, B]{&a[i], &b[i]}) {
						break loop
					}
				}
				if i >= uint(len(entities)) {
					break
				}
			}
		}
		q.match.world.endLoop()
	}
}

// AllOptional2 is [Query2.All] for a query with an [Optional] filter. It is a little slower, since a row's pointers may be nil.
func AllOptional2[A, B any](q *Query2[A, B]) iter.Seq2[Entity, Row2[A, B]] {
	return func(yield func(Entity, Row2[A, B]) bool) {
		for chunk := range q.Chunks() {
			for i, entity := range chunk.Entities {
				if entity != 0 && !yield(entity, Row2[A, B]{itemAt(chunk.A, i), itemAt(chunk.B, i)}) {
					return
				}
			}
		}
	}
}

// Chunks visits the entities a table at a time, for loop bodies that are too large to inline.
func (q *Query2[A, B]) Chunks() iter.Seq[Chunk2[A, B]] {
	return func(yield func(Chunk2[A, B]) bool) {
		for _, v := range q.beginLoop() {
			if len(v.table.entities) > 0 && !yield(Chunk2[A, B]{v.table.entities, *v.a, *v.b}) {
				break
			}
		}
		q.match.world.endLoop()
	}
}

// Parallel2 calls fn for chunks of a query, on all the cores at once, and returns when all are done. A chunk has at most 1,024 entities,
// the same on every machine. first is its place among the Len entities of the loop: to gather results, write them to a
// slice from there on, and go through that afterwards.
//
// fn may write to its own chunk, and read any component that no call writes. It panics if it spawns, destroys, adds, removes or
// queries, and Parallel2 does inside another loop. In an engine, fn must call no method of the host.
func Parallel2[A, B any](q *Query2[A, B], fn func(first int, chunk Chunk2[A, B])) {
	q.match.world.checkCanRunParallel()
	views := q.beginLoop()
	q.match.runPieces(func(p piece) {
		v := &views[p.view]
		fn(p.first, Chunk2[A, B]{part(v.table.entities, p), part(*v.a, p), part(*v.b, p)})
	})
}

// Query3 finds the entities that have A, B, C. Make it once and keep it.
type Query3[A, B, C any] struct {
	match       matcher
	a           *Store[A]
	b           *Store[B]
	c           *Store[C]
	views       []view3[A, B, C] // one for each table that matches
	listChanges int              // the world's, when those were made
}

// view3 points at a table's columns, so that a loop need not look them up.
type view3[A, B, C any] struct {
	table *table
	a     *[]A
	b     *[]B
	c     *[]C
}

// Row3 points at one entity's components.
type Row3[A, B, C any] struct {
	A *A
	B *B
	C *C
}

// NewQuery3 returns a query over w, narrowed by the filters.
func NewQuery3[A, B, C any](w *World, filters ...Filter) *Query3[A, B, C] {
	a, b, c := StoreOf[A](w), StoreOf[B](w), StoreOf[C](w)
	return &Query3[A, B, C]{newMatcher(w, filters, &a.column, &b.column, &c.column), a, b, c, nil, 0}
}

// beginLoop renews the views after any new table, which may have moved the stores' lists of columns.
// A loop in progress can go on with the old ones, since no column changes until it ends.
func (q *Query3[A, B, C]) beginLoop() []view3[A, B, C] {
	w := q.match.world
	w.checkNotParallel()
	w.loops++
	if q.listChanges != w.listChanges {
		q.views = q.views[:0]
		q.listChanges = w.listChanges
		for _, t := range q.match.matched() {
			q.views = append(q.views, view3[A, B, C]{t, q.a.sliceIn(t), q.b.sliceIn(t), q.c.sliceIn(t)})
		}
	}
	return q.views
}

// Len returns the number of entities that a loop would visit.
func (q *Query3[A, B, C]) Len() int { return q.match.count() }

// All visits each entity. Range over the call itself: kept in a variable, the loop is not inlined.
func (q *Query3[A, B, C]) All() iter.Seq2[Entity, Row3[A, B, C]] {
	return func(yield func(Entity, Row3[A, B, C]) bool) {
		q.match.checkNoneOptional()
	loop:
		for _, v := range q.beginLoop() {
			t, entities := v.table, v.table.entities
			a := (*v.a)[:len(entities)]
			b := (*v.b)[:len(entities)]
			c := (*v.c)[:len(entities)]
			// Two loops, so that stepping over a destroyed entity adds no jump to the usual case,
			// which does not read the list of entities unless the body does.
			for i := uint(0); ; i++ {
				for ; i < uint(len(entities)) && (len(t.holes) == 0 || entities[i] != 0); i++ {
					if !yield(entities[i], Row3[A, B, C]{&a[i], &b[i], &c[i]}) {
						break loop
					}
				}
				if i >= uint(len(entities)) {
					break
				}
			}
		}
		q.match.world.endLoop()
	}
}

// AllOptional3 is [Query3.All] for a query with an [Optional] filter. It is a little slower, since a row's pointers may be nil.
func AllOptional3[A, B, C any](q *Query3[A, B, C]) iter.Seq2[Entity, Row3[A, B, C]] {
	return func(yield func(Entity, Row3[A, B, C]) bool) {
		for chunk := range q.Chunks() {
			for i, entity := range chunk.Entities {
				if entity != 0 && !yield(entity, Row3[A, B, C]{itemAt(chunk.A, i), itemAt(chunk.B, i), itemAt(chunk.C, i)}) {
					return
				}
			}
		}
	}
}

// Chunks visits the entities a table at a time, for loop bodies that are too large to inline.
func (q *Query3[A, B, C]) Chunks() iter.Seq[Chunk3[A, B, C]] {
	return func(yield func(Chunk3[A, B, C]) bool) {
		for _, v := range q.beginLoop() {
			if len(v.table.entities) > 0 && !yield(Chunk3[A, B, C]{v.table.entities, *v.a, *v.b, *v.c}) {
				break
			}
		}
		q.match.world.endLoop()
	}
}

// Parallel3 calls fn for chunks of a query, on all the cores at once, and returns when all are done. A chunk has at most 1,024 entities,
// the same on every machine. first is its place among the Len entities of the loop: to gather results, write them to a
// slice from there on, and go through that afterwards.
//
// fn may write to its own chunk, and read any component that no call writes. It panics if it spawns, destroys, adds, removes or
// queries, and Parallel3 does inside another loop. In an engine, fn must call no method of the host.
func Parallel3[A, B, C any](q *Query3[A, B, C], fn func(first int, chunk Chunk3[A, B, C])) {
	q.match.world.checkCanRunParallel()
	views := q.beginLoop()
	q.match.runPieces(func(p piece) {
		v := &views[p.view]
		fn(p.first, Chunk3[A, B, C]{part(v.table.entities, p), part(*v.a, p), part(*v.b, p), part(*v.c, p)})
	})
}

// Query4 finds the entities that have A, B, C, D. Make it once and keep it.
type Query4[A, B, C, D any] struct {
	match       matcher
	a           *Store[A]
	b           *Store[B]
	c           *Store[C]
	d           *Store[D]
	views       []view4[A, B, C, D] // one for each table that matches
	listChanges int                 // the world's, when those were made
}

// view4 points at a table's columns, so that a loop need not look them up.
type view4[A, B, C, D any] struct {
	table *table
	a     *[]A
	b     *[]B
	c     *[]C
	d     *[]D
}

// Row4 points at one entity's components.
type Row4[A, B, C, D any] struct {
	A *A
	B *B
	C *C
	D *D
}

// NewQuery4 returns a query over w, narrowed by the filters.
func NewQuery4[A, B, C, D any](w *World, filters ...Filter) *Query4[A, B, C, D] {
	a, b, c, d := StoreOf[A](w), StoreOf[B](w), StoreOf[C](w), StoreOf[D](w)
	return &Query4[A, B, C, D]{newMatcher(w, filters, &a.column, &b.column, &c.column, &d.column), a, b, c, d, nil, 0}
}

// beginLoop renews the views after any new table, which may have moved the stores' lists of columns.
// A loop in progress can go on with the old ones, since no column changes until it ends.
func (q *Query4[A, B, C, D]) beginLoop() []view4[A, B, C, D] {
	w := q.match.world
	w.checkNotParallel()
	w.loops++
	if q.listChanges != w.listChanges {
		q.views = q.views[:0]
		q.listChanges = w.listChanges
		for _, t := range q.match.matched() {
			q.views = append(q.views, view4[A, B, C, D]{t, q.a.sliceIn(t), q.b.sliceIn(t), q.c.sliceIn(t), q.d.sliceIn(t)})
		}
	}
	return q.views
}

// Len returns the number of entities that a loop would visit.
func (q *Query4[A, B, C, D]) Len() int { return q.match.count() }

// All visits each entity. Range over the call itself: kept in a variable, the loop is not inlined.
func (q *Query4[A, B, C, D]) All() iter.Seq2[Entity, Row4[A, B, C, D]] {
	return func(yield func(Entity, Row4[A, B, C, D]) bool) {
		q.match.checkNoneOptional()
	loop:
		for _, v := range q.beginLoop() {
			t, entities := v.table, v.table.entities
			a := (*v.a)[:len(entities)]
			b := (*v.b)[:len(entities)]
			c := (*v.c)[:len(entities)]
			d := (*v.d)[:len(entities)]
			// Two loops, so that stepping over a destroyed entity adds no jump to the usual case,
			// which does not read the list of entities unless the body does.
			for i := uint(0); ; i++ {
				for ; i < uint(len(entities)) && (len(t.holes) == 0 || entities[i] != 0); i++ {
					if !yield(entities[i], Row4[A, B, C, D]{&a[i], &b[i], &c[i], &d[i]}) {
						break loop
					}
				}
				if i >= uint(len(entities)) {
					break
				}
			}
		}
		q.match.world.endLoop()
	}
}

// AllOptional4 is [Query4.All] for a query with an [Optional] filter. It is a little slower, since a row's pointers may be nil.
func AllOptional4[A, B, C, D any](q *Query4[A, B, C, D]) iter.Seq2[Entity, Row4[A, B, C, D]] {
	return func(yield func(Entity, Row4[A, B, C, D]) bool) {
		for chunk := range q.Chunks() {
			for i, entity := range chunk.Entities {
				if entity != 0 && !yield(entity, Row4[A, B, C, D]{itemAt(chunk.A, i), itemAt(chunk.B, i), itemAt(chunk.C, i), itemAt(chunk.D, i)}) {
					return
				}
			}
		}
	}
}

// Chunks visits the entities a table at a time, for loop bodies that are too large to inline.
func (q *Query4[A, B, C, D]) Chunks() iter.Seq[Chunk4[A, B, C, D]] {
	return func(yield func(Chunk4[A, B, C, D]) bool) {
		for _, v := range q.beginLoop() {
			if len(v.table.entities) > 0 && !yield(Chunk4[A, B, C, D]{v.table.entities, *v.a, *v.b, *v.c, *v.d}) {
				break
			}
		}
		q.match.world.endLoop()
	}
}

// Parallel4 calls fn for chunks of a query, on all the cores at once, and returns when all are done. A chunk has at most 1,024 entities,
// the same on every machine. first is its place among the Len entities of the loop: to gather results, write them to a
// slice from there on, and go through that afterwards.
//
// fn may write to its own chunk, and read any component that no call writes. It panics if it spawns, destroys, adds, removes or
// queries, and Parallel4 does inside another loop. In an engine, fn must call no method of the host.
func Parallel4[A, B, C, D any](q *Query4[A, B, C, D], fn func(first int, chunk Chunk4[A, B, C, D])) {
	q.match.world.checkCanRunParallel()
	views := q.beginLoop()
	q.match.runPieces(func(p piece) {
		v := &views[p.view]
		fn(p.first, Chunk4[A, B, C, D]{part(v.table.entities, p), part(*v.a, p), part(*v.b, p), part(*v.c, p), part(*v.d, p)})
	})
}

// Query5 finds the entities that have A, B, C, D, E. Make it once and keep it.
type Query5[A, B, C, D, E any] struct {
	match       matcher
	a           *Store[A]
	b           *Store[B]
	c           *Store[C]
	d           *Store[D]
	e           *Store[E]
	views       []view5[A, B, C, D, E] // one for each table that matches
	listChanges int                    // the world's, when those were made
}

// view5 points at a table's columns, so that a loop need not look them up.
type view5[A, B, C, D, E any] struct {
	table *table
	a     *[]A
	b     *[]B
	c     *[]C
	d     *[]D
	e     *[]E
}

// Row5 points at one entity's components.
type Row5[A, B, C, D, E any] struct {
	A *A
	B *B
	C *C
	D *D
	E *E
}

// NewQuery5 returns a query over w, narrowed by the filters.
func NewQuery5[A, B, C, D, E any](w *World, filters ...Filter) *Query5[A, B, C, D, E] {
	a, b, c, d, e := StoreOf[A](w), StoreOf[B](w), StoreOf[C](w), StoreOf[D](w), StoreOf[E](w)
	return &Query5[A, B, C, D, E]{newMatcher(w, filters, &a.column, &b.column, &c.column, &d.column, &e.column), a, b, c, d, e, nil, 0}
}

// beginLoop renews the views after any new table, which may have moved the stores' lists of columns.
// A loop in progress can go on with the old ones, since no column changes until it ends.
func (q *Query5[A, B, C, D, E]) beginLoop() []view5[A, B, C, D, E] {
	w := q.match.world
	w.checkNotParallel()
	w.loops++
	if q.listChanges != w.listChanges {
		q.views = q.views[:0]
		q.listChanges = w.listChanges
		for _, t := range q.match.matched() {
			q.views = append(q.views, view5[A, B, C, D, E]{t, q.a.sliceIn(t), q.b.sliceIn(t), q.c.sliceIn(t), q.d.sliceIn(t), q.e.sliceIn(t)})
		}
	}
	return q.views
}

// Len returns the number of entities that a loop would visit.
func (q *Query5[A, B, C, D, E]) Len() int { return q.match.count() }

// All visits each entity. Range over the call itself: kept in a variable, the loop is not inlined.
func (q *Query5[A, B, C, D, E]) All() iter.Seq2[Entity, Row5[A, B, C, D, E]] {
	return func(yield func(Entity, Row5[A, B, C, D, E]) bool) {
		q.match.checkNoneOptional()
	loop:
		for _, v := range q.beginLoop() {
			t, entities := v.table, v.table.entities
			a := (*v.a)[:len(entities)]
			b := (*v.b)[:len(entities)]
			c := (*v.c)[:len(entities)]
			d := (*v.d)[:len(entities)]
			e := (*v.e)[:len(entities)]
			// Two loops, so that stepping over a destroyed entity adds no jump to the usual case,
			// which does not read the list of entities unless the body does.
			for i := uint(0); ; i++ {
				for ; i < uint(len(entities)) && (len(t.holes) == 0 || entities[i] != 0); i++ {
					if !yield(entities[i], Row5[A, B, C, D, E]{&a[i], &b[i], &c[i], &d[i], &e[i]}) {
						break loop
					}
				}
				if i >= uint(len(entities)) {
					break
				}
			}
		}
		q.match.world.endLoop()
	}
}

// AllOptional5 is [Query5.All] for a query with an [Optional] filter. It is a little slower, since a row's pointers may be nil.
func AllOptional5[A, B, C, D, E any](q *Query5[A, B, C, D, E]) iter.Seq2[Entity, Row5[A, B, C, D, E]] {
	return func(yield func(Entity, Row5[A, B, C, D, E]) bool) {
		for chunk := range q.Chunks() {
			for i, entity := range chunk.Entities {
				if entity != 0 && !yield(entity, Row5[A, B, C, D, E]{itemAt(chunk.A, i), itemAt(chunk.B, i), itemAt(chunk.C, i), itemAt(chunk.D, i), itemAt(chunk.E, i)}) {
					return
				}
			}
		}
	}
}

// Chunks visits the entities a table at a time, for loop bodies that are too large to inline.
func (q *Query5[A, B, C, D, E]) Chunks() iter.Seq[Chunk5[A, B, C, D, E]] {
	return func(yield func(Chunk5[A, B, C, D, E]) bool) {
		for _, v := range q.beginLoop() {
			if len(v.table.entities) > 0 && !yield(Chunk5[A, B, C, D, E]{v.table.entities, *v.a, *v.b, *v.c, *v.d, *v.e}) {
				break
			}
		}
		q.match.world.endLoop()
	}
}

// Parallel5 calls fn for chunks of a query, on all the cores at once, and returns when all are done. A chunk has at most 1,024 entities,
// the same on every machine. first is its place among the Len entities of the loop: to gather results, write them to a
// slice from there on, and go through that afterwards.
//
// fn may write to its own chunk, and read any component that no call writes. It panics if it spawns, destroys, adds, removes or
// queries, and Parallel5 does inside another loop. In an engine, fn must call no method of the host.
func Parallel5[A, B, C, D, E any](q *Query5[A, B, C, D, E], fn func(first int, chunk Chunk5[A, B, C, D, E])) {
	q.match.world.checkCanRunParallel()
	views := q.beginLoop()
	q.match.runPieces(func(p piece) {
		v := &views[p.view]
		fn(p.first, Chunk5[A, B, C, D, E]{part(v.table.entities, p), part(*v.a, p), part(*v.b, p), part(*v.c, p), part(*v.d, p), part(*v.e, p)})
	})
}

// Query6 finds the entities that have A, B, C, D, E, F. Make it once and keep it.
type Query6[A, B, C, D, E, F any] struct {
	match       matcher
	a           *Store[A]
	b           *Store[B]
	c           *Store[C]
	d           *Store[D]
	e           *Store[E]
	f           *Store[F]
	views       []view6[A, B, C, D, E, F] // one for each table that matches
	listChanges int                       // the world's, when those were made
}

// view6 points at a table's columns, so that a loop need not look them up.
type view6[A, B, C, D, E, F any] struct {
	table *table
	a     *[]A
	b     *[]B
	c     *[]C
	d     *[]D
	e     *[]E
	f     *[]F
}

// Row6 points at one entity's components.
type Row6[A, B, C, D, E, F any] struct {
	A *A
	B *B
	C *C
	D *D
	E *E
	F *F
}

// NewQuery6 returns a query over w, narrowed by the filters.
func NewQuery6[A, B, C, D, E, F any](w *World, filters ...Filter) *Query6[A, B, C, D, E, F] {
	a, b, c, d, e, f := StoreOf[A](w), StoreOf[B](w), StoreOf[C](w), StoreOf[D](w), StoreOf[E](w), StoreOf[F](w)
	return &Query6[A, B, C, D, E, F]{newMatcher(w, filters, &a.column, &b.column, &c.column, &d.column, &e.column, &f.column), a, b, c, d, e, f, nil, 0}
}

// beginLoop renews the views after any new table, which may have moved the stores' lists of columns.
// A loop in progress can go on with the old ones, since no column changes until it ends.
func (q *Query6[A, B, C, D, E, F]) beginLoop() []view6[A, B, C, D, E, F] {
	w := q.match.world
	w.checkNotParallel()
	w.loops++
	if q.listChanges != w.listChanges {
		q.views = q.views[:0]
		q.listChanges = w.listChanges
		for _, t := range q.match.matched() {
			q.views = append(q.views, view6[A, B, C, D, E, F]{t, q.a.sliceIn(t), q.b.sliceIn(t), q.c.sliceIn(t), q.d.sliceIn(t), q.e.sliceIn(t), q.f.sliceIn(t)})
		}
	}
	return q.views
}

// Len returns the number of entities that a loop would visit.
func (q *Query6[A, B, C, D, E, F]) Len() int { return q.match.count() }

// All visits each entity. Range over the call itself: kept in a variable, the loop is not inlined.
func (q *Query6[A, B, C, D, E, F]) All() iter.Seq2[Entity, Row6[A, B, C, D, E, F]] {
	return func(yield func(Entity, Row6[A, B, C, D, E, F]) bool) {
		q.match.checkNoneOptional()
	loop:
		for _, v := range q.beginLoop() {
			t, entities := v.table, v.table.entities
			a := (*v.a)[:len(entities)]
			b := (*v.b)[:len(entities)]
			c := (*v.c)[:len(entities)]
			d := (*v.d)[:len(entities)]
			e := (*v.e)[:len(entities)]
			f := (*v.f)[:len(entities)]
			// Two loops, so that stepping over a destroyed entity adds no jump to the usual case,
			// which does not read the list of entities unless the body does.
			for i := uint(0); ; i++ {
				for ; i < uint(len(entities)) && (len(t.holes) == 0 || entities[i] != 0); i++ {
					if !yield(entities[i], Row6[A, B, C, D, E, F]{&a[i], &b[i], &c[i], &d[i], &e[i], &f[i]}) {
						break loop
					}
				}
				if i >= uint(len(entities)) {
					break
				}
			}
		}
		q.match.world.endLoop()
	}
}

// AllOptional6 is [Query6.All] for a query with an [Optional] filter. It is a little slower, since a row's pointers may be nil.
func AllOptional6[A, B, C, D, E, F any](q *Query6[A, B, C, D, E, F]) iter.Seq2[Entity, Row6[A, B, C, D, E, F]] {
	return func(yield func(Entity, Row6[A, B, C, D, E, F]) bool) {
		for chunk := range q.Chunks() {
			for i, entity := range chunk.Entities {
				if entity != 0 && !yield(entity, Row6[A, B, C, D, E, F]{itemAt(chunk.A, i), itemAt(chunk.B, i), itemAt(chunk.C, i), itemAt(chunk.D, i), itemAt(chunk.E, i), itemAt(chunk.F, i)}) {
					return
				}
			}
		}
	}
}

// Chunks visits the entities a table at a time, for loop bodies that are too large to inline.
func (q *Query6[A, B, C, D, E, F]) Chunks() iter.Seq[Chunk6[A, B, C, D, E, F]] {
	return func(yield func(Chunk6[A, B, C, D, E, F]) bool) {
		for _, v := range q.beginLoop() {
			if len(v.table.entities) > 0 && !yield(Chunk6[A, B, C, D, E, F]{v.table.entities, *v.a, *v.b, *v.c, *v.d, *v.e, *v.f}) {
				break
			}
		}
		q.match.world.endLoop()
	}
}

// Parallel6 calls fn for chunks of a query, on all the cores at once, and returns when all are done. A chunk has at most 1,024 entities,
// the same on every machine. first is its place among the Len entities of the loop: to gather results, write them to a
// slice from there on, and go through that afterwards.
//
// fn may write to its own chunk, and read any component that no call writes. It panics if it spawns, destroys, adds, removes or
// queries, and Parallel6 does inside another loop. In an engine, fn must call no method of the host.
func Parallel6[A, B, C, D, E, F any](q *Query6[A, B, C, D, E, F], fn func(first int, chunk Chunk6[A, B, C, D, E, F])) {
	q.match.world.checkCanRunParallel()
	views := q.beginLoop()
	q.match.runPieces(func(p piece) {
		v := &views[p.view]
		fn(p.first, Chunk6[A, B, C, D, E, F]{part(v.table.entities, p), part(*v.a, p), part(*v.b, p), part(*v.c, p), part(*v.d, p), part(*v.e, p), part(*v.f, p)})
	})
}

// Query7 finds the entities that have A, B, C, D, E, F, G. Make it once and keep it.
type Query7[A, B, C, D, E, F, G any] struct {
	match       matcher
	a           *Store[A]
	b           *Store[B]
	c           *Store[C]
	d           *Store[D]
	e           *Store[E]
	f           *Store[F]
	g           *Store[G]
	views       []view7[A, B, C, D, E, F, G] // one for each table that matches
	listChanges int                          // the world's, when those were made
}

// view7 points at a table's columns, so that a loop need not look them up.
type view7[A, B, C, D, E, F, G any] struct {
	table *table
	a     *[]A
	b     *[]B
	c     *[]C
	d     *[]D
	e     *[]E
	f     *[]F
	g     *[]G
}

// Row7 points at one entity's components.
type Row7[A, B, C, D, E, F, G any] struct {
	A *A
	B *B
	C *C
	D *D
	E *E
	F *F
	G *G
}

// NewQuery7 returns a query over w, narrowed by the filters.
func NewQuery7[A, B, C, D, E, F, G any](w *World, filters ...Filter) *Query7[A, B, C, D, E, F, G] {
	a, b, c, d, e, f, g := StoreOf[A](w), StoreOf[B](w), StoreOf[C](w), StoreOf[D](w), StoreOf[E](w), StoreOf[F](w), StoreOf[G](w)
	return &Query7[A, B, C, D, E, F, G]{newMatcher(w, filters, &a.column, &b.column, &c.column, &d.column, &e.column, &f.column, &g.column), a, b, c, d, e, f, g, nil, 0}
}

// beginLoop renews the views after any new table, which may have moved the stores' lists of columns.
// A loop in progress can go on with the old ones, since no column changes until it ends.
func (q *Query7[A, B, C, D, E, F, G]) beginLoop() []view7[A, B, C, D, E, F, G] {
	w := q.match.world
	w.checkNotParallel()
	w.loops++
	if q.listChanges != w.listChanges {
		q.views = q.views[:0]
		q.listChanges = w.listChanges
		for _, t := range q.match.matched() {
			q.views = append(q.views, view7[A, B, C, D, E, F, G]{t, q.a.sliceIn(t), q.b.sliceIn(t), q.c.sliceIn(t), q.d.sliceIn(t), q.e.sliceIn(t), q.f.sliceIn(t), q.g.sliceIn(t)})
		}
	}
	return q.views
}

// Len returns the number of entities that a loop would visit.
func (q *Query7[A, B, C, D, E, F, G]) Len() int { return q.match.count() }

// All visits each entity. Range over the call itself: kept in a variable, the loop is not inlined.
func (q *Query7[A, B, C, D, E, F, G]) All() iter.Seq2[Entity, Row7[A, B, C, D, E, F, G]] {
	return func(yield func(Entity, Row7[A, B, C, D, E, F, G]) bool) {
		q.match.checkNoneOptional()
	loop:
		for _, v := range q.beginLoop() {
			t, entities := v.table, v.table.entities
			a := (*v.a)[:len(entities)]
			b := (*v.b)[:len(entities)]
			c := (*v.c)[:len(entities)]
			d := (*v.d)[:len(entities)]
			e := (*v.e)[:len(entities)]
			f := (*v.f)[:len(entities)]
			g := (*v.g)[:len(entities)]
			// Two loops, so that stepping over a destroyed entity adds no jump to the usual case,
			// which does not read the list of entities unless the body does.
			for i := uint(0); ; i++ {
				for ; i < uint(len(entities)) && (len(t.holes) == 0 || entities[i] != 0); i++ {
					if !yield(entities[i], Row7[A, B, C, D, E, F, G]{&a[i], &b[i], &c[i], &d[i], &e[i], &f[i], &g[i]}) {
						break loop
					}
				}
				if i >= uint(len(entities)) {
					break
				}
			}
		}
		q.match.world.endLoop()
	}
}

// AllOptional7 is [Query7.All] for a query with an [Optional] filter. It is a little slower, since a row's pointers may be nil.
func AllOptional7[A, B, C, D, E, F, G any](q *Query7[A, B, C, D, E, F, G]) iter.Seq2[Entity, Row7[A, B, C, D, E, F, G]] {
	return func(yield func(Entity, Row7[A, B, C, D, E, F, G]) bool) {
		for chunk := range q.Chunks() {
			for i, entity := range chunk.Entities {
				if entity != 0 && !yield(entity, Row7[A, B, C, D, E, F, G]{itemAt(chunk.A, i), itemAt(chunk.B, i), itemAt(chunk.C, i), itemAt(chunk.D, i), itemAt(chunk.E, i), itemAt(chunk.F, i), itemAt(chunk.G, i)}) {
					return
				}
			}
		}
	}
}

// Chunks visits the entities a table at a time, for loop bodies that are too large to inline.
func (q *Query7[A, B, C, D, E, F, G]) Chunks() iter.Seq[Chunk7[A, B, C, D, E, F, G]] {
	return func(yield func(Chunk7[A, B, C, D, E, F, G]) bool) {
		for _, v := range q.beginLoop() {
			if len(v.table.entities) > 0 && !yield(Chunk7[A, B, C, D, E, F, G]{v.table.entities, *v.a, *v.b, *v.c, *v.d, *v.e, *v.f, *v.g}) {
				break
			}
		}
		q.match.world.endLoop()
	}
}

// Parallel7 calls fn for chunks of a query, on all the cores at once, and returns when all are done. A chunk has at most 1,024 entities,
// the same on every machine. first is its place among the Len entities of the loop: to gather results, write them to a
// slice from there on, and go through that afterwards.
//
// fn may write to its own chunk, and read any component that no call writes. It panics if it spawns, destroys, adds, removes or
// queries, and Parallel7 does inside another loop. In an engine, fn must call no method of the host.
func Parallel7[A, B, C, D, E, F, G any](q *Query7[A, B, C, D, E, F, G], fn func(first int, chunk Chunk7[A, B, C, D, E, F, G])) {
	q.match.world.checkCanRunParallel()
	views := q.beginLoop()
	q.match.runPieces(func(p piece) {
		v := &views[p.view]
		fn(p.first, Chunk7[A, B, C, D, E, F, G]{part(v.table.entities, p), part(*v.a, p), part(*v.b, p), part(*v.c, p), part(*v.d, p), part(*v.e, p), part(*v.f, p), part(*v.g, p)})
	})
}

// Query8 finds the entities that have A, B, C, D, E, F, G, H. Make it once and keep it.
type Query8[A, B, C, D, E, F, G, H any] struct {
	match       matcher
	a           *Store[A]
	b           *Store[B]
	c           *Store[C]
	d           *Store[D]
	e           *Store[E]
	f           *Store[F]
	g           *Store[G]
	h           *Store[H]
	views       []view8[A, B, C, D, E, F, G, H] // one for each table that matches
	listChanges int                             // the world's, when those were made
}

// view8 points at a table's columns, so that a loop need not look them up.
type view8[A, B, C, D, E, F, G, H any] struct {
	table *table
	a     *[]A
	b     *[]B
	c     *[]C
	d     *[]D
	e     *[]E
	f     *[]F
	g     *[]G
	h     *[]H
}

// Row8 points at one entity's components.
type Row8[A, B, C, D, E, F, G, H any] struct {
	A *A
	B *B
	C *C
	D *D
	E *E
	F *F
	G *G
	H *H
}

// NewQuery8 returns a query over w, narrowed by the filters.
func NewQuery8[A, B, C, D, E, F, G, H any](w *World, filters ...Filter) *Query8[A, B, C, D, E, F, G, H] {
	a, b, c, d, e, f, g, h := StoreOf[A](w), StoreOf[B](w), StoreOf[C](w), StoreOf[D](w), StoreOf[E](w), StoreOf[F](w), StoreOf[G](w), StoreOf[H](w)
	return &Query8[A, B, C, D, E, F, G, H]{newMatcher(w, filters, &a.column, &b.column, &c.column, &d.column, &e.column, &f.column, &g.column, &h.column), a, b, c, d, e, f, g, h, nil, 0}
}

// beginLoop renews the views after any new table, which may have moved the stores' lists of columns.
// A loop in progress can go on with the old ones, since no column changes until it ends.
func (q *Query8[A, B, C, D, E, F, G, H]) beginLoop() []view8[A, B, C, D, E, F, G, H] {
	w := q.match.world
	w.checkNotParallel()
	w.loops++
	if q.listChanges != w.listChanges {
		q.views = q.views[:0]
		q.listChanges = w.listChanges
		for _, t := range q.match.matched() {
			q.views = append(q.views, view8[A, B, C, D, E, F, G, H]{t, q.a.sliceIn(t), q.b.sliceIn(t), q.c.sliceIn(t), q.d.sliceIn(t), q.e.sliceIn(t), q.f.sliceIn(t), q.g.sliceIn(t), q.h.sliceIn(t)})
		}
	}
	return q.views
}

// Len returns the number of entities that a loop would visit.
func (q *Query8[A, B, C, D, E, F, G, H]) Len() int { return q.match.count() }

// All visits each entity. Range over the call itself: kept in a variable, the loop is not inlined.
func (q *Query8[A, B, C, D, E, F, G, H]) All() iter.Seq2[Entity, Row8[A, B, C, D, E, F, G, H]] {
	return func(yield func(Entity, Row8[A, B, C, D, E, F, G, H]) bool) {
		q.match.checkNoneOptional()
	loop:
		for _, v := range q.beginLoop() {
			t, entities := v.table, v.table.entities
			a := (*v.a)[:len(entities)]
			b := (*v.b)[:len(entities)]
			c := (*v.c)[:len(entities)]
			d := (*v.d)[:len(entities)]
			e := (*v.e)[:len(entities)]
			f := (*v.f)[:len(entities)]
			g := (*v.g)[:len(entities)]
			h := (*v.h)[:len(entities)]
			// Two loops, so that stepping over a destroyed entity adds no jump to the usual case,
			// which does not read the list of entities unless the body does.
			for i := uint(0); ; i++ {
				for ; i < uint(len(entities)) && (len(t.holes) == 0 || entities[i] != 0); i++ {
					if !yield(entities[i], Row8[A, B, C, D, E, F, G, H]{&a[i], &b[i], &c[i], &d[i], &e[i], &f[i], &g[i], &h[i]}) {
						break loop
					}
				}
				if i >= uint(len(entities)) {
					break
				}
			}
		}
		q.match.world.endLoop()
	}
}

// AllOptional8 is [Query8.All] for a query with an [Optional] filter. It is a little slower, since a row's pointers may be nil.
func AllOptional8[A, B, C, D, E, F, G, H any](q *Query8[A, B, C, D, E, F, G, H]) iter.Seq2[Entity, Row8[A, B, C, D, E, F, G, H]] {
	return func(yield func(Entity, Row8[A, B, C, D, E, F, G, H]) bool) {
		for chunk := range q.Chunks() {
			for i, entity := range chunk.Entities {
				if entity != 0 && !yield(entity, Row8[A, B, C, D, E, F, G, H]{itemAt(chunk.A, i), itemAt(chunk.B, i), itemAt(chunk.C, i), itemAt(chunk.D, i), itemAt(chunk.E, i), itemAt(chunk.F, i), itemAt(chunk.G, i), itemAt(chunk.H, i)}) {
					return
				}
			}
		}
	}
}

// Chunks visits the entities a table at a time, for loop bodies that are too large to inline.
func (q *Query8[A, B, C, D, E, F, G, H]) Chunks() iter.Seq[Chunk8[A, B, C, D, E, F, G, H]] {
	return func(yield func(Chunk8[A, B, C, D, E, F, G, H]) bool) {
		for _, v := range q.beginLoop() {
			if len(v.table.entities) > 0 && !yield(Chunk8[A, B, C, D, E, F, G, H]{v.table.entities, *v.a, *v.b, *v.c, *v.d, *v.e, *v.f, *v.g, *v.h}) {
				break
			}
		}
		q.match.world.endLoop()
	}
}

// Parallel8 calls fn for chunks of a query, on all the cores at once, and returns when all are done. A chunk has at most 1,024 entities,
// the same on every machine. first is its place among the Len entities of the loop: to gather results, write them to a
// slice from there on, and go through that afterwards.
//
// fn may write to its own chunk, and read any component that no call writes. It panics if it spawns, destroys, adds, removes or
// queries, and Parallel8 does inside another loop. In an engine, fn must call no method of the host.
func Parallel8[A, B, C, D, E, F, G, H any](q *Query8[A, B, C, D, E, F, G, H], fn func(first int, chunk Chunk8[A, B, C, D, E, F, G, H])) {
	q.match.world.checkCanRunParallel()
	views := q.beginLoop()
	q.match.runPieces(func(p piece) {
		v := &views[p.view]
		fn(p.first, Chunk8[A, B, C, D, E, F, G, H]{part(v.table.entities, p), part(*v.a, p), part(*v.b, p), part(*v.c, p), part(*v.d, p), part(*v.e, p), part(*v.f, p), part(*v.g, p), part(*v.h, p)})
	})
}
