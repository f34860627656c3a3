package pack

import (
	"github.com/jengine-go/jengine/script"
)

// round returns a listener that calls one entry of every script, inside a batch of each VM.
func (h *Host) round(which entry, argCount int) func(dt float64) {
	args := make([]script.Value, 1)
	var owners []*actor
	var due []script.Func // packed, because a walk over the actors themselves would spend its time on cache misses
	var nested, listed int
	var run func()
	run = func() {
		if nested < len(h.vms) {
			nested++
			h.vms[nested-1].Batch(run)
			return
		}
		for i, fn := range due {
			h.settle(owners[i], fn.Invoke(args[:argCount], nil)) // which passes over a script that has stopped meanwhile
		}
	}
	return func(dt float64) {
		if listed != h.castChanges {
			clear(due)
			clear(owners)
			due, owners, listed = due[:0], owners[:0], h.castChanges
			for _, a := range h.actors {
				if fn := a.entries[which]; fn != nil {
					due, owners = append(due, fn), append(owners, a)
				}
			}
		}
		if len(due) > 0 {
			args[0], nested = script.Number(dt), 0
			run()
		}
	}
}
