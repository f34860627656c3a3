package physics

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/transform"
)

// Kind says what moves a [Body]. Left empty, it is Dynamic.
type Kind string

// The kinds of body.
const (
	Dynamic   Kind = "dynamic"   // falls, and is stopped and pushed by other bodies
	Kinematic Kind = "kinematic" // goes at its velocity whatever is in the way
	Static    Kind = "static"    // stays put
)

// Enum lists the kinds, for files and editors.
func (Kind) Enum() []string { return []string{string(Dynamic), string(Kinematic), string(Static)} }

// Body makes an entity's [Area] solid. An entity that has none is given one, of the shape that it draws.
type Body struct {
	Kind         Kind
	Velocity     pack.Vec `doc:"Pixels a second."`
	Mass         float64
	GravityScale float64
	Weightless   bool    `doc:"Ignores gravity."`
	Bounce       float64 `doc:"The share of its speed that a hit gives back. The higher of the two bodies' counts."`
	Friction     float64 `doc:"0 is ice and 1 is rubber. The higher of the two bodies' counts."`
	Drag         float64 `doc:"Slows it in the air: 1 takes about two thirds of its speed in a second."`
	OneWay       bool    `doc:"Blocks only what lands on it from above."`
	Passable     bool    `doc:"Dynamic bodies pass through it, and the contact is still reported."`
	Drop         bool    `doc:"Falls through one-way platforms in the next step, which clears it."`

	OnFloor   bool       `doc:"Set by each step. Gravity says which way is down."`
	OnWall    bool       `doc:"Set by each step."`
	OnCeiling bool       `doc:"Set by each step."`
	Floor     ecs.Entity `doc:"What it stands on. Set by each step."`

	hasLastCenter bool     // it has been through a step
	onObstacle    bool     // its Floor is an Obstacle's entity
	blockedSteps  uint8    // steps in a row in which it could not go where it was heading
	jammedSteps   uint8    // steps in a row in which it could not get out of another body
	lastCenter    pack.Vec // where the last step left its shape, to tell whether its position has been written since
	stepMove      pack.Vec // how far a kinematic body has carried its riders since the last fixed step began
	lead          pack.Vec // how far a dynamic body was last drawn ahead of itself, to keep up with its platform
}

// AddTo makes the component a [pack.Part]. A zero Mass or GravityScale is taken as 1.
func (b Body) AddTo(h *pack.Host, e ecs.Entity) {
	b.Mass = cmp.Or(b.Mass, 1)
	b.GravityScale = cmp.Or(b.GravityScale, 1)
	ecs.Set(h.World(), e, b)
}

// Push changes the velocity by an impulse, divided by the mass.
func (b *Body) Push(impulse pack.Vec) {
	b.Velocity = b.Velocity.Add(impulse.Scale(1 / cmp.Or(b.Mass, 1)))
}

// effectiveGravityScale returns the body's share of gravity.
func (b *Body) effectiveGravityScale() float64 {
	if b.Weightless {
		return 0
	}
	return b.GravityScale
}

// check returns an error for a field that is out of range. The comparisons are negated so that a NaN fails them.
func (b *Body) check() error {
	switch {
	case b.Kind != "" && b.Kind != Dynamic && b.Kind != Kinematic && b.Kind != Static:
		return fmt.Errorf("the kind %q is not one of %q", b.Kind, b.Kind.Enum())
	case !(b.Mass > 0):
		return fmt.Errorf("the mass must be above 0, not %g", b.Mass)
	case !(b.Bounce >= 0 && b.Friction >= 0 && b.Drag >= 0):
		return fmt.Errorf("bounce, friction and drag must be 0 or more, not %g, %g and %g", b.Bounce, b.Friction, b.Drag)
	}
	return nil
}

// checkShape returns an error unless the entity has an area or can be given one.
func (s *system) checkShape(e ecs.Entity) error {
	if ecs.Has[Area](s.host.World(), e) {
		return nil
	}
	err := s.checkArea(e, &Area{})
	if err != nil && e == s.refusedArea { // advice on giving it an area would only mislead
		return errors.New("it has no shape, because its area was refused")
	}
	return err
}

// addIfMissing adds a component unless the entity has one of its type. One from a save has all that it should.
func addIfMissing[T pack.Part](h *pack.Host, e ecs.Entity, component T) {
	if !ecs.Has[T](h.World(), e) && !h.Resuming() {
		component.AddTo(h, e)
	}
}

func (s *system) installBodies() {
	h := s.host
	mover := transform.Mover{Handle: func(e ecs.Entity, delta pack.Vec) { s.Move(e, delta) }}
	// setUp checks a body, and adds the other components that it needs.
	setUp := func(e ecs.Entity, b *Body) error {
		bodyErr := b.check()
		shapeErr := s.checkShape(e)
		if err := cmp.Or(bodyErr, shapeErr); err != nil {
			return err
		}
		if loaded := ecs.Get[transform.Mover](h.World(), e); h.Resuming() && loaded != nil && loaded.Handle == nil {
			*loaded = mover // a save holds no function
		}
		if b.Kind != Static {
			addIfMissing(h, e, transform.Interpolate{})
			addIfMissing(h, e, mover)
		}
		addIfMissing(h, e, Area{})
		return nil
	}
	pack.Register(h, pack.Component[Body]{
		Key: "body", Doc: "Makes the entity's area solid, and moves it.", Requires: []string{"transform"},
		Default: Body{Kind: Dynamic, Mass: 1, GravityScale: 1}, OnAdd: setUp, OnChange: setUp,
		CheckChange: func(_ ecs.Entity, b *Body) error { return b.check() },
	})
}
