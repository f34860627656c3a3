package vmkit

import "github.com/jengine-go/jengine/script"

// Series is a bound script function that can be called together with those that follow it, at less cost for each.
//
// The closures of many entities lie all over the heap. So a backend first reads them in a tight loop, where their
// cache misses overlap, and callers pass at most SeriesLength at a time.
type Series interface {
	// InvokeEach calls fns, of which it is the first, in order. It stops before one of another VM, and after one
	// that fails. It returns how many it has been through, which is at least 1.
	InvokeEach(fns []script.Func, args []script.Value) (done int, err error)
}

// SeriesLength is few enough that what was read ahead is still in the cache.
const SeriesLength = 64

// Packer is a VM whose functions are quicker to call in series once they lie side by side.
type Packer interface {
	// NewPack returns a function that replaces the VM's own functions in fns with copies, which last until its next call.
	NewPack() func(fns []script.Func)
}
