package pack

import (
	"context"
	"errors"
	"fmt"
	"slices"
)

// Load runs fetch on a goroutine of its own, and holds back the first scene until it is done. fetch must
// not touch the engine: it returns apply, which may, or nil. Applies run on the engine's goroutine in the
// order that their loads began. If a load fails the game does not start. ctx ends when the engine closes.
// Under the sync test, a load that a frame begins is fetched twice and applied once.
func (h *Host) Load(name string, fetch func(ctx context.Context) (apply func() error, err error)) {
	label := h.owner.label + ": loading " + name
	if h.Rerunning() {
		h.loads.dropUndone(label)
	}
	h.loads.start(label, h.syncTest.isChecking() && !h.Rerunning(), fetch)
}

// WaitForLoads blocks until every load is done, so that the next step is a real frame.
// It returns the errors of those that failed.
func (h *Host) WaitForLoads(ctx context.Context) error { return h.loads.wait(ctx) }

// LoadErr returns the errors of the loads that kept the game from starting, or nil.
func (h *Host) LoadErr() error { return h.loads.err() }

// finishLoading applies the loads that are done, and reports whether the game has started.
func (h *Host) finishLoading() bool {
	if !h.syncTest.isChecking() {
		h.loads.applyFinished()
	}
	if h.loads.tryStartGame() {
		Loaded.Emit(h, struct{}{})
	}
	return h.loads.hasGameStarted()
}

// loads runs packages' slow work in the background, and applies the results in order.
type loads struct {
	reporter *reporter

	ctx       context.Context
	cancelCtx context.CancelFunc
	finished  chan struct{} // has a value when some load has finished

	queue          []*load // begun and not yet applied, oldest first
	begun, applied int
	startErrors    []error // of the loads that failed before the game started
	gameStarted    bool
}

// load is one call of Host.Load. Its goroutine sets apply and err, and then closes done.
type load struct {
	label string
	apply func() error
	err   error
	done  chan struct{}

	undone bool // it was begun by the first run of a frame that the sync test runs again
}

func newLoads(reporter *reporter) *loads {
	ctx, cancel := context.WithCancel(context.Background())
	return &loads{reporter: reporter, ctx: ctx, cancelCtx: cancel, finished: make(chan struct{}, 1)}
}

func (ls *loads) cancel()              { ls.cancelCtx() }
func (ls *loads) progress() float64    { return float64(ls.applied) / float64(ls.begun) }
func (ls *loads) failed() bool         { return len(ls.startErrors) > 0 }
func (ls *loads) err() error           { return errors.Join(ls.startErrors...) }
func (ls *loads) hasGameStarted() bool { return ls.gameStarted }

// dropUndone forgets the load that a frame's second run is about to begin again, so that it is applied once.
func (ls *loads) dropUndone(label string) {
	if i := slices.IndexFunc(ls.queue, func(l *load) bool { return l.undone && l.label == label }); i >= 0 {
		ls.queue = slices.Delete(ls.queue, i, i+1)
		ls.begun--
	}
}

func (ls *loads) start(label string, undone bool, fetch func(context.Context) (func() error, error)) {
	l := &load{label: label, done: make(chan struct{}), undone: undone}
	ls.queue = append(ls.queue, l)
	ls.begun++
	go func() {
		defer func() {
			if value := recover(); value != nil {
				l.err = panicError(value)
			}
			close(l.done)
			select {
			case ls.finished <- struct{}{}:
			default: // one signal is enough to wake wait
			}
		}()
		l.apply, l.err = fetch(ls.ctx)
	}()
}

func (ls *loads) wait(ctx context.Context) error {
	for {
		ls.applyFinished()
		if len(ls.queue) == 0 {
			return ls.err()
		}
		select {
		case <-ls.finished:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// applyFinished applies loads from the front of the queue, up to the first that is still running.
func (ls *loads) applyFinished() {
	for len(ls.queue) > 0 {
		l := ls.queue[0]
		select {
		case <-l.done:
		default:
			return
		}
		ls.queue = ls.queue[1:]
		ls.applied++
		if l.err == nil && l.apply != nil {
			l.err = ls.reporter.catch(l.apply)
		}
		if l.err == nil {
			continue
		}
		err := fmt.Errorf("%s: %w", l.label, l.err)
		ls.reporter.report(err)
		if !ls.gameStarted {
			ls.startErrors = append(ls.startErrors, err)
		}
	}
}

// tryStartGame returns true once: the first time that every load is done, if none has failed.
func (ls *loads) tryStartGame() bool {
	if ls.gameStarted || len(ls.queue) > 0 || ls.failed() {
		return false
	}
	ls.gameStarted = true
	return true
}
