package lua

import (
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
	slowClockInterval = 4 // while the instructions are slow, such as calls of slow commands
)

// How much of a library function's work counts as one instruction. These are rough, but they decide where a budget stops
// a script: changing one changes what a recording of such a stop replays to.
const (
	bytesScannedPerInstruction  = 16  // looked at one by one
	bytesCopiedPerInstruction   = 64  // copied or compared as a block
	bytesSearchedPerInstruction = 512 // by strings.Index
	itemsMovedPerInstruction    = 32  // shifted along a list
)

// epoch is what readings of the clock are measured from.
var epoch = time.Now()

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
	countdown   int64         // instructions until the next checkpoint
	granted     int64         // instructions that have been counted, plus the countdown
	lastReading time.Duration // since epoch; 0 until the clock is first read
	spent       time.Duration
	stopped     bool
}

// newMeter returns the meter of a call that has not begun.
func (v *vm) newMeter() meter {
	first := min(clockInterval, v.maxInstructions)
	return meter{countdown: first, granted: first}
}

// used returns how many instructions have been counted. It does not depend on when the checkpoints fell.
func (m *meter) used() int64 { return m.granted - m.countdown }

// checkAfter moves the next checkpoint to after that many more instructions.
func (m *meter) checkAfter(instructions int64) {
	m.granted = m.used() + instructions
	m.countdown = instructions
}

// readClock adds the time since the last reading to what is spent. It returns how many instructions to run before the next.
func (m *meter) readClock(limit time.Duration) int64 {
	now := max(time.Since(epoch), 1) // 0 stands for no reading
	var gap time.Duration
	if m.lastReading != 0 {
		gap = now - m.lastReading
	}
	m.lastReading = now
	// One long gap is a slow command, a debugger or a machine asleep, not a loop. So it cannot use up the limit alone.
	longestCounted := limit / 4
	m.spent += min(gap, longestCounted)
	if slowGap := limit / 100; gap > slowGap {
		return slowClockInterval
	}
	return clockInterval
}

// returnToCaller makes the caller's meter the running one again, and charges it for the call that has ended. A call that
// was stopped is not charged, so that a runaway callback does not take its caller with it.
func (v *vm) returnToCaller(caller meter) {
	if !v.meter.stopped {
		caller.countdown -= v.meter.used()
	}
	wasLong := v.meter.lastReading != 0
	if caller.countdown > 0 && (wasLong || v.stops > 1) {
		caller.checkAfter(0)
	}
	v.meter = caller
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

// checkpoint runs when the countdown is over. It enforces the limits. Coroutines use it too: they ask for one when they
// need something done before the next instruction.
func (t *thread) checkpoint() {
	v := t.vm
	if t.isCoroutine && !t.hasErrorHook {
		t.installErrorHook()
	}
	if t.yielded { // it is still running, so it tried to yield where gopher-lua cannot; see suspend
		v.raise(t.l, errYield)
	}
	if v.mustStop() {
		v.meter.stopped = true
		v.meter.checkAfter(0) // so any further instruction fails too
		v.raise(t.l, v.stopCause)
	}
}

// mustStop reports whether the running call must stop, for the reason in v.stopCause. If not, it has set the next checkpoint.
func (v *vm) mustStop() bool {
	if v.meter.stopped || v.stops > 1 {
		return true
	}
	cause := v.checkLimits()
	if cause == nil {
		return false
	}
	v.stopCause = cause
	v.stops++
	return true
}

// checkLimits returns the error for a limit that the running call has passed. If there is none, it sets the next
// checkpoint, which is never later than the first instruction over the budget.
func (v *vm) checkLimits() error {
	untilNext := v.maxInstructions - v.meter.used()
	if untilNext < 0 {
		return script.ErrBudget
	}
	if limit := v.config.Timeout; limit != 0 {
		untilNext = min(untilNext, v.meter.readClock(limit))
		if v.meter.spent >= limit {
			return script.ErrTimeout
		}
	}
	v.meter.checkAfter(untilNext)
	return nil
}

// rethrowStop keeps a script from catching its own stop with pcall or coroutine.resume.
func (v *vm) rethrowStop(l *glua.LState, thrown glua.LValue) {
	if v.meter.stopped {
		l.Error(thrown, 0)
	}
}
