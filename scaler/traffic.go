package scaler

import (
	"math"
	"slices"
)

const (
	maxTraffic     = 64
	trafficHorizon = 200.0 // segments ahead, where cars fade in
	trafficSpacing = 12.0  // the least between two cars in a lane
	laneWidth      = 2.0 / 3
)

// car is another car. All in one lane cruise at one speed, so they never meet each other.
type car struct {
	art      *art
	z, lastZ float64
	lane     float64 // from the centre of its own road
	speed    float64
	side     float64 // the branch that it takes at this stage's fork
	ghost    bool    // on the branch not taken
}

func (r *run) pickSide() float64 { return float64(2*r.random.IntN(2) - 1) }

// addCar tries one place, from near to far segments ahead, if the stage is short of cars.
func (r *run) addCar(near, far float64) {
	if len(r.traffic) >= r.here.Traffic {
		return
	}
	lane := float64(r.random.IntN(3) - 1)
	c := car{
		art: r.cars[r.random.IntN(len(r.cars))], z: r.z + lerp(near, far, r.random.Float64()),
		lane: lane * laneWidth, speed: 0.44 - 0.08*lane, side: r.pickSide(),
	}
	c.lastZ = c.z
	if !slices.ContainsFunc(r.traffic, func(o car) bool { return o.lane == c.lane && math.Abs(o.z-c.z) < trafficSpacing }) {
		r.traffic = append(r.traffic, c)
	}
}

// offsetOf is where a car would be across the road if it were alongside the player's, whose road is at centre.
func (r *run) offsetOf(c *car, centre float64) float64 {
	return c.lane + c.side*r.here.exit*centre
}

func (r *run) moveTraffic(dt float64) {
	centre := r.centre()
	for i := range r.traffic {
		c := &r.traffic[i]
		c.lastZ = c.z
		c.z += c.speed * r.TopSpeed * dt
		if c.ghost {
			continue
		}
		// The gap is swept from its last value, so no closing speed carries one car through another.
		was, inLine := c.lastZ-r.lastZ, math.Abs(r.offsetOf(c, centre)-r.offset) < carWidth
		switch {
		case inLine && was >= 0 && c.z-r.z < carLength && c.z-r.z < was:
			r.hitCar(c)
		case inLine && was < 0: // it waits behind the camera
			c.z = clamp(r.z-r.setback()-carLength, c.lastZ, c.z)
		}
	}
	for i := range r.traffic { // only now, for a hit moves the player back
		if c := &r.traffic[i]; !c.ghost && c.lastZ >= r.lastZ && c.z < r.z && r.phase == Driving {
			r.raise(Event{Kind: EventPassed, Side: sideOf(r.offsetOf(c, centre) - r.offset)})
		}
	}
	r.queueTraffic()
	r.traffic = slices.DeleteFunc(r.traffic, func(c car) bool {
		return c.z < r.z-r.setback()-2*trafficSpacing || c.z > r.z+2*trafficHorizon || c.ghost && !r.haunted()
	})
	r.addCar(trafficHorizon, 1.5*trafficHorizon)
}

// queueTraffic holds back a car that has caught up with one that is waiting.
func (r *run) queueTraffic() {
	for i := range r.traffic {
		c := &r.traffic[i]
		for j := range r.traffic {
			if o := &r.traffic[j]; o.lane == c.lane && o.ghost == c.ghost && o.lastZ > c.lastZ {
				c.z = clamp(o.z-2*carLength, c.lastZ, c.z)
			}
		}
	}
}

func (r *run) rebaseTraffic(from leg) {
	r.traffic = slices.DeleteFunc(r.traffic, func(c car) bool { return c.ghost })
	for i := range r.traffic {
		c := &r.traffic[i]
		c.z, c.lastZ = c.z-float64(from.length), c.lastZ-float64(from.length)
		c.ghost, c.side = from.forks && c.side != from.exit, r.pickSide()
	}
}
