package pack

import (
	"errors"
	"math"
)

// FixedStep is the length of a fixed step, in seconds.
const FixedStep = 1.0 / 60

const (
	maxFixedSteps = 5    // in one frame; past that the game slows down, rather than falling ever further behind
	maxFrame      = 0.25 // seconds; a longer frame counts as this long
	maxTimeScale  = 1000
	timeSlack     = 1e-9 // seconds; absorbs rounding in sums of frame times
)

// Frame returns the number of frames finished since [Loaded].
func (h *Host) Frame() int { return h.clock.frameCount() }

// FramesPlayed is [Host.Frame] without the frames in which the game was paused. It is the number to show a person.
func (h *Host) FramesPlayed() int { return h.clock.playedCount() }

// Time returns the seconds of game time so far.
func (h *Host) Time() float64 { return h.clock.now() }

// Alpha returns how far the frame is between the last fixed step and the next, from 0 to 1.
func (h *Host) Alpha() float64 { return h.clock.alpha() }

// InFixedStep reports whether a fixed step is running.
func (h *Host) InFixedStep() bool { return h.clock.isInFixedStep() }

// Paused reports whether the game is paused.
func (h *Host) Paused() bool { return h.clock.isPaused() }

// SetPaused pauses or resumes. A frame looks at it once, after [PhasePreUpdate].
func (h *Host) SetPaused(paused bool) { h.clock.setPaused(paused) }

// TimeScale returns the speed of game time, where 1 is real time.
func (h *Host) TimeScale() float64 { return h.clock.scale() }

// SetTimeScale sets the speed of game time, from 0 to 1000. It changes how many fixed steps run, never their size.
func (h *Host) SetTimeScale(scale float64) { h.clock.setScale(scale) }

// clock counts frames and game time, and decides how many fixed steps a frame has.
type clock struct {
	frames       int
	pausedFrames int // those among frames that had no update
	time         float64
	owed         float64 // game time not yet spent on fixed steps
	timeScale    float64
	paused       bool

	inFrame, inFixedStep bool
}

func newClock() *clock { return &clock{timeScale: 1} }

func (c *clock) frameCount() int     { return c.frames }
func (c *clock) playedCount() int    { return c.frames - c.pausedFrames }
func (c *clock) now() float64        { return c.time }
func (c *clock) alpha() float64      { return min(max(c.owed/FixedStep, 0), 1) }
func (c *clock) scale() float64      { return c.timeScale }
func (c *clock) isPaused() bool      { return c.paused }
func (c *clock) isInFrame() bool     { return c.inFrame }
func (c *clock) isInFixedStep() bool { return c.inFixedStep }

func (c *clock) setPaused(paused bool)   { c.paused = paused }
func (c *clock) setScale(scale float64)  { c.timeScale = limited(scale, maxTimeScale) }
func (c *clock) setInFrame(inFrame bool) { c.inFrame = inFrame }
func (c *clock) advance(seconds float64) { c.time += seconds }

func (c *clock) countFrame(paused bool) {
	c.frames++
	if paused {
		c.pausedFrames++
	}
}

// isStopped reports whether no game time passes.
func (c *clock) isStopped() bool { return c.paused || c.timeScale == 0 }

// gameSeconds converts real seconds to game time.
func (c *clock) gameSeconds(realSeconds float64) float64 {
	if c.paused {
		return 0
	}
	return realSeconds * c.timeScale
}

// runFixedSteps calls step once for each whole fixed step that is owed, once seconds more have passed.
func (c *clock) runFixedSteps(seconds float64, step func()) {
	c.owed += seconds
	c.inFixedStep = true
	for steps := 0; c.owed+timeSlack >= FixedStep; steps++ {
		if steps == maxFixedSteps {
			c.owed = math.Mod(c.owed, FixedStep)
			break
		}
		c.owed -= FixedStep
		step()
	}
	c.inFixedStep = false
}

// savedClock is the clock in a save.
type savedClock struct {
	Frames, PausedFrames  int
	Time, Owed, TimeScale float64
	Paused                bool
}

func (s savedClock) check() error {
	badCount := s.PausedFrames < 0 || s.PausedFrames > s.Frames
	// Owed can be a hair below zero, by timeSlack.
	if badCount || s.Time < 0 || math.Abs(s.Owed) > FixedStep || s.TimeScale != limited(s.TimeScale, maxTimeScale) {
		return errors.New("a value is out of range")
	}
	return nil
}

func (c *clock) save() savedClock {
	return savedClock{Frames: c.frames, PausedFrames: c.pausedFrames, Time: c.time, Owed: c.owed, TimeScale: c.timeScale, Paused: c.paused}
}

func (c *clock) load(s savedClock) {
	*c = clock{frames: s.Frames, pausedFrames: s.PausedFrames, time: s.Time, owed: s.Owed, timeScale: s.TimeScale, paused: s.Paused}
}

// limited brings a number into the range from 0 to most. NaN counts as 0.
func limited(n, most float64) float64 {
	if n > 0 {
		return min(n, most)
	}
	return 0
}
