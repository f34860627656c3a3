package pack

import (
	"context"
	"errors"
	"fmt"
	"sync"
)

type loads struct {
	mu      sync.Mutex
	posted  []func()
	arrived chan struct{} // has a value when a load has finished

	loadContext    context.Context
	stopLoads      context.CancelFunc
	queue          []*load
	started, taken int
	loadErrors     []error
	loaded         bool
}

type load struct {
	by    *Host
	name  string
	apply func() error
	done  chan struct{}
	err   error
}

func (h *Host) initLoads() {
	h.arrived = make(chan struct{}, 1)
	h.loadContext, h.stopLoads = context.WithCancel(context.Background())
}

// Post runs fn on the engine's goroutine before the next frame. It may be called from any goroutine.
// What is still waiting when the engine closes never runs.
func (h *Host) Post(fn func()) {
	if h.loadContext.Err() != nil {
		return
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	h.posted = append(h.posted, fn)
}

func (h *Host) runPosted() {
	h.mu.Lock()
	posted := h.posted
	h.posted = nil
	h.mu.Unlock()
	for _, fn := range posted {
		if !h.closed {
			h.guard("posted function", fn)
		}
	}
}

// Load runs fetch on a goroutine of its own, and holds back the first scene until it is done. fetch must
// not touch the engine: it returns apply, which may, or nil. Applies run on the engine's goroutine in the
// order that their loads began. If a load fails the game does not start. ctx ends when the engine closes.
func (h *Host) Load(name string, fetch func(ctx context.Context) (apply func() error, err error)) {
	l := &load{by: h, name: name, done: make(chan struct{})}
	h.queue = append(h.queue, l)
	h.started++
	go func() {
		defer func() {
			if value := recover(); value != nil {
				l.err = panicError(value)
			}
			close(l.done)
			select {
			case h.arrived <- struct{}{}:
			default:
			}
		}()
		l.apply, l.err = fetch(h.loadContext)
	}()
}

// WaitForLoads blocks until every load is done, so that the next step is a real frame.
// It returns the errors of those that failed.
func (h *Host) WaitForLoads(ctx context.Context) error {
	for h.applyLoads(); len(h.queue) > 0; h.applyLoads() {
		select {
		case <-h.arrived:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return h.LoadErr()
}

// LoadErr returns the errors of the loads that kept the game from starting, or nil.
func (h *Host) LoadErr() error { return errors.Join(h.loadErrors...) }

func (h *Host) progress() float64 { return float64(h.taken) / float64(h.started) }

func (h *Host) applyLoads() {
	for len(h.queue) > 0 {
		l := h.queue[0]
		select {
		case <-l.done:
		default:
			return
		}
		h.queue = h.queue[1:]
		h.taken++
		if l.err == nil && l.apply != nil {
			l.err = h.attempt(l.apply)
		}
		if l.err != nil {
			err := fmt.Errorf("%s: loading %s: %w", l.by.label, l.name, l.err)
			h.Report(err)
			if !h.loaded {
				h.loadErrors, h.quit = append(h.loadErrors, err), true
			}
		}
	}
}

// finishLoading reports whether the game has started.
func (h *Host) finishLoading() bool {
	h.applyLoads()
	if !h.loaded && len(h.queue) == 0 && h.loadErrors == nil {
		h.loaded = true
		Loaded.Emit(h, struct{}{})
	}
	return h.loaded
}
