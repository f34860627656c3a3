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

// Chunk1 is a run of entities and their components, in slices of one length.
// An entity that has been destroyed during the loop shows in Entities as zero.
type Chunk1[A any] struct {
	Entities []Entity
	A        []A
}

// NewQuery1 returns a query over w, narrowed by the filters.
func NewQuery1[A any](w *World, filters ...Filter) *Query1[A] {
	a := StoreOf[A](w)
	return &Query1[A]{newMatcher(w, filters, a), a, nil, 0}
}

// beginLoop renews the views after any new table, which may have moved the stores' lists of columns.
// A loop in progress can go on with the old ones, since no column changes until it ends.
func (q *Query1[A]) beginLoop() []view1[A] {
	w := q.match.world
	w.loops++
	if q.listChanges != w.listChanges {
		q.views = q.views[:0]
		q.listChanges = w.listChanges
		for _, t := range q.match.matched() {
			q.views = append(q.views, view1[A]{t, &q.a.columns[t.id]})
		}
	}
	return q.views
}

// Len returns the number of entities that a loop would visit.
func (q *Query1[A]) Len() int { return q.match.count() }

// All visits each entity. Range over the call itself: kept in a variable, the loop is not inlined.
func (q *Query1[A]) All() iter.Seq2[Entity, Row1[A]] {
	return func(yield func(Entity, Row1[A]) bool) {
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

// Chunk2 is a run of entities and their components, in slices of one length.
// An entity that has been destroyed during the loop shows in Entities as zero.
type Chunk2[A, B any] struct {
	Entities []Entity
	A        []A
	B        []B
}

// NewQuery2 returns a query over w, narrowed by the filters.
func NewQuery2[A, B any](w *World, filters ...Filter) *Query2[A, B] {
	a, b := StoreOf[A](w), StoreOf[B](w)
	return &Query2[A, B]{newMatcher(w, filters, a, b), a, b, nil, 0}
}

// beginLoop renews the views after any new table, which may have moved the stores' lists of columns.
// A loop in progress can go on with the old ones, since no column changes until it ends.
func (q *Query2[A, B]) beginLoop() []view2[A, B] {
	w := q.match.world
	w.loops++
	if q.listChanges != w.listChanges {
		q.views = q.views[:0]
		q.listChanges = w.listChanges
		for _, t := range q.match.matched() {
			q.views = append(q.views, view2[A, B]{t, &q.a.columns[t.id], &q.b.columns[t.id]})
		}
	}
	return q.views
}

// Len returns the number of entities that a loop would visit.
func (q *Query2[A, B]) Len() int { return q.match.count() }

// All visits each entity. Range over the call itself: kept in a variable, the loop is not inlined.
func (q *Query2[A, B]) All() iter.Seq2[Entity, Row2[A, B]] {
	return func(yield func(Entity, Row2[A, B]) bool) {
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

// Chunk3 is a run of entities and their components, in slices of one length.
// An entity that has been destroyed during the loop shows in Entities as zero.
type Chunk3[A, B, C any] struct {
	Entities []Entity
	A        []A
	B        []B
	C        []C
}

// NewQuery3 returns a query over w, narrowed by the filters.
func NewQuery3[A, B, C any](w *World, filters ...Filter) *Query3[A, B, C] {
	a, b, c := StoreOf[A](w), StoreOf[B](w), StoreOf[C](w)
	return &Query3[A, B, C]{newMatcher(w, filters, a, b, c), a, b, c, nil, 0}
}

// beginLoop renews the views after any new table, which may have moved the stores' lists of columns.
// A loop in progress can go on with the old ones, since no column changes until it ends.
func (q *Query3[A, B, C]) beginLoop() []view3[A, B, C] {
	w := q.match.world
	w.loops++
	if q.listChanges != w.listChanges {
		q.views = q.views[:0]
		q.listChanges = w.listChanges
		for _, t := range q.match.matched() {
			q.views = append(q.views, view3[A, B, C]{t, &q.a.columns[t.id], &q.b.columns[t.id], &q.c.columns[t.id]})
		}
	}
	return q.views
}

// Len returns the number of entities that a loop would visit.
func (q *Query3[A, B, C]) Len() int { return q.match.count() }

// All visits each entity. Range over the call itself: kept in a variable, the loop is not inlined.
func (q *Query3[A, B, C]) All() iter.Seq2[Entity, Row3[A, B, C]] {
	return func(yield func(Entity, Row3[A, B, C]) bool) {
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

// Chunk4 is a run of entities and their components, in slices of one length.
// An entity that has been destroyed during the loop shows in Entities as zero.
type Chunk4[A, B, C, D any] struct {
	Entities []Entity
	A        []A
	B        []B
	C        []C
	D        []D
}

// NewQuery4 returns a query over w, narrowed by the filters.
func NewQuery4[A, B, C, D any](w *World, filters ...Filter) *Query4[A, B, C, D] {
	a, b, c, d := StoreOf[A](w), StoreOf[B](w), StoreOf[C](w), StoreOf[D](w)
	return &Query4[A, B, C, D]{newMatcher(w, filters, a, b, c, d), a, b, c, d, nil, 0}
}

// beginLoop renews the views after any new table, which may have moved the stores' lists of columns.
// A loop in progress can go on with the old ones, since no column changes until it ends.
func (q *Query4[A, B, C, D]) beginLoop() []view4[A, B, C, D] {
	w := q.match.world
	w.loops++
	if q.listChanges != w.listChanges {
		q.views = q.views[:0]
		q.listChanges = w.listChanges
		for _, t := range q.match.matched() {
			q.views = append(q.views, view4[A, B, C, D]{t, &q.a.columns[t.id], &q.b.columns[t.id], &q.c.columns[t.id], &q.d.columns[t.id]})
		}
	}
	return q.views
}

// Len returns the number of entities that a loop would visit.
func (q *Query4[A, B, C, D]) Len() int { return q.match.count() }

// All visits each entity. Range over the call itself: kept in a variable, the loop is not inlined.
func (q *Query4[A, B, C, D]) All() iter.Seq2[Entity, Row4[A, B, C, D]] {
	return func(yield func(Entity, Row4[A, B, C, D]) bool) {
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
