package lua

import (
	"math"
	"time"

	"github.com/jengine-go/jengine/script"
	glua "github.com/yuin/gopher-lua"
)

// Reading the clock costs far more than an instruction, so it is read only after this many of them.
const (
	clockInterval     = 400
	slowClockInterval = 4 // while the instructions are slow, such as calls of slow commands
)

// How much of a library function's work counts as one instruction. These are rough: they need only make a slow function
// read the clock often enough.
const (
	bytesScannedPerInstruction  = 16  // looked at one by one
	bytesCopiedPerInstruction   = 64  // copied or compared as a block
	bytesSearchedPerInstruction = 256 // by strings.Index
	itemsMovedPerInstruction    = 16  // shifted along a list
)

// epoch is what readings of the clock are measured from.
var epoch = time.Now()

// timeBudget measures one call from Go against the time limit.
type timeBudget struct {
	countdown   int           // instructions until the next checkpoint
	lastReading time.Duration // since epoch; 0 until the clock is first read
	spent       time.Duration
	timedOut    bool
}

// readClock adds the time since the last reading to what is spent, and starts the countdown to the next.
func (b *timeBudget) readClock(limit time.Duration) {
	now := max(time.Since(epoch), 1) // 0 stands for no reading
	b.countdown = clockInterval
	if b.lastReading != 0 {
		gap := now - b.lastReading
		// One long gap is a slow command, a debugger or a machine asleep, not a loop. So it cannot use up the limit alone.
		longestCounted := limit / 4
		b.spent += min(gap, longestCounted)
		if slowGap := limit / 100; gap > slowGap {
			b.countdown = slowClockInterval
		}
	}
	b.lastReading = now
}

// Done is called by gopher-lua before each instruction. It raises any error itself, and never returns a channel.
func (t *thread) Done() <-chan struct{} {
	budget := &t.vm.budget
	budget.countdown--
	if budget.countdown < 0 {
		t.checkpoint()
	}
	return nil
}

// countWork counts the work of a library function as that many instructions, so that the time limit can stop it too.
func (v *vm) countWork(l *glua.LState, instructions int) {
	v.budget.countdown -= instructions
	if v.budget.countdown < 0 {
		threadOf(l).checkpoint()
	}
}

// checkpoint runs when the countdown is over. It enforces the time limit. Coroutines use it too: they set the countdown
// to 0 when they need something done before the next instruction.
func (t *thread) checkpoint() {
	v := t.vm
	if t.isCoroutine && !t.hasErrorHook {
		t.installErrorHook()
	}
	if t.yielded { // it is still running, so it tried to yield where gopher-lua cannot; see suspend
		v.raise(t.l, errYield)
	}
	if v.outOfTime() {
		v.budget.timedOut = true
		v.budget.countdown = 0 // so any further instruction fails too
		v.raise(t.l, script.ErrTimeout)
	}
}

// outOfTime reports whether the running call must stop. If not, it has restarted the countdown.
func (v *vm) outOfTime() bool {
	if v.budget.timedOut || v.timeouts > 1 {
		return true
	}
	limit := v.config.Timeout
	if limit == 0 {
		v.budget.countdown = math.MaxInt32
		return false
	}
	v.budget.readClock(limit)
	if v.budget.spent < limit {
		return false
	}
	v.timeouts++
	return true
}

// rethrowTimeout keeps a script from catching its own timeout with pcall or coroutine.resume.
func (v *vm) rethrowTimeout(l *glua.LState, thrown glua.LValue) {
	if v.budget.timedOut {
		l.Error(thrown, 0)
	}
}
