package input

import (
	"fmt"
	"math"

	pack "github.com/jengine-go/jengine/package"
)

// DeadZone is how far a stick can drift from its centre without counting. The rest of its travel is stretched to run from 0 to 1.
type DeadZone struct {
	Size   float64 `doc:"A share of the stick's travel, from 0 to below 1."`
	Radial bool    `doc:"Measure it from the centre, which keeps the stick's direction. Otherwise each axis has its own."`
}

// stickSettings is the player's choice, so a save leaves it alone.
type stickSettings struct {
	deadZone DeadZone `keep:"memory"`
}

func defaultStickSettings() stickSettings { return stickSettings{deadZone: DeadZone{Size: 0.2}} }

// DeadZone returns the dead zone of every stick. At first it is 0.2 on each axis, which pulls a stick toward the four
// straight directions. A radial one is better for aiming.
func (s *State) DeadZone() DeadZone { return s.sticks.deadZone }

// SetDeadZone changes the dead zone of every stick. A window applies it before it makes events, so an injected or a recorded
// value is not changed.
func (s *State) SetDeadZone(zone DeadZone) error {
	if !(zone.Size >= 0 && zone.Size < 1) { // written so that NaN fails too
		return fmt.Errorf("a dead zone's size must be from 0 to below 1, not %v", zone.Size)
	}
	s.sticks.deadZone = zone
	return nil
}

// Apply returns what counts of a stick's position, whose axes run from -1 to 1. A radial result is at most 1 long.
func (z DeadZone) Apply(stick pack.Vec) pack.Vec {
	if z.Radial {
		return stick.Unit().Scale(z.stretch(stick.Len()))
	}
	return pack.V(math.Copysign(z.stretch(math.Abs(stick.X)), stick.X), math.Copysign(z.stretch(math.Abs(stick.Y)), stick.Y))
}

func (z DeadZone) stretch(distance float64) float64 {
	return min(max(distance-z.Size, 0)/(1-z.Size), 1)
}
