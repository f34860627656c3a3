package net

import (
	"context"
	"sync"
)

// crew is the goroutines of an engine, or of a Conn or Client that has none. The zero value is ready.
type crew struct {
	running sync.WaitGroup
	ctx     context.Context
	cancel  context.CancelFunc
}

// start runs work, which must return soon after its context ends.
func (c *crew) start(work func(ctx context.Context)) {
	if c.ctx == nil {
		c.ctx, c.cancel = context.WithCancel(context.Background())
	}
	ctx := c.ctx
	c.running.Go(func() { work(ctx) })
}

// finish waits for the goroutines, and cuts them short when ctx ends. In a browser it leaves them to their
// timeouts, because waiting inside a callback from JavaScript would hang the page.
func (c *crew) finish(ctx context.Context) error {
	if c.ctx == nil || inBrowser {
		return nil
	}
	spare := context.AfterFunc(ctx, c.cancel)
	c.running.Wait()
	c.cancel()
	c.ctx = nil
	if !spare() {
		return ctx.Err()
	}
	return nil
}
