package physics

import (
	"math"
	"slices"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
)

// contactKey identifies a contact from one step to the next.
type contactKey struct {
	entity, other ecs.Entity
	// tileSide tells a tile map's contacts with one entity apart: -1 or 1 for a floor or a ceiling, and -2 or 2 for the
	// walls. It is 0 for any other contact.
	tileSide int64
}

// keyOf returns the key of a contact, as its Entity sees it.
func keyOf(c Contact) contactKey {
	key := contactKey{entity: c.Entity, other: c.Other}
	if !c.Tile || !c.Solid {
		return key
	}
	if math.Abs(c.Normal.X) > math.Abs(c.Normal.Y) {
		key.tileSide = 2 * int64(sign(c.Normal.X))
	} else {
		key.tileSide = int64(sign(c.Normal.Y))
	}
	return key
}

// trackedContact is a contact and what has been emitted about it.
type trackedContact struct {
	Contact           // as the lower entity sees it
	entered   [2]bool // Enter has been emitted to the lower entity, and to the higher
	continues bool    `keep:"-"` // the next step has it too
}

// views returns the contact as each entity sees it, in the order of entered.
func (t *trackedContact) views() [2]Contact { return [2]Contact{t.Contact, t.reversed()} }

// contactSet is one step's contacts, in the order that they were found.
type contactSet struct {
	list  []trackedContact
	index map[contactKey]int32 // into list
}

// contactTracker compares each step's contacts with the last step's, and emits [Enter], [Stay] and [Exit].
type contactTracker struct {
	host              *pack.Host
	current, previous contactSet
	entryTags         entryTags
	byEntity          map[ecs.Entity][]Contact // made when it is first asked for
}

func newContactTracker(h *pack.Host) contactTracker {
	return contactTracker{
		host:      h,
		entryTags: entryTags{},
		current:   contactSet{index: map[contactKey]int32{}},
		previous:  contactSet{index: map[contactKey]int32{}},
	}
}

// keepContacts declares the last step's contacts and their tags. All else is worked out from those.
func (t *contactTracker) keepContacts() {
	pack.Keep(t.host, "contacts", &t.current.list)
	pack.Keep(t.host, "entry_tags", &t.entryTags)
	pack.Restored.On(t.host, func(struct{}) {
		if t.entryTags == nil { // from a damaged save
			t.entryTags = entryTags{}
		}
		t.byEntity = nil
		clear(t.current.index)
		for i, tracked := range t.current.list {
			t.current.index[keyOf(tracked.Contact)] = int32(i)
		}
	})
}

// emitContacts takes the contacts of a step that has just run, and emits the hooks for them: exits first.
func (t *contactTracker) emitContacts(contacts []Contact) {
	t.record(contacts)
	t.emitExits()
	t.emitEntersAndStays()
}

// record makes contacts the current set, without repeats, and matches each with the last step's.
func (t *contactTracker) record(contacts []Contact) {
	// The lists do not change places, because a restore could then leave both in the same memory.
	t.previous.list = append(t.previous.list[:0], t.current.list...)
	t.current.index, t.previous.index = t.previous.index, t.current.index
	t.byEntity = nil
	t.current.list = t.current.list[:0]
	clear(t.current.index)
	for _, c := range contacts {
		if c.Entity > c.Other {
			c = c.reversed()
		}
		key := keyOf(c)
		if _, seen := t.current.index[key]; seen {
			continue
		}
		tracked := trackedContact{Contact: c}
		if i, ok := t.previous.index[key]; ok {
			tracked.entered = t.previous.list[i].entered
			t.previous.list[i].continues = true
		}
		t.current.index[key] = int32(len(t.current.list))
		t.current.list = append(t.current.list, tracked)
	}
}

func (t *contactTracker) emitExits() {
	w := t.host.World()
	for _, old := range t.previous.list {
		if old.continues {
			continue
		}
		for side, c := range old.views() {
			if old.entered[side] && w.Alive(c.Entity) {
				c.Speed = 0
				Exit.EmitTo(t.host, c.Entity, c)
			}
			delete(t.entryTags, keyOf(c))
		}
	}
}

func (t *contactTracker) emitEntersAndStays() {
	w := t.host.World()
	for i := range t.current.list {
		tracked := &t.current.list[i]
		for side, c := range tracked.views() {
			if !w.Alive(c.Entity) || !w.Alive(c.Other) {
				continue
			}
			hook := Enter
			if tracked.entered[side] {
				hook = Stay
			}
			tracked.entered[side] = true
			hook.EmitTo(t.host, c.Entity, c)
		}
	}
}

func (t *contactTracker) Contacts(e ecs.Entity) []Contact {
	if t.byEntity == nil {
		t.byEntity = map[ecs.Entity][]Contact{}
		for _, tracked := range t.current.list {
			t.byEntity[tracked.Entity] = append(t.byEntity[tracked.Entity], tracked.Contact)
			t.byEntity[tracked.Other] = append(t.byEntity[tracked.Other], tracked.reversed())
		}
	}
	w := t.host.World()
	eitherDestroyed := func(c Contact) bool { return !w.Alive(e) || !w.Alive(c.Other) }
	return slices.DeleteFunc(slices.Clone(t.byEntity[e]), eitherDestroyed)
}
