package ecs

import "slices"

// change is a component that was added or removed inside a loop. Its store holds the value.
type change struct {
	entity Entity
	column *column
}

// Depth returns the number of query loops in progress.
func (w *World) Depth() int { return w.loops }

// Unwind ends the loops that a panic has left open, back to a depth that [World.Depth] gave earlier.
// Call it after recovering: loops do not defer their own end, which would make them several times slower.
func (w *World) Unwind(depth int) {
	if w.loops > depth {
		w.loops = depth + 1
		w.endLoop()
	}
}

func (w *World) endLoop() {
	w.loops = max(w.loops-1, 0) // it may have been unwound already
	if w.loops == 0 && len(w.changes)+len(w.withHoles) > 0 {
		w.applyChanges()
	}
}

// applyChanges carries out what was destroyed, added and removed during the loop that has just ended.
func (w *World) applyChanges() {
	for _, t := range w.withHoles {
		// From the last row down, so that the row swapped into a hole is never a hole itself.
		slices.Sort(t.holes)
		for _, row := range slices.Backward(t.holes) {
			w.deleteRow(t, row)
		}
		t.holes = t.holes[:0]
	}
	w.withHoles = w.withHoles[:0]
	for _, c := range w.changes {
		c.column.applyPending(c.entity)
	}
	w.changes = w.changes[:0]
}
