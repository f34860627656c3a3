package physics

import (
	"math"

	pack "github.com/jengine-go/jengine/package"
)

const (
	// maxSlides is how many times one move can be turned. What is left of it after that is dropped.
	maxSlides = 8
	// snapDistance is how near, in pixels, a stopped collider must be to a surface to be put exactly on it.
	snapDistance = 4 * epsilon
)

// collision is an impact and what was hit.
type collision struct {
	impact
	neighbour
}

// slide moves a collider by delta, and if it is dynamic, along whatever it meets. It returns the length of the path.
// seconds is the time that the move takes if it comes from the collider's own velocity, and each hit then changes
// velocities. It is 0 for a move that is imposed from outside, which changes none.
func (a *arcade) slide(slot int32, delta pack.Vec, seconds float64) (travelled float64) {
	c := &a.colliders[slot]
	var last surface
	for range maxSlides {
		hit, stopped := a.moveUntilHit(slot, delta)
		if !stopped {
			travelled += delta.Len()
			break
		}
		travelled += float64(delta.Len() * hit.fraction)
		delta = delta.Scale(1 - hit.fraction)
		delta = a.rebound(c, hit, hit.normal, delta, seconds)
		seconds *= 1 - hit.fraction
		next := surface{normal: hit.normal, dynamic: hit.role == dynamic, bouncy: max(c.bounce, hit.bounce) > 0}
		if a.rules >= pack.RulesCrowds && hit.fraction < epsilon && isWedged(delta, last, next) {
			break
		}
		last = next
	}
	a.noteMoved(slot)
	return travelled
}

// surface is what a slide remembers of a hit. The neighbour itself lasts only until the next search.
type surface struct {
	normal          pack.Vec
	dynamic, bouncy bool
}

// isWedged reports whether a body that has hit two surfaces in one place is turned by the second back into the first.
// It could then only go to and fro between them until it ran out of slides, as most of a crowd would in every step.
// Between two walls it still does, since that is what brings it to rest. So it does if either may bounce it clear.
func isWedged(delta pack.Vec, first, second surface) bool {
	return delta.Dot(first.normal) < 0 && (first.dynamic || second.dynamic) && !first.bouncy && !second.bouncy
}

// rebound records a hit, and turns delta, which is what is left of a move, along the surface. seconds is as for slide, and
// counts the whole move. The surface pushes along way, which is its normal unless the collider is walking.
func (a *arcade) rebound(c *collider, hit collision, way, delta pack.Vec, seconds float64) pack.Vec {
	speed := 0.0
	if seconds > 0 {
		if hit.isObstacle() {
			speed = a.hitObstacle(c, hit, way)
		} else {
			speed = a.applyImpulse(c, hit.collider, way)
		}
		delta = c.velocity.Scale(seconds * (1 - hit.fraction))
	}
	if !a.hasJustHit(c, hit.neighbour) {
		a.addContact(c, hit.neighbour, hit.normal, speed)
	}
	intoSurface := min(delta.Dot(hit.normal), 0)
	if way != hit.normal {
		intoSurface /= way.Dot(hit.normal)
	}
	return delta.Sub(way.Scale(intoSurface))
}

// hasJustHit reports whether a collider's last few contacts include one with a neighbour. Only a pair's first contact
// counts, and a body that is wedged hits the same two over and over. A tile map has several, so it never is a repeat.
func (a *arcade) hasJustHit(c *collider, other neighbour) bool {
	for i := len(a.contacts) - 1; i >= max(len(a.contacts)-maxSlides, 0) && a.contacts[i].Entity == c.entity; i-- {
		if a.contacts[i].Other == other.entity && !a.contacts[i].Tile {
			return !other.isTile()
		}
	}
	return false
}

// moveUntilHit moves a collider by delta, or as far as the first solid in the way. It records a contact with each
// thing that it passes through.
func (a *arcade) moveUntilHit(slot int32, delta pack.Vec) (first collision, stopped bool) {
	c := &a.colliders[slot]
	segment, length := delta, delta.Len()
	segments := segmentCount(length)
	if segments > 1 {
		segment = delta.Scale(1 / float64(segments))
		length = segment.Len()
	}
	for done := 0; done < segments && !stopped; done++ {
		neighbours := a.cachedNeighbours(slot, c.bounds().swept(segment))
		if c.role == dynamic { // nothing stops the other kinds
			first, stopped = firstCollision(c, segment, length, neighbours)
		}
		covered := segment
		if stopped {
			covered = segment.Scale(first.fraction)
			first.fraction = (float64(done) + first.fraction) / float64(segments) // now of the whole move
		}
		a.addCrossings(c, covered, neighbours)
		c.center = c.center.Add(covered)
	}
	if stopped {
		// Put it exactly on the surface, so that rounding never adds up.
		if distance, _, _ := separation(&c.shape, &first.shape); math.Abs(distance) < snapDistance {
			c.center = c.center.Sub(first.normal.Scale(distance))
		}
	}
	return first, stopped
}

// firstCollision returns the first solid neighbour that a collider would hit on a move, whose length is given.
func firstCollision(c *collider, delta pack.Vec, length float64, neighbours []neighbour) (first collision, found bool) {
	for _, other := range neighbours {
		if !other.solid || other.pushing || surelyMisses(&c.shape, delta, length, &other.shape) {
			continue
		}
		hit, ok := sweepSolid(c, delta, other.collider)
		if !ok || other.oneWay && isBuriedCorner(c, other.collider, hit.normal, neighbours) {
			continue
		}
		if !found || hit.sortDistance(length) < first.sortDistance(length) {
			first = collision{impact: hit, neighbour: other}
			found = true
		}
	}
	return first, found
}

// sweepSolid is sweep for two colliders that block each other, with the rule of one-way platforms applied.
func sweepSolid(c *collider, delta pack.Vec, other *collider) (impact, bool) {
	hit, ok := sweep(&c.shape, delta, &other.shape)
	if ok && (c.oneWay || other.oneWay) {
		distance, _, _ := separation(&c.shape, &other.shape)
		ok = oneWayBlocks(c, other, distance, hit.normal)
	}
	return hit, ok
}

// addCrossings records a contact with each neighbour that a move would meet and not be blocked by.
func (a *arcade) addCrossings(c *collider, delta pack.Vec, neighbours []neighbour) {
	for _, other := range neighbours {
		if other.solid {
			continue
		}
		if hit, ok := sweep(&c.shape, delta, &other.shape); ok {
			closingSpeed := max(other.velocity.Sub(c.velocity).Dot(hit.normal), 0)
			a.addContact(c, other, hit.normal, closingSpeed)
		}
	}
}

// applyImpulse changes the velocities of a dynamic collider and of what it has hit, by their bounce, friction and
// masses. normal points at c. It returns how fast they were closing.
func (a *arcade) applyImpulse(c, other *collider, normal pack.Vec) float64 {
	relative := c.velocity.Sub(other.velocity)
	otherInverseMass := other.inverseMass
	bounce := max(c.bounce, other.bounce)
	fromAbove := a.hasGravity() && normal.Dot(a.up) >= minFloorFacing
	rides := c.character || fromAbove && bounce == 0
	switch {
	case other.role == kinematic && rides:
		// The platform carries or pushes it by position, so it must not gain the platform's velocity as well.
		relative = c.velocity
	case other.role == dynamic && fromAbove && other.floor != 0:
		// What stands on the floor does not give way from above, so a stack comes to rest.
		otherInverseMass = 0
		relative = relative.Add(a.up.Scale(min(other.velocity.Dot(a.up), 0)))
	}
	closing := -relative.Dot(normal)
	if closing <= 0 {
		return 0
	}
	// What has no more speed than two steps of gravity give is resting, and would tremble if it bounced.
	if resting := closing <= 2*math.Abs(a.gravityPerStep.Dot(normal)); resting {
		bounce = 0
	}
	change := normal.Scale(closing * (1 + bounce))
	if friction := max(c.friction, other.friction); friction > 0 && !c.character {
		slip := relative.Add(normal.Scale(closing)) // the velocity along the surface
		change = change.Sub(slip.Unit().Scale(min(slip.Len(), friction*closing*(1+bounce))))
	}
	share := c.inverseMass / (c.inverseMass + otherInverseMass)
	c.velocity = c.velocity.Add(change.Scale(share))
	other.velocity = other.velocity.Sub(change.Scale(1 - share))
	return closing
}
