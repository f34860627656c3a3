package rigid

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/rigid/internal/solver"
	"github.com/jengine-go/jengine/script/plaindata"
)

// readJoint gives the solver one joint for this step.
func (s *System) readJoint(e ecs.Entity, row ecs.Row1[Joint], _ float64) {
	j := row.A
	if stamp := j.gripStamp(); stamp != j.grip.stamp {
		s.wakeEnds(j)
		j.grip, j.tunedTo, j.impulses = grip{stamp: stamp}, 0, solver.Impulses{}
		if err := s.takeHold(e, j); err != nil {
			j.grip.failed = true
			s.queueError(e, "joint", err)
		}
	}
	if j.grip.failed {
		return
	}
	a, b := s.bodyOrGround(j.grip.a), s.bodyOrGround(j.grip.b)
	if a == nil || b == nil {
		s.ended = append(s.ended, Break{Joint: e})
		s.wakeEnds(j)
		return
	}
	tuning := j.tuningStamp()
	for _, end := range [...]*solver.Body{a, b} {
		if end.Kind() != solver.Dynamic { // it may have been moved with nothing to wake
			tuning = tuning.Vec(end.Center()).Number(end.Angle())
		}
	}
	if tuning != j.tunedTo {
		if err := j.check(); err != nil { // Go has written to it
			s.queueError(e, "joint", err)
			return
		}
		j.tunedTo = tuning
		s.wakeEnds(j)
	}
	s.world.Joints = append(s.world.Joints, solver.Joint{A: a, B: b})
	s.jointOwners = append(s.jointOwners, e)
	j.describe(&s.world.Joints[len(s.world.Joints)-1])
}

func (s *System) bodyOrGround(e ecs.Entity) *solver.Body {
	if e == 0 {
		return s.ground
	}
	return s.placedBody(e)
}

// describe fills in all of the solver's joint but its bodies.
func (j *Joint) describe(to *solver.Joint) {
	to.Kind, _ = j.Kind.solverKind()
	to.AnchorA, to.AnchorB, to.Axis, to.Angle = j.grip.anchorA, j.grip.anchorB, j.grip.axis, j.grip.angle
	to.Collide, to.Length, to.Impulses = j.Collide, cmp.Or(j.Length, j.grip.length), &j.impulses
	to.Min, to.Max, to.Hertz, to.Damping, to.MotorSpeed, to.MotorForce = j.Min, j.Max, j.Hertz, j.Damping, j.MotorSpeed, j.MotorForce
	if j.Hertz == 0 && (j.Kind == Spring || j.Kind == Wheel || j.Kind == Mouse) {
		to.Hertz = defaultHertz
	}
	switch to.Kind {
	case solver.Hinge, solver.Weld:
		to.Min, to.Max = j.Min*radiansPerDegree, j.Max*radiansPerDegree
		to.MotorSpeed *= radiansPerDegree
	case solver.Wheel:
		to.MotorSpeed *= radiansPerDegree
	case solver.Mouse:
		if j.Target != nil {
			to.AnchorA = *j.Target
		}
	default:
	}
}

// takeHold finds a joint's bodies, and where its anchors and axis are on them.
func (s *System) takeHold(e ecs.Entity, j *Joint) error {
	g := &j.grip
	var errA, errB error
	g.a, errA = s.findEnd(e, j.A)
	g.b, errB = s.findEnd(e, j.B)
	if err := cmp.Or(j.check(), plaindata.At("a", errA), plaindata.At("b", errB)); err != nil {
		return err
	}
	if g.a == g.b {
		return fmt.Errorf("a and b are both a part of %s", s.host.Describe(g.a))
	}
	if g.b == 0 && !j.Kind.isRod() { // so that the one body is what turns and slides
		g.a, g.b = g.b, g.a
	}
	if j.Kind == Mouse {
		g.a = 0
	}
	a, b := s.bodyOrGround(g.a), s.bodyOrGround(g.b)
	onA, onB, err := s.findAnchors(e, j, a, b)
	axis := j.Axis.Unit()
	if axis == (pack.Vec{}) {
		axis = pack.V(1, 0)
		if j.Kind == Wheel {
			axis = pack.V(0, 1)
		}
	}
	g.anchorA, g.anchorB, g.axis = a.ToLocal(onA), b.ToLocal(onB), a.DirectionToLocal(axis)
	g.angle, g.length = b.Angle()-a.Angle(), onA.Distance(onB)
	return err
}

// findAnchors returns the points of the world at which a joint holds each body.
func (s *System) findAnchors(e ecs.Entity, j *Joint, a, b *solver.Body) (onA, onB pack.Vec, err error) {
	anchor := j.Anchor
	if anchor == nil && s.transforms.Of(e) != nil {
		anchor = new(s.transforms.World(e).Position)
	}
	if !j.Kind.isRod() {
		onB = b.Origin()
		if anchor != nil {
			onB = *anchor
		}
		return onB, onB, nil
	}
	anchorB := j.AnchorB
	if b == s.ground && anchorB == nil { // the one anchor is the end that is on the world
		anchor, anchorB = nil, anchor
	}
	if a == s.ground && anchor == nil || b == s.ground && anchorB == nil {
		return onA, onB, fmt.Errorf("anchor: a %s joint with one body needs a point of the world to hang from", j.Kind)
	}
	onA, onB = *cmp.Or(anchor, new(a.Origin())), *cmp.Or(anchorB, new(b.Origin()))
	if onA.Distance(onB) < minLength && j.Length == 0 {
		return onA, onB, errors.New("its two ends are in one place: move an anchor, give it a length, or use a hinge")
	}
	return onA, onB, nil
}

// findEnd returns the body that one end of a joint names, or 0 for the world.
func (s *System) findEnd(joint ecs.Entity, ref pack.Ref) (ecs.Entity, error) {
	if ref == (pack.Ref{}) {
		return 0, nil
	}
	e := ref.Resolve(s.host)
	if parent := s.host.Parent(joint); e != ref.Entity && parent != 0 && !s.isUnder(e, parent) {
		e = cmp.Or(s.findUnder(parent, ref.Name), e)
	}
	switch body := cmp.Or(s.bodyOver(e), e); {
	case body == 0 && ref.Name != "":
		return 0, fmt.Errorf("no entity is named %q", ref.Name)
	case body == 0:
		return 0, s.host.Check(ref.Entity)
	case s.placedBody(body) == nil:
		return 0, fmt.Errorf(`%s has no component "rigid" or "collider"`, s.host.Describe(e))
	default:
		return body, nil
	}
}

// isUnder reports whether an entity is root or a descendant of it.
func (s *System) isUnder(e, root ecs.Entity) bool {
	for e != 0 && e != root {
		e = s.host.Parent(e)
	}
	return e != 0
}

// findUnder returns root or the first of its descendants that has a name, or 0.
func (s *System) findUnder(root ecs.Entity, name string) ecs.Entity {
	if s.host.Name(root) == name {
		return root
	}
	for _, child := range s.host.Children(root) {
		if found := s.findUnder(child, name); found != 0 {
			return found
		}
	}
	return 0
}

// storeJoints copies what the step found to the components, and lists the joints that break.
func (s *System) storeJoints() {
	for i, e := range s.jointOwners {
		j, solved := s.joints.Get(e), &s.world.Joints[i]
		s.world.StoreImpulses(solved)
		j.Force, j.Torque, j.Travel = j.impulses.Force.Len(), j.impulses.Torque, solved.Travel()
		if solved.Kind == solver.Hinge || solved.Kind == solver.Weld {
			j.Travel /= radiansPerDegree
		}
		if j.BreakForce > 0 && j.Force > j.BreakForce || j.BreakTorque > 0 && math.Abs(j.Torque) > j.BreakTorque {
			s.ended = append(s.ended, Break{Joint: e, A: j.grip.a, B: j.grip.b, Point: solved.B.ToWorld(solved.AnchorB), Force: j.Force})
		}
	}
}

// endJoints takes away the joints that have broken or lost a body. One that is on a body's own entity leaves that alive.
func (s *System) endJoints() {
	for _, ended := range s.ended {
		e := ended.Joint
		if broke := ended.A != ended.B; broke && s.joints.Has(e) {
			Broke.EmitTo(s.host, e, ended)
		}
		if s.bodies.Has(e) || s.colliders.Has(e) {
			s.joints.Remove(e)
		} else if s.joints.Has(e) {
			s.host.Destroy(e)
		}
	}
}
