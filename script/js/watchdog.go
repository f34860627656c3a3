package js

import (
	"sync"
	"sync/atomic"
	"time"

	"github.com/dop251/goja"
	"github.com/jengine-go/jengine/script"
)

const (
	// pollsPerLimit is how many polls fit in the time limit. A call is stopped at most one interval after its limit.
	pollsPerLimit = 10
	// interruptedBit is set in watchdog.currentCall once that call has been interrupted.
	interruptedBit = 1
	// callIDStep keeps the ids of calls even, which leaves room for interruptedBit.
	callIDStep = 2
)

// watchdog interrupts a call that runs too long. It polls from a timer's goroutine, because a timer for each call would
// cost more than a short call does, and it polls only while calls are being made. It counts polls rather than time, so
// that a pause in a debugger, or a machine that sleeps, does not stop a script.
type watchdog struct {
	runtime *goja.Runtime
	limit   time.Duration // 0 for none
	lastID  uint64        // used only on the VM's goroutine

	currentCall atomic.Uint64 // the id of the outermost call in progress, or 0
	polls       atomic.Uint32 // how many there have been
	paused      atomic.Bool   // whether polls go uncounted
	polling     atomic.Bool   // whether the timer is set

	mu        sync.Mutex // guards the fields below, and orders Interrupt before ClearInterrupt
	timer     *time.Timer
	seenCall  uint64 // the call that the last poll found
	seenAgain int    // how many more polls have found that same call
}

// beginCall starts the time limit afresh.
func (w *watchdog) beginCall() {
	w.lastID += callIDStep
	w.setCurrentCall(w.lastID)
	if !w.polling.Load() && w.limit > 0 {
		w.startPolling()
	}
}

func (w *watchdog) endCall() { w.setCurrentCall(0) }

// setCurrentCall also withdraws an interrupt that came too late for its call, which would stop the next.
func (w *watchdog) setCurrentCall(id uint64) {
	previous := w.currentCall.Swap(id)
	if previous&interruptedBit != 0 {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.runtime.ClearInterrupt()
	}
}

// hasInterrupted reports whether the call in progress has run out of time.
func (w *watchdog) hasInterrupted() bool { return w.currentCall.Load()&interruptedBit != 0 }

func (w *watchdog) interval() time.Duration { return w.limit / pollsPerLimit }

func (w *watchdog) startPolling() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.polling.Store(true)
	if w.timer == nil {
		w.timer = time.AfterFunc(w.interval(), w.poll)
	} else {
		w.timer.Reset(w.interval())
	}
}

// poll runs on the timer's goroutine. It sets the timer again only if a call is in progress.
func (w *watchdog) poll() {
	w.mu.Lock()
	defer w.mu.Unlock()
	paused := w.paused.Load()
	if !paused {
		w.polls.Add(1)
	}
	w.polling.Store(false) // before the load, so that a call that begins now is either seen or starts polling again
	id := w.currentCall.Load()
	if id == 0 {
		return
	}
	w.polling.Store(true)
	w.timer.Reset(w.interval())
	if paused {
		return
	}
	if id != w.seenCall {
		w.seenCall = id
		w.seenAgain = 0
		return
	}
	w.seenAgain++
	if w.seenAgain < pollsPerLimit {
		return
	}
	stillRunning := w.currentCall.CompareAndSwap(id, id|interruptedBit)
	if stillRunning {
		w.runtime.Interrupt(script.ErrTimeout)
	}
}

// stopIfIdle stops the timer, unless a call is in progress: one that has closed its own VM must still be watched.
func (w *watchdog) stopIfIdle() {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.timer != nil && w.currentCall.Load() == 0 {
		w.timer.Stop()
	}
}
