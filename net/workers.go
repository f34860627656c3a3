package net

import (
	"context"
	"sync"
)

// workers tracks the background goroutines of an engine, or of a Conn or Client that has no engine, so that they can
// be waited for and cancelled together. The zero value is ready.
type workers struct {
	running sync.WaitGroup
	ctx     context.Context // nil until the first start, and again after a wait
	cancel  context.CancelFunc
}

// start runs work on a new goroutine. work must return soon after its context ends.
func (w *workers) start(work func(ctx context.Context)) {
	if w.ctx == nil {
		w.ctx, w.cancel = context.WithCancel(context.Background())
	}
	ctx := w.ctx
	w.running.Go(func() { work(ctx) })
}

// wait returns when every goroutine has. If ctx ends first, it cancels them and returns the context's error.
// In a browser it leaves them to their timeouts, because waiting inside a callback from JavaScript would hang the page.
func (w *workers) wait(ctx context.Context) error {
	if w.ctx == nil || inBrowser {
		return nil
	}
	stopWatching := context.AfterFunc(ctx, w.cancel)
	w.running.Wait()
	w.cancel()
	w.ctx = nil
	finishedInTime := stopWatching()
	if !finishedInTime {
		return ctx.Err()
	}
	return nil
}
