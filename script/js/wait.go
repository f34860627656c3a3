package js

import (
	"math"

	"github.com/dop251/goja"
	"github.com/jengine-go/jengine/script/vmkit"
)

// wait is the scripts' wait(seconds). It returns a promise of the seconds that really passed.
func (v *vm) wait(call goja.FunctionCall) goja.Value {
	v.requireTimers("wait")
	seconds := v.waitSeconds(call.Argument(0))
	owner := v.running
	promise, resolve, _ := v.runtime.NewPromise()
	v.noteHostPromise(promise)
	v.waits.Add(v.callerPlace(), seconds, owner.closedFlag(), func(waited float64) {
		v.resume(owner, func() error { return resolve(waited) })
	})
	return v.runtime.ToValue(promise)
}

// requireTimers throws if nothing will ever end what a function is about to start.
func (v *vm) requireTimers(function string) {
	if v.config.NoTimers {
		v.throw(vmkit.NoTimers(function))
	}
}

// resume settles a promise in a call of its own. No caller is there to take an error, so one goes to the error handler.
func (v *vm) resume(owner *instance, settle func() error) {
	err := v.run(owner, settle)
	if err != nil && !v.closed {
		v.config.ErrorHandler(owner.asInterface(), err)
	}
}

// waitSeconds reads wait's argument, which is 0 if left out. It throws for a bad one.
func (v *vm) waitSeconds(arg goja.Value) float64 {
	if isAbsent(arg) {
		return 0
	}
	if !goja.IsNumber(arg) {
		v.throw(vmkit.ErrBadWait)
	}
	seconds := arg.ToFloat()
	if seconds < 0 || math.IsNaN(seconds) {
		v.throw(vmkit.ErrBadWait)
	}
	return seconds
}
