package physics

import (
	"fmt"
	"math"
	"slices"

	pack "github.com/jengine-go/jengine/package"
)

// An obstacle is not swept as a kinematic body is: it has moved already. So each dynamic body first catches up with the
// one that it stands on, and gets out of those that have moved into it. Then it moves among them as they stand.

const (
	// rideSlack is how many pixels a one-way obstacle may rise into its rider, beyond what its velocity accounts for.
	rideSlack = 2
	// shedShare is the share of its depth by which an obstacle is sent back, in a step, out of a body that cannot give way.
	shedShare = 0.2
	// maxObstacleOverlaps is how many obstacles a body gets out of in one step.
	maxObstacleOverlaps = 4
)

// addObstacleNeighbours adds the obstacles in an area to the search, each as a kinematic collider.
func (a *arcade) addObstacleNeighbours(slot int32, area bounds) {
	s := &a.search
	s.obstacles = a.obstacles.AppendObstacles(s.obstacles[:0], area.rect())
	s.obstacleColliders = slices.Grow(s.obstacleColliders[:0], len(s.obstacles)) // so that pointers into it stay good
	for i := range s.obstacles {
		o := &s.obstacles[i]
		if slot != noSlot && !a.canTouchObstacle(slot, o) {
			continue
		}
		placed, ok := s.hulls.polygon(o.Points, max(o.Radius, 0), func(point pack.Vec) pack.Vec { return point })
		if !ok || !finite(placed.half) || !o.isFinite() {
			err := fmt.Errorf("%s: its obstacle is not a convex shape of 1 to %d points with finite numbers", a.host.Describe(o.Entity), maxPoints)
			a.pendingErrors = append(a.pendingErrors, err)
			continue
		}
		s.obstacleColliders = append(s.obstacleColliders, collider{
			shape: placed, role: kinematic, entity: o.Entity, oneWay: o.OneWay, velocity: o.Velocity, bounce: o.Bounce, friction: o.Friction,
		})
		solid := slot != noSlot && a.colliders[slot].role == dynamic
		s.neighbours = append(s.neighbours, neighbour{
			collider: &s.obstacleColliders[len(s.obstacleColliders)-1], slot: firstObstacleSlot - int32(i), solid: solid,
		})
	}
}

func (a *arcade) canTouchObstacle(slot int32, o *Obstacle) bool {
	c, filter := &a.colliders[slot], &a.filters[slot]
	if o.Entity == c.entity || o.Entity == c.parent || a.search.leavesOutFloor && o.Entity == c.floor {
		return false
	}
	return !slices.Contains(filter.ignored, o.Layer) && !slices.Contains(o.Ignore, filter.own)
}

// obstacleOf returns the obstacle that a neighbour from the last search stands for.
func (a *arcade) obstacleOf(n neighbour) *Obstacle {
	return &a.search.obstacles[firstObstacleSlot-n.slot]
}

// rideObstacle moves a collider by as much as the surface that it stands on has moved in this step.
func (a *arcade) rideObstacle(slot int32, dt float64) {
	c := &a.colliders[slot]
	nearest := math.Inf(1)
	var velocity pack.Vec
	oneWay := false
	for _, other := range a.findNeighbours(slot, c.bounds().grown(maxCarryDistance)) {
		if !other.isObstacle() || other.entity != c.floor {
			continue
		}
		if distance, normal, _ := separation(&c.shape, &other.shape); distance < nearest {
			nearest = distance
			oneWay = other.oneWay
			velocity = a.obstacleOf(other).velocityAt(contactPoint(&c.shape, &other.shape, normal))
		}
	}
	if velocity == (pack.Vec{}) {
		return
	}
	if oneWay && c.dropping { // it keeps the floor's descent, or it would land there again
		c.velocity = c.velocity.Add(a.up.Scale(min(velocity.Dot(a.up), 0)))
	}
	// The floor is where the rider is going, so it must not stop the rider on the way.
	a.search.invalidate()
	a.search.leavesOutFloor = true
	a.slide(slot, clampReach(velocity.Scale(dt)), 0)
	a.search.leavesOutFloor = false
	a.search.invalidate()
}

// leaveObstacles takes a collider out of the obstacles that have moved into it, and has it hit them.
func (a *arcade) leaveObstacles(slot int32, dt float64) {
	c := &a.colliders[slot]
	for range maxObstacleOverlaps {
		other, depth, normal := a.deepestObstacle(slot, dt)
		if depth == 0 {
			return
		}
		// It leaves a floor straight upward, or it would creep down one that is tilted.
		way := normal
		if a.hasGravity() && normal.Dot(a.up) >= a.floorFacing(c) {
			way = a.up
		}
		obstacle, point := *a.obstacleOf(other), contactPoint(&c.shape, &other.shape, normal)
		wayOut := way.Scale(depth / way.Dot(normal))
		before, velocity := c.center, c.velocity
		a.addContact(c, other, normal, 0)
		a.slide(slot, wayOut, 0)
		if left := depth - c.center.Sub(before).Dot(normal); left > contactMargin {
			// A wall or a floor is behind the body, so it is the obstacle that has to stop and back off.
			closing := obstacle.velocityAt(point).Dot(normal) + left*shedShare/dt
			a.pushObstacle(&obstacle, point, opposite(normal), closing, 0)
			return
		}
		if way != a.up || !a.hasGravity() {
			taken := a.pushObstacle(&obstacle, point, opposite(normal), obstacle.velocityAt(point).Sub(velocity).Dot(normal), c.inverseMass)
			c.velocity = c.velocity.Add(normal.Scale(taken * c.inverseMass))
		}
	}
}

// deepestObstacle returns the obstacle that a collider has most need to get out of. The depth is 0 if there is none.
func (a *arcade) deepestObstacle(slot int32, dt float64) (deepest neighbour, depth float64, normal pack.Vec) {
	c := &a.colliders[slot]
	for _, other := range a.cachedNeighbours(slot, c.bounds()) {
		if !other.isObstacle() {
			continue
		}
		distance, away, _ := separation(&c.shape, &other.shape)
		if -distance > max(depth, overlapTolerance) && (!other.oneWay || a.hasRisenInto(c, other, -distance, away, dt)) {
			deepest, depth, normal = other, -distance, away
		}
	}
	return deepest, depth, normal
}

// hasRisenInto reports whether a collider is in a one-way obstacle only because that has come up from under it.
func (a *arcade) hasRisenInto(c *collider, other neighbour, depth float64, normal pack.Vec, dt float64) bool {
	rise := float64(a.obstacleOf(other).velocityAt(contactPoint(&c.shape, &other.shape, normal)).Dot(normal) * dt)
	if other.entity == c.floor {
		rise = max(rise, 0) + rideSlack
	}
	return depth <= rise+contactMargin && oneWayBlocks(c, other.collider, 0, normal)
}

// hitObstacle is applyImpulse for an obstacle. The velocities change along way, which is the normal unless c is walking.
func (a *arcade) hitObstacle(c *collider, hit collision, way pack.Vec) (closing float64) {
	obstacle := a.obstacleOf(hit.neighbour)
	point := contactPoint(&c.shape, &hit.shape, hit.normal)
	surface := *hit.collider
	surface.velocity = obstacle.velocityAt(point)
	before := c.velocity
	if lands := a.hasGravity() && way.Dot(a.up) >= minFloorFacing; lands || obstacle.Mass <= 0 {
		// It is as a platform to the body, whose velocity counts from the floor that carries it.
		closing = a.applyImpulse(c, &surface, way)
		if hit.entity != c.floor {
			a.pushObstacle(obstacle, point, opposite(way), surface.velocity.Sub(before).Dot(way), c.inverseMass)
		}
		return closing
	}
	surface.role = dynamic
	surface.inverseMass = obstacle.inverseMassAt(point, way)
	closing = a.applyImpulse(c, &surface, way)
	a.giveImpulse(obstacle, point, before.Sub(c.velocity).Scale(1/c.inverseMass))
	return closing
}

// pushObstacle gives an obstacle the impulse that ends a closing speed between it and a body, and returns its size.
func (a *arcade) pushObstacle(obstacle *Obstacle, point, direction pack.Vec, closing, bodyInverseMass float64) float64 {
	if obstacle.Mass <= 0 || closing <= 0 {
		return 0
	}
	size := closing / (bodyInverseMass + obstacle.inverseMassAt(point, direction))
	a.giveImpulse(obstacle, point, direction.Scale(size))
	return size
}

// weighOn gives the obstacle that a collider stands on one step of its weight.
func (a *arcade) weighOn(c *collider, floor neighbour) {
	_, normal, _ := separation(&c.shape, &floor.shape)
	a.giveImpulse(a.obstacleOf(floor), contactPoint(&c.shape, &floor.shape, normal), a.gravityPerStep.Scale(c.gravityScale/c.inverseMass))
}

// giveImpulse tells the source, and changes the search's copy too, so that a second hit in one move finds it going.
func (a *arcade) giveImpulse(obstacle *Obstacle, point, impulse pack.Vec) {
	if obstacle.Mass <= 0 || impulse == (pack.Vec{}) {
		return
	}
	a.obstacles.PushObstacle(*obstacle, point, impulse)
	obstacle.Velocity = obstacle.Velocity.Add(impulse.Scale(1 / obstacle.Mass))
	if obstacle.Inertia > 0 {
		obstacle.Spin += point.Sub(obstacle.Center).Cross(impulse) / obstacle.Inertia / radiansPerDegree
	}
}
