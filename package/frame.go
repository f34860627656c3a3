package pack

import (
	"errors"
	"math"
)

// FixedStep is the length of a fixed step, in seconds.
const FixedStep = 1.0 / 60

const (
	maxFixedSteps = 5
	maxFrame      = 0.25 // seconds; a longer frame counts as this long
	slack         = 1e-9 // absorbs rounding in sums of frame times
)

type clock struct {
	phases [phaseCount]list
	timers list

	frame     int
	time      float64
	owed      float64 // game time not yet spent on fixed steps
	timeScale float64

	paused, quit     bool
	inFrame, inFixed bool
}

// Step runs one frame of dt real seconds, of which at most 0.25 count. While loads hold back the first scene,
// it only draws. It does nothing once the host is closed. Do not call it inside a query loop.
func (h *Host) Step(dt float64) {
	if h.closed {
		return
	}
	if h.inFrame {
		h.Report(errors.New("a frame was stepped from inside a frame"))
		return
	}
	if !(dt > 0) { // NaN too
		dt = 0
	}
	dt = min(dt, maxFrame)
	h.world.Unwind(0) // a command that was called between frames may have panicked in a loop
	if h.runPosted(); h.closed {
		return
	}
	h.inFrame = true
	defer func() {
		if h.inFrame = false; h.closing {
			h.Close()
		}
	}()
	if !h.finishLoading() {
		Loading.Emit(h, h.progress())
		h.draw(0)
		return
	}

	h.switchScene()
	FrameStart.Emit(h, dt)
	h.RunPhase(PhasePreUpdate, h.gameTime(dt))
	elapsed := h.gameTime(dt)
	if h.paused {
		PausedUpdate.Emit(h, dt)
	} else {
		h.fixedSteps(elapsed)
		h.update(elapsed)
	}
	h.draw(elapsed)
	FrameEnd.Emit(h, dt)
	h.frame++
}

func (h *Host) gameTime(dt float64) float64 {
	if h.paused {
		return 0
	}
	return dt * h.timeScale
}

func (h *Host) fixedSteps(dt float64) {
	h.owed += dt
	h.inFixed = true
	for steps := 0; h.owed+slack >= FixedStep; steps++ {
		if steps == maxFixedSteps { // the game slows down rather than falling ever further behind
			h.owed = math.Mod(h.owed, FixedStep)
			break
		}
		h.owed -= FixedStep
		BeforeFixedUpdate.Emit(h, FixedStep)
		FixedUpdate.Emit(h, FixedStep)
		AfterFixedUpdate.Emit(h, FixedStep)
	}
	h.inFixed = false
}

func (h *Host) update(dt float64) {
	h.time += dt
	BeforeUpdate.Emit(h, dt)
	Update.Emit(h, dt)
	emit(h.engine, &h.timers, dt)
	h.RunPhase(PhaseScriptExec, dt)
	h.RunPhase(PhasePhysics, dt)
	h.RunPhase(PhasePostPhysics, dt)
	AfterUpdate.Emit(h, dt)
	h.RunPhase(PhaseAnimation, dt)
}

func (h *Host) draw(dt float64) {
	h.RunPhase(PhasePreRender, dt)
	Render.Emit(h, h.Alpha())
	h.RunPhase(PhaseRender, dt)
	h.RunPhase(PhasePostRender, dt)
}

// Frame returns the number of frames finished since [Loaded].
func (h *Host) Frame() int { return h.frame }

// Time returns the seconds of game time so far.
func (h *Host) Time() float64 { return h.time }

// Alpha returns how far the frame is between the last fixed step and the next, from 0 to 1.
func (h *Host) Alpha() float64 { return min(max(h.owed/FixedStep, 0), 1) }

// InFixedStep reports whether a fixed step is running.
func (h *Host) InFixedStep() bool { return h.inFixed }

// Paused reports whether the game is paused.
func (h *Host) Paused() bool { return h.paused }

// SetPaused pauses or resumes. A frame looks at it once, after [PhasePreUpdate].
func (h *Host) SetPaused(paused bool) { h.paused = paused }

// TimeScale returns the speed of game time, where 1 is real time.
func (h *Host) TimeScale() float64 { return h.timeScale }

// SetTimeScale sets the speed of game time, from 0 to 1000. It changes how many fixed steps run, never their size.
func (h *Host) SetTimeScale(scale float64) {
	if !(scale > 0) {
		scale = 0
	}
	h.timeScale = min(scale, 1000)
}

// Quit asks whatever runs the frames to stop after this one.
func (h *Host) Quit() { h.quit = true }

// Quitting reports whether Quit or Close has been called.
func (h *Host) Quitting() bool { return h.quit }
