package input

import (
	"fmt"
	"math"
)

// repeatTiming is when a held button repeats, in seconds of frame time.
type repeatTiming struct {
	delay    float64 `keep:"memory"`
	interval float64 `keep:"memory"`
}

func defaultRepeatTiming() repeatTiming { return repeatTiming{delay: 0.4, interval: 0.05} }

// SetRepeat says how long a button is held before it first repeats, and how long it is between repeats. They are 0.4 and
// 0.05 seconds at first. That is frame time, which goes on in a pause. A button repeats at most once in a frame.
func (s *State) SetRepeat(delay, interval float64) error {
	if !isPositive(delay) || !isPositive(interval) {
		return fmt.Errorf("a repeat's delay and interval must be seconds above 0, not %v and %v", delay, interval)
	}
	s.repeat = repeatTiming{delay: delay, interval: interval}
	return nil
}

// isPositive is false for NaN and infinity.
func isPositive(n float64) bool { return n > 0 && n < math.Inf(1) }

// count returns how many repeats are due to a button that has been held for so long.
func (t repeatTiming) count(heldFor float64) float64 {
	const slack = 1e-9 // a sum of frame times may fall just short of the moment that it stands for
	return max(math.Floor((heldFor+slack-t.delay)/t.interval)+1, 0)
}

// repeatHeld adds a frame's time to all that is held, and notes what repeats.
func (s *State) repeatHeld(dt float64) {
	s.eachState(func(state *controlState) {
		if !state.down || state.frameEdges.pressed {
			return
		}
		before := s.repeat.count(state.heldFor)
		state.heldFor += dt
		if s.repeat.count(state.heldFor) == before {
			return
		}
		state.frameEdges.repeated = true
		if !s.host.Paused() {
			state.pendingEdges.repeated = true
		}
	})
}
