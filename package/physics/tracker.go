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
	index contactIndex
}

// contactTracker compares each step's contacts with the last step's, and emits [Enter], [Stay] and [Exit].
type contactTracker struct {
	host              *pack.Host
	current, previous contactSet
	entryTags         entryTags
	byEntity          contactsByEntity // made when it is first asked for
}

// contactsByEntity links each entity's views of the current contacts. A view is numbered from 1: first those of the
// first contact, in the order of [trackedContact.views].
type contactsByEntity struct {
	upToDate bool
	first    map[ecs.Entity]int32
	next     []int32 // for each view, the entity's next one, or 0
}

func newContactTracker(h *pack.Host) contactTracker {
	t := contactTracker{host: h, entryTags: entryTags{}, byEntity: contactsByEntity{first: map[ecs.Entity]int32{}}}
	t.current.index.reset(0)
	return t
}

// keepContacts declares the last step's contacts and their tags. All else is worked out from those.
func (t *contactTracker) keepContacts() {
	pack.Keep(t.host, "contacts", &t.current.list)
	pack.Keep(t.host, "entry_tags", &t.entryTags)
	pack.Restored.On(t.host, func(struct{}) {
		if t.entryTags == nil { // from a damaged save
			t.entryTags = entryTags{}
		}
		t.byEntity.upToDate = false
		t.current.index.reset(len(t.current.list))
		for i, tracked := range t.current.list {
			*t.current.index.find(t.current.list, keyOf(tracked.Contact)) = int32(i + 1)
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
	t.byEntity.upToDate = false
	t.current.list = t.current.list[:0]
	t.current.index.reset(len(contacts))
	for _, c := range contacts {
		if c.Entity > c.Other {
			c = c.reversed()
		}
		key := keyOf(c)
		place := t.current.index.find(t.current.list, key)
		if *place != 0 {
			continue
		}
		tracked := trackedContact{Contact: c}
		if before := *t.previous.index.find(t.previous.list, key); before != 0 {
			tracked.entered = t.previous.list[before-1].entered
			t.previous.list[before-1].continues = true
		}
		t.current.list = append(t.current.list, tracked)
		*place = int32(len(t.current.list))
	}
}

func (t *contactTracker) emitExits() {
	if !Exit.HasListeners(t.host) && len(t.entryTags) == 0 {
		return
	}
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
	stayIsHeard := Stay.HasListeners(t.host)
	for i := range t.current.list {
		tracked := &t.current.list[i]
		if !stayIsHeard && tracked.entered == [2]bool{true, true} {
			continue
		}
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
			stayIsHeard = stayIsHeard || Stay.HasListeners(t.host) // a listener may have added another
		}
	}
}

func (t *contactTracker) Contacts(e ecs.Entity) (contacts []Contact) {
	if !t.byEntity.upToDate {
		t.byEntity.link(t.current.list)
	}
	for view := t.byEntity.first[e]; view != 0; view = t.byEntity.next[view-1] {
		contacts = append(contacts, t.current.list[(view-1)/2].views()[(view-1)%2])
	}
	w := t.host.World()
	eitherDestroyed := func(c Contact) bool { return !w.Alive(e) || !w.Alive(c.Other) }
	return slices.DeleteFunc(contacts, eitherDestroyed)
}

// link goes backward through the list, so that each entity's views come in its order.
func (b *contactsByEntity) link(list []trackedContact) {
	clear(b.first)
	b.next = slices.Grow(b.next[:0], 2*len(list))[:2*len(list)]
	for view := len(b.next); view > 0; view-- {
		e := list[(view-1)/2].views()[(view-1)%2].Entity
		b.next[view-1] = b.first[e]
		b.first[e] = int32(view)
	}
	b.upToDate = true
}
