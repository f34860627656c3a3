package js

import "github.com/dop251/goja"

// Batch runs fn inside one outer JavaScript call, so that goja keeps its stack between the calls that fn makes.
// The promise jobs that those calls queue run when the outer call ends.
func (v *vm) Batch(fn func()) {
	if v.closed || v.batching || v.nesting > 0 {
		fn()
		return
	}
	v.batch = fn
	v.batching = true
	v.jobOwner = nil
	defer v.endBatch()

	if err := v.callBatchWrapper(); err != nil {
		v.endLimits()
		v.config.ErrorHandler(v.jobOwner.asInterface(), v.toScriptError(err))
	}
	v.batching = false
	v.nesting = 0
	if len(v.rejected) > 0 {
		// Rejections are reported at the end of an outermost call, so make an empty one.
		err := v.run(nil, func() error { return nil })
		if err != nil && !v.closed {
			v.config.ErrorHandler(nil, err)
		}
	}
}

// endBatch is deferred, so that the VM stays usable even if the batch's function panics.
func (v *vm) endBatch() {
	v.batch = nil
	v.batching = false
	v.running = nil
	v.nesting = 0
	v.endLimits()
}

// callBatchWrapper runs the batch and then its promise jobs. A panic in a job becomes the error. A panic in the batch's
// own function goes on to the caller of Batch.
func (v *vm) callBatchWrapper() (err error) {
	defer func() {
		if v.batch != nil { // the batch's own function has not returned
			return
		}
		if recovered := recover(); recovered != nil {
			err = panicError(recovered)
		}
	}()
	_, err = v.batchWrapper(goja.Undefined())
	return err
}

// runBatch is what the JavaScript function batchWrapper calls.
func (v *vm) runBatch(goja.FunctionCall) goja.Value {
	v.batch()
	v.batch = nil

	// The promise jobs that goja runs next count as one call, with one budget and one time limit.
	v.nesting = 1
	v.nestedStops = 0
	v.startLimits()
	return goja.Undefined()
}
