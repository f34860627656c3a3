package lua

import (
	"errors"
	"math"
	"time"

	"github.com/jengine-go/jengine/script"
	glua "github.com/yuin/gopher-lua"
)

// instructionsPerStep is how many of the VM's instructions make one step of [script.WithBudget].
const instructionsPerStep = 8

// Reading the clock costs far more than an instruction, so it is read only after this many of them.
const (
	clockInterval     = 400
	slowClockInterval = 4 // while the instructions are slow
)

// How much of a library function's work counts as one instruction. These are rough, but they decide where a budget stops
// a script: changing one changes what a recording of such a stop replays to.
const (
	bytesScannedPerInstruction  = 16  // looked at one by one
	bytesCopiedPerInstruction   = 64  // copied or compared as a block
	bytesSearchedPerInstruction = 512 // by strings.Index
	itemsMovedPerInstruction    = 32  // shifted along a list
)

// instructionLimit returns how many instructions a budget of steps allows. A budget of 0 is no limit.
func instructionLimit(steps int64) int64 {
	if steps <= 0 || steps > math.MaxInt64/instructionsPerStep {
		return math.MaxInt64
	}
	return steps * instructionsPerStep
}

// meter measures one call from Go against the budget and the time limit. An instruction only lowers the countdown; all
// else is left to the checkpoint at its end.
type meter struct {
	countdown int64         // instructions until the next checkpoint
	granted   int64         // instructions that have been counted, plus the countdown
	start     time.Duration // by the clock; 0 until that is first read, since most calls end before then
	stopped   bool
	ranAway   bool // it was stopped for passing a limit
}

// newMeter returns the meter of a call that has not begun.
func (v *vm) newMeter(start time.Duration) meter {
	first := min(clockInterval, v.maxInstructions)
	return meter{countdown: first, granted: first, start: start}
}

// used returns how many instructions have been counted. It does not depend on when the checkpoints fell.
func (m *meter) used() int64 { return m.granted - m.countdown }

// checkAfter moves the next checkpoint to after that many more instructions.
func (m *meter) checkAfter(instructions int64) {
	m.granted = m.used() + instructions
	m.countdown = instructions
}

// readClock returns the time, and settles when the running call began if that is not known yet.
func (v *vm) readClock() time.Duration {
	dueAt, now := v.clock.read()
	if v.meter.start == 0 {
		v.meter.start = dueAt // a call that began any later would have read the clock
	}
	return now
}

// deadline returns when the running call's time is over, or the zero time if there is no limit.
func (v *vm) deadline() time.Time {
	if v.config.Timeout == 0 {
		return time.Time{}
	}
	now := v.readClock()
	return time.Now().Add(v.config.Timeout - (now - v.meter.start))
}

// returnToCaller makes the caller's meter the running one again, and charges it for the call that has ended. A call that
// ran away is not charged, so that such a callback does not take its caller with it.
func (v *vm) returnToCaller(caller meter) {
	callee := &v.meter
	wasLong := callee.start != 0
	if caller.start == 0 {
		caller.start = callee.start
	}
	if !callee.ranAway {
		caller.countdown -= callee.used()
	} else if wasLong {
		caller.start += v.readClock() - callee.start
	}
	if caller.countdown > 0 && (wasLong || v.stops > 1) {
		caller.checkAfter(0)
	}
	v.meter = caller
	v.untilClock = 0 // the callee may have taken the alarm that would tell the caller of the time
}

// Done is called by gopher-lua before each instruction. It raises any error itself, and never returns a channel.
func (t *thread) Done() <-chan struct{} {
	m := &t.vm.meter
	m.countdown--
	if m.countdown < 0 {
		t.checkpoint()
	}
	return nil
}

// countWork counts the work of a library function as that many instructions, so that the limits can stop it too.
func (v *vm) countWork(l *glua.LState, instructions int) {
	v.meter.countdown -= int64(instructions)
	if v.meter.countdown < 0 {
		threadOf(l).checkpoint()
	}
}

// afterGoCall follows a call of the host's code, which counts as no work but may have taken any time. It stops the script
// if its time is over or its context has ended. After a quick call it does not read the clock.
func (v *vm) afterGoCall(l *glua.LState) {
	if v.clock.isDue() || v.calls.Err() != nil {
		v.checkTimeAndContext(l)
	}
	if v.memory != nil {
		v.reserve(l, 0)
	}
}

// checkpoint runs when the countdown is over. It enforces the limits, and sets the next checkpoint, which is never later
// than the first instruction over the budget. A coroutine asks for one when it yields.
func (t *thread) checkpoint() {
	v := t.vm
	if t.yielded { // it is still running, so it tried to yield where gopher-lua cannot; see yield
		v.raise(t.l, errYield)
	}
	if v.meter.stopped || v.stops > 1 {
		v.meter.ranAway = v.meter.ranAway || v.stops > 1
		v.raiseStop(t.l)
	}
	left := v.maxInstructions - v.meter.used()
	if left < 0 {
		v.stop(t.l, script.ErrBudget)
	}
	if v.sampler.Active() {
		t.sampledCheckpoint()
		return
	}
	v.checkTimeAndContext(t.l)
	v.reserve(t.l, 0)
	if v.clock.wasSlow {
		v.meter.checkAfter(min(left, slowClockInterval))
	} else {
		v.meter.checkAfter(min(left, clockInterval))
	}
}

// checkTimeAndContext stops the running call if its context has ended or its time is over.
func (v *vm) checkTimeAndContext(l *glua.LState) {
	if err := v.calls.Err(); err != nil {
		v.stop(l, err)
	}
	if v.config.Timeout == 0 {
		return
	}
	now := v.readClock()
	if now-v.meter.start >= v.config.Timeout {
		v.stop(l, script.ErrTimeout)
	}
}

// stop ends the running call, with an error that no script can catch.
func (v *vm) stop(l *glua.LState, cause error) {
	if errors.Is(cause, script.ErrTimeout) {
		v.meter.ranAway = true
		v.stops++
	}
	v.stopCause = cause
	v.raiseStop(l)
}

func (v *vm) raiseStop(l *glua.LState) {
	v.meter.stopped = true
	v.meter.checkAfter(0) // so any further instruction fails too
	v.raise(l, v.stopCause)
}

// rethrowStop keeps a script from catching its own stop with pcall or coroutine.resume.
func (v *vm) rethrowStop(l *glua.LState, thrown glua.LValue) {
	if v.meter.stopped {
		l.Error(thrown, 0)
	}
}
