package physics

import (
	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/transform"
)

const (
	// ridersPriority places the riders in PhasePreRender: after interpolation, and before followers and the camera.
	ridersPriority = -950
	// leadFadeSeconds is about how long a body that has left a platform takes to lose two thirds of its lead.
	leadFadeSeconds = 0.05
	// minLead is the lead, in pixels, that is too small to see.
	minLead = 0.05
)

// riders draws bodies together with the platforms that carry or push them. It changes no position.
//
// A platform whose position is written, as by a tween, is drawn there at once. Its riders are carried only in the next
// step, and are then drawn a step behind like any body. The distance by which the platform is ahead is its lead. To find
// who shares it, the platform's collider is pushed that far as a trial, so that walls and stacks count as in a step.
type riders struct {
	arcade *arcade
	bodies *ecs.Query2[Body, transform.Transform]
	hulls  hullPool

	leads     map[ecs.Entity]pack.Vec // of the platforms, in this frame
	pushedFor map[ecs.Entity]pack.Vec // how far the trial moved each dynamic body
}

func installRiders(a *arcade) {
	h := a.host
	r := &riders{
		arcade: a, bodies: ecs.NewQuery2[Body, transform.Transform](h.World()),
		leads: map[ecs.Entity]pack.Vec{}, pushedFor: map[ecs.Entity]pack.Vec{},
	}
	pack.BeforeFixedUpdate.On(h, func(float64) {
		for _, row := range r.bodies.All() {
			row.A.stepMove = pack.Vec{}
		}
	})
	h.System("riders", pack.PhasePreRender, ridersPriority, r.update)
}

func (r *riders) update(dt float64) {
	a := r.arcade
	if a.host.Rules() == pack.RulesPlatform { // a camera follows what is drawn, and older recordings hold its place
		return
	}
	anyShifted := r.findLeads()
	if !anyShifted {
		return
	}
	r.tryPushes()
	for e, row := range r.bodies.All() {
		body := row.A
		if body.Kind == Static || body.Kind == Kinematic {
			continue
		}
		if shift := r.shiftOf(e, body, dt); shift != (pack.Vec{}) {
			a.transforms.ShiftDrawn(e, shift)
		}
	}
}

// findLeads lists the kinematic bodies that are not drawn where their riders' interpolation expects them.
// It returns false if no body can need shifting, as in a game with no moving platform.
func (r *riders) findLeads() (anyShifted bool) {
	clear(r.leads)
	for e, row := range r.bodies.All() {
		body := row.A
		anyShifted = anyShifted || body.stepMove != (pack.Vec{}) || body.lead != (pack.Vec{})
		if body.Kind != Kinematic {
			continue
		}
		written, ok := r.movedSinceStep(e, body)
		if !ok || !(written.Len() <= maxCarryDistance) { // a teleport carries nothing
			continue
		}
		world := r.arcade.transforms.World(e)
		drawnOffset := world.Drawn().Sub(world.Position)
		if lead := written.Add(drawnOffset).Add(r.notYetDrawn(body)); lead.Len() > epsilon {
			r.leads[e] = lead
		}
	}
	return anyShifted || len(r.leads) > 0
}

// movedSinceStep returns how far a body is from where the last step left it, or false if it has not been through one.
func (r *riders) movedSinceStep(e ecs.Entity, body *Body) (pack.Vec, bool) {
	a := r.arcade
	area := a.areas.Get(e)
	if area == nil || !body.hasLastCenter {
		return pack.Vec{}, false
	}
	world := a.transforms.World(e)
	r.hulls.reset()
	placed, ok := area.worldShape(pack.Get[pack.Looks](a.host), e, &world, &r.hulls)
	return placed.center.Sub(body.lastCenter), ok
}

// notYetDrawn returns the part of a platform's last move that interpolation has yet to show on its riders.
func (r *riders) notYetDrawn(platform *Body) pack.Vec {
	return platform.stepMove.Scale(1 - r.arcade.host.Alpha())
}

// tryPushes moves each platform's collider by its lead, notes what goes with it, and then throws the colliders away.
func (r *riders) tryPushes() {
	clear(r.pushedFor)
	if len(r.leads) == 0 {
		return
	}
	a := r.arcade
	contactCount, errorCount := len(a.contacts), len(a.pendingErrors)
	a.upToDate = false
	a.refresh()
	a.moved = a.moved[:0]
	for slot := range a.colliders {
		c := &a.colliders[slot]
		if c.role != kinematic {
			continue
		}
		if lead, ok := r.leads[c.entity]; ok {
			c.center = a.bodies.Get(c.entity).lastCenter
			a.push(int32(slot), lead, 0)
		}
	}
	for _, slot := range a.moved {
		c := &a.colliders[slot]
		r.pushedFor[c.entity] = c.center.Sub(c.syncedCenter)
	}
	a.upToDate = false
	a.contacts = a.contacts[:contactCount]
	a.pendingErrors = a.pendingErrors[:errorCount]
}

// shiftOf returns how far from its interpolated place a dynamic body is drawn in this frame.
func (r *riders) shiftOf(e ecs.Entity, body *Body, dt float64) pack.Vec {
	shift, pushed := r.pushedFor[e]
	floor := r.arcade.bodies.Get(body.Floor)
	if floor == nil || floor.Kind == Static {
		// A body that jumps or walks off gives its lead up gradually, or it would jerk backward.
		body.lead = body.lead.Scale(leadFadeSeconds / (leadFadeSeconds + dt))
		if pushed || body.lead.Len() < minLead {
			body.lead = pack.Vec{}
		}
		return shift.Add(body.lead)
	}
	if floor.stepMove != (pack.Vec{}) && r.arcade.hasGravity() {
		// A rider that was moved after the step is not interpolated, so it already shows all of the platform's move.
		if moved, ok := r.movedSinceStep(e, body); ok && moved.Len() > epsilon && moved.Len() <= maxCarryDistance {
			shift = shift.Sub(r.notYetDrawn(floor))
		}
	}
	body.lead = shift
	return shift
}
