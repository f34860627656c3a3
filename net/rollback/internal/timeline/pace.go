package timeline

import (
	"math"

	"github.com/jengine-go/jengine/net/internal/wire"
)

const (
	// maxNudge is how much faster or slower than real time a peer may run, to get into step.
	maxNudge = 0.05
	// nudgePerTick is the nudge for each tick that it is out by.
	nudgePerTick = 0.01
	// closeEnough is the skew that is left alone, in ticks. Each nudge ends in a frame with two ticks or none, which shows.
	closeEnough = 1.0
	// settleSeconds is how long the measure of the skew takes to follow it, which evens out jitter.
	settleSeconds = 0.5
	// slack absorbs the rounding in a sum of frame times.
	slack = 1e-6
)

// Pace turns frames' seconds into ticks. It nudges a peer toward the same lead as the others have, so that all guess alike: one
// whose clock is ahead would otherwise do all the rewinding.
type Pace struct {
	owed float64 // ticks
	skew float64 // by how many ticks this peer is ahead, evened out
}

// Skew returns by how many ticks the peer is ahead of the others.
func (p *Pace) Skew() float64 { return p.skew }

// Measure takes in this peer's lead, and the sum of some others', after some seconds.
func (p *Pace) Measure(lead, others, leads int, dt float64) {
	skew := 0.0
	if others > 0 { // a tick ahead adds one to this lead, and takes one from theirs
		skew = (float64(lead) - float64(leads)/float64(others)) / 2
	}
	p.skew += float64((float64(skew) - p.skew) * min(dt/settleSeconds, 1))
}

// Ticks returns how many are due after some more seconds.
func (p *Pace) Ticks(dt float64) int {
	nudge := 0.0
	if math.Abs(p.skew) > closeEnough {
		nudge = min(max(float64(p.skew*nudgePerTick), -maxNudge), maxNudge)
	}
	p.owed += float64(float64(dt*wire.TicksPerSecond) * (1 - nudge))
	due := math.Floor(p.owed + slack)
	p.owed -= due
	return int(due)
}
