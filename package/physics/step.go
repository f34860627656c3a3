package physics

import (
	"cmp"
	"math"

	pack "github.com/jengine-go/jengine/package"
)

const (
	maxSpeed  = 1e6
	maxJammed = 3  // steps; a body may just be waiting for the one ahead to take its turn
	maxCarry  = 32 // a kinematic body that is put further than this from where it was has teleported
)

func (a *arcade) Step(dt float64, gravity pack.Vec, contacts []Contact) []Contact {
	a.fresh = false
	a.refresh()
	a.up, a.settle = cmp.Or(gravity.Unit().Scale(-1), pack.V(0, -1)), gravity.Scale(dt)
	a.platforms, a.children = a.platforms[:0], a.children[:0]
	for i := range a.items {
		it := &a.items[i]
		if it.role >= kinematic {
			a.accelerate(it, dt)
		}
		if it.role == kinematic {
			a.platforms = append(a.platforms, int32(i))
		}
		if it.parent != 0 {
			a.children = append(a.children, it.entity)
		}
	}
	for _, i := range a.platforms {
		a.drive(i, dt)
	}
	for i := range a.items {
		if a.items[i].role == dynamic {
			a.fly(int32(i), dt)
		}
	}
	a.writeAll()
	for i := range a.items {
		if role := a.items[i].role; role != absent && role != static {
			a.feel(int32(i))
		}
	}
	contacts = append(contacts, a.contacts...)
	a.contacts, a.shoved = a.contacts[:0], a.shoved[:0]
	a.report()
	return contacts
}

func (a *arcade) accelerate(it *item, dt float64) {
	if it.velocity = it.velocity.Add(a.settle.Scale(it.pull)); it.drag > 0 {
		it.velocity = it.velocity.Scale(math.Exp(-it.drag * dt))
	}
	if !finite(it.velocity) {
		a.complain(it.entity, "velocity")
		it.velocity = pack.Vec{}
	}
	if speed := max(math.Abs(it.velocity.X), math.Abs(it.velocity.Y)); speed > maxSpeed {
		it.velocity = it.velocity.Scale(maxSpeed / speed)
	}
}

// drive moves a kinematic body: over again if its position was written, and then by its velocity.
func (a *arcade) drive(i int32, dt float64) {
	it, b := &a.items[i], a.bodies.Get(a.items[i].entity)
	b.Velocity = it.velocity
	d, goal := it.velocity.Scale(dt), it.center.Add(it.velocity.Scale(dt))
	if written := it.center.Sub(b.last); b.stepped && written.Len() > epsilon && written.Len() <= maxCarry {
		it.center, d = b.last, d.Add(written)
		it.velocity = d.Scale(1 / dt)
	}
	if d != (pack.Vec{}) {
		a.shove(i, d, 0)
		it.center = goal
	}
}

// fly moves a dynamic body. One that stays jammed, as in a heap, loses the speed that it cannot use:
// otherwise gravity would go on adding to it, and it would shoot out when the heap shifted.
func (a *arcade) fly(i int32, dt float64) {
	it := &a.items[i]
	a.search(i, it.bounds().grown(min(it.velocity.Len()*dt, stride/4)+touching))
	a.free(i)
	path := a.slide(i, it.velocity.Scale(dt), dt)
	if wanted := it.velocity.Len() * dt; path >= wanted/4 {
		it.jammed = 0
	} else if it.jammed = min(it.jammed+1, maxJammed); it.jammed == maxJammed {
		it.velocity = it.velocity.Scale(path / wanted)
	}
}

func (a *arcade) writeAll() {
	for i := range a.items {
		if it := &a.items[i]; it.role >= kinematic {
			a.write(it)
			b := a.bodies.Get(it.entity)
			if b.Drop, b.stepped, b.last = false, true, it.center; it.role == dynamic {
				b.Velocity, b.jammed = it.velocity, it.jammed
			}
		}
	}
	for _, e := range a.children { // they have gone with their parents
		a.reread(e)
	}
}

// feel notes what an item touches now that everything has moved, and on which sides.
func (a *arcade) feel(i int32) {
	it := &a.items[i]
	var floor *item
	var wall, ceiling bool
	for _, n := range a.search(i, it.bounds().grown(touching)) {
		distance, normal, corner := gap(it.shape, n.shape)
		if n.solid && (distance > touching || corner || !supports(it, n.item, distance, normal)) {
			continue
		}
		if !n.solid && distance >= -epsilon {
			continue
		}
		if n.role == static || n.index > i { // the other would note it too
			a.note(it, n, normal, 0)
		}
		if !n.solid {
			continue
		}
		switch facing := normal.Dot(a.up); {
		case facing >= level:
			// Of two floors, the one that moves carries it.
			if leaving := it.velocity.Dot(normal) > epsilon && n.role != dynamic; !leaving && (floor == nil || n.role > floor.role) {
				floor = n.item
			}
		case facing <= -level:
			ceiling = true
		default:
			wall = true
		}
	}
	if b := a.bodies.Get(it.entity); b != nil {
		if b.OnFloor, b.OnWall, b.OnCeiling, b.Floor = floor != nil, wall, ceiling, 0; floor != nil {
			b.Floor = floor.entity
		}
	}
}

// supports applies the rule of one-way platforms to two solid items, where normal points at the first.
func supports(it, other *item, distance float64, normal pack.Vec) bool {
	onTop := distance >= -2*epsilon
	return (!other.oneWay || onTop && normal.Y <= -level && !it.dropping) && (!it.oneWay || other.role != dynamic || onTop && normal.Y >= level && !other.dropping)
}

func (a *arcade) note(it *item, n neighbour, normal pack.Vec, speed float64) {
	a.contacts = append(a.contacts, Contact{it.entity, n.entity, normal, speed, n.solid, n.index < 0})
}
