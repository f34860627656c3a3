package js

import (
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/vmkit"
)

// call is a call from Go into JavaScript that is in progress.
type call struct {
	outer     *instance // what was running before it
	firstArg  int       // where its arguments start in vm.argStack
	startPoll uint32    // watchdog.polls when it began
	startStep int64     // budget.used when it began
	returned  bool      // false if a panic ended it
}

// run does body as one call into JavaScript on behalf of owner, which may be nil. That puts it under the limits on time,
// work and nesting, and makes a *script.Error of its error or its panic.
func (v *vm) run(owner *instance, body func() error) (err error) {
	if v.isClosed(owner) {
		return script.ErrClosed
	}
	c, ok := v.beginCall(owner)
	if !ok {
		return &script.Error{Message: vmkit.StackOverflowMessage}
	}
	defer v.endCall(&c, &err)
	err = body()
	c.returned = true
	return err
}

// isClosed reports whether the VM is closed, or else owner, which may be nil.
func (v *vm) isClosed(owner *instance) bool { return v.closed || (owner != nil && owner.closed) }

// beginCall starts a call, unless too many are in progress. The outermost call starts the limits.
func (v *vm) beginCall(owner *instance) (c call, ok bool) {
	if v.nesting >= vmkit.MaxNesting {
		return c, false
	}
	if v.nesting == 0 {
		v.nestedStops = 0
		v.startLimits()
	} else {
		v.interruptIfCancelled()
		if v.sampler.Active() {
			v.sampleGoCall(nil)
		}
	}
	c = call{outer: v.running, firstArg: len(v.argStack), startPoll: v.watchdog.polls.Load(), startStep: v.budget.used}
	v.running = owner
	v.nesting++
	return c, true
}

// endCall must be deferred directly, since it recovers. goja lets through the panics that are not exceptions, and they
// become the call's error.
func (v *vm) endCall(c *call, err *error) {
	if !c.returned {
		*err = panicError(recover())
	}
	if *err != nil {
		*err = v.callError(*err, c)
	}
	// In a batch, Batch reports the rejections, and the next call or the batch's end resets the limits.
	outermost := v.nesting == 1 && !v.batching
	if outermost && len(v.rejected) > 0 {
		*err = v.reportRejections(v.running, *err)
	}
	v.running = c.outer
	v.argStack = v.argStack[:c.firstArg]
	v.nesting--
	if outermost {
		v.endLimits()
	} else if v.watched && v.nesting == 0 {
		v.endSampling() // the time between a batch's calls is not the scripts'
	}
}

// startLimits gives the script a full budget and its full time.
func (v *vm) startLimits() {
	if v.watched {
		v.beginWatching()
	}
	v.budget.reset()
	v.watchdog.beginCall()
	v.interruptIfCancelled() // those may have withdrawn the interrupt
}

// endLimits withdraws any stop, and leaves the VM idle.
func (v *vm) endLimits() {
	v.budget.reset()
	v.watchdog.endCall()
	if v.watched {
		v.endWatching()
	}
}

// callError returns the error to give for a call that failed with err.
//
// A stop, for work or for time, normally ends every call in progress, and the outermost one is blamed. But if a nested
// call used most of the limit, such as one bad listener of an event, it alone is blamed and the outer call gets fresh
// limits. That happens only once in an outermost call, so that a loop around such a listener ends too.
//
// The end of a context stops every call under it, and the memory limit every call in progress.
func (v *vm) callError(err error, c *call) error {
	if cause := v.calls.Err(); cause != nil {
		return v.stopError(err, cause)
	}
	if v.outOfMemory {
		return v.stopError(err, script.ErrMemory)
	}
	var cause error
	var usedMost bool
	switch {
	case v.budget.isSpent():
		cause = script.ErrBudget
		usedMost = v.budget.used-c.startStep > v.budget.limit/2
	case v.watchdog.hasInterrupted():
		cause = script.ErrTimeout
		usedMost = v.watchdog.polls.Load()-c.startPoll > pollsPerLimit/2
	default:
		return v.toScriptError(err)
	}
	if v.nesting > 1 {
		if v.nestedStops > 0 || !usedMost {
			return script.ErrClosed // this function is not to blame
		}
		v.nestedStops++
		v.startLimits()
	}
	return v.stopError(err, cause)
}

// stopError returns the error for a call that was stopped for cause. It has the place of err, which may be an exception that
// the interrupt of a nested call led to.
func (v *vm) stopError(err, cause error) *script.Error {
	at := v.toScriptError(err)
	return &script.Error{File: at.File, Line: at.Line, Stack: at.Stack, Message: cause.Error(), Err: cause, Code: script.CodeOf(cause)}
}

// try runs Go code that may throw a JavaScript exception, and returns that.
func (v *vm) try(fn func()) error {
	if thrown := v.runtime.Try(fn); thrown != nil {
		return thrown
	}
	return nil
}
