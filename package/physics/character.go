package physics

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
)

// Character steers a dynamic [Body], which the entity is given if it has none. Set Steer and call Jump from any
// update. Turning gravity upside down turns the character too; sideways gravity does not.
type Character struct {
	Steer        pack.Vec `doc:"Where the player is steering, each axis from -1 to 1. It holds until it is set again."`
	Speed        float64  `doc:"Pixels a second."`
	Acceleration float64  `doc:"Pixels a second, each second, for starting and stopping."`
	AirControl   float64  `doc:"The share of the acceleration that it has in the air."`
	JumpHeight   float64  `doc:"In pixels, whatever the gravity."`
	JumpCut      float64  `doc:"The share of its rising speed that it keeps when the jump is released."`
	AirJumps     int      `doc:"1 gives a double jump."`
	Coyote       float64  `doc:"Seconds after leaving a ledge in which it can still jump."`
	JumpBuffer   float64  `doc:"Seconds before landing in which a jump is remembered."`
	MaxFall      float64  `doc:"Pixels a second."`
	TopDown      bool     `doc:"Steers on both axes, with no gravity and no jumps."`

	asked, released bool    // a jump is waiting; its button is up
	waited          float64 // since it was asked for
	rising          bool    // in a jump that can still be cut
	airborne        bool
	grace           float64 // the coyote time left
	airJumped       int
	falling         float64 // its speed going into the step
}

func defaultCharacter() Character {
	return Character{Speed: 160, Acceleration: 1400, AirControl: 0.7, JumpHeight: 64, JumpCut: 0.45, Coyote: 0.1, JumpBuffer: 0.1, MaxFall: 600}
}

// AddTo makes the component a [pack.Part]. A zero field takes the default that a scene file would give it,
// so turn Coyote or JumpBuffer off with a negative time.
func (c Character) AddTo(h *pack.Host, e ecs.Entity) {
	d := defaultCharacter()
	c.Speed, c.Acceleration = cmp.Or(c.Speed, d.Speed), cmp.Or(c.Acceleration, d.Acceleration)
	c.AirControl, c.MaxFall = cmp.Or(c.AirControl, d.AirControl), cmp.Or(c.MaxFall, d.MaxFall)
	c.JumpHeight, c.JumpCut = cmp.Or(c.JumpHeight, d.JumpHeight), cmp.Or(c.JumpCut, d.JumpCut)
	c.Coyote, c.JumpBuffer = cmp.Or(c.Coyote, d.Coyote), cmp.Or(c.JumpBuffer, d.JumpBuffer)
	ecs.Set(h.World(), e, c)
}

// Jump asks for a jump, as the button goes down. It happens in the next step that allows it, within JumpBuffer.
func (c *Character) Jump() { c.asked, c.released, c.waited = true, false, 0 }

// ReleaseJump cuts the jump short, as the button comes up.
func (c *Character) ReleaseJump() { c.released = true }

// Landing is a character's return to the floor.
type Landing struct {
	Entity ecs.Entity
	Speed  float64 // of its fall
}

// These hooks are aimed at a character.
var (
	// Jumped runs as it leaves the floor, or jumps in the air.
	Jumped = pack.NewHook[ecs.Entity]("physics.Jumped")
	// Landed runs in the step that it lands in.
	Landed = pack.NewHook[Landing]("physics.Landed")
)

// approach moves a velocity toward a goal by at most a step.
func approach(from, to pack.Vec, step float64) pack.Vec {
	if gap := to.Sub(from); gap.Len() > step {
		return from.Add(gap.Unit().Scale(step))
	}
	return to
}

// drive sets the body's velocity for one step, and reports whether it jumps.
func (c *Character) drive(b *Body, gravity, dt float64) (jumped bool) {
	if c.TopDown {
		c.asked = false
		b.Velocity = approach(b.Velocity, c.Steer.Scale(c.Speed/max(c.Steer.Len(), 1)), c.Acceleration*dt)
		return false
	}
	down, pull := math.Copysign(1, gravity), math.Abs(gravity*b.pull())
	fall, grip := b.Velocity.Y*down, c.Acceleration*c.AirControl
	standing := b.OnFloor && fall >= 0 // a spring may have thrown it since the last step
	if standing {
		grip, c.grace, c.airJumped = c.Acceleration, c.Coyote, 0
	} else if c.grace -= dt; fall < 0 {
		c.grace = -1
	}
	supported := standing || c.grace >= -epsilon
	if c.asked && (supported || c.airJumped < c.AirJumps) {
		if !supported {
			c.airJumped++
		}
		// The second term makes up for gravity being added before each step's move.
		fall = -math.Sqrt(2*pull*c.JumpHeight) - pull*dt/2
		c.asked, c.rising, c.grace, jumped = false, true, -1, true
	}
	if c.waited += dt; c.waited > c.JumpBuffer+epsilon {
		c.asked = false
	}
	if c.rising = c.rising && fall < 0; c.rising && c.released {
		fall, c.rising = fall*c.JumpCut, false
	}
	fall = min(fall, c.MaxFall-pull*dt)
	c.falling = fall + pull*dt
	run := approach(pack.V(b.Velocity.X, 0), pack.V(min(max(c.Steer.X, -1), 1)*c.Speed, 0), grip*dt)
	b.Velocity = pack.V(run.X, fall*down)
	return jumped
}

func (c *Character) check() error {
	if !(min(c.Speed, c.Acceleration, c.AirControl, c.JumpHeight, c.JumpCut, c.MaxFall, float64(c.AirJumps)) >= 0) {
		return errors.New("of its numbers, only steer, coyote and jump_buffer may be negative")
	}
	return nil
}

// installCharacters returns what runs before the backend's step, and what runs after it.
func (s *system) installCharacters() (steer func(dt float64), land func()) {
	h := s.host
	pack.Register(h, pack.Component[Character]{
		Key: "character", Doc: "Runs and jumps, with coyote time and jump buffering.", Requires: []string{"transform"},
		Default: defaultCharacter(), OnChange: func(_ ecs.Entity, c *Character) error { return c.check() },
		OnAdd: func(e ecs.Entity, c *Character) error {
			if b := ecs.Get[Body](h.World(), e); b != nil && cmp.Or(b.Kind, Dynamic) != Dynamic {
				return fmt.Errorf("it needs a dynamic body, and this one is %s", b.Kind)
			}
			err := cmp.Or(c.check(), s.checkShape(e))
			if err == nil {
				ensure(h, e, Body{})
			}
			return err
		},
	})
	characters := ecs.NewQuery2[Character, Body](h.World())
	var lifted []ecs.Entity // top-down characters, whose bodies are weightless only for the backend's step
	steer = func(dt float64) {
		for e, row := range characters.All() {
			if row.A.drive(row.B, s.gravity.Y, dt) {
				Jumped.EmitTo(h, e, e)
			}
		}
		for e, row := range characters.All() {
			if row.A.TopDown && !row.B.Weightless {
				row.B.Weightless, lifted = true, append(lifted, e)
			}
		}
	}
	land = func() {
		for _, e := range lifted {
			if b := ecs.Get[Body](h.World(), e); b != nil {
				b.Weightless = false
			}
		}
		lifted = lifted[:0]
		for e, row := range characters.All() {
			c := row.A
			was := c.airborne
			if c.airborne = !row.B.OnFloor; was && !c.airborne && !c.TopDown {
				Landed.EmitTo(h, e, Landing{e, max(c.falling, 0)})
			}
		}
	}
	return steer, land
}
