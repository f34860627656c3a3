package scaler

import "math"

const (
	carWidth   = 0.27 // half-widths
	carLength  = 1.2  // segments
	tunnelWall = 1.25 // half-widths from the road's centre
	crawlSpeed = 0.12 // the speed left after meeting something solid: enough to steer round it
	crashSpeed = 0.35 // the closing speed at which meeting a car is a crash

	tunnelRoom   = tunnelWall - carWidth/2 // how far from the road's centre the car's centre can be in a tunnel
	minBumpSpeed = 1.5 * crawlSpeed        // so that a car that is pressed against a prop raises no more events
	rearEndShare = 0.8                     // after hitting a car, the share of that car's speed that the player keeps
)

// collideWithScenery stops the car at the first rock face or solid prop in the segments that it crossed in this step.
// If there is none, it keeps the car within the walls of any tunnel.
func (r *run) collideWithScenery(dt float64) {
	for i := floor(r.lastZ) + 1; i <= floor(r.z); i++ {
		seg := r.at(i)
		fromCentre := math.Abs(r.offset - seg.shift)
		tunnelStarts := seg.tunnel && !r.at(i-1).tunnel
		if tunnelStarts && fromCentre > tunnelRoom {
			r.hitSolid(i, ObstacleTunnel)
			return
		}
		if r.phase == Driving && fromCentre > 1 && r.touchesProp(i, &seg) {
			r.hitSolid(i, ObstacleProp)
			return
		}
	}
	if seg := r.at(floor(r.z)); seg.tunnel && math.Abs(r.offset-seg.shift) > tunnelRoom {
		r.offset = clamp(r.offset, seg.shift-tunnelRoom, seg.shift+tunnelRoom)
		r.speed = max(r.speed-float64(r.OffRoadDrag*dt), min(r.speed, crawlSpeed))
	}
}

// touchesProp reports whether the car overlaps a solid prop of seg, which is segment i of its path.
func (r *run) touchesProp(i int, seg *pathSegment) bool {
	for j := range seg.props {
		p := &seg.props[j]
		offset := p.offset + float64(p.branchSide*math.Abs(seg.shift))
		if i >= r.here.length { // the next stage's props all stand by the branch that the car takes
			offset = p.offset + seg.shift
		}
		if p.solidWidth > 0 && p.isPresent(seg.entry) && math.Abs(r.offset-offset) < (p.solidWidth+carWidth)/2 {
			return true
		}
	}
	return false
}

// hitSolid stops the car just short of segment i, and crashes it or slows it to a crawl.
func (r *run) hitSolid(i int, cause Obstacle) {
	r.z = max(r.lastZ, float64(i)-0.01)
	if r.phase != Driving {
		return
	}
	if r.crashes {
		r.crash(cause)
		return
	}
	if r.speed > minBumpSpeed {
		r.raise(Event{Kind: EventBumped, With: cause})
	}
	r.speed = min(r.speed, crawlSpeed)
}

// hitCar handles the player's car running into the back, or the side, of a slower one: it ends up behind, and slower.
func (r *run) hitCar(c *car) {
	r.z = clamp(c.z-carLength, r.lastZ, r.z)
	if r.phase == Driving && r.crashes && r.speed-c.speed >= crashSpeed {
		r.crash(ObstacleCar)
	} else if r.phase == Driving {
		r.raise(Event{Kind: EventBumped, With: ObstacleCar})
	}
	r.speed = min(r.speed, rearEndShare*c.speed)
}
