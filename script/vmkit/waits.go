package vmkit

import (
	"cmp"
	"slices"
)

// slack absorbs rounding in sums of frame times.
const slack = 1e-9

// Waits holds the scripts that are waiting, each as the function that resumes it. The zero Waits is ready.
type Waits struct {
	now     float64
	pending []wait
}

type wait struct {
	since, due float64
	dropped    *bool
	resume     func(waited float64)
}

// Add calls resume once seconds have passed, unless *dropped has become true. dropped may be nil.
func (w *Waits) Add(seconds float64, dropped *bool, resume func(waited float64)) {
	w.pending = append(w.pending, wait{w.now, w.now + seconds, dropped, resume})
}

// Advance resumes the waits that are over, earliest first. One added meanwhile is left for the next call.
func (w *Waits) Advance(seconds float64) {
	if seconds > 0 {
		w.now += seconds
	}
	var over []wait
	w.pending = slices.DeleteFunc(w.pending, func(p wait) bool {
		if p.due <= w.now+slack {
			over = append(over, p)
			return true
		}
		return p.isDropped()
	})
	slices.SortStableFunc(over, func(a, b wait) int { return cmp.Compare(a.due, b.due) })
	for _, p := range over {
		if !p.isDropped() {
			p.resume(w.now - p.since)
		}
	}
}

func (p wait) isDropped() bool { return p.dropped != nil && *p.dropped }
