package physics

import pack "github.com/jengine-go/jengine/package"

// maxPushChain is how many bodies in a row a platform can push or carry.
const maxPushChain = 32

// plannedPush is a move that a dynamic body has to make before the one that pushes or carries it.
type plannedPush struct {
	slot  int32
	start pack.Vec // its centre when the push was planned
	delta pack.Vec
}

// push moves a collider by delta, and first the dynamic bodies that ride on it or are in its way.
// depth counts the colliders behind this one in the chain.
func (a *arcade) push(slot int32, delta pack.Vec, depth int) {
	c := &a.colliders[slot]
	first := len(a.pushes)
	a.pushes = a.planPushes(a.pushes, slot, delta, depth)
	c.pushing = true
	for _, planned := range a.pushes[first:] {
		// An earlier body in the plan may have pushed this one some of the way.
		covered := a.colliders[planned.slot].center.Sub(planned.start)
		remaining := planned.delta.Sub(covered)
		if remaining.Dot(planned.delta) > epsilon*epsilon {
			a.push(planned.slot, remaining, depth+1)
		}
	}
	a.pushes = a.pushes[:first]
	a.search.invalidate()
	a.slide(slot, delta, 0)
	c.pushing = false
	a.moved = append(a.moved, slot)
}

// planPushes appends the dynamic bodies that a collider's move would carry or hit, and records the hits.
// They cannot be moved as they are found, because each move searches again and so overwrites the neighbours.
func (a *arcade) planPushes(plan []plannedPush, slot int32, delta pack.Vec, depth int) []plannedPush {
	c := &a.colliders[slot]
	for _, other := range a.findNeighbours(slot, c.bounds().swept(delta).grown(contactMargin)) {
		pushable := other.solid && other.role == dynamic && !other.pushing
		if !pushable || depth == maxPushChain {
			continue
		}
		if riding := other.floor == c.entity && a.hasGravity(); riding {
			plan = append(plan, plannedPush{slot: other.slot, start: other.center, delta: delta})
			continue
		}
		hit, ok := sweepSolid(c, delta, other.collider)
		if !ok {
			continue
		}
		speed := 0.0
		if c.role == kinematic {
			speed = a.applyImpulse(other.collider, c, hit.normal.Scale(-1))
		}
		a.addContact(c, other, hit.normal, speed)
		// It goes along the normal only, by the part of the move that is left after the hit.
		pushed := hit.normal.Scale(delta.Dot(hit.normal) * (1 - hit.fraction))
		plan = append(plan, plannedPush{slot: other.slot, start: other.center, delta: pushed})
	}
	return plan
}
