package ecs

// Filter narrows a query. Make one with [With] or [Without].
type Filter struct {
	column func(*World) column
	wanted bool
}

// With keeps the entities that have a T, without fetching it.
func With[T any]() Filter { return Filter{columnOf[T], true} }

// Without keeps the entities that have no T.
func Without[T any]() Filter { return Filter{columnOf[T], false} }

func columnOf[T any](w *World) column { return StoreOf[T](w) }

// matcher keeps the list of tables that a query covers.
type matcher struct {
	world         *World
	tables        []*table
	seen          int // how many of the world's listed tables have been looked at
	relists       int // the world's, when those were
	with, without []column
}

func newMatcher(w *World, filters []Filter, with ...column) matcher {
	m := matcher{world: w, with: with}
	for _, f := range filters {
		if f.wanted {
			m.with = append(m.with, f.column(w))
		} else {
			m.without = append(m.without, f.column(w))
		}
	}
	return m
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
	n := 0
	for _, t := range m.matched() {
		n += len(t.entities) - len(t.holes)
	}
	return n
}
