package physics

import (
	"math"
	"slices"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
)

// Contact is two entities touching, as the first sees it.
type Contact struct {
	Entity ecs.Entity
	Other  ecs.Entity // for a tile, its map
	Normal pack.Vec   // points from Other to Entity, so it is (0, -1) for one that stands on Other
	Speed  float64    // how fast they were closing, if they hit in this step
	Solid  bool       // they block each other
	Tile   bool       // one is a tile map, whose floors, ceilings, left and right walls are a contact each
}

func (c Contact) reversed() Contact {
	c.Entity, c.Other, c.Normal = c.Other, c.Entity, pack.Vec{}.Sub(c.Normal)
	return c
}

// These hooks run after a step, when everything has moved. Each is aimed at both entities in turn, so a listener
// that hears every event hears a contact twice. Once either is destroyed, its pending contacts are skipped.
var (
	// Enter runs in the step in which two entities meet.
	Enter = pack.NewHook[Contact]("physics.Enter")
	// Stay runs in each later step in which they still touch.
	Stay = pack.NewHook[Contact]("physics.Stay")
	// Exit runs in the first step in which they do not. It also runs for one whose Other has been destroyed.
	Exit = pack.NewHook[Contact]("physics.Exit")
)

// OnEnter is a part that calls fn when the entity meets one with a tag, or any for "".
func OnEnter(tag string, fn func(Contact)) pack.Part { return contactPart{Enter, tag, fn} }

// OnStay is [OnEnter] for each later step of the contact.
func OnStay(tag string, fn func(Contact)) pack.Part { return contactPart{Stay, tag, fn} }

// OnExit is [OnEnter] for the end of the contact. It follows each entry, even if the other has been destroyed.
func OnExit(tag string, fn func(Contact)) pack.Part { return contactPart{Exit, tag, fn} }

type contactPart struct {
	hook pack.Hook[Contact]
	tag  string
	fn   func(Contact)
}

func (p contactPart) AddTo(h *pack.Host, e ecs.Entity) { p.listen(h.For(e), e) }

func (p contactPart) listen(h *pack.Host, e ecs.Entity) {
	matches := func(other ecs.Entity) bool { return p.tag == "" || h.HasTag(other, p.tag) }
	if p.hook != Exit {
		p.hook.OnEntity(h, e, func(c Contact) {
			if h.World().Alive(c.Other) && matches(c.Other) { // an earlier listener may have destroyed it
				p.fn(c)
			}
		})
		return
	}
	var met []ecs.Entity // the dead have no tags to ask for
	Enter.OnEntity(h, e, func(c Contact) {
		if matches(c.Other) {
			met = append(met, c.Other)
		}
	})
	Exit.OnEntity(h, e, func(c Contact) {
		i := slices.Index(met, c.Other)
		if i >= 0 {
			met = slices.Delete(met, i, i+1)
		}
		if i >= 0 || matches(c.Other) {
			p.fn(c)
		}
	})
}

// pair names a contact from one step to the next.
type pair struct {
	low, high ecs.Entity
	side      int64
}

type touch struct {
	Contact         // as the lower entity sees it
	told    [2]bool // each side has heard of it
	goesOn  bool    // into the next step
}

// touches is one step's contacts, in the order that they were found.
type touches struct {
	list  []touch
	index map[pair]int32
}

// tracker turns each step's contacts into entries, stays and exits.
type tracker struct {
	host        *pack.Host
	now, before touches
	byEntity    map[ecs.Entity][]Contact // made when it is first asked for
}

func newTracker(h *pack.Host) tracker {
	return tracker{host: h, now: touches{index: map[pair]int32{}}, before: touches{index: map[pair]int32{}}}
}

func (t *tracker) record(contacts []Contact) {
	t.now, t.before, t.byEntity = t.before, t.now, nil
	t.now.list = t.now.list[:0]
	clear(t.now.index)
	for _, c := range contacts {
		if c.Entity > c.Other {
			c = c.reversed()
		}
		key := pair{low: c.Entity, high: c.Other}
		if c.Tile && c.Solid {
			if key.side = int64(sign(c.Normal.Y)); math.Abs(c.Normal.X) > math.Abs(c.Normal.Y) {
				key.side = 2 * int64(sign(c.Normal.X))
			}
		}
		if _, seen := t.now.index[key]; seen {
			continue
		}
		fresh := touch{Contact: c}
		if i, ok := t.before.index[key]; ok {
			fresh.told, t.before.list[i].goesOn = t.before.list[i].told, true
		}
		t.now.index[key], t.now.list = int32(len(t.now.list)), append(t.now.list, fresh)
	}
}

func (t *tracker) announce(contacts []Contact) {
	t.record(contacts)
	h, w := t.host, t.host.World()
	for _, old := range t.before.list {
		for side, c := range [2]Contact{old.Contact, old.reversed()} {
			if !old.goesOn && old.told[side] && w.Alive(c.Entity) {
				c.Speed = 0
				Exit.EmitTo(h, c.Entity, c)
			}
		}
	}
	for i := range t.now.list {
		touch := &t.now.list[i]
		for side, c := range [2]Contact{touch.Contact, touch.reversed()} {
			if !w.Alive(c.Entity) || !w.Alive(c.Other) {
				continue
			}
			hook := Enter
			if touch.told[side] {
				hook = Stay
			}
			touch.told[side] = true
			hook.EmitTo(h, c.Entity, c)
		}
	}
}

func (t *tracker) Contacts(e ecs.Entity) []Contact {
	if t.byEntity == nil {
		t.byEntity = map[ecs.Entity][]Contact{}
		for _, touch := range t.now.list {
			t.byEntity[touch.Entity] = append(t.byEntity[touch.Entity], touch.Contact)
			t.byEntity[touch.Other] = append(t.byEntity[touch.Other], touch.reversed())
		}
	}
	w := t.host.World()
	return slices.DeleteFunc(slices.Clone(t.byEntity[e]), func(c Contact) bool { return !w.Alive(e) || !w.Alive(c.Other) })
}
