package scaler

import "math"

const (
	carWidth   = 0.27 // half-widths
	carLength  = 1.2  // segments
	tunnelWall = 1.25 // half-widths from the road's centre
	crawl      = 0.12 // the speed left after meeting something solid: enough to steer round it
	crashSpeed = 0.35 // the closing speed at which meeting a car is a crash
)

// meetScenery sweeps the segments that the car crossed in this step.
func (r *run) meetScenery(dt float64) {
	for i := floor(r.lastZ) + 1; i <= floor(r.z); i++ {
		s := r.at(i)
		if s.tunnel && !r.at(i-1).tunnel && math.Abs(r.offset-s.shift) > tunnelWall-carWidth/2 {
			r.hitSolid(i, ObstacleTunnel)
			return
		}
		if r.phase != Driving || math.Abs(r.offset-s.shift) <= 1 {
			continue
		}
		for j := range s.props {
			p := &s.props[j]
			at := p.offset + p.road*math.Abs(s.shift)
			if i >= r.here.length {
				at = p.offset + s.shift
			}
			if p.girth > 0 && p.stands(s.entry) && math.Abs(r.offset-at) < (p.girth+carWidth)/2 {
				r.hitSolid(i, ObstacleProp)
				return
			}
		}
	}
	if s, room := r.at(floor(r.z)), tunnelWall-carWidth/2; s.tunnel && math.Abs(r.offset-s.shift) > room {
		r.offset = clamp(r.offset, s.shift-room, s.shift+room)
		r.speed = max(r.speed-r.OffRoadDrag*dt, min(r.speed, crawl))
	}
}

// hitSolid stops the car just short of a segment's edge.
func (r *run) hitSolid(i int, cause Obstacle) {
	r.z = max(r.lastZ, float64(i)-0.01)
	switch {
	case r.phase != Driving:
	case r.crashes:
		r.crash(cause)
	default:
		if r.speed > 1.5*crawl {
			r.raise(Event{Kind: EventBumped, With: cause})
		}
		r.speed = min(r.speed, crawl)
	}
}

// hitCar is the car running into the back, or the side, of a slower one.
func (r *run) hitCar(c *car) {
	r.z = clamp(c.z-carLength, r.lastZ, r.z)
	if r.phase == Driving && r.crashes && r.speed-c.speed >= crashSpeed {
		r.crash(ObstacleCar)
	} else if r.phase == Driving {
		r.raise(Event{Kind: EventBumped, With: ObstacleCar})
	}
	r.speed = min(r.speed, 0.8*c.speed)
}
