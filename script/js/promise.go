package js

import (
	"reflect"
	"slices"

	"github.com/dop251/goja"
	"github.com/jengine-go/jengine/script"
)

// asPromise returns nil for a value that is no promise. It checks the type first, since Export copies any other object.
func asPromise(value goja.Value) *goja.Promise {
	object, ok := value.(*goja.Object)
	if !ok || object.ExportType() != reflect.TypeFor[*goja.Promise]() {
		return nil
	}
	promise, _ := object.Export().(*goja.Promise)
	return promise
}

// ownerTracker is a goja.AsyncContextTracker. It makes the code after an await, or in a then, run on behalf of the
// instance that was running before it.
type ownerTracker struct {
	vm    *vm
	outer *instance // what was running before the current promise job
}

// Grab is called when a script awaits a promise or gives it a handler. goja passes the result to Resumed.
func (t *ownerTracker) Grab() any { return t.vm.beginReaction() }

// Resumed is called before a promise job runs.
func (t *ownerTracker) Resumed(grabbed any) {
	var owner *instance
	if r, ok := grabbed.(*reaction); ok {
		r.hasRun = true
		owner = r.owner
	}
	t.outer = t.vm.running
	t.vm.running = owner
	t.vm.jobOwner = owner
}

// Exited is called after the job.
func (t *ownerTracker) Exited() { t.vm.running = t.outer }

// rejection is a promise that has failed and has no handler yet.
type rejection struct {
	promise *goja.Promise
	owner   *instance
}

// trackRejection keeps vm.rejected up to date. goja calls it when a promise with no handler fails, and again if that
// promise is later given one.
func (v *vm) trackRejection(promise *goja.Promise, operation goja.PromiseRejectionOperation) {
	if operation == goja.PromiseRejectionHandle {
		v.rejected = slices.DeleteFunc(v.rejected, func(r rejection) bool { return r.promise == promise })
		return
	}
	owner := v.running
	if owner == nil { // goja rejects the promise of a then just after its handler has exited
		owner = v.jobOwner
	}
	v.rejected = append(v.rejected, rejection{promise: promise, owner: owner})
}

// reportRejections reports the rejections left at the end of a call, and returns the call's error. If the call has none,
// the first rejection of the caller's own instance becomes it. The others go to the error handler.
func (v *vm) reportRejections(caller *instance, err error) error {
	rejected := v.rejected
	v.rejected = nil
	v.jobOwner = nil
	for _, r := range rejected {
		failure := v.rejectionError(r)
		switch {
		case err == nil && r.owner == caller:
			err = failure
		case r.owner == nil || !r.owner.closed:
			v.config.ErrorHandler(r.owner.asInterface(), failure)
		}
	}
	return err
}

// rejectionError describes the value that a promise was rejected with.
func (v *vm) rejectionError(r rejection) *script.Error {
	exception := v.try(func() { panic(r.promise.Result()) }) // only throwing a value makes a goja.Exception of it
	failure := v.toScriptError(exception)
	if failure.File == "" && r.owner != nil { // only an Error remembers where it was made
		failure.File = r.owner.name
	}
	return failure
}
