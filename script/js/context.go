package js

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/dop251/goja"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/vmkit"
)

// goja runs promise jobs only when the outermost call into it returns.
var errNestedAwait = fmt.Errorf("%w: a promise cannot settle while the script that called Go is still running", script.ErrStuck)

// contextCall is a call from Go under a context.
type contextCall struct {
	nested    bool        // it began inside another call or a batch, so it runs no promise job
	stopped   bool        // it was cut short, so its awaits and promise handlers must never run
	hasRead   bool        // Go has read an object that it returned or threw
	failure   error       // what has cut its promise jobs short, or nil
	lastAwait vmkit.Place // of its latest await or promise handler

	excused time.Duration // spent compiling modules, which the time limit leaves out
}

// openContexts gets the functions that this file needs, before any script can replace them.
func (v *vm) openContexts() error {
	doNothing, err := v.runLibraryCode("(function () { return function () {} })")
	if err != nil {
		return err
	}
	v.doNothing = builtinOf(doNothing)
	v.emptyCall, _ = goja.AssertFunction(doNothing)
	v.functionCall = builtinOf(propertyOf(doNothing, "call"))
	return nil
}

// RunContext makes the VM a [script.ContextVM].
func (v *vm) RunContext(ctx context.Context, work func() error) error {
	outer := v.contextCall
	inner := &contextCall{nested: v.nesting > 0 || v.batching}
	v.contextCall = inner
	defer func() {
		if inner.hasRead && !inner.nested {
			v.dropJobs()
		}
		v.contextCall = outer
		v.renewInterrupt()
	}()
	return v.calls.Run(ctx, &v.waits, func() error {
		stopWatching := v.watch(ctx)
		defer stopWatching()
		lastTimer := v.timers.lastID
		err := work()
		inner.stopped = v.calls.IsStop(err)
		if inner.stopped {
			v.timers.dropAfter(lastTimer)
		}
		return err
	})
}

// noteReading is called before Go reads an object that a call has returned or thrown. That may run the script's getters,
// and goja leaves the promise jobs that those start for the next call, which may be another request's.
func (v *vm) noteReading() {
	if v.contextCall != nil {
		v.contextCall.hasRead = true
	}
}

// dropJobs empties goja's queue of promise jobs, as an interrupt of the outermost call does.
func (v *vm) dropJobs() {
	v.runtime.Interrupt(script.ErrClosed)
	_, _ = v.emptyCall(goja.Undefined()) // its error is that interrupt
}

// watch interrupts the script when ctx ends. No interrupt comes after stop has returned.
func (v *vm) watch(ctx context.Context) (stop func()) {
	if ctx.Done() == nil {
		return func() {}
	}
	interrupted := make(chan struct{})
	prevent := context.AfterFunc(ctx, func() {
		v.runtime.Interrupt(ctx.Err())
		close(interrupted)
	})
	return func() {
		if !prevent() {
			<-interrupted
		}
	}
}

// renewInterrupt leaves the runtime interrupted only if the running call must stop. goja has one flag for every reason.
func (v *vm) renewInterrupt() {
	v.runtime.ClearInterrupt()
	if v.budget.isSpent() {
		v.runtime.Interrupt(script.ErrBudget)
	}
	if v.watchdog.hasInterrupted() {
		v.runtime.Interrupt(script.ErrTimeout)
	}
	if v.outOfMemory {
		v.runtime.Interrupt(script.ErrMemory)
	}
	v.interruptIfCancelled()
}

// interruptIfCancelled does at once what watch does a little later.
func (v *vm) interruptIfCancelled() {
	if v.contextCall != nil {
		v.interruptFor(v.calls.Err())
	}
}

func (v *vm) interruptFor(cause error) {
	if cause != nil {
		v.runtime.Interrupt(cause)
	}
}

// afterGoCall follows a call of the host's code, and stops the script if it has passed a limit or its context has ended. goja would
// notice only at a script's next instruction, and a built-in function such as forEach can make many calls without one.
func (v *vm) afterGoCall() {
	if v.memory != nil {
		v.reserve(0)
	}
	if v.watchdog.hasInterrupted() || v.outOfMemory || v.calls.Err() != nil {
		v.renewInterrupt()
		v.doNothing.call() // which goja interrupts
	}
}

// InvokeContext makes the function a [script.ContextFunc].
func (f *function) InvokeContext(ctx context.Context, args []script.Value, result *script.Value) error {
	v := f.vm
	deadline := v.deadline()
	callAndAwait := func() error {
		returned, err := f.callable(goja.Undefined(), f.pushArgs(args)...)
		if err != nil {
			return err
		}
		if promise := asPromise(returned); promise != nil {
			err = v.await(promise, deadline)
		}
		if err != nil || result == nil {
			return err
		}
		*result = script.Value{}
		return v.readResult(returned, result)
	}
	return v.RunContext(ctx, func() error { return v.run(f.owner, callAndAwait) })
}

// deadline returns when a call that begins now must end, or the zero time if there is no limit.
func (v *vm) deadline() time.Time {
	if v.config.Timeout == 0 {
		return time.Time{}
	}
	return time.Now().Add(v.config.Timeout)
}

// await waits for the promise that the running call has returned, and gives its rejection as an error.
func (v *vm) await(promise *goja.Promise, deadline time.Time) error {
	s := v.contextCall
	if !deadline.IsZero() {
		deadline = deadline.Add(s.excused)
	}
	isOver := func() bool {
		return promise.State() != goja.PromiseStatePending || s.failure != nil || v.isClosed(v.running)
	}
	if !isOver() && v.calls.CanAwait() {
		cause := errNestedAwait
		if !s.nested {
			cause = v.calls.Await(deadline, isOver)
		}
		if cause != nil {
			failure := &script.Error{Message: cause.Error(), Err: cause, Code: script.CodeOf(cause)}
			placeAt(failure, cmp.Or(v.calls.AwaitedAt(), s.lastAwait))
			return failure
		}
	}
	switch {
	case s.failure != nil:
		return s.failure
	case promise.State() == goja.PromiseStateRejected:
		v.trackRejection(promise, goja.PromiseRejectionHandle)
		return v.rejectionError(rejection{promise: promise, owner: v.running})
	case promise.State() == goja.PromiseStatePending && v.isClosed(v.running):
		return script.ErrClosed
	}
	return nil
}

// guardHandler returns a promise handler that does as handler does, unless the present contextCall has been stopped by then.
func (v *vm) guardHandler(handler goja.Value) goja.Value {
	s := v.contextCall
	if s == nil {
		return handler
	}
	return v.runtime.ToValue(func(call goja.FunctionCall) goja.Value {
		if s.stopped {
			neverSettled, _, _ := v.runtime.NewPromise()
			return v.runtime.ToValue(neverSettled)
		}
		return v.functionCall.on(handler, goja.Undefined(), call.Argument(0))
	})
}

// guardAwait returns what to await in place of a value, so that the await never ends once the present contextCall has been stopped.
// A later call may settle a promise, and the code of a cancelled request must not run as a part of that.
func (v *vm) guardAwait(value goja.Value) goja.Value {
	if v.contextCall == nil {
		return value
	}
	promise := asPromise(value)
	if promise != nil && (v.contextCall.nested || promise.State() == goja.PromiseStatePending) {
		return v.promiseThen.on(value)
	}
	_, mayBeThenable := value.(*goja.Object)
	if !v.contextCall.nested && (promise != nil || !mayBeThenable) {
		return value // its job runs before the call ends, or is dropped by the stop
	}
	wrapper, resolve, _ := v.runtime.NewPromise()
	if err := resolve(value); err != nil {
		v.throw(err)
	}
	return v.promiseThen.on(v.runtime.ToValue(wrapper))
}
