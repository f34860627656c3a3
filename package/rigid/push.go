package rigid

import (
	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/rigid/internal/geom"
	"github.com/jengine-go/jengine/package/rigid/internal/solver"
)

// Mass returns a body's mass, which is 0 unless it is dynamic.
func (s *System) Mass(e ecs.Entity) (mass float64, err error) {
	err = s.withBody(e, func(_ *Body, placed *solver.Body, _ *checker) { mass = placed.Mass() })
	return mass, err
}

// Center returns a body's centre of mass, in the world.
func (s *System) Center(e ecs.Entity) (center pack.Vec, err error) {
	err = s.withBody(e, func(_ *Body, placed *solver.Body, _ *checker) { center = placed.Center() })
	return center, err
}

// Push changes a body's velocity now by an impulse, divided by its mass.
func (s *System) Push(e ecs.Entity, impulse pack.Vec) error {
	return s.withBody(e, func(b *Body, placed *solver.Body, c *checker) {
		if c.vector("impulse", impulse, maxForce) {
			b.push(placed, impulse, placed.Center())
		}
	})
}

// PushAt gives a body an impulse at a point of the world, and so turns it too.
func (s *System) PushAt(e ecs.Entity, impulse, point pack.Vec) error {
	return s.withBody(e, func(b *Body, placed *solver.Body, c *checker) {
		if c.vector("impulse", impulse, maxForce) && c.vector("point", point, maxPlace) {
			b.push(placed, impulse, point)
		}
	})
}

// Force adds a force on a body for the whole of the next step. For a steady one, call it in each fixed update.
func (s *System) Force(e ecs.Entity, force pack.Vec) error {
	return s.withBody(e, func(b *Body, _ *solver.Body, c *checker) {
		if c.vector("force", force, maxForce) {
			b.force = b.force.Add(force)
		}
	})
}

// ForceAt adds a force at a point of the world for the whole of the next step, and so turns the body too.
func (s *System) ForceAt(e ecs.Entity, force, point pack.Vec) error {
	return s.withBody(e, func(b *Body, placed *solver.Body, c *checker) {
		if c.vector("force", force, maxForce) && c.vector("point", point, maxPlace) {
			b.addForce(placed, force, point)
		}
	})
}

// Torque adds a clockwise torque on a body for the whole of the next step.
func (s *System) Torque(e ecs.Entity, torque float64) error {
	return s.withBody(e, func(b *Body, _ *solver.Body, c *checker) {
		if c.number("torque", torque, -maxForce, maxForce) {
			b.torque += torque
		}
	})
}

// withBody calls use with an entity's body as it is now, and returns whatever use refuses.
func (s *System) withBody(e ecs.Entity, use func(*Body, *solver.Body, *checker)) error {
	b, err := pack.Need[Body](s.host, e)
	if err != nil {
		return err
	}
	defer s.reportErrors()
	var c checker
	s.read(e)
	if placed := s.placedBody(e); placed != nil {
		use(b, placed, &c)
	} else {
		c.refuse("transform", errBadTransform)
	}
	return c.err
}

func (b *Body) addForce(placed *solver.Body, force, point pack.Vec) {
	b.force = b.force.Add(force)
	b.torque += point.Sub(placed.Center()).Cross(force)
}

// push applies an impulse at a point, as far as the bounds on speed and spin allow.
func (b *Body) push(placed *solver.Body, impulse, point pack.Vec) {
	linear, angular := placed.InverseMass()
	b.Velocity = b.Velocity.Add(impulse.Scale(linear))
	if !isWithin(b.Velocity, maxSpeed) {
		b.Velocity = limitSpeed(b.Velocity.Scale(maxSpeed / b.Velocity.Len()))
	}
	b.Spin = geom.Clamp(b.Spin+float64(point.Sub(placed.Center()).Cross(impulse)*angular/radiansPerDegree), -maxSpin, maxSpin)
}

// limitSpeed takes off what rounding has left above maxSpeed.
func limitSpeed(v pack.Vec) pack.Vec {
	return pack.V(geom.Clamp(v.X, -maxSpeed, maxSpeed), geom.Clamp(v.Y, -maxSpeed, maxSpeed))
}
