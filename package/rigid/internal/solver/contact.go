package solver

import (
	"github.com/jengine-go/jengine/package/rigid/internal/geom"
)

const (
	// minFloorFacing is how far up a normal must point for a one-way shape to block: the cosine of about 45 degrees.
	minFloorFacing = 0.7
	// oneWayDepth is how many pixels deep a body may be in a one-way shape, and still count as on top of it.
	oneWayDepth = 2 * slop
)

// Contact is two shapes that touch, or nearly do. It is plain data, and is a part of saved games.
type Contact struct {
	Keys  [2]Key
	Names [2]uint64
	Tags  [2]uint8

	Sensor   bool
	Touching bool // and not just near
	Normal   Vec  // from the first shape to the second
	Point    Vec
	Speed    float64 // how fast they were closing, if they met in this step
	Impulse  float64 // all that the step gave along the normal

	// These are the impulses of the last substep, from which the next step starts.
	Features [2]uint16
	Pushes   [2]float64
	Grip     float64
	Stamp    geom.Stamp // of both bodies
}

// touch is what a step knows of a contact besides.
type touch struct {
	pair
	manifold geom.Manifold
	resting  bool // neither body was moving, so the contact is the last step's, and there is no manifold yet
}

func (c *Contact) compare(p pair) int {
	if c.Keys[0] != p.a.Key {
		return c.Keys[0].compare(p.a.Key)
	}
	return c.Keys[1].compare(p.b.Key)
}

// findContacts is the narrow phase. The pairs and the last step's contacts are in one order, so one walk matches them up.
func (w *World) findContacts() {
	// The two lists do not change places, because a rewind could then leave both in the same memory.
	w.lastContacts = append(w.lastContacts[:0], w.Contacts...)
	w.Contacts, w.touches = w.Contacts[:0], w.touches[:0]
	old := w.lastContacts
	for _, p := range w.pairs {
		for len(old) > 0 && old[0].compare(p) < 0 {
			w.loseContact(&old[0])
			old = old[1:]
		}
		if len(old) == 0 || old[0].Keys != [2]Key{p.a.Key, p.b.Key} {
			w.addContact(p, nil)
			continue
		}
		if !w.keepResting(p, &old[0]) && !w.addContact(p, &old[0]) {
			w.loseContact(&old[0])
		}
		old = old[1:]
	}
	for i := range old {
		w.loseContact(&old[i])
	}
	for i := range w.touches { // only now, so that every pair was judged by how things stood before the step
		if t := &w.touches[i]; !t.resting && !w.Contacts[i].Sensor {
			t.a.body.disturbBy(t.b.body)
			t.b.body.disturbBy(t.a.body)
		}
	}
}

// loseContact has the bodies of a contact that has ended woken, since one may have held the other up.
func (w *World) loseContact(c *Contact) {
	if c.Sensor {
		return
	}
	for _, name := range c.Names {
		if b := w.byID[name]; b != nil && b.Asleep {
			b.disturbed = true
		}
	}
}

func (p pair) stamp() geom.Stamp { return p.a.body.stamp + 3*p.b.body.stamp }

// keepResting carries a contact over as it is, if neither body moves or has changed.
func (w *World) keepResting(p pair, old *Contact) bool {
	if p.a.body.isMoving() || p.b.body.isMoving() || p.a.Sensor || p.b.Sensor || old.Stamp != p.stamp() {
		return false
	}
	old.Speed = 0
	w.Contacts = append(w.Contacts, *old)
	w.touches = append(w.touches, touch{pair: p, resting: true})
	return true
}

// addContact adds a pair's contact, if its shapes are near enough. old is the one that it had, or nil.
func (w *World) addContact(p pair, old *Contact) bool {
	if near := p.a.bounds.Grown(speculativeDistance); !near.Meets(&p.b.bounds) || w.areJoined(p.a.body, p.b.body) {
		return false
	}
	if p.a.Sensor || p.b.Sensor {
		return w.addOverlap(p)
	}
	var m geom.Manifold
	m.Collide(&p.a.Hull, &p.b.Hull, speculativeDistance)
	if m.Count == 0 || (p.a.OneWay || p.b.OneWay) && !w.blocksOneWay(p, &m, old != nil) {
		return false
	}
	if old != nil {
		w.Contacts = append(w.Contacts, *old)
	} else {
		w.Contacts = append(w.Contacts, Contact{})
	}
	w.Contacts[len(w.Contacts)-1].name(p)
	w.touches = append(w.touches, touch{pair: p, manifold: m})
	return true
}

func (c *Contact) name(p pair) {
	c.Keys[0], c.Keys[1] = p.a.Key, p.b.Key
	c.Names[0], c.Names[1] = p.a.Name, p.b.Name
	c.Tags[0], c.Tags[1] = p.a.Tag, p.b.Tag
	c.Sensor = p.a.Sensor || p.b.Sensor
	c.Stamp = p.stamp()
}

// addOverlap adds a sensor's contact, if the shapes overlap.
func (w *World) addOverlap(p pair) bool {
	gap := geom.GapBetween(&p.a.Hull, &p.b.Hull)
	if gap.Distance >= 0 {
		return false
	}
	visitor := p.a
	if p.a.Sensor {
		visitor = p.b
	}
	c := Contact{Touching: true, Normal: gap.Normal, Point: visitor.Hull.Center}
	c.name(p)
	w.Contacts = append(w.Contacts, c)
	w.touches = append(w.touches, touch{pair: p})
	return true
}

// blocksOneWay reports whether a pair with a one-way shape blocks. The other shape must be on top of it and, unless it was
// blocked already, no deeper in than it can have come in the last step.
func (w *World) blocksOneWay(p pair, m *geom.Manifold, wasBlocked bool) bool {
	if p.a.OneWay && (m.Normal.Y > -minFloorFacing || p.b.body.Dropping) {
		return false
	}
	if p.b.OneWay && (m.Normal.Y < minFloorFacing || p.a.body.Dropping) {
		return false
	}
	if wasBlocked {
		return true
	}
	for _, point := range m.Points[:m.Count] {
		closing := m.Normal.Dot(p.a.body.VelocityAt(point.At).Sub(p.b.body.VelocityAt(point.At)))
		if -point.Distance > oneWayDepth+float64(max(closing, 0)*w.dt) {
			return false
		}
	}
	return true
}
