package pack

import "github.com/jengine-go/jengine/script"

// entryRunner calls one entry, such as update, of every script that has it, oldest first.
type entryRunner struct {
	scripts  *scripts
	programs *programs
	entry    entry

	due      []dueCall
	listedAt int            // the scripts' changeCount when due was listed
	args     []script.Value // the frame's seconds, or nothing for paused_update

	batches int    // how many VMs' batches the run is inside
	resume  func() // callInBatches, kept so that a frame does not allocate it
}

// dueCall is a script's entry. It stays listed for the rest of a run even if the script stops, and then does nothing.
type dueCall struct {
	fn    script.Func
	owner *entityScript
}

func newEntryRunner(scripts *scripts, programs *programs, which entry) *entryRunner {
	r := &entryRunner{scripts: scripts, programs: programs, entry: which}
	r.resume = r.callInBatches
	return r
}

// run is the listener of the entry's hook. A script that starts during a run waits for the next.
func (r *entryRunner) run(dt float64) {
	if r.listedAt != r.scripts.changeCount() {
		r.listDue()
	}
	if len(r.due) == 0 {
		return
	}
	if r.entry != entryPausedUpdate {
		r.args = append(r.args[:0], script.Number(dt))
	}
	r.batches = 0
	r.callInBatches()
}

func (r *entryRunner) listDue() {
	clear(r.due) // so that scripts which have stopped can be collected
	r.due = r.due[:0]
	r.listedAt = r.scripts.changeCount()
	for _, s := range r.scripts.oldestFirst() {
		if fn := s.entries[r.entry]; fn != nil {
			r.due = append(r.due, dueCall{fn, s})
		}
	}
}

// callInBatches enters the batch of each VM, one inside the other, and makes the calls in the innermost. Scripts of
// different languages then keep their order, and each call is still a cheap one.
func (r *entryRunner) callInBatches() {
	if vms := r.programs.allVMs(); r.batches < len(vms) {
		r.batches++
		vms[r.batches-1].Batch(r.resume)
		return
	}
	for _, call := range r.due {
		if err := call.fn.Invoke(r.args, nil); err != nil {
			r.scripts.stopIfFailed(call.owner, err)
		}
	}
}
