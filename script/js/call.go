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
	returned  bool      // false if a panic ended it
}

// run does body as one call into JavaScript on behalf of owner, which may be nil. That puts it under the limits on time
// and nesting, and makes a *script.Error of its error or its panic.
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

// beginCall starts a call, unless too many are in progress. The outermost call starts the time limit.
func (v *vm) beginCall(owner *instance) (c call, ok bool) {
	if v.nesting >= vmkit.MaxNesting {
		return c, false
	}
	if v.nesting == 0 {
		v.nestedTimeouts = 0
		v.watchdog.beginCall()
	}
	c = call{outer: v.running, firstArg: len(v.argStack), startPoll: v.watchdog.polls.Load()}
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
		*err = v.callError(*err, c.startPoll)
	}
	// In a batch, Batch reports the rejections, and the next call or the batch's end resets the watchdog.
	outermost := v.nesting == 1 && !v.batching
	if outermost && len(v.rejected) > 0 {
		*err = v.reportRejections(v.running, *err)
	}
	v.running = c.outer
	v.argStack = v.argStack[:c.firstArg]
	v.nesting--
	if outermost {
		v.watchdog.endCall()
	}
}

// callError returns the error to give for a call that failed with err.
//
// A timeout normally ends every call in progress, and the outermost one is blamed. But if a nested call took most of the
// time, such as one bad listener of an event, it alone is blamed and the outer call gets a fresh limit. That happens only
// once in an outermost call, so that a loop around such a listener ends too.
func (v *vm) callError(err error, startPoll uint32) error {
	if !v.watchdog.hasInterrupted() {
		return v.toScriptError(err)
	}
	if v.nesting > 1 {
		tookMostOfTheTime := v.watchdog.polls.Load()-startPoll > pollsPerLimit/2
		if v.nestedTimeouts > 0 || !tookMostOfTheTime {
			return script.ErrClosed // this function is not to blame
		}
		v.nestedTimeouts++
		v.watchdog.beginCall()
	}
	failure := v.toScriptError(err) // it may be an exception that the interrupt of a nested call led to
	failure.Message = script.ErrTimeout.Error()
	failure.Err = script.ErrTimeout
	return failure
}

// try runs Go code that may throw a JavaScript exception, and returns that.
func (v *vm) try(fn func()) error {
	if thrown := v.runtime.Try(fn); thrown != nil {
		return thrown
	}
	return nil
}
