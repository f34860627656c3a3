package camera

import (
	"math"

	pack "github.com/jengine-go/jengine/package"
)

// shake is the state of the camera's latest shake, which weakens evenly from its full strength to nothing.
type shake struct {
	strength    float64 // in pixels of the screen, at the start
	secondsLeft float64
	duration    float64  // in seconds
	offset      pack.Vec // from the camera's Position to the centre of the view, in this frame
}

func (s *shake) currentStrength() float64 { return s.strength * s.secondsLeft / s.duration }

// Shake jolts the view by up to strength pixels, dying away over some seconds. A stronger shake replaces a weaker.
// One that is not finite is ignored.
func (c *Camera) Shake(strength, seconds float64) { c.shake.start(strength, seconds) }

func (s *shake) start(strength, seconds float64) {
	if sum := strength + seconds; math.IsNaN(sum) || math.IsInf(sum, 0) {
		return
	}
	replaces := s.secondsLeft <= 0 || strength >= s.currentStrength()
	if seconds > 0 && replaces {
		s.strength = strength
		s.secondsLeft = seconds
		s.duration = seconds
	}
}

// updateShake picks this frame's offset, in a random direction. While no time passes, as in a pause, the last one stays.
func (c *Camera) updateShake(dt float64) {
	if !(dt > 0) {
		return
	}
	c.shake.offset = pack.Vec{}
	c.shake.secondsLeft -= dt
	if c.shake.secondsLeft > 0 {
		distance := c.shake.currentStrength() / c.Zoom
		c.shake.offset = pack.V(distance, 0).Rotate(360 * c.random.Float64())
	}
}
