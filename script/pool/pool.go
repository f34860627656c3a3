package pool

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/jengine-go/jengine/script"
)

// ErrBusy is the result of a call whose context ended while it waited for a VM. No script has run. The error wraps the
// context's too.
var ErrBusy = errors.New("no VM of the pool came free in time")

// ErrClosed is the result of using a pool that has been closed.
var ErrClosed = errors.New("the pool has been closed")

// Config says how a pool opens its VMs. Backend and Registry are needed.
type Config struct {
	Backend  script.Backend
	Registry *script.Registry
	// Options are given to every VM, so a writer or a function among them must be safe for concurrent use. The source of
	// [script.WithRand] only seeds one for each VM, and the pool's files take the place of [script.WithFiles].
	Options []script.Option
	// Size is the number of VMs, and so of calls at once. Zero means GOMAXPROCS. Scripts that wait for async functions need more.
	Size int
	// Warm, if it is set, is given each VM after its sources have loaded and before it serves. It can set globals, or refuse
	// sources that lack a function. It may be called from several goroutines at once. ctx has the values of the context that
	// New or Swap was given, also for a VM that later replaces another.
	Warm func(ctx context.Context, vm script.VM) error
}

// Pool is a set of VMs that run the same sources. It is safe for concurrent use.
type Pool struct {
	opener  *opener
	current atomic.Pointer[generation]

	swapTurn chan struct{}  // full while a Swap or Close is at work
	draining sync.WaitGroup // the generations that have been retired, until their VMs are closed

	open context.Context // ends when Close begins
	shut context.CancelFunc

	waiting, calls, replaced, swaps atomic.Int64
}

// New opens a pool, and returns once all its VMs have loaded the named files, in order. ctx bounds only that work.
//
// Scripts can require the other files. The pool first copies every file that has one of the backend's extensions, and for
// JavaScript .cjs and .json, leaving out hidden files, node_modules and folders behind a symbolic link. So a later edit changes
// nothing until [Pool.Swap]. Put npm packages in a folder named bundled_modules.
// For sources that are in memory, use a [testing/fstest.MapFS]. For a pool that only evaluates expressions, pass nil and no names.
func New(ctx context.Context, config Config, files fs.FS, names ...string) (*Pool, error) {
	switch {
	case ctx == nil:
		return nil, script.ErrNilContext
	case config.Backend == nil || config.Registry == nil:
		return nil, errors.New("a pool needs a Backend and a Registry")
	case config.Size < 0:
		return nil, fmt.Errorf("a pool cannot have a Size of %d", config.Size)
	}
	config.Size = cmp.Or(config.Size, runtime.GOMAXPROCS(0))
	config.Options = slices.Clone(config.Options)

	p := &Pool{opener: newOpener(config), swapTurn: make(chan struct{}, 1)}
	first, err := newGeneration(ctx, p.opener, files, names)
	if err != nil {
		return nil, err
	}
	p.current.Store(first)
	p.open, p.shut = context.WithCancel(context.Background())
	return p, nil
}

// Swap warms a whole new set of VMs as [New] does, while the old ones serve. If that fails, the old ones stay.
//
// Otherwise every call that gets a VM after Swap has returned gets a new one. Calls under way finish on their old VMs, which are
// then closed; Swap does not wait for them. Swaps take turns, and each reads its files when its turn comes.
func (p *Pool) Swap(ctx context.Context, files fs.FS, names ...string) error {
	if ctx == nil {
		return script.ErrNilContext
	}
	select {
	case p.swapTurn <- struct{}{}:
		defer func() { <-p.swapTurn }()
	case <-p.open.Done():
	case <-ctx.Done():
		return fmt.Errorf("waiting for another swap: %w", ctx.Err())
	}
	if p.open.Err() != nil {
		return ErrClosed
	}

	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	unlink := context.AfterFunc(p.open, cancel) // so that Close need not wait for a slow load
	defer unlink()
	next, err := newGeneration(ctx, p.opener, files, names)
	switch {
	case err != nil && p.open.Err() != nil:
		return ErrClosed
	case err != nil:
		return err
	}
	p.retire(p.current.Swap(next))
	p.swaps.Add(1)
	return nil
}

// Close refuses new calls and those that wait for a VM, lets the calls under way finish, and closes every VM. To hurry it, end
// those calls' contexts. Do not call it from inside a call, which it would wait for. It may be called more than once.
func (p *Pool) Close() {
	p.shut()
	p.swapTurn <- struct{}{}
	defer func() { <-p.swapTurn }()
	if last := p.current.Load(); !last.isRetired() {
		p.retire(last)
	}
	p.draining.Wait()
}

// retire stops a generation from serving, and has its VMs closed as they come back. The caller holds swapTurn.
func (p *Pool) retire(g *generation) {
	g.retire()
	p.draining.Go(g.drain)
}

// Stats is a pool's load at one moment, and its counts since [New].
type Stats struct {
	Size    int // VMs, not counting old ones that still finish a call
	Idle    int // of those, how many are warm and free
	Waiting int // calls that wait for one

	Calls    int64 // how often a VM has been lent
	Replaced int64 // VMs that were dropped because a call on them was stopped
	Swaps    int64 // that succeeded
}

// Stats returns the pool's figures. Each is read on its own, so under load they may not add up.
func (p *Pool) Stats() Stats {
	return Stats{
		Size:     p.opener.config.Size,
		Idle:     len(p.current.Load().idle),
		Waiting:  int(p.waiting.Load()),
		Calls:    p.calls.Load(),
		Replaced: p.replaced.Load(),
		Swaps:    p.swaps.Load(),
	}
}
