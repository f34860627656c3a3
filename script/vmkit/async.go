package vmkit

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/jengine-go/jengine/script"
)

// flight is a set of async calls whose results are heard in one place.
type flight struct {
	pending  []*asyncCall    // oldest first
	arrivals chan *asyncCall // has no buffer: a call's goroutine waits to be heard, or to be cancelled
}

// asyncCall is one call of an async function that a script waits for.
type asyncCall struct {
	serial    uint64 // lower for an older one
	name      string
	place     Place
	dropped   *bool
	resume    func(script.Value, error)
	cancel    context.CancelFunc // nil if the runner has it
	abandoned bool

	// Set by its goroutine, before it arrives.
	result script.Value
	err    error
}

func (a *asyncCall) isUnwanted() bool { return a.abandoned || a.dropped != nil && *a.dropped }

// CanAwait reports whether an async call that is started now is one for [Calls.Await] to deliver. If not, its result comes
// between calls, as the end of a wait does.
func (c *Calls) CanAwait() bool { return len(c.scopes) > 0 && c.runner == nil }

// Start calls an async function on a goroutine of its own, with a copy of args. If it returns an error, throw that.
//
// Otherwise resume is called with the outcome, on the VM's goroutine: by Await if [Calls.CanAwait], and else by Advance or
// by the Config's AsyncRunner. It is never called if the call is cancelled first, or if *dropped is true by then. place
// and dropped are as for [Waits.Add]. cancel ends this one call, and does nothing once it is over.
func (c *Calls) Start(
	place Place, f *script.GoFunc, args []script.Value, dropped *bool, resume func(script.Value, error),
) (cancel func(), err error) {
	if c.inFlight >= c.maxAsync {
		c.CancelDropped()
	}
	if c.inFlight >= c.maxAsync {
		return nil, fmt.Errorf("%s: %d async calls are in flight already, which is the limit", f, c.maxAsync)
	}
	call := script.AsyncCall{Func: f, Args: slices.Clone(args)}
	if err := call.Check(); err != nil {
		return nil, err
	}
	pending := &asyncCall{serial: c.started, name: f.String(), place: place, dropped: dropped, resume: resume}
	flight := c.currentFlight()
	flight.pending = append(flight.pending, pending)
	c.inFlight++
	c.started++
	cancel = func() { c.remove(flight, pending) }
	if c.runner == nil {
		pending.run(c.Context(), call, flight.arrivals)
		return cancel, nil
	}
	call.Abandoned = pending.isUnwanted
	call.Finish = func(result script.Value, err error) {
		pending.result, pending.err = result, err
		c.deliver(flight, pending)
	}
	c.runner(call)
	return cancel, nil
}

// currentFlight returns the flight that a new call joins.
func (c *Calls) currentFlight() *flight {
	current := &c.unscoped
	if c.CanAwait() {
		innermost := &c.scopes[len(c.scopes)-1]
		if innermost.flight == nil {
			innermost.flight = &flight{}
		}
		current = innermost.flight
	}
	if current.arrivals == nil {
		current.arrivals = make(chan *asyncCall)
	}
	return current
}

func (a *asyncCall) run(parent context.Context, call script.AsyncCall, arrivals chan<- *asyncCall) {
	ctx, cancel := context.WithCancel(parent)
	a.cancel = cancel
	call.Go(ctx, func(result script.Value, err error) {
		a.result, a.err = result, err
		select {
		case arrivals <- a:
		case <-ctx.Done():
		}
	})
}

// deliver ends a call that has its outcome, and resumes its script if that still waits.
func (c *Calls) deliver(from *flight, call *asyncCall) {
	wanted, resume := !call.isUnwanted(), call.resume
	c.remove(from, call)
	if wanted {
		resume(call.result, call.err)
	}
}

// remove cancels a call and takes it out of its flight.
func (c *Calls) remove(from *flight, call *asyncCall) {
	c.abandon(call)
	if i := slices.Index(from.pending, call); i >= 0 {
		from.pending = slices.Delete(from.pending, i, i+1)
	}
}

// Await delivers the results of the innermost context's async calls as they arrive, until done reports true. Call it only
// if [Calls.CanAwait]. It gives up with the error of [Calls.Err], with [script.ErrTimeout] at the deadline unless that is
// zero, and with [script.ErrStuck] if no call is in flight.
func (c *Calls) Await(deadline time.Time, done func() bool) error {
	var timeout <-chan time.Time
	if !deadline.IsZero() {
		timer := time.NewTimer(time.Until(deadline))
		defer timer.Stop()
		timeout = timer.C
	}
	flight := c.currentFlight()
	for !done() {
		if err := c.Err(); err != nil {
			return err
		}
		if len(flight.pending) == 0 {
			return script.ErrStuck
		}
		select {
		case call := <-flight.arrivals:
			if c.Err() == nil { // or the script could catch the error with which its own stop has ended the call
				c.deliver(flight, call)
			}
		case <-c.Context().Done():
		case <-timeout:
			return script.ErrTimeout
		}
	}
	return nil
}

// AwaitedAt returns the place of the oldest call that Await waits for, or the zero Place if there is none.
func (c *Calls) AwaitedAt() Place {
	if pending := c.currentFlight().pending; len(pending) > 0 {
		return pending[0].place
	}
	return Place{}
}

// Advance delivers the results that are ready, of the calls that were made under no context. The VM's Advance calls it.
// A call that is started meanwhile is left for the next time.
func (c *Calls) Advance() {
	c.CancelDropped()
	var ready []*asyncCall
	for isReady := c.runner == nil && len(c.unscoped.pending) > 0; isReady; {
		select {
		case call := <-c.unscoped.arrivals:
			ready = append(ready, call)
		default:
			isReady = false
		}
	}
	for _, call := range ready {
		c.deliver(&c.unscoped, call)
	}
}

// CheckSnapshot refuses the oldest call that a script still waits for, with [CannotSnapshot].
func (c *Calls) CheckSnapshot() error {
	for _, call := range c.unscoped.pending {
		if !call.isUnwanted() {
			return CannotSnapshot(call.place, "a pending call of "+call.name)
		}
	}
	return nil
}

// Cancel ends every call that was made under no context. The VM's Close calls it, and so does a snapshot's Restore.
func (c *Calls) Cancel() { c.abandonAll(&c.unscoped) }

func (c *Calls) abandonAll(from *flight) {
	for _, call := range from.pending {
		c.abandon(call)
	}
	from.pending = nil
}

// CancelDropped cancels the calls whose instances have been closed. An instance's Close calls it.
func (c *Calls) CancelDropped() {
	c.abandonIf(&c.unscoped, (*asyncCall).isUnwanted)
	for _, entered := range c.scopes {
		if entered.flight != nil {
			c.abandonIf(entered.flight, (*asyncCall).isUnwanted)
		}
	}
}

// abandonIf cancels the calls of a flight that match, and takes them out of it.
func (c *Calls) abandonIf(from *flight, matches func(*asyncCall) bool) {
	for _, call := range from.pending {
		if matches(call) {
			c.abandon(call)
		}
	}
	from.pending = slices.DeleteFunc(from.pending, func(call *asyncCall) bool { return call.abandoned })
}

// abandon cancels a call and stops counting it. Doing so twice is harmless.
func (c *Calls) abandon(call *asyncCall) {
	if call.abandoned {
		return
	}
	call.abandoned = true
	call.resume = nil // its goroutine may linger, and must not keep the suspended script alive
	c.inFlight--
	if call.cancel != nil {
		call.cancel()
	}
}
