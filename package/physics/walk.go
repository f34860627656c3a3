package physics

import (
	"math"
	"slices"

	pack "github.com/jengine-go/jengine/package"
)

// A body that slides along a slope is turned by it: gravity takes it downhill, and it flies off the top. A character
// walks instead. Its velocity changes as if each floor were level and each steep slope upright, its position alone
// follows the surface, and it is then put back on the floor that it has run off.

const (
	// seamHeight is the ledge, in pixels, that every walker steps over, since shapes that are drawn by hand seldom meet exactly.
	seamHeight = 2
	// minStride is the least distance, in pixels, that a walker goes forward onto a ledge.
	minStride = 1.0 / 16
)

// gait is how a character walks.
type gait struct {
	hasFeet     bool    // it is not seen from above
	always      bool    // it has asked for a step height or a steepest slope, so it walks where there is no polygon too
	stepHeight  float64 // in pixels
	floorFacing float64 // as minFloorFacing
}

// travel moves a dynamic collider by its own will, as [arcade.slide] does, but has a character walk.
func (a *arcade) travel(slot int32, delta pack.Vec, seconds float64) (travelled float64) {
	c := &a.colliders[slot]
	c.walking = false
	if c.character && c.gravityScale > 0 && a.hasGravity() {
		g := a.characters.Get(c.entity).gait()
		if g.hasFeet && (g.always || a.isNearPolygon(slot, delta)) {
			c.walking = true
			return a.walk(slot, g, delta, seconds)
		}
	}
	return a.slide(slot, delta, seconds)
}

// isNearPolygon reports whether a move may meet a solid polygon or an obstacle. Among boxes and circles alone a
// character slides like any body, which games and their recordings depend on.
func (a *arcade) isNearPolygon(slot int32, delta pack.Vec) bool {
	c := &a.colliders[slot]
	if c.hull != nil {
		return true
	}
	// A wider search would change the order of the neighbours, so the one that the move will use is put back.
	lastSlot, lastArea := a.search.slot, a.search.area
	near := c.bounds().grown(min(delta.Len(), maxLookAhead))
	found := slices.ContainsFunc(a.cachedNeighbours(slot, near), func(other neighbour) bool {
		return other.solid && (other.hull != nil || other.isObstacle()) && near.intersects(other.bounds())
	})
	if lastSlot != slot {
		a.search.invalidate()
	} else if !found && a.search.area != lastArea {
		a.findNeighbours(slot, lastArea)
	}
	return found
}

// walk is slide for a character.
func (a *arcade) walk(slot int32, g gait, delta pack.Vec, seconds float64) (travelled float64) {
	c := &a.colliders[slot]
	start, stride := c.center, a.level(delta).Len()
	grounded := c.floor != 0 && !a.isRising(c.velocity) && !a.isRising(delta)
	if grounded {
		delta = a.alongFloor(slot, g, delta)
	}
	mayStep, own := true, seconds > 0
	for range maxSlides {
		hit, stopped := a.moveUntilHit(slot, delta)
		if !stopped {
			travelled += delta.Len()
			break
		}
		travelled += float64(delta.Len() * hit.fraction)
		delta = delta.Scale(1 - hit.fraction)
		facing := hit.normal.Dot(a.up)
		switch {
		case facing >= g.floorFacing:
			grounded = grounded || !a.isRising(delta)
			delta = a.rebound(c, hit, a.up, delta, seconds)
		case grounded && mayStep && hit.role != dynamic:
			mayStep = false // if this fails, the next turn meets the same wall
			if forward := a.level(delta); a.stepUp(slot, g, forward) {
				travelled += forward.Len()
				delta = pack.Vec{}
			}
		case facing > straightness:
			turned := a.rebound(c, hit, a.level(hit.normal).Unit(), delta, seconds)
			delta = turned.Unit().Scale(min(turned.Len(), delta.Len())) // no faster down a slope than in a fall
		default:
			delta = a.rebound(c, hit, hit.normal, delta, seconds)
		}
		seconds *= 1 - hit.fraction
	}
	if grounded && !c.dropping && !a.isRising(c.velocity) {
		steepest := math.Sqrt(1-float64(g.floorFacing*g.floorFacing)) / g.floorFacing
		risen := max(c.center.Sub(start).Dot(a.up), 0)
		a.keepToFloor(slot, g, risen+float64(stride*steepest)+g.stepHeight, own)
	}
	a.noteMoved(slot)
	return travelled
}

// level returns the part of a vector that is across gravity.
func (a *arcade) level(v pack.Vec) pack.Vec { return v.Sub(a.up.Scale(v.Dot(a.up))) }

func (a *arcade) isRising(v pack.Vec) bool { return v.Dot(a.up) > epsilon }

// alongFloor turns a move up or down the slope that a collider stands on. It goes as far across as before.
func (a *arcade) alongFloor(slot int32, g gait, delta pack.Vec) pack.Vec {
	c := &a.colliders[slot]
	dropping := c.dropping
	c.dropping = false // it has to find the platform that it drops through
	floor, found := a.probe(slot, c.center, a.up.Scale(-contactMargin))
	c.dropping = dropping
	facing := floor.normal.Dot(a.up)
	if !found || facing < g.floorFacing || floor.normal == a.up {
		return delta
	}
	across := a.level(delta)
	climb := a.up.Scale(-across.Dot(floor.normal) / facing)
	if dropping && floor.oneWay {
		// Its fall takes it in. Going downhill it keeps the slope's descent too, or it would come out on top again.
		c.velocity = c.velocity.Sub(a.up.Scale(max(a.level(c.velocity).Dot(floor.normal), 0) / facing))
		return delta.Add(climb)
	}
	return across.Add(climb)
}

// probe returns the first solid that a collider would hit on a short move from some place. It changes nothing.
func (a *arcade) probe(slot int32, from, delta pack.Vec) (collision, bool) {
	trial := a.colliders[slot]
	trial.center = from
	return firstCollision(&trial, delta, delta.Len(), a.cachedNeighbours(slot, trial.bounds().swept(delta)))
}

// reachable returns where such a move would end.
func (a *arcade) reachable(slot int32, from, delta pack.Vec) pack.Vec {
	if hit, found := a.probe(slot, from, delta); found {
		return from.Add(delta.Scale(hit.fraction))
	}
	return from.Add(delta)
}

// keepToFloor takes a collider down to the floor, if there is one within some pixels. With stopsFall, it also lands there.
func (a *arcade) keepToFloor(slot int32, g gait, reach float64, stopsFall bool) {
	c := &a.colliders[slot]
	down := a.up.Scale(-min(reach+contactMargin, segmentLength))
	if floor, found := a.probe(slot, c.center, down); !found || floor.normal.Dot(a.up) < g.floorFacing {
		return
	}
	a.moveUntilHit(slot, down)
	if stopsFall {
		c.velocity = a.level(c.velocity)
	}
}

// stepUp lifts a collider onto the ledge that has stopped its move forward, and reports whether that was low enough.
func (a *arcade) stepUp(slot int32, g gait, forward pack.Vec) bool {
	if forward.Len() < epsilon {
		return false
	}
	c := &a.colliders[slot]
	lifted := a.reachable(slot, c.center, a.up.Scale(g.stepHeight+contactMargin))
	down := c.center.Sub(lifted)
	// A short stride leaves a round foot on the ledge's edge, and any foot on a bevelled one. So it tries longer ones.
	first := min(max(forward.Len(), minStride), segmentLength)
	for stride := first; stride == first || stride < 2*g.stepHeight; stride *= 2 {
		over := a.reachable(slot, lifted, forward.Unit().Scale(stride))
		if over.Distance(lifted) < minStride/2 {
			return false
		}
		top, found := a.probe(slot, over, down)
		if !found {
			return false
		}
		facing := top.normal.Dot(a.up)
		height := float64(down.Len()*(1-top.fraction)) + float64(c.radius*(1-facing)) // of the point that it lands on
		if facing >= g.floorFacing && height <= g.stepHeight+contactMargin {
			// These are real moves, so that it notices the areas on its way.
			for _, move := range [...]pack.Vec{opposite(down), over.Sub(lifted), down} {
				a.moveUntilHit(slot, move)
			}
			return true
		}
	}
	return false
}
