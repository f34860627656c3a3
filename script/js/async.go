package js

import (
	"github.com/dop251/goja"
	"github.com/jengine-go/jengine/script"
)

// callAsync starts an async function, and returns a promise of its result.
func (v *vm) callAsync(f *script.GoFunc, args []script.Value) goja.Value {
	defer clear(args) // they are shared, and would keep their values alive
	owner, place := v.running, v.callerPlace()
	var awaiter *contextCall
	if v.calls.CanAwait() {
		awaiter = v.contextCall
	}
	var stack []script.StackFrame // that the wait counts against in a profile
	if awaiter != nil && v.sampler.Active() {
		stack = v.goStack(f)
	}
	promise, resolve, reject := v.runtime.NewPromise()
	v.noteHostPromise(promise)
	_, err := v.calls.Start(place, f, args, owner.closedFlag(), func(result script.Value, failure error) {
		v.sampleStack(stack)
		settle := func() error {
			switch {
			case failure != nil:
				return reject(v.newError(hiddenCause{err: failure, place: place}))
			case f.Result == nil:
				return resolve(goja.Undefined())
			}
			return resolve(v.toJS(&result))
		}
		if awaiter != nil {
			awaiter.failure = settle() // as a part of the call that awaits, under its limits
		} else {
			v.resume(owner, settle)
		}
	})
	if err != nil {
		v.throw(err)
	}
	return v.runtime.ToValue(promise)
}
