package pack

import "time"

// Phase is a point in the frame at which systems run.
type Phase int

// The phases, in order. Those from PhaseScriptExec to PhaseAnimation are skipped in a pause.
const (
	PhasePreUpdate   Phase = iota // after input, before the fixed steps
	PhaseScriptExec               // after updates and timers
	PhasePhysics                  // for reading this frame's simulation
	PhasePostPhysics              // for reacting to contacts
	PhaseAnimation                // after everything has moved
	PhasePreRender                // for work that follows the camera
	PhaseRender
	PhasePostRender
	phaseCount
)

// System runs fn in a phase of every frame, lowest priority first, with the frame's seconds of game time.
func (h *Host) System(name string, phase Phase, priority int, fn func(dt float64)) *Listener {
	if phase < 0 || phase >= phaseCount {
		h.failRegistration("system %s: there is no phase %d", name, phase)
		return &Listener{}
	}
	return h.listeners.ofPhase(phase).add(h.owner, name, priority, fn)
}

// RunPhase runs one phase's systems, for a test that drives a package without whole frames.
func (h *Host) RunPhase(phase Phase, dt float64) { emit(h.listeners, h.listeners.ofPhase(phase), dt) }

// Timing is the time spent in a system, or in one owner's listeners on one hook.
type Timing struct {
	Owner string // "package x" or "scene y"
	Name  string
	Spent time.Duration
}

// Profile starts measuring, and returns the totals so far: subtract an earlier result to get a span's.
// Time in a listener includes that of the hooks it emits.
func (h *Host) Profile() []Timing { return h.listeners.profile() }
