package js

import "github.com/dop251/goja"

// Batch runs fn inside one outer call, so that goja keeps its stack between the calls in it.
// The promise jobs that they queue run at its end.
func (v *vm) Batch(fn func()) {
	if v.closed || v.batching || v.nesting > 0 {
		fn()
		return
	}
	v.batch, v.batching, v.jobOwner = fn, true, nil
	defer func() {
		v.batch, v.batching, v.running, v.nesting = nil, false, nil, 0
		v.watchdog.end()
	}()
	if err := v.encloseBatch(); err != nil {
		v.watchdog.end()
		v.config.ErrorHandler(v.jobOwner.public(), v.describe(err))
	}
	if v.batching, v.nesting = false, 0; len(v.rejected) > 0 {
		if err := v.run(nil, func() error { return nil }); err != nil && !v.closed {
			v.config.ErrorHandler(nil, err)
		}
	}
}

// encloseBatch makes an error of a panic in a promise job. One in the batch itself is its caller's.
func (v *vm) encloseBatch() (err error) {
	defer func() {
		if v.batch == nil {
			if recovered := recover(); recovered != nil {
				err = panicError(recovered)
			}
		}
	}()
	_, err = v.enclose(goja.Undefined())
	return err
}

func (v *vm) runBatch(goja.FunctionCall) goja.Value {
	v.batch()
	v.batch = nil
	v.nesting, v.timeouts = 1, 0 // the jobs that follow count as one call
	v.watchdog.begin()
	return goja.Undefined()
}
