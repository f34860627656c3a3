package camera

import (
	"math"

	pack "github.com/jengine-go/jengine/package"
)

const (
	// leadLag is the seconds in which looking ahead makes about two thirds of a change, so that a turn does not jerk the view.
	leadLag = 0.4
	// maxLead is the share of the view's size that looking ahead stays within, so that the entity stays in sight.
	maxLead = 1.0 / 3
)

// followTarget moves the camera toward where the followed entity is drawn, if there is one.
func (c *Camera) followTarget(dt float64) {
	target, last := c.Follow.Resolve(c.host), c.lastTarget
	c.lastTarget = target
	if target == 0 {
		return
	}
	world := c.transforms.World(target)
	place := world.Drawn()
	if target != last {
		c.lastPlace, c.focus, c.lead = place, place, pack.Vec{}
	}
	c.focus = within(c.focus, place, c.DeadZone.Scale(0.5))
	c.lookAhead(place, dt)
	lag := c.Lag
	if last == 0 { // a camera that was following nothing starts on its target
		lag = 0
	}
	c.Position = c.transforms.Approach(c.Position, c.focus.Add(c.lead).Add(c.Offset), lag, dt)
}

// lookAhead moves the lead toward where the target is heading.
func (c *Camera) lookAhead(place pack.Vec, dt float64) {
	if !(dt > 0) {
		return
	}
	moved := place.Sub(c.lastPlace)
	c.lastPlace = place
	if c.LookAhead == 0 && c.lead == (pack.Vec{}) {
		return
	}
	wanted := within(moved.Scale(c.LookAhead/dt), pack.Vec{}, c.size.Scale(maxLead/c.Zoom))
	c.lead = c.transforms.Approach(c.lead, wanted, leadLag, dt)
}

// within returns the point nearest to p that is within some reach of a centre, on each axis. For a NaN it gives the centre.
func within(p, center, reach pack.Vec) pack.Vec {
	limit := func(value, center, reach float64) float64 {
		if limited := min(max(value, center-reach), center+reach); !math.IsNaN(limited) {
			return limited
		}
		return center
	}
	return pack.V(limit(p.X, center.X, reach.X), limit(p.Y, center.Y, reach.Y))
}
