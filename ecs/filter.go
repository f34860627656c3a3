package ecs

import "slices"

// Filter says which entities a query finds. Make one with [With], [Without] or [Optional].
type Filter struct {
	column func(*World) *column
	need   need
}

// need is what a filter asks of a component.
type need uint8

const (
	absent need = iota
	present
	either
)

// With keeps the entities that have a T, without fetching it.
func With[T any]() Filter { return Filter{columnOf[T], present} }

// Without keeps the entities that have no T.
func Without[T any]() Filter { return Filter{columnOf[T], absent} }

// Optional lets a query find the entities that lack one of its own types. T's pointer in a row, or its slice in a chunk, is then nil.
// Loop with [AllOptional2], [Query2.Chunks] or [Parallel2]: [Query2.All] panics.
func Optional[T any]() Filter { return Filter{columnOf[T], either} }

func columnOf[T any](w *World) *column { return &StoreOf[T](w).column }

// sliceIn returns where a store keeps a table's values, which are empty if the table has no T.
func (s *Store[T]) sliceIn(t *table) *[]T {
	if !t.has(&s.column) {
		return new([]T)
	}
	return &s.values[t.id]
}

// itemAt points at an item of a column, or is nil for an optional column that is empty.
func itemAt[T any](column []T, row int) *T {
	if row < len(column) {
		return &column[row]
	}
	return nil
}

// matcher keeps the list of tables that a query covers.
type matcher struct {
	world         *World
	tables        []*table
	seen          int // how many of the world's listed tables have been looked at
	relists       int // the world's, when those were
	with, without []*column
	optional      bool // a matched table may lack one of the query's columns
}

// newMatcher returns a matcher for a query that fetches some columns.
func newMatcher(w *World, filters []Filter, fetched ...*column) matcher {
	m := matcher{world: w}
	needed := slices.Clone(fetched)
	for _, f := range filters {
		if f.column == nil {
			panic("ecs: a filter is zero: make it with With, Without or Optional")
		}
		c := f.column(w)
		switch f.need {
		case present:
			m.with = append(m.with, c)
		case absent:
			m.without = append(m.without, c)
		case either:
			if !slices.Contains(fetched, c) {
				panic("ecs: Optional is only for one of a query's own types: it keeps no entity out")
			}
			m.optional = true
			needed = slices.DeleteFunc(needed, func(other *column) bool { return other == c })
		}
	}
	m.with = append(needed, m.with...)
	return m
}

func (m *matcher) checkNoneOptional() {
	if m.optional {
		panic("ecs: a query with an Optional filter loops with AllOptional1, AllOptional2 and so on, and not with All")
	}
}

// matched returns the tables, after looking at any that are new.
func (m *matcher) matched() []*table {
	if m.relists != m.world.relists {
		m.relists = m.world.relists
		m.tables = m.tables[:0]
		m.seen = 0
	}
	for ; m.seen < len(m.world.listed); m.seen++ {
		if t := m.world.listed[m.seen]; m.accepts(t) {
			m.tables = append(m.tables, t)
		}
	}
	return m.tables
}

func (m *matcher) accepts(t *table) bool {
	for _, c := range m.with {
		if !t.has(c) {
			return false
		}
	}
	for _, c := range m.without {
		if t.has(c) {
			return false
		}
	}
	return true
}

func (m *matcher) count() int {
	m.world.checkNotParallel()
	n := 0
	for _, t := range m.matched() {
		n += len(t.entities) - len(t.holes)
	}
	return n
}
