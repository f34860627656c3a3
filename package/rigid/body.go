package rigid

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/optin"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/physics"
	"github.com/jengine-go/jengine/package/rigid/internal/geom"
	"github.com/jengine-go/jengine/package/rigid/internal/solver"
	"github.com/jengine-go/jengine/package/transform"
)

// Body has an entity fall, turn and be pushed. Its shapes are the entity's [Collider], and those of its descendants that are not
// under another Body. With none, it has the shape that the entity draws.
type Body struct {
	Kind          physics.Kind // empty is Dynamic
	Velocity      pack.Vec     `doc:"Of its centre of mass, in pixels a second."`
	Spin          float64      `doc:"Degrees a second, clockwise."`
	Mass          float64      `doc:"0 for that of its colliders: their density for each 1,000 square pixels."`
	GravityScale  float64      // 0 is taken as 1: for none, set Weightless
	Weightless    bool         `doc:"Ignores gravity."`
	Drag          float64      `doc:"Slows it: 1 takes about two thirds of its speed in a second."`
	SpinDrag      float64      `doc:"The same for its spin. It brings a rolling ball to rest."`
	FixedRotation bool         `doc:"Nothing turns it."`
	Bullet        bool         `doc:"At any speed, it does not pass through dynamic bodies either, unless they are bullets too."`
	Drop          bool         `doc:"Starts to fall through one-way platforms in the next step, which clears it."`
	AlwaysAwake   bool         `doc:"Never sleeps, and keeps awake what it touches."`
	Asleep        bool         `doc:"Set by each step. A push, a write or a hit wakes it."`

	force     pack.Vec // for the next step
	torque    float64
	rest      float64    // seconds for which it has hardly moved
	dropping  float64    // seconds for which one-way platforms still let it through
	sleptWith geom.Stamp // of all that must stay the same for it to sleep on
	stepped   bool       // it has been through a step, which left it at last
	last      pose
	// These are how a kinematic body moved in the last step, with any move that was written.
	lastVelocity pack.Vec
	lastSpin     float64
}

// pose is a place in the world.
type pose struct {
	position pack.Vec
	rotation float64
}

// AddTo makes the component a [pack.Part]. A zero GravityScale is taken as 1.
func (b Body) AddTo(h *pack.Host, e ecs.Entity) {
	b.GravityScale = cmp.Or(b.GravityScale, 1)
	b.stepped = false // it may be a copy of another entity's
	optin.Set[System](h, e, b)
}

func (b *Body) wake() { b.Asleep, b.rest = false, 0 }

func (b *Body) solverKind() solver.Kind {
	switch b.Kind {
	case physics.Static:
		return solver.Static
	case physics.Kinematic:
		return solver.Kinematic
	default:
		return solver.Dynamic
	}
}

// mend gives each field that is out of range its default, and returns an error for the first.
func (b *Body) mend() error {
	var c checker
	if b.Kind != "" && b.Kind != physics.Dynamic && b.solverKind() == solver.Dynamic {
		c.refuse("kind", fmt.Errorf("%q is not one of %q", b.Kind, b.Kind.Enum()))
		b.Kind = physics.Dynamic
	}
	if !c.vector("velocity", b.Velocity, maxSpeed) {
		b.Velocity = pack.Vec{}
	}
	if !c.number("spin", b.Spin, -maxSpin, maxSpin) {
		b.Spin = 0
	}
	if !c.optional("mass", b.Mass, minMass, maxMass) {
		b.Mass = 0
	}
	if !c.number("gravity_scale", b.GravityScale, -maxFactor, maxFactor) {
		b.GravityScale = 1
	}
	if !c.number("drag", b.Drag, 0, maxFactor) {
		b.Drag = 0
	}
	if !c.number("spin_drag", b.SpinDrag, 0, maxFactor) {
		b.SpinDrag = 0
	}
	if !c.vector("force", b.force, maxForce) || !c.number("torque", b.torque, -maxForce, maxForce) {
		b.force, b.torque = pack.Vec{}, 0
	}
	return c.err
}

var errTwoBodies = errors.New(`the entity has an arcade "body" too, and only one kind of physics can move it`)

func (s *System) installBodies() {
	h := s.host
	check := func(e ecs.Entity, b *Body) error {
		if ecs.Has[physics.Body](h.World(), e) {
			return errTwoBodies
		}
		tried := *b
		return tried.mend()
	}
	setUp := func(e ecs.Entity, b *Body) error {
		if err := check(e, b); err != nil {
			return err
		}
		s.noteChanged(e)
		if b.Kind != physics.Static && !h.Resuming() && !ecs.Has[transform.Interpolate](h.World(), e) {
			transform.Interpolate{Rotation: true}.AddTo(h, e)
		}
		return nil
	}
	s.bodies = pack.Register(h, pack.Component[Body]{
		Key: "rigid", Doc: "Has the entity fall, turn and be pushed, in the shape of its colliders.", Requires: []string{"transform"},
		Default: Body{Kind: physics.Dynamic, GravityScale: 1}, OnAdd: setUp, OnChange: setUp, CheckChange: check,
		OnRemove: func(e ecs.Entity, _ *Body) { s.noteChanged(e) },
	})
}
