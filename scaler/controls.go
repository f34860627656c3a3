package scaler

import (
	"fmt"
	"math"
)

// Gear is the gear that the car is in.
type Gear int

// The gears.
const (
	NoGearbox Gear = iota
	LowGear        // pulls hard, and tops out early
	HighGear       // pulls weakly from a low speed
)

// Controls is what a driver does.
type Controls struct {
	Steer           float64 // from -1, full left, to 1
	Throttle, Brake float64 // from 0 to 1
	Gear            Gear
}

// clampToRange brings the steering and the pedals into range. A NaN or an unknown gear is an error.
func (c *Controls) clampToRange() error {
	if math.IsNaN(c.Steer) || math.IsNaN(c.Throttle) || math.IsNaN(c.Brake) {
		return fmt.Errorf("steer, throttle and brake are %v, %v and %v, and must be numbers", c.Steer, c.Throttle, c.Brake)
	}
	if c.Gear < NoGearbox || c.Gear > HighGear {
		return fmt.Errorf("the gear is %d, and must be 0 (no gearbox), 1 (low) or 2 (high)", c.Gear)
	}
	c.Steer = clamp(c.Steer, -1, 1)
	c.Throttle = clamp(c.Throttle, 0, 1)
	c.Brake = clamp(c.Brake, 0, 1)
	return nil
}
