package rigid

import (
	"errors"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/physics"
	"github.com/jengine-go/jengine/package/rigid/internal/solver"
	"github.com/jengine-go/jengine/script"
)

func (s *System) registerCommands() {
	group := s.host.Commands().Namespace("Rigid", "rigid_")
	s.registerMotionCommands(group)
	s.registerForceCommands(group)
	s.registerQueries(group)
	script.Command2(group, "on_break(joint, fn)", "Calls fn(info) when a joint breaks. info has joint, a, b, point and force.",
		func(e ecs.Entity, fn script.Func) error {
			if _, err := pack.Need[Joint](s.host, e); err != nil {
				return err
			}
			owner, call := s.host.Callback(fn)
			Broke.OnEntity(owner, e, func(b Break) { call(b) })
			return nil
		})
}

func (s *System) registerMotionCommands(group *script.Group) {
	script.Command3(group, "set_velocity(e, x?, y?)", "Sets a body's velocity. An axis that is left out keeps its value.",
		func(e ecs.Entity, x, y *float64) error {
			return s.withBody(e, func(b *Body, _ *solver.Body, c *checker) {
				velocity := b.Velocity
				if x != nil {
					velocity.X = *x
				}
				if y != nil {
					velocity.Y = *y
				}
				if c.vector("velocity", velocity, maxSpeed) {
					b.Velocity = velocity
				}
			})
		})
	script.Query1(group, "velocity(e)", "A body's velocity, in pixels a second.", func(e ecs.Entity) (v pack.Vec, err error) {
		err = s.withBody(e, func(b *Body, _ *solver.Body, _ *checker) { v = b.Velocity })
		return v, err
	})
	script.Command2(group, "set_spin(e, degrees)", "Sets a body's spin, in degrees a second, clockwise.",
		func(e ecs.Entity, spin float64) error {
			return s.withBody(e, func(b *Body, _ *solver.Body, c *checker) {
				if c.number("spin", spin, -maxSpin, maxSpin) {
					b.Spin = spin
				}
			})
		})
	script.Query1(group, "spin(e)", "A body's spin, in degrees a second, clockwise.", func(e ecs.Entity) (spin float64, err error) {
		err = s.withBody(e, func(b *Body, _ *solver.Body, _ *checker) { spin = b.Spin })
		return spin, err
	})
	script.Command1(group, "drop(e)", "Lets a body fall through the one-way platform under it.", func(e ecs.Entity) error {
		return s.withBody(e, func(b *Body, _ *solver.Body, _ *checker) { b.Drop = true })
	})
	script.Query1(group, "mass(e)", "A body's mass, which is 0 unless it is dynamic.", s.Mass)
	script.Query1(group, "center(e)", "A body's centre of mass, in the world.", s.Center)
}

func (s *System) registerForceCommands(group *script.Group) {
	script.Command5(group, "push(e, x, y, at_x?, at_y?)",
		"Changes a body's velocity now by an impulse, divided by its mass. At a point of the world, it turns the body too.",
		maybeAtPoint(s.Push, s.PushAt))
	script.Command5(group, "force(e, x, y, at_x?, at_y?)",
		"Adds a force for the next step, at the centre of mass or a point of the world. Call it in each fixed_update.",
		maybeAtPoint(s.Force, s.ForceAt))
	script.Command2(group, "torque(e, torque)", "Adds a clockwise torque for the next step.", s.Torque)
}

// maybeAtPoint makes one command of two calls, the second of which takes a point.
func maybeAtPoint(
	atCenter func(ecs.Entity, pack.Vec) error, atPoint func(e ecs.Entity, amount, point pack.Vec) error,
) func(e ecs.Entity, x, y float64, atX, atY *float64) error {
	return func(e ecs.Entity, x, y float64, atX, atY *float64) error {
		switch {
		case atX == nil && atY == nil:
			return atCenter(e, pack.V(x, y))
		case atX == nil || atY == nil:
			return errors.New("give both at_x and at_y, or neither")
		}
		return atPoint(e, pack.V(x, y), pack.V(*atX, *atY))
	}
}

func (s *System) registerQueries(group *script.Group) {
	rayOf := func(x1, y1, x2, y2 float64, f Filter) physics.Ray {
		return physics.Ray{From: pack.V(x1, y1), To: pack.V(x2, y2), Layers: f.Layers, Skip: f.Skip, Areas: f.Areas}
	}
	script.Query5(group, "raycast(x1, y1, x2, y2, options?)",
		"The first collider or wall from one point to another, if any.",
		func(x1, y1, x2, y2 float64, f Filter) (*physics.Hit, error) {
			if hit, ok := s.Raycast(rayOf(x1, y1, x2, y2, f)); ok {
				return &hit, nil
			}
			return nil, nil
		})
	script.Query6(group, "cast(shape, x1, y1, x2, y2, options?)",
		"The first thing that a shape hits as it slides, if any.",
		func(shape Shape, x1, y1, x2, y2 float64, f Filter) (*physics.Hit, error) {
			hit, ok, err := s.Cast(shape, rayOf(x1, y1, x2, y2, f))
			if !ok {
				return nil, err
			}
			return &hit, nil
		})
	script.Query4(group, "overlap(shape, x, y, options?)", "The bodies and tile maps that a shape overlaps.",
		func(shape Shape, x, y float64, f Filter) ([]ecs.Entity, error) {
			return s.Overlap(shape, pack.V(x, y), f)
		})
	script.Query4(group, "within(x, y, w?, h?)", "The bodies and sensors that overlap a rectangle, or a point.",
		func(x, y, w, h float64) ([]ecs.Entity, error) {
			return s.Within(pack.Rect{X: x, Y: y, W: w, H: h}), nil
		})
}
