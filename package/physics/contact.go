package physics

import (
	"slices"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
)

// Contact is two entities touching, as the first sees it.
type Contact struct {
	Entity ecs.Entity
	Other  ecs.Entity `doc:"For a tile, its map."`
	Normal pack.Vec   `doc:"Points from other to entity, so it is (0, -1) for one that stands on the other."`
	Speed  float64    `doc:"How fast they were closing, if they hit in this step."`
	Solid  bool       `doc:"They block each other."`
	Tile   bool       `doc:"One is a tile map, whose floors, ceilings, left walls and right walls are a contact each."`

	Point   pack.Vec `doc:"Where they touch, in the world. Only rigid bodies set it." json:"point,omitzero"`
	Impulse float64  `doc:"How hard they pushed in this step. Only rigid bodies set it, and a script gets none for 0." json:"impulse,omitzero"`
}

// reversed returns the contact as the other entity sees it.
func (c Contact) reversed() Contact {
	c.Entity, c.Other = c.Other, c.Entity
	c.Normal = pack.Vec{}.Sub(c.Normal) // scaling by -1 would turn a 0 into -0
	return c
}

// These hooks run after a step, when everything has moved. Each is aimed at both entities in turn, so a listener
// that hears every event hears a contact twice. Once either is destroyed, its pending contacts are skipped.
var (
	// Enter runs in the step in which two entities meet.
	Enter = pack.NewHook[Contact]("physics.Enter")
	// Stay runs in each later step in which two entities still touch.
	Stay = pack.NewHook[Contact]("physics.Stay")
	// Exit runs in the first step in which two entities no longer touch. It also runs for one whose Other has been destroyed.
	Exit = pack.NewHook[Contact]("physics.Exit")
)

// OnEnter is a part that calls fn when the entity meets one with a tag, or any for "".
func OnEnter(tag string, fn func(Contact)) pack.Part {
	return contactListener{hook: Enter, tag: tag, fn: fn}
}

// OnStay is a part that calls fn in each later step of a contact with an entity that has a tag, or any for "".
func OnStay(tag string, fn func(Contact)) pack.Part {
	return contactListener{hook: Stay, tag: tag, fn: fn}
}

// OnExit is a part that calls fn when a contact ends with an entity that has a tag, or any for "".
// It follows each entry, even if the other has been destroyed.
func OnExit(tag string, fn func(Contact)) pack.Part {
	return contactListener{hook: Exit, tag: tag, fn: fn}
}

// contactListener is a part that calls fn for one entity's contacts on a hook.
type contactListener struct {
	hook pack.Hook[Contact]
	tag  string // that the other entity must have, or "" for any
	fn   func(Contact)
}

func (l contactListener) AddTo(h *pack.Host, e ecs.Entity) { l.listen(h.For(e), e) }

// listen hears the contacts of e for as long as h's owner lasts.
func (l contactListener) listen(h *pack.Host, e ecs.Entity) {
	if l.hook == Exit {
		l.listenForExit(h, e)
		return
	}
	l.hook.OnEntity(h, e, func(c Contact) {
		if h.World().Alive(c.Other) && l.matches(h, c.Other) { // an earlier listener may have destroyed it
			l.fn(c)
		}
	})
}

// entryTags holds, for each contact as one entity sees it, the tags that the other had as it began. It has only those
// that a listener for its exit asks about. By then the other may have been destroyed, and so have no tags.
type entryTags map[contactKey][]string

// listenForExit hears the end of each contact whose other entity had the tag at its start, or has it at its end.
func (l contactListener) listenForExit(h *pack.Host, e ecs.Entity) {
	if l.tag == "" {
		Exit.OnEntity(h, e, l.fn)
		return
	}
	tags := &entryTags{}
	s, builtIn := From(h).(*system)
	if builtIn {
		tags = &s.entryTags
	}
	Enter.OnEntity(h, e, func(c Contact) {
		if l.matches(h, c.Other) {
			key := keyOf(c)
			(*tags)[key] = append((*tags)[key], l.tag)
		}
	})
	Exit.OnEntity(h, e, func(c Contact) {
		if slices.Contains((*tags)[keyOf(c)], l.tag) || l.matches(h, c.Other) {
			l.fn(c)
		}
	})
	if !builtIn { // a stand-in for the package neither keeps the tags nor forgets them
		pack.Keep(h.For(e), "entry tags for "+l.tag, tags)
		Exit.OnEntity(h, e, func(c Contact) { delete(*tags, keyOf(c)) })
	}
}

func (l contactListener) matches(h *pack.Host, other ecs.Entity) bool {
	return l.tag == "" || h.HasTag(other, l.tag)
}
