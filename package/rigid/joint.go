package rigid

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/optin"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/rigid/internal/geom"
	"github.com/jengine-go/jengine/package/rigid/internal/solver"
)

const (
	// defaultHertz and defaultDamping make a spring that settles in about a swing, as a car's does.
	defaultHertz   = 4
	defaultDamping = 0.7
)

// JointKind says what a [Joint] leaves free. Left empty, it is Hinge.
type JointKind string

// The kinds of joint.
const (
	Hinge    JointKind = "hinge"    // B turns about the anchor
	Distance JointKind = "distance" // a rod between two anchors
	Rope     JointKind = "rope"     // a rod that may go slack
	Spring   JointKind = "spring"   // a rod that stretches
	Slider   JointKind = "slider"   // B slides along the axis, and does not turn
	Weld     JointKind = "weld"     // nothing moves
	Wheel    JointKind = "wheel"    // B turns, and rides on a spring along the axis
	Mouse    JointKind = "mouse"    // a spring drags B to the target
)

// Enum lists the kinds, for files and editors.
func (JointKind) Enum() []string {
	return []string{string(Hinge), string(Distance), string(Rope), string(Spring), string(Slider), string(Weld), string(Wheel), string(Mouse)}
}

// Joint links two bodies, or one body and the world. Give it an entity of its own, which is destroyed when the joint breaks or
// loses a body. It takes hold in the next step, of the bodies as they stand then, and takes hold afresh if Kind, A, B, an
// anchor or Axis is changed. The rest may be changed at any time.
//
// The limits, the spring and the motor act on what the kind leaves free: in degrees for a hinge, and in pixels for a slider or a
// spring. A wheel's limits and spring are along its axis, and its motor turns it.
type Joint struct {
	Kind    JointKind
	A       pack.Ref  `doc:"A body. Leave it out for the world. A name under the joint's parent is preferred, as in a prefab."`
	B       pack.Ref  `doc:"The other body."`
	Anchor  *pack.Vec `doc:"In the world. Left out, it is the joint's own position if it has one, or else b's; for a rod, a's."`
	AnchorB *pack.Vec `doc:"The end of a distance, rope or spring that is on b, in the world. Left out, it is b's position."`
	Axis    pack.Vec  `doc:"A direction in the world, which then turns with a. Left out, a slider goes right and a wheel down."`
	Length  float64   `doc:"Of a distance, rope or spring. 0 is the anchors' distance at the start."`
	Target  *pack.Vec `doc:"The point of the world that a mouse joint drags its anchor to."`
	Collide bool      `doc:"The two bodies still hit each other."`

	Min        float64 `doc:"The lower limit of its travel. There are no limits while min and max are both 0."`
	Max        float64 `doc:"The upper limit."`
	Hertz      float64 `doc:"Swings a second of a spring back to the start. 0 is none, or 4 for a spring, a wheel or a mouse."`
	Damping    float64 `doc:"Of that spring: 0 swings on, and 1 just fails to overshoot."` // in Go, 0 is 0.7 if there is no Hertz
	MotorSpeed float64 `doc:"Degrees or pixels a second."`
	MotorForce float64 `doc:"The most force or torque of the motor, or of a mouse. 0 is all that it needs. With no speed it brakes."`

	BreakForce  float64 `doc:"It breaks in a step in which its force is above this. 0 is never."`
	BreakTorque float64 `doc:"The same for its torque."`

	Force  float64 `doc:"How hard it held in the last step. Set by each step."`
	Torque float64 `doc:"How hard it turned b, clockwise. Set by each step."`
	Travel float64 `doc:"How far it has turned or slid from the start, or a rod's length. Set by each step."`

	impulses solver.Impulses
	grip     grip
	tunedTo  geom.Stamp // of the fields whose change wakes the bodies
}

// grip is how a joint has taken hold.
type grip struct {
	stamp            geom.Stamp // of the fields that it was worked out from; 0 before it has been
	failed           bool
	a, b             ecs.Entity // 0 for the world
	anchorA, anchorB pack.Vec   // each in its body's own space
	axis             pack.Vec   // in a's
	angle, length    float64
}

// AddTo makes the component a [pack.Part]. With no Hertz, a zero Damping is taken as 0.7.
func (j Joint) AddTo(h *pack.Host, e ecs.Entity) {
	if j.Hertz == 0 && j.Damping == 0 {
		j.Damping = defaultDamping
	}
	optin.Set[System](h, e, j)
}

// Break is a joint that has given way.
type Break struct {
	Joint, A, B ecs.Entity // A or B is 0 for the world
	Point       pack.Vec   // where it held B
	Force       float64
}

// Broke runs when a joint's force or torque has gone over its limit. It is aimed at the joint's entity, which is destroyed afterwards.
var Broke = pack.NewHook[Break]("rigid.Broke")

func (k JointKind) solverKind() (kind solver.JointKind, known bool) {
	switch k {
	case "", Hinge:
		return solver.Hinge, true
	case Distance, Spring:
		return solver.Distance, true
	case Rope:
		return solver.Rope, true
	case Slider:
		return solver.Slider, true
	case Weld:
		return solver.Weld, true
	case Wheel:
		return solver.Wheel, true
	case Mouse:
		return solver.Mouse, true
	}
	return 0, false
}

func (k JointKind) isRod() bool { return k == Distance || k == Rope || k == Spring }

func (j *Joint) check() error {
	var c checker
	if _, known := j.Kind.solverKind(); !known {
		c.refuse("kind", fmt.Errorf("%q is not one of %q", j.Kind, j.Kind.Enum()))
	}
	if j.A == j.B {
		c.refuse("b", errors.New("a joint needs two different bodies, or one that it holds to the world"))
	}
	for i, point := range [...]*pack.Vec{j.Anchor, j.AnchorB, j.Target} {
		if point != nil {
			c.vector([...]string{"anchor", "anchor_b", "target"}[i], *point, maxPlace)
		}
	}
	c.vector("axis", j.Axis, maxLength)
	c.optional("length", j.Length, minLength, maxLength)
	c.number("max", j.Max, -maxLength, maxLength)
	c.number("min", j.Min, -maxLength, maxLength)
	if j.Min > j.Max {
		c.refuse("min", fmt.Errorf("it is %g, which is above max, %g", j.Min, j.Max))
	}
	c.optional("hertz", j.Hertz, 1/maxFactor, maxFactor)
	c.number("damping", j.Damping, 0, maxFactor)
	c.number("motor_force", j.MotorForce, 0, maxForce)
	c.number("break_force", j.BreakForce, 0, maxForce)
	c.number("break_torque", j.BreakTorque, 0, maxForce)
	if j.Kind == Slider || j.Kind.isRod() {
		c.number("motor_speed", j.MotorSpeed, -maxSpeed, maxSpeed)
	} else {
		c.number("motor_speed", j.MotorSpeed, -maxSpin, maxSpin)
	}
	j.checkUnused(&c)
	return c.err
}

// checkUnused refuses a field that would do nothing on the joint's kind.
func (j *Joint) checkUnused(c *checker) {
	kind := cmp.Or(j.Kind, Hinge)
	refuseIf := func(unused bool, field, what string) {
		if unused {
			c.refuse(field, fmt.Errorf("a %s joint has no %s", kind, what))
		}
	}
	hasLimits, isStiff := j.Min != 0 || j.Max != 0, kind == Distance || kind == Weld
	limit := "min"
	if j.Min == 0 {
		limit = "max"
	}
	refuseIf(hasLimits && (kind == Rope || kind == Mouse), limit, "limits")
	refuseIf(hasLimits && isStiff && j.Hertz == 0, limit, "limits, unless hertz makes it a spring")
	refuseIf(j.MotorSpeed != 0 && (isStiff || kind == Rope || kind == Mouse), "motor_speed", "motor")
	refuseIf(j.Hertz != 0 && kind == Rope, "hertz", "spring")
	refuseIf(j.Length != 0 && !kind.isRod(), "length", "length")
	refuseIf(j.AnchorB != nil && !kind.isRod(), "anchor_b", "second anchor")
	refuseIf(j.Axis != pack.Vec{} && kind != Slider && kind != Wheel, "axis", "axis")
	refuseIf(j.Target != nil && kind != Mouse, "target", "target")
}

// gripStamp is never 0.
func (j *Joint) gripStamp() geom.Stamp {
	stamp := geom.Stamp(j.A.Entity).Text(j.A.Name).Word(uint64(j.B.Entity)).Text(j.B.Name).Text(string(j.Kind))
	return stampPoint(stampPoint(stamp.Vec(j.Axis), j.Anchor), j.AnchorB) | 1
}

func (j *Joint) tuningStamp() geom.Stamp {
	stamp := stampPoint(0, j.Target).Number(j.Length).Number(j.Min).Number(j.Max).Number(j.Hertz).Number(j.Damping)
	return stamp.Number(j.MotorSpeed).Number(j.MotorForce).Number(j.BreakForce).Number(j.BreakTorque).Flag(j.Collide)
}

func stampPoint(stamp geom.Stamp, point *pack.Vec) geom.Stamp {
	if point == nil {
		return stamp.Flag(false)
	}
	return stamp.Vec(*point)
}

func (s *System) installJoints() {
	check := func(_ ecs.Entity, j *Joint) error { return j.check() }
	s.joints = pack.Register(s.host, pack.Component[Joint]{
		Key: "joint", Doc: "Links two rigid bodies, or one and the world.", Default: Joint{Kind: Hinge, Damping: defaultDamping},
		OnAdd: check, CheckChange: check, OnRemove: func(_ ecs.Entity, j *Joint) { s.wakeEnds(j) },
	})
	s.withJoints = ecs.NewQuery1[Joint](s.host.World())
	s.readJoints = pack.InOrder(s.host, s.withJoints.All(), s.readJoint)
}

// wakeEnds wakes the bodies that a joint holds, in a step or between two.
func (s *System) wakeEnds(j *Joint) {
	for _, e := range [...]ecs.Entity{j.grip.a, j.grip.b} {
		if b := s.bodies.Get(e); b != nil {
			b.wake()
		}
		if placed := s.placedBody(e); placed != nil {
			placed.Wake()
		}
	}
}
