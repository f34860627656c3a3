package pack

import (
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/vmkit"
)

// invokeSome calls the first of some functions, and as many of the rest as its VM will take with it.
func invokeSome(fns []script.Func, args []script.Value) (done int, err error) {
	if series, ok := fns[0].(vmkit.Series); ok {
		return series.InvokeEach(fns[:min(len(fns), vmkit.SeriesLength)], args)
	}
	return 1, fns[0].Invoke(args, nil)
}

func (h *Host) newPacks() (packs []func([]script.Func)) {
	for _, vm := range h.vms {
		if packer, ok := vm.(vmkit.Packer); ok {
			packs = append(packs, packer.NewPack())
		}
	}
	return packs
}

// round returns a listener that calls one entry of every script, inside a batch of each VM.
func (h *Host) round(which entry, argCount int) func(dt float64) {
	args := make([]script.Value, 1)
	var owners []*actor
	var due []script.Func // packed, because a walk over the actors themselves would spend its time on cache misses
	var packs []func([]script.Func)
	var nested, listed int
	var run func()
	run = func() {
		if nested < len(h.vms) {
			nested++
			h.vms[nested-1].Batch(run)
			return
		}
		for next := 0; next < len(due); {
			done, err := invokeSome(due[next:], args[:argCount])
			next += done
			h.settle(owners[next-1], err) // which passes over a script that has stopped meanwhile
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
			if packs == nil {
				packs = h.newPacks()
			}
			for _, pack := range packs {
				pack(due)
			}
		}
		if len(due) > 0 {
			args[0], nested = script.Number(dt), 0
			run()
		}
	}
}
