package peers

import (
	"math"
	"testing"

	"github.com/ByteArena/box2d"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/physics"
	"github.com/jengine-go/jengine/package/rigid"
	"github.com/jengine-go/jengine/package/transform"
)

const (
	gravity        = 10 // metres a second, each second
	friction       = 0.6
	pixelsPerMetre = 100
)

// world is a library that a scene is built in. Lengths are metres, y grows downward, and a body is known by its number.
// Nothing sleeps.
type world interface {
	body(fixed bool, at pack.Vec) int
	box(body int, offset, size pack.Vec)
	ghostCircle(body int, radius float64) // which hits no other
	hinge(a, b int, anchor pack.Vec, degreesASecond float64)
	step()
	position(body int) pack.Vec
}

// ours is a whole engine, driven in ticks.
type ours struct {
	*enginetest.Game
	bodies []ecs.Entity
}

func newOurs(b testing.TB) world {
	g := enginetest.Start(b, jengine.WithPackages(rigid.New()))
	physics.From(g.Host).SetGravity(pack.V(0, gravity*pixelsPerMetre))
	return &ours{Game: g}
}

func (w *ours) body(fixed bool, at pack.Vec) int {
	body := rigid.Body{AlwaysAwake: true}
	if fixed {
		body.Kind = physics.Static
	}
	w.bodies = append(w.bodies, w.Spawn(transform.At(at.X*pixelsPerMetre, at.Y*pixelsPerMetre), body))
	return len(w.bodies) - 1
}

func (w *ours) box(body int, offset, size pack.Vec) {
	e := w.bodies[body]
	if ecs.Has[rigid.Collider](w.World(), e) {
		e = w.Spawn(transform.At(0, 0))
		w.Report(w.SetParent(e, w.bodies[body]))
	}
	w.Add(e, rigid.Collider{Size: size.Scale(pixelsPerMetre), Offset: offset.Scale(pixelsPerMetre), Friction: friction})
}

func (w *ours) ghostCircle(body int, radius float64) {
	w.Add(w.bodies[body], rigid.Collider{Radius: radius * pixelsPerMetre, Layer: "ghosts", Ignore: []string{"ghosts"}})
}

func (w *ours) hinge(a, b int, anchor pack.Vec, degreesASecond float64) {
	w.Spawn(rigid.Joint{
		A: pack.Ref{Entity: w.bodies[a]}, B: pack.Ref{Entity: w.bodies[b]}, Anchor: new(anchor.Scale(pixelsPerMetre)), MotorSpeed: degreesASecond,
	})
}

func (w *ours) step() { w.Tick() }

func (w *ours) position(body int) pack.Vec {
	return transform.From(w.Host).Of(w.bodies[body]).Position.Scale(1.0 / pixelsPerMetre)
}

// theirs is ByteArena's port of Box2D 2.3, with the 8 and 3 iterations that its manual advises.
type theirs struct {
	world  box2d.B2World
	bodies []*box2d.B2Body
}

func newTheirs(testing.TB) world {
	w := &theirs{world: box2d.MakeB2World(box2d.MakeB2Vec2(0, gravity))}
	w.world.SetAllowSleeping(false)
	w.world.SetContactFilter(&box2d.B2ContactFilter{}) // without one it ignores masks
	return w
}

func (w *theirs) body(fixed bool, at pack.Vec) int {
	def := box2d.MakeB2BodyDef()
	def.Position = box2d.B2Vec2(at)
	if !fixed {
		def.Type = box2d.B2BodyType.B2_dynamicBody
	}
	w.bodies = append(w.bodies, w.world.CreateBody(&def))
	return len(w.bodies) - 1
}

func (w *theirs) attach(body int, shape box2d.B2ShapeInterface, mask uint16) {
	def := box2d.MakeB2FixtureDef()
	def.Shape, def.Density, def.Friction = shape, 1, friction
	def.Filter = box2d.B2Filter{CategoryBits: 1, MaskBits: mask}
	w.bodies[body].CreateFixtureFromDef(&def)
}

func (w *theirs) box(body int, offset, size pack.Vec) {
	shape := box2d.MakeB2PolygonShape()
	shape.SetAsBoxFromCenterAndAngle(size.X/2, size.Y/2, box2d.B2Vec2(offset), 0)
	w.attach(body, &shape, 1)
}

func (w *theirs) ghostCircle(body int, radius float64) {
	shape := box2d.MakeB2CircleShape()
	shape.M_radius = radius
	w.attach(body, &shape, 0)
}

func (w *theirs) hinge(a, b int, anchor pack.Vec, degreesASecond float64) {
	def := box2d.MakeB2RevoluteJointDef()
	def.Initialize(w.bodies[a], w.bodies[b], box2d.B2Vec2(anchor))
	def.EnableMotor, def.MotorSpeed, def.MaxMotorTorque = degreesASecond != 0, degreesASecond*math.Pi/180, 1e8
	w.world.CreateJoint(&def)
}

func (w *theirs) step() { w.world.Step(pack.FixedStep, 8, 3) }

func (w *theirs) position(body int) pack.Vec { return pack.Vec(w.bodies[body].GetPosition()) }
