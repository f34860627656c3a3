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
	StepHeight   float64  `doc:"The highest ledge, in pixels, that it walks up and down as if it were a slope."`
	MaxSlope     float64  `doc:"The steepest floor, in degrees up to 80. It slides down steeper ones. 0 means 50."`
	TopDown      bool     `doc:"Steers on both axes, with no gravity and no jumps."`

	jumpRequested, jumpReleased bool    // a jump is waiting to happen; its button is up
	requestAge                  float64 // seconds since the jump was requested
	rising                      bool    // in a jump that can still be cut
	airborne                    bool    // off the floor after the last step
	coyoteLeft                  float64 // seconds; below zero, it has run out
	airJumpsUsed                int     // since it last stood on the floor
	fallSpeed                   float64 // going into the step, for [Landing]
}

// The limits of MaxSlope, in degrees, and of StepHeight, in pixels.
const (
	steepestFloor = 80
	highestStep   = segmentLength
)

// defaultFloorFacing is the cosine of the MaxSlope that 0 stands for, 50 degrees. That leaves room above the commonest
// slope, 45, which comes out a little steeper when it is drawn by hand.
const defaultFloorFacing = 0.6427876 - epsilon

// noCoyoteTime is a value of coyoteLeft that allows no jump.
const noCoyoteTime = -1

func defaultCharacter() Character {
	return Character{
		Speed: 160, Acceleration: 1400, AirControl: 0.7, MaxFall: 600,
		JumpHeight: 64, JumpCut: 0.45, Coyote: 0.1, JumpBuffer: 0.1,
	}
}

// AddTo makes the component a [pack.Part]. A zero field takes the default that a scene file would give it,
// so turn Coyote or JumpBuffer off with a negative time.
func (c Character) AddTo(h *pack.Host, e ecs.Entity) {
	defaults := defaultCharacter()
	c.Speed = cmp.Or(c.Speed, defaults.Speed)
	c.Acceleration = cmp.Or(c.Acceleration, defaults.Acceleration)
	c.AirControl = cmp.Or(c.AirControl, defaults.AirControl)
	c.MaxFall = cmp.Or(c.MaxFall, defaults.MaxFall)
	c.JumpHeight = cmp.Or(c.JumpHeight, defaults.JumpHeight)
	c.JumpCut = cmp.Or(c.JumpCut, defaults.JumpCut)
	c.Coyote = cmp.Or(c.Coyote, defaults.Coyote)
	c.JumpBuffer = cmp.Or(c.JumpBuffer, defaults.JumpBuffer)
	ecs.Set(h.World(), e, c)
}

// Jump asks for a jump, as the button goes down. It happens in the next step that allows it, within JumpBuffer.
func (c *Character) Jump() {
	c.jumpRequested = true
	c.jumpReleased = false
	c.requestAge = 0
}

// ReleaseJump cuts the jump short, as the button comes up.
func (c *Character) ReleaseJump() { c.jumpReleased = true }

// Landing is a character's return to the floor.
type Landing struct {
	Entity ecs.Entity
	Speed  float64 // of its fall
}

// These hooks are aimed at a character.
var (
	// Jumped runs as a character jumps, from the floor or in the air.
	Jumped = pack.NewHook[ecs.Entity]("physics.Jumped")
	// Landed runs in the step in which a character comes down on a floor.
	Landed = pack.NewHook[Landing]("physics.Landed")
)

// approach moves a velocity toward a goal by at most a step.
func approach(from, to pack.Vec, step float64) pack.Vec {
	if gap := to.Sub(from); gap.Len() > step {
		return from.Add(gap.Unit().Scale(step))
	}
	return to
}

// setVelocity sets the body's velocity for one step, and reports whether the character jumps in it.
func (c *Character) setVelocity(b *Body, gravityY, dt float64) (jumped bool) {
	if c.TopDown {
		c.jumpRequested = false
		wanted := c.Steer.Scale(c.Speed / max(c.Steer.Len(), 1)) // a diagonal is no faster
		b.Velocity = approach(b.Velocity, wanted, c.Acceleration*dt)
		return false
	}
	// From here on, vertical speeds are along gravity: above zero is falling, whichever way is down.
	down := math.Copysign(1, gravityY)
	gravity := math.Abs(gravityY * b.effectiveGravityScale())
	fall := b.Velocity.Y * down

	standing := b.OnFloor && fall >= 0 // a spring may have thrown it since the last step
	c.updateCoyoteTime(standing, fall, dt)
	jumped = c.tryJump(standing)
	if jumped {
		// The second term makes up for gravity being added before each step's move.
		fall = -math.Sqrt(2*gravity*c.JumpHeight) - float64(gravity*dt/2)
	}
	c.ageJumpRequest(dt)
	fall = c.cutJump(fall)
	fall = min(fall, c.MaxFall-float64(gravity*dt)) // the step has yet to add its gravity
	c.fallSpeed = fall + float64(gravity*dt)

	b.Velocity = pack.V(c.runVelocity(b.Velocity.X, standing, dt), fall*down)
	return jumped
}

// updateCoyoteTime renews the coyote time and the air jumps on the floor, and counts the time down off it.
func (c *Character) updateCoyoteTime(standing bool, fall, dt float64) {
	switch {
	case standing:
		c.coyoteLeft = c.Coyote
		c.airJumpsUsed = 0
	case fall < 0: // it is going up, so it has not just run off a ledge
		c.coyoteLeft = noCoyoteTime
	default:
		c.coyoteLeft -= dt
	}
}

// tryJump starts the requested jump if there is one and it is allowed, and reports whether it did.
func (c *Character) tryJump(standing bool) bool {
	if !c.jumpRequested {
		return false
	}
	if fromFloor := standing || c.coyoteLeft >= -epsilon; !fromFloor {
		if c.airJumpsUsed >= c.AirJumps {
			return false
		}
		c.airJumpsUsed++
	}
	c.jumpRequested = false
	c.rising = true
	c.coyoteLeft = noCoyoteTime
	return true
}

// ageJumpRequest forgets a request that has waited longer than JumpBuffer.
func (c *Character) ageJumpRequest(dt float64) {
	c.requestAge += dt
	if c.requestAge > c.JumpBuffer+epsilon {
		c.jumpRequested = false
	}
}

// cutJump returns the vertical speed, slowed once if the button is released while a jump still rises.
func (c *Character) cutJump(fall float64) float64 {
	c.rising = c.rising && fall < 0
	if c.rising && c.jumpReleased {
		c.rising = false
		return fall * c.JumpCut
	}
	return fall
}

// runVelocity returns the horizontal velocity after one step of steering.
func (c *Character) runVelocity(current float64, standing bool, dt float64) float64 {
	acceleration := c.Acceleration
	if !standing {
		acceleration = c.Acceleration * c.AirControl
	}
	wanted := min(max(c.Steer.X, -1), 1) * c.Speed
	return approach(pack.V(current, 0), pack.V(wanted, 0), acceleration*dt).X
}

func (c *Character) check() error {
	lowest := min(c.Speed, c.Acceleration, c.AirControl, c.JumpHeight, c.JumpCut, c.MaxFall, c.StepHeight, c.MaxSlope, float64(c.AirJumps))
	if lowest < 0 || math.IsNaN(lowest) {
		return errors.New("of its numbers, only steer, coyote and jump_buffer may be negative")
	}
	if c.MaxSlope > steepestFloor || c.StepHeight > highestStep {
		return fmt.Errorf("max_slope can be at most %d degrees and step_height %d pixels, not %g and %g",
			steepestFloor, highestStep, c.MaxSlope, c.StepHeight)
	}
	return nil
}

// gait returns how the character walks. Go code can write to it unchecked, so a number that is out of range is cut down.
func (c *Character) gait() gait {
	g := gait{hasFeet: !c.TopDown, stepHeight: seamHeight, floorFacing: defaultFloorFacing}
	if c.StepHeight > 0 {
		g.always = true
		g.stepHeight = min(c.StepHeight, highestStep)
	}
	if c.MaxSlope > 0 {
		g.always = true
		g.floorFacing = pack.V(1, 0).Rotate(min(c.MaxSlope, steepestFloor)).X - epsilon
	}
	return g
}
