package physics

import (
	"cmp"
	"math"

	pack "github.com/jengine-go/jengine/package"
)

const (
	// maxSpeed bounds a velocity, in pixels a second along each axis.
	maxSpeed = 1e6
	// maxBlockedSteps is how many steps in a row a body must be blocked to lose its speed. For fewer, it may only be
	// waiting for the body ahead, which moves later in the step.
	maxBlockedSteps = 3
	// maxCarryDistance is how many pixels a kinematic body's position can be changed by in a step, and the body still
	// push and carry others. Any further is a teleport.
	maxCarryDistance = 32
	// maxLookAhead bounds the first search around a dynamic body, in pixels, so that a fast one searches no huge square.
	maxLookAhead = segmentLength / 4
)

func (a *arcade) Step(dt float64, gravity pack.Vec, contacts []Contact) []Contact {
	a.upToDate = false
	a.refresh()
	a.stepping = true
	// The step adds its contacts straight to the caller's list, since a crowd has too many to copy.
	unreported := a.contacts
	a.contacts = append(contacts, unreported...)
	a.up = cmp.Or(gravity.Unit().Scale(-1), defaultUp())
	a.gravityPerStep = gravity.Scale(dt)
	a.prepareColliders(dt)
	for _, slot := range a.kinematics {
		a.moveKinematic(slot, dt)
	}
	for slot := range a.colliders {
		if a.colliders[slot].role == dynamic {
			a.moveDynamic(int32(slot), dt)
		}
	}
	a.writeBodies()
	for _, e := range a.children { // they have gone with their parents
		a.reread(e)
	}
	if a.tileIndex != nil { // so may maps
		a.tileIndex.AllMayHaveMoved()
	}
	for slot := range a.colliders {
		if role := a.colliders[slot].role; role != absent && role != static {
			a.findTouching(int32(slot))
		}
	}
	contacts = a.contacts
	a.contacts = unreported[:0]
	a.moved = a.moved[:0]
	a.stepping = false
	a.reportErrors()
	return contacts
}

func (a *arcade) hasGravity() bool { return a.gravityPerStep != pack.Vec{} }

// prepareColliders updates the velocities, and in the same pass lists the kinematic bodies and the children.
func (a *arcade) prepareColliders(dt float64) {
	a.kinematics = a.kinematics[:0]
	a.children = a.children[:0]
	for slot := range a.colliders {
		c := &a.colliders[slot]
		if c.role.moves() {
			a.integrateVelocity(c, dt)
		}
		if c.role == kinematic {
			a.kinematics = append(a.kinematics, int32(slot))
		}
		if c.parent != 0 {
			a.children = append(a.children, c.entity)
		}
	}
}

// integrateVelocity applies one step's gravity and drag, and keeps the velocity finite and within maxSpeed.
func (a *arcade) integrateVelocity(c *collider, dt float64) {
	c.velocity = c.velocity.Add(a.gravityPerStep.Scale(c.gravityScale))
	if c.drag > 0 {
		c.velocity = c.velocity.Scale(a.rules.Exp(-c.drag * dt))
	}
	if !finite(c.velocity) {
		a.queueNotFinite(c.entity, "velocity")
		c.velocity = pack.Vec{}
	}
	if speed := max(math.Abs(c.velocity.X), math.Abs(c.velocity.Y)); speed > maxSpeed {
		c.velocity = c.velocity.Scale(maxSpeed / speed)
	}
}

// moveKinematic moves a kinematic body by its velocity. If its position was written since the last step, it starts
// from where it was before that, so that it pushes and carries over the written move too.
func (a *arcade) moveKinematic(slot int32, dt float64) {
	c := &a.colliders[slot]
	body := a.bodies.Get(c.entity)
	body.Velocity = c.velocity
	delta := c.velocity.Scale(dt)
	goal := c.center.Add(c.velocity.Scale(dt))
	written := c.center.Sub(body.lastCenter)
	if body.hasLastCenter && written.Len() > epsilon && written.Len() <= maxCarryDistance {
		c.center = body.lastCenter
		delta = delta.Add(written)
		c.velocity = delta.Scale(1 / dt)
	}
	if delta != (pack.Vec{}) {
		a.push(slot, delta, 0)
		body.stepMove = body.stepMove.Add(delta)
		c.center = goal // without the rounding of a move in segments
	}
}

// moveDynamic moves a dynamic body by its velocity. One that stays blocked, as in a heap, loses the speed that it
// cannot use: otherwise gravity would go on adding to it, and it would shoot out when the heap shifted.
func (a *arcade) moveDynamic(slot int32, dt float64) {
	c := &a.colliders[slot]
	if c.onObstacle && a.obstacles != nil && a.hasGravity() {
		a.rideObstacle(slot, dt)
	}
	// This one search is cached, and as a rule serves all the rest of the body's move.
	lookAhead := min(c.velocity.Len()*dt, maxLookAhead) + contactMargin
	a.findNeighbours(slot, c.bounds().grown(lookAhead))
	if a.obstacles != nil {
		a.leaveObstacles(slot, dt)
	}
	slid := a.resolveOverlaps(slot)
	if slid && a.spreadsPiles() {
		a.escapeJam(slot)
	} else {
		c.jammedSteps = 0
	}
	travelled := a.travel(slot, c.velocity.Scale(dt), dt)

	wanted := c.velocity.Len() * dt
	if travelled >= wanted/4 { // with less than a quarter of the way covered, it counts as blocked
		c.blockedSteps = 0
		return
	}
	c.blockedSteps = min(c.blockedSteps+1, maxBlockedSteps)
	if c.blockedSteps == maxBlockedSteps {
		c.velocity = c.velocity.Scale(travelled / wanted)
	}
}

// writeBodies copies the step's results to the transforms and bodies.
func (a *arcade) writeBodies() {
	for slot := range a.colliders {
		c := &a.colliders[slot]
		if !c.role.moves() {
			continue
		}
		a.writePosition(c)
		body := a.bodies.Get(c.entity)
		body.Drop = false
		body.lastCenter = c.center
		body.hasLastCenter = true
		if c.role == dynamic {
			body.Velocity = c.velocity
			body.blockedSteps = c.blockedSteps
			body.jammedSteps = c.jammedSteps
		}
	}
}

// addContact records a contact, for the step to return. normal points at c.
func (a *arcade) addContact(c *collider, other neighbour, normal pack.Vec, speed float64) {
	a.contacts = append(a.contacts, Contact{
		Entity: c.entity, Other: other.entity, Normal: normal, Speed: speed, Solid: other.solid, Tile: other.isTile(),
	})
}
