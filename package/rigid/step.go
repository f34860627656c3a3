package rigid

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/physics"
	"github.com/jengine-go/jengine/package/rigid/internal/geom"
	"github.com/jengine-go/jengine/package/rigid/internal/solver"
	"github.com/jengine-go/jengine/package/transform"
)

const (
	// maxCarry and maxCarryTurn are the pixels and degrees by which a kinematic body's transform can be changed in a step, and
	// the body still push and carry others. Any further is a teleport.
	maxCarry     = 32
	maxCarryTurn = 45
	// dropTime is for how many seconds a body that drops passes one-way platforms: long enough to fall well into one.
	dropTime = 0.15
	// maxGravity bounds gravity, in pixels a second, each second.
	maxGravity = 1e9
)

var errCrowded = errors.New("hundreds of colliders are in one place here, and no rigid body moves until they are spread out")

// nestedBody is a body that has a parent, and so is written after it.
type nestedBody struct {
	entity ecs.Entity
	depth  int
	goal   pose
}

// step runs one fixed step, and appends its contacts.
func (s *System) step(dt float64, gravity pack.Vec, contacts []physics.Contact) []physics.Contact {
	if !s.isUsed() {
		return contacts
	}
	defer s.reportErrors()
	if !isWithin(gravity, maxGravity) {
		s.errors = append(s.errors, fmt.Errorf("rigid bodies ignore the gravity %v: each axis must be within %g", gravity, maxGravity))
		gravity = pack.Vec{}
	}
	s.down = gravity.Unit()
	s.mendBodies()
	s.changed = s.changed[:0]
	s.readAll()
	s.terrain.beginStep()
	s.loadBodies(dt, gravity)
	s.world.Joints, s.jointOwners, s.ended = s.world.Joints[:0], s.jointOwners[:0], s.ended[:0]
	s.readJoints(dt)

	crowded := s.world.Step(dt, gravity)
	if crowded != nil {
		s.errors = append(s.errors, fmt.Errorf("%s: %w", s.host.Describe(ecs.Entity(crowded.ID())), errCrowded))
		s.markStale()
		return s.appendContacts(contacts)
	}

	s.storeBodies(gravity)
	s.storeJoints()
	contacts = s.appendContacts(contacts)
	s.endJoints()
	return contacts
}

// mendBodies puts right what Go, which writes to components unchecked, has spoilt. So no NaN reaches the solver.
func (s *System) mendBodies() {
	for e, row := range s.withBodies.All() {
		b, own := row.A, row.B
		if err := b.mend(); err != nil {
			s.queueError(e, "rigid", err)
		}
		if s.arcadeBodies.Has(e) { // it was added later
			s.queueError(e, "rigid", errTwoBodies)
		}
		if isPlace(own) {
			continue
		}
		s.queueError(e, "transform", errBadTransform)
		if !isWithin(own.Scale, maxFactor) {
			own.Scale = pack.V(1, 1)
		}
		s.writePose(e, own, b.last)
	}
}

// loadBodies gives the solver each body's motion.
func (s *System) loadBodies(dt float64, gravity pack.Vec) {
	for i := range s.entries {
		known := &s.entries[i]
		placed := known.body
		if placed == nil || placed.Kind() == solver.Static {
			continue
		}
		if known.source == fromArcade {
			placed.Velocity = arcadeVelocity(s.arcadeBodies.Get(known.entity))
			continue
		}
		b := s.bodies.Get(known.entity)
		if b.Drop {
			b.Drop, b.dropping = false, dropTime
		}
		if b.AlwaysAwake || b.Asleep && s.isStirred(known, b, gravity) {
			b.wake()
		}
		placed.Velocity, placed.Spin, placed.Force, placed.Torque = b.Velocity, b.Spin*radiansPerDegree, b.force, b.torque
		placed.GravityScale, placed.Drag, placed.SpinDrag = b.GravityScale, b.Drag, b.SpinDrag
		placed.Rest, placed.Asleep, placed.Bullet, placed.Dropping = b.rest, b.Asleep, b.Bullet, b.dropping > 0
		if b.Weightless {
			placed.GravityScale = 0
		}
		b.force, b.torque, b.dropping = pack.Vec{}, 0, max(b.dropping-dt, 0)
		if placed.Kind() == solver.Kinematic && b.stepped {
			s.carryOverWrite(known.entity, b, placed, dt)
		}
	}
}

func arcadeVelocity(b *physics.Body) pack.Vec {
	if isWithin(b.Velocity, maxSpeed) {
		return b.Velocity
	}
	return pack.Vec{}
}

// isStirred reports whether anything has been done to a sleeping body.
func (s *System) isStirred(known *entry, b *Body, gravity pack.Vec) bool {
	pushed := b.Velocity != pack.Vec{} || b.Spin != 0 || b.force != pack.Vec{} || b.torque != 0
	return pushed || b.dropping > 0 || b.sleptWith != sleepStamp(known, b, gravity)
}

func sleepStamp(known *entry, b *Body, gravity pack.Vec) geom.Stamp {
	stamp := known.stamp.Vec(known.body.Center()).Number(known.body.Angle())
	return stamp.Vec(gravity).Number(b.GravityScale).Flag(b.Weightless).Flag(b.FixedRotation)
}

// carryOverWrite has a kinematic body whose transform was written start from where it was, and make that move in this step.
func (s *System) carryOverWrite(e ecs.Entity, b *Body, placed *solver.Body, dt float64) {
	now := s.poseOf(e)
	move, turn := now.position.Sub(b.last.position), math.Remainder(now.rotation-b.last.rotation, 360)
	if now == b.last || move.Len() > maxCarry || math.Abs(turn) > maxCarryTurn {
		return
	}
	s.world.Place(placed, b.last.position, (now.rotation-turn)*radiansPerDegree)
	placed.Velocity = placed.Velocity.Add(move.Scale(1 / dt))
	placed.Spin += float64(turn * radiansPerDegree / dt)
}

func (s *System) poseOf(e ecs.Entity) pose {
	at := s.transforms.World(e)
	return pose{position: at.Position, rotation: at.Rotation}
}

// storeBodies copies the step's results to the components. Parents go first, since a child's transform counts from theirs.
func (s *System) storeBodies(gravity pack.Vec) {
	s.nested = s.nested[:0]
	for e, row := range s.withBodies.All() {
		if placed := s.placedBody(e); placed != nil && s.host.Parent(e) != 0 && placed.Kind() != solver.Static {
			goal := s.storeMotion(e, row.A, placed, s.poseOf(e))
			s.nested = append(s.nested, nestedBody{entity: e, depth: s.depthOf(e), goal: goal})
		}
	}
	for e, row := range s.withBodies.All() {
		if placed := s.placedBody(e); placed != nil && s.host.Parent(e) == 0 {
			own := row.B
			goal := s.storeMotion(e, row.A, placed, pose{position: own.Position, rotation: own.Rotation})
			own.Position, own.Rotation = goal.position, goal.rotation
			s.settle(e, row.A, goal, gravity)
		}
	}
	slices.SortFunc(s.nested, func(a, b nestedBody) int { return cmp.Compare(a.depth, b.depth) })
	for _, child := range s.nested {
		if s.poseOf(child.entity) != child.goal {
			s.writePose(child.entity, s.transforms.Of(child.entity), child.goal)
		}
		s.settle(child.entity, s.bodies.Get(child.entity), s.poseOf(child.entity), gravity)
	}
}

func (s *System) depthOf(e ecs.Entity) (depth int) {
	for ; e != 0; e = s.host.Parent(e) {
		depth++
	}
	return depth
}

// storeMotion copies a body's motion to its component, and returns where the step has taken it from a pose.
func (s *System) storeMotion(e ecs.Entity, b *Body, placed *solver.Body, from pose) pose {
	switch {
	case placed.Kind() == solver.Kinematic:
		to := pose{position: from.position.Add(b.Velocity.Scale(pack.FixedStep)), rotation: from.rotation}
		if !b.FixedRotation {
			to.rotation += float64(b.Spin * pack.FixedStep)
		}
		b.Asleep, b.lastVelocity, b.lastSpin = false, placed.Velocity, placed.Spin/radiansPerDegree
		return to
	case placed.Kind() == solver.Static || !placed.Moved:
		return from
	case placed.Failed:
		s.queueError(e, "rigid", errors.New("it was stopped, as it was leaving the world or its motion was no longer a number"))
	}
	b.Velocity, b.Spin = limitSpeed(placed.Velocity), geom.Clamp(placed.Spin/radiansPerDegree, -maxSpin, maxSpin)
	b.Asleep, b.rest = placed.Asleep, placed.Rest
	return pose{position: placed.End, rotation: from.rotation + float64(placed.Turned/radiansPerDegree)}
}

// settle notes where a body has ended the step, and puts its shapes there.
func (s *System) settle(e ecs.Entity, b *Body, at pose, gravity pack.Vec) {
	known := s.entryOf(e)
	b.stepped, b.last = true, at
	s.world.Place(known.body, at.position, at.rotation*radiansPerDegree)
	if b.Asleep {
		b.sleptWith = sleepStamp(known, b, gravity)
	}
}

// writePose puts an entity at a place in the world, whatever its parent.
func (s *System) writePose(e ecs.Entity, own *transform.Transform, to pose) {
	parent := s.transforms.World(s.host.Parent(e))
	s.transforms.SetWorldPosition(e, to.position)
	own.Rotation = to.rotation - parent.Rotation
	if parent.Scale.X*parent.Scale.Y < 0 { // a mirror reverses it
		own.Rotation = -own.Rotation
	}
}
