package ecs

// Tracker finds which entities have gained, changed or lost a T since it was last asked. It compares each T with a copy of its
// own, so it sees a write through any pointer, and costs the rest of the program nothing. Asking costs about as much as a query.
//
// A [World.Restore] counts as changes like any others. If a game's rules depend on a tracker, give it to pack.Keep, and it
// is rewound too. As a field of a kept struct, it needs the tag `keep:"follow"`.
type Tracker[T any] struct {
	query *Query1[T]         `keep:"-"`
	equal func(a, b *T) bool `keep:"-"`

	known   []tracked[T] // by an entity's index
	present []Entity     // at the last ask
	asks    uint64

	changes Changes  `keep:"-"`
	spare   []Entity `keep:"-"` // the memory of the list before present
}

// tracked is an entity's T, as of an ask.
type tracked[T any] struct {
	entity Entity
	ask    uint64
	value  T
}

// Changes is what a [Tracker] has found, each list in a query's order.
type Changes struct {
	Added   []Entity // match now, and did not
	Changed []Entity // matched both times, with values that differ
	Removed []Entity // matched, and now do not, or are dead
}

// NewTracker returns a tracker of the entities that have a T and that the filters match. At its first ask, all are added.
// It compares with ==, so a T that holds a NaN has changed at every ask.
func NewTracker[T comparable](w *World, filters ...Filter) *Tracker[T] {
	return NewTrackerFunc(w, func(a, b *T) bool { return *a == *b }, filters...)
}

// NewTrackerFunc is [NewTracker] with your own test of equality. The old value is a copy as Go makes one, so it shares
// what its slices and maps hold: replace those, and do not write into them.
func NewTrackerFunc[T any](w *World, equal func(old, now *T) bool, filters ...Filter) *Tracker[T] {
	query := NewQuery1[T](w, filters...)
	if query.match.optional {
		panic("ecs: a tracker takes no Optional filter")
	}
	return &Tracker[T]{query: query, equal: equal}
}

// Changes returns what has happened since the last call. The lists are good until the next.
// What came and went, or changed and changed back, between two calls is not seen.
func (t *Tracker[T]) Changes() Changes {
	t.asks++
	found := Changes{Added: t.changes.Added[:0], Changed: t.changes.Changed[:0], Removed: t.changes.Removed[:0]}
	before := t.present
	t.present = t.spare[:0]
	extend(&t.known, max(len(t.query.match.world.slots)-len(t.known), 0))
	for e, row := range t.query.All() {
		known := &t.known[e.index()]
		if known.entity != e || known.ask != t.asks-1 {
			found.Added = append(found.Added, e)
			*known = tracked[T]{entity: e, value: *row.A}
		} else if !t.equal(&known.value, row.A) {
			found.Changed = append(found.Changed, e)
			known.value = *row.A
		}
		known.ask = t.asks
		t.present = append(t.present, e)
	}
	for _, e := range before {
		known := &t.known[e.index()]
		if known.ask != t.asks {
			*known = tracked[T]{}
		}
		if known.entity != e {
			found.Removed = append(found.Removed, e)
		}
	}
	t.spare = before
	t.changes = found
	return found
}
