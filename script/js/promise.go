package js

import (
	"math"
	"reflect"
	"slices"

	"github.com/dop251/goja"
	"github.com/jengine-go/jengine/script/vmkit"
)

func asPromise(value goja.Value) *goja.Promise {
	object, ok := value.(*goja.Object)
	if !ok || object.ExportType() != reflect.TypeFor[*goja.Promise]() {
		return nil
	}
	promise, _ := object.Export().(*goja.Promise)
	return promise
}

// ownership carries the running instance across an await.
type ownership struct {
	vm    *vm
	outer *instance
}

func (o *ownership) Grab() any { return o.vm.running }

func (o *ownership) Resumed(grabbed any) {
	o.outer = o.vm.running
	o.vm.running, _ = grabbed.(*instance)
	o.vm.jobOwner = o.vm.running
}

func (o *ownership) Exited() { o.vm.running = o.outer }

// rejection is a promise that has failed and has no handler yet.
type rejection struct {
	promise *goja.Promise
	owner   *instance
}

func (v *vm) trackRejection(promise *goja.Promise, operation goja.PromiseRejectionOperation) {
	if operation == goja.PromiseRejectionHandle {
		v.rejected = slices.DeleteFunc(v.rejected, func(r rejection) bool { return r.promise == promise })
		return
	}
	owner := v.running
	if owner == nil { // goja rejects the promise of a then just after its handler has exited
		owner = v.jobOwner
	}
	v.rejected = append(v.rejected, rejection{promise, owner})
}

// reportRejections makes the first rejection of the caller's own instance the call's error, unless it has
// one, and hands the others to the error handler.
func (v *vm) reportRejections(caller *instance, err error) error {
	rejected := v.rejected
	v.rejected, v.jobOwner = nil, nil
	for _, r := range rejected {
		failure := v.describe(v.try(func() { panic(r.promise.Result()) }))
		if failure.File == "" && r.owner != nil { // only an Error remembers where it was made
			failure.File = r.owner.name
		}
		if err == nil && r.owner == caller {
			err = failure
		} else if r.owner == nil || !r.owner.closed {
			v.config.ErrorHandler(r.owner.public(), failure)
		}
	}
	return err
}

// wait returns a promise of the seconds that really passed.
func (v *vm) wait(call goja.FunctionCall) goja.Value {
	seconds, owner := 0.0, v.running
	if arg := call.Argument(0); !goja.IsUndefined(arg) && !goja.IsNull(arg) {
		if !goja.IsNumber(arg) || arg.ToFloat() < 0 || math.IsNaN(arg.ToFloat()) {
			v.throw(vmkit.ErrWait)
		}
		seconds = arg.ToFloat()
	}
	var dropped *bool
	if owner != nil {
		dropped = &owner.closed
	}
	promise, resolve, _ := v.runtime.NewPromise()
	v.waits.Add(seconds, dropped, func(waited float64) {
		if err := v.run(owner, func() error { return resolve(waited) }); err != nil && !v.closed {
			v.config.ErrorHandler(owner.public(), err)
		}
	})
	return v.runtime.ToValue(promise)
}
