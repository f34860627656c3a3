package js

import (
	"math"

	"github.com/dop251/goja"
	"github.com/jengine-go/jengine/script/vmkit"
)

// wait is the scripts' wait(seconds). It returns a promise of the seconds that really passed.
func (v *vm) wait(call goja.FunctionCall) goja.Value {
	seconds := v.waitSeconds(call.Argument(0))
	owner := v.running
	var dropped *bool
	if owner != nil {
		dropped = &owner.closed
	}
	promise, resolve, _ := v.runtime.NewPromise()
	v.waits.AddAt(v.callerPlace(), seconds, dropped, func(waited float64) {
		err := v.run(owner, func() error { return resolve(waited) })
		if err != nil && !v.closed {
			v.config.ErrorHandler(owner.asInterface(), err)
		}
	})
	return v.runtime.ToValue(promise)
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
