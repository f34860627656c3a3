package vmkit

import (
	"context"
	"errors"
	"fmt"

	"github.com/jengine-go/jengine/script"
)

// Calls keeps the contexts that a VM's calls run under, and the calls of async functions that they have in flight.
// Make one with [NewCalls].
type Calls struct {
	maxAsync int
	runner   func(script.AsyncCall)

	scopes   []scope // one for each Run in progress, outermost first
	unscoped flight  // the async calls that were made under no context, or were handed to runner
	inFlight int     // in all flights
	started  uint64  // how many async calls there have been
}

// scope is a call from Go under a context.
type scope struct {
	ctx    context.Context
	unlink func() // ends ctx, if enter derived it; otherwise nil
	given  context.Context
	flight *flight // nil until it makes an async call
}

// NewCalls returns the Calls for a VM.
func NewCalls(config script.Config) *Calls {
	return &Calls{maxAsync: config.MaxAsync, runner: config.AsyncRunner}
}

// Run does the work of a call from Go under ctx, and still under any context that the VM was under. If one of those has
// ended, work is not called. The async calls that are still in flight afterwards are cancelled. If work was stopped, the
// waits that it began are dropped too, so that nothing of it runs later. Run allocates nothing unless it is nested.
func (c *Calls) Run(ctx context.Context, waits *Waits, work func() error) error {
	if ctx == nil {
		return script.ErrNilContext
	}
	c.enter(ctx)
	defer c.leave()
	if err := c.Err(); err != nil {
		return &script.Error{Message: err.Error(), Err: err, Code: script.CodeOf(err)}
	}
	firstWait, firstCall := waits.Next(), c.started
	err := work()
	if c.IsStop(err) {
		waits.Drop(firstWait, waits.Next())
		c.abandonIf(&c.unscoped, func(call *asyncCall) bool { return call.serial >= firstCall }) // those of the AsyncRunner
	}
	return err
}

// IsStop reports whether err, from the work of a Run in progress, means that the script was cut short.
func (c *Calls) IsStop(err error) bool {
	if err == nil {
		return false
	}
	return c.Err() != nil || errors.Is(err, script.ErrTimeout) || errors.Is(err, script.ErrStuck) || errors.Is(err, script.ErrMemory)
}

func (c *Calls) enter(ctx context.Context) {
	entered := scope{ctx: ctx, given: ctx}
	if outer := c.Context(); outer.Done() != nil && outer.Done() != ctx.Done() {
		merged, cancel := context.WithCancel(ctx)
		stop := context.AfterFunc(outer, cancel)
		entered.ctx = merged
		entered.unlink = func() {
			stop()
			cancel()
		}
	}
	c.scopes = append(c.scopes, entered)
}

func (c *Calls) leave() {
	last := len(c.scopes) - 1
	left := &c.scopes[last]
	if left.flight != nil {
		c.abandonAll(left.flight)
	}
	if left.unlink != nil {
		left.unlink()
	}
	*left = scope{}
	c.scopes = c.scopes[:last]
}

// Context returns the context to give a Go function. It ends when that of any Run in progress does. Under none it is the
// background context.
func (c *Calls) Context() context.Context {
	if len(c.scopes) == 0 {
		return context.Background()
	}
	return c.scopes[len(c.scopes)-1].ctx
}

// Err returns why the running script must stop, if a context that it is under has ended, and otherwise nil.
// The error wraps the context's, and its cause. It is cheap enough to ask after every call of a Go function.
func (c *Calls) Err() error {
	if len(c.scopes) == 0 { // apart from the loop, so that it is inlined
		return nil
	}
	return c.firstErr()
}

func (c *Calls) firstErr() error {
	for i := range c.scopes {
		if ctx := c.scopes[i].given; ctx.Err() != nil {
			return stoppedBy(ctx)
		}
	}
	return nil
}

func stoppedBy(ctx context.Context) error {
	if cause := context.Cause(ctx); !errors.Is(cause, ctx.Err()) {
		return fmt.Errorf("the script was stopped: %w: %w", ctx.Err(), cause)
	}
	return fmt.Errorf("the script was stopped: %w", context.Cause(ctx))
}

// InvokeForeign calls a function that a script has been given, which may be another VM's. It passes the context on, if there
// is one and the function can take it.
func (c *Calls) InvokeForeign(fn script.Func, args []script.Value, result *script.Value) error {
	if contextFunc, ok := fn.(script.ContextFunc); ok && len(c.scopes) > 0 {
		return contextFunc.InvokeContext(c.Context(), args, result)
	}
	return fn.Invoke(args, result)
}
