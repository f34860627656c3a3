package rigid

import (
	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/physics"
	"github.com/jengine-go/jengine/package/rigid/internal/geom"
	"github.com/jengine-go/jengine/package/rigid/internal/solver"
)

// minDownward is how nearly a push must go along gravity to be taken for a weight: the cosine of about 8 degrees.
const minDownward = 0.99

// obstacles is how physics sees the package: it has it step, and its own bodies meet the colliders.
type obstacles struct{ system *System }

func (o obstacles) StepObstacles(dt float64, gravity pack.Vec, contacts []physics.Contact) []physics.Contact {
	return o.system.step(dt, gravity, contacts)
}

// solidColliders returns the shapes near an area that block, and that physics does not have already.
func (o obstacles) solidColliders(area pack.Rect) []*solver.Placed {
	s := o.system
	if !s.isUsed() {
		return nil
	}
	s.refresh()
	s.found = s.world.Search(s.found[:0], geom.BoxOf(area))
	solid := s.found[:0]
	for _, shape := range s.found {
		if source(shape.Tag) == fromCollider && !shape.Sensor {
			solid = append(solid, shape)
		}
	}
	return solid
}

func (o obstacles) AppendObstacles(into []physics.Obstacle, area pack.Rect) []physics.Obstacle {
	for _, shape := range o.solidColliders(area) {
		e, placed := ecs.Entity(shape.Name), shape.Body()
		obstacle := physics.Obstacle{
			Entity: e, Points: shape.Hull.Points, Radius: shape.Hull.Radius, Layer: shape.Layer, Ignore: shape.Ignore,
			OneWay: shape.OneWay, Bounce: shape.Bounce, Center: placed.Center(), Mass: placed.Mass(),
		}
		switch b := o.system.bodies.Get(e); {
		case b == nil || placed.Kind() == solver.Static:
		case placed.Kind() == solver.Kinematic && b.stepped: // with any move that was written
			obstacle.Velocity, obstacle.Spin = b.lastVelocity, b.lastSpin
		default:
			obstacle.Velocity, obstacle.Spin = b.Velocity, b.Spin
		}
		if _, angular := placed.InverseMass(); angular > 0 {
			obstacle.Inertia = 1 / angular
		}
		into = append(into, obstacle)
	}
	return into
}

func (o obstacles) PushObstacle(obstacle physics.Obstacle, point, impulse pack.Vec) {
	b, placed := o.system.bodies.Get(obstacle.Entity), o.system.placedBody(obstacle.Entity)
	if b == nil || placed == nil || !isWithin(impulse, maxForce) {
		return
	}
	if impulse.Unit().Dot(o.system.down) < minDownward {
		b.push(placed, impulse, point)
		return
	}
	// A rider's weight is spread over the next step, as gravity is. As one blow in each step, it would walk a stack apart.
	b.addForce(placed, impulse.Scale(1/pack.FixedStep), point)
}

// OutlineStatic gives the static colliders' sides, for shadows. A chain has none, since it has no inside.
func (o obstacles) OutlineStatic(area pack.Rect, edge func(from, to pack.Vec)) {
	for _, shape := range o.solidColliders(area) {
		if shape.Body().Kind() == solver.Static && !shape.Hull.Edge {
			shape.Hull.Outline(edge)
		}
	}
}
