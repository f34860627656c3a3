package vmkit

import (
	"cmp"
	"slices"
)

// dueTolerance is how early, in seconds, a wait may end. Sixty frames of 1/60 s must end a wait of one second, however
// their sum is rounded.
const dueTolerance = 1e-9

// Waits holds the scripts that are waiting, each as the function that resumes it. Its clock moves only in Advance.
// The zero Waits is ready, and assigning it drops every wait.
type Waits struct {
	now     float64 // in seconds
	pending []wait  // in the order added
	added   uint64  // how many waits there have been
}

// wait is one suspended script.
type wait struct {
	serial     uint64  // how many were added before it
	start, due float64 // by Waits.now
	place      Place
	dropped    *bool
	resume     func(waited float64)
}

// Add has Advance call resume once seconds have passed, with the time that really did pass.
//
// If *dropped is true by then, resume is not called. Point it at the flag that says that the script's instance is
// closed, or pass nil for a script that has no instance.
// place is that of the script's call of wait, which [Waits.Snapshot] names. It may be zero.
func (w *Waits) Add(place Place, seconds float64, dropped *bool, resume func(waited float64)) {
	w.pending = append(w.pending, wait{serial: w.added, start: w.now, due: w.now + seconds, place: place, dropped: dropped, resume: resume})
	w.added++
}

// Next returns the number that the next wait to be added will have. The numbers count up.
func (w *Waits) Next() uint64 { return w.added }

// Drop forgets the pending waits whose numbers are at least from and less than to.
func (w *Waits) Drop(from, to uint64) {
	w.pending = slices.DeleteFunc(w.pending, func(pending wait) bool { return from <= pending.serial && pending.serial < to })
}

// Advance moves the clock on, and resumes the waits that are over: earliest first, and else in the order added.
// A wait that is added meanwhile is left for the next call, however short it is.
func (w *Waits) Advance(seconds float64) {
	if seconds > 0 {
		w.now += seconds
	}
	var over []wait
	w.pending = slices.DeleteFunc(w.pending, func(pending wait) bool {
		if pending.due <= w.now+dueTolerance {
			over = append(over, pending)
			return true
		}
		return pending.isDropped()
	})
	slices.SortStableFunc(over, func(a, b wait) int { return cmp.Compare(a.due, b.due) })
	for _, finished := range over {
		if !finished.isDropped() { // a script resumed before it may have closed its instance
			finished.resume(w.now - finished.start)
		}
	}
}

func (w wait) isDropped() bool { return w.dropped != nil && *w.dropped }

// WaitsSnapshot is a moment of a [Waits] at which no script was waiting.
type WaitsSnapshot struct{ now float64 }

// Snapshot captures the clock. A suspended script cannot be copied, so it refuses the oldest wait that is still pending,
// with [CannotSnapshot].
func (w *Waits) Snapshot() (WaitsSnapshot, error) {
	for _, pending := range w.pending {
		if !pending.isDropped() {
			return WaitsSnapshot{}, CannotSnapshot(pending.place, "a pending wait")
		}
	}
	return WaitsSnapshot{now: w.now}, nil
}

// Restore sets the clock back, and drops every wait: all of them have begun since the snapshot, or were dropped before it.
func (w *Waits) Restore(snapshot WaitsSnapshot) { *w = Waits{now: snapshot.now} }
