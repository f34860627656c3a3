package scaler

import (
	"math"
	"math/rand/v2"
	"slices"
)

const (
	maxTraffic      = 64
	trafficHorizon  = 200.0   // segments ahead, where cars fade in
	trafficSpacing  = 12.0    // the least between two cars in a lane
	laneWidth       = 2.0 / 3 // half-widths; a road has three lanes
	middleLaneSpeed = 0.44
	laneSpeedStep   = 0.08 // how much faster each lane is than the one on its right
)

// car is another car. All in one lane cruise at one speed, so they never meet each other.
type car struct {
	art           int // an index into the course's carArts
	z, lastZ      float64
	lane          float64 // from the centre of its own road
	speed         float64
	side          float64 // the branch that it takes at this stage's fork
	onOtherBranch bool    // on the branch not taken
}

// carInLane returns a car that cruises in the lane -1, 0 or 1.
func carInLane(lane int) car {
	return car{lane: float64(lane) * laneWidth, speed: middleLaneSpeed - float64(laneSpeedStep*float64(lane))}
}

// random returns random numbers that are drawn from the run's dice.
func (r *run) random() *rand.Rand { return rand.New(&r.dice) }

// randomSide returns -1 or 1.
func (r *run) randomSide() float64 { return float64(2*r.random().IntN(2) - 1) }

// tryAddCar picks a random place from near to far segments ahead, and adds a car there if the stage is short of cars
// and the place is free.
func (r *run) tryAddCar(near, far float64) {
	if len(r.traffic) >= r.here.Traffic {
		return
	}
	c := carInLane(r.random().IntN(3) - 1)
	c.art = r.random().IntN(len(r.carArts))
	c.z = r.z + lerp(near, far, r.random().Float64())
	c.lastZ = c.z
	c.side = r.randomSide()
	tooClose := func(other car) bool { return other.lane == c.lane && math.Abs(other.z-c.z) < trafficSpacing }
	if !slices.ContainsFunc(r.traffic, tooClose) {
		r.traffic = append(r.traffic, c)
	}
}

// offsetOf is where a car would be across the road if it were alongside the player's, whose road is at centre.
func (r *run) offsetOf(c *car, centre float64) float64 {
	return c.lane + float64(c.side*r.here.exit*centre)
}

// moveTraffic advances the other cars by one step, and replaces those that are far out of sight.
func (r *run) moveTraffic(dt float64) {
	centre := r.roadCentre()
	for i := range r.traffic {
		c := &r.traffic[i]
		c.lastZ = c.z
		c.z += float64(c.speed * r.TopSpeed * dt)
		if !c.onOtherBranch {
			r.collideWithCar(c, centre)
		}
	}
	r.raisePasses(centre) // only after every collision, for a hit moves the player back
	r.queueTraffic()
	r.traffic = slices.DeleteFunc(r.traffic, func(c car) bool {
		farBehind := c.z < r.z-r.cameraSetback()-2*trafficSpacing
		farAhead := c.z > r.z+2*trafficHorizon
		turnedAway := c.onOtherBranch && !r.otherBranchVisible()
		return farBehind || farAhead || turnedAway
	})
	r.tryAddCar(trafficHorizon, 1.5*trafficHorizon)
}

// collideWithCar keeps the player's car and another from overlapping. It goes by which was ahead a step ago, so no
// closing speed carries one through the other.
func (r *run) collideWithCar(c *car, centre float64) {
	inLine := math.Abs(r.offsetOf(c, centre)-r.offset) < carWidth
	if !inLine {
		return
	}
	lastGap, gap := c.lastZ-r.lastZ, c.z-r.z
	if lastGap < 0 { // it is coming up from behind, and waits out of sight behind the camera
		c.z = clamp(r.z-r.cameraSetback()-carLength, c.lastZ, c.z)
	} else if gap < carLength && gap < lastGap {
		r.hitCar(c)
	}
}

// raisePasses raises an event for each car that the player overtook in this step.
func (r *run) raisePasses(centre float64) {
	if r.phase != Driving {
		return
	}
	for i := range r.traffic {
		c := &r.traffic[i]
		overtaken := c.lastZ >= r.lastZ && c.z < r.z
		if overtaken && !c.onOtherBranch {
			r.raise(Event{Kind: EventPassed, Side: sideOf(r.offsetOf(c, centre) - r.offset)})
		}
	}
}

// queueTraffic holds back a car that has caught up with one that is waiting.
func (r *run) queueTraffic() {
	for i := range r.traffic {
		c := &r.traffic[i]
		for j := range r.traffic {
			other := &r.traffic[j]
			sameLane := other.lane == c.lane && other.onOtherBranch == c.onOtherBranch
			if sameLane && other.lastZ > c.lastZ {
				c.z = clamp(other.z-2*carLength, c.lastZ, c.z)
			}
		}
	}
}

// carryTrafficOver measures the cars from the start of the stage that follows from, marks those that took the other
// branch, and picks each one's side for the next fork.
func (r *run) carryTrafficOver(from leg) {
	r.traffic = slices.DeleteFunc(r.traffic, func(c car) bool { return c.onOtherBranch })
	for i := range r.traffic {
		c := &r.traffic[i]
		c.z -= float64(from.length)
		c.lastZ -= float64(from.length)
		c.onOtherBranch = from.forks && c.side != from.exit
		c.side = r.randomSide()
	}
}
