package pool

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/jengine-go/jengine/script"
)

// stops are the causes of an error that may have cut a script short.
var stops = []error{
	context.Canceled, context.DeadlineExceeded, script.ErrTimeout, script.ErrMemory, script.ErrStuck, script.ErrClosed,
}

// Use lends work a VM, for several calls that must see the same variables or the same version of the sources. ctx bounds the wait
// for it; give ctx to those calls too. work must keep neither the VM nor any of its functions.
//
// Return the calls' errors from work: they tell the pool whether the VM can serve again. If work panics, the VM is replaced
// and the panic goes on.
func (p *Pool) Use(ctx context.Context, work func(vm script.VM) error) error {
	return p.lend(ctx, func(w *worker) error { return work(w.vm) })
}

// lend runs work on a free worker, and then puts the worker back or has it replaced.
func (p *Pool) lend(ctx context.Context, work func(*worker) error) error {
	g, w, err := p.borrow(ctx)
	if err != nil {
		return err
	}
	p.calls.Add(1)
	reusable := false // which stands if work panics
	defer func() {
		if reusable {
			g.idle <- w
			return
		}
		p.replaced.Add(1)
		go g.replace(w)
	}()
	err = work(w)
	reusable = ctx.Err() == nil && !isStop(err)
	return err
}

func isStop(err error) bool {
	return err != nil && slices.ContainsFunc(stops, func(stop error) bool { return errors.Is(err, stop) })
}

// borrow takes a worker of the current generation. A swap in the meantime sends it on to the next.
func (p *Pool) borrow(ctx context.Context) (*generation, *worker, error) {
	if ctx == nil {
		return nil, nil, script.ErrNilContext
	}
	if err := ctx.Err(); err != nil {
		return nil, nil, err
	}
	for p.open.Err() == nil {
		g := p.current.Load()
		w, taken := p.take(ctx, g)
		if taken && !g.isRetired() && ctx.Err() == nil {
			return g, w, nil
		}
		if taken {
			g.idle <- w
		}
		if err := ctx.Err(); err != nil {
			return nil, nil, fmt.Errorf("%w: %w", ErrBusy, err)
		}
	}
	return nil, nil, ErrClosed
}

// take waits for one of a generation's workers, in turn with other calls. It gives up if ctx ends or the generation is retired.
func (p *Pool) take(ctx context.Context, g *generation) (w *worker, taken bool) {
	select {
	case w = <-g.idle:
		return w, true
	default:
	}
	p.waiting.Add(1)
	defer p.waiting.Add(-1)
	select {
	case w = <-g.idle:
		return w, true
	case <-g.serving.Done():
	case <-ctx.Done():
	}
	return nil, false
}
