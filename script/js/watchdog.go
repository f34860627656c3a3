package js

import (
	"sync"
	"sync/atomic"
	"time"

	"github.com/dop251/goja"
	"github.com/jengine-go/jengine/script"
)

const (
	looks       = 10 // at one call before it is stopped
	interrupted = 1  // the low bit of watchdog.call
)

// watchdog interrupts a call that runs too long. It polls, because a timer for each call would cost more
// than a short call does, and only while calls are being made. Counting looks rather than time lets
// a script outlive a debugger or a machine asleep.
type watchdog struct {
	runtime *goja.Runtime
	limit   time.Duration
	serial  uint64
	call    atomic.Uint64 // the serial of the outermost call in progress, or 0
	ticks   atomic.Uint32 // looks so far
	polling atomic.Bool

	mu    sync.Mutex
	timer *time.Timer
	seen  uint64
	count int
}

func (w *watchdog) begin() {
	w.serial += 2
	w.replace(w.serial)
	if !w.polling.Load() && w.limit > 0 {
		w.poll()
	}
}

func (w *watchdog) end() { w.replace(0) }

// replace also withdraws an interrupt that came too late for its call, which would stop the next.
func (w *watchdog) replace(call uint64) {
	if w.call.Swap(call)&interrupted != 0 {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.runtime.ClearInterrupt()
	}
}

func (w *watchdog) fired() bool { return w.call.Load()&interrupted != 0 }

func (w *watchdog) poll() {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.polling.Store(true); w.timer == nil {
		w.timer = time.AfterFunc(w.limit/looks, w.look)
	} else {
		w.timer.Reset(w.limit / looks)
	}
}

func (w *watchdog) look() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.ticks.Add(1)
	w.polling.Store(false) // before the load, so that a call that begins now is either seen or polls again
	call := w.call.Load()
	if call == 0 {
		return
	}
	w.polling.Store(true)
	w.timer.Reset(w.limit / looks)
	if call != w.seen {
		w.seen, w.count = call, 0
	} else if w.count++; w.count >= looks && w.call.CompareAndSwap(call, call|interrupted) {
		w.runtime.Interrupt(script.ErrTimeout)
	}
}

func (w *watchdog) rest() {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.timer != nil && w.call.Load() == 0 {
		w.timer.Stop()
	}
}
