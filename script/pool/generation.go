package pool

import (
	"context"
	"io/fs"
	"time"
)

// The pause between two tries to replace a VM starts at the first of these, and doubles up to the second.
const (
	firstRetryPause = 10 * time.Millisecond
	lastRetryPause  = 5 * time.Second
)

// generation is the VMs that run one version of the sources.
type generation struct {
	opener  *opener
	sources sources
	// idle has a place for each VM. Whoever takes one out puts one back: the same, a new one, or nil if the generation
	// was retired before a new one was ready.
	idle chan *worker

	serving context.Context // has the values that the first VMs were warmed with, and ends when the generation is retired
	retire  context.CancelFunc
}

// newGeneration copies the sources and warms every VM. If one fails, it closes the others.
func newGeneration(ctx context.Context, opener *opener, files fs.FS, names []string) (*generation, error) {
	copied, err := copySources(files, names, opener.config.Backend.Extensions())
	if err != nil {
		return nil, err
	}
	g := &generation{opener: opener, sources: copied, idle: make(chan *worker, opener.config.Size)}
	for range cap(g.idle) {
		w, err := opener.open(ctx, copied)
		if err != nil {
			g.closeVMs(len(g.idle))
			return nil, err
		}
		g.idle <- w
	}
	g.serving, g.retire = context.WithCancel(context.WithoutCancel(ctx))
	return g, nil
}

func (g *generation) isRetired() bool { return g.serving.Err() != nil }

// drain closes every VM of a retired generation, waiting for those that are in use.
func (g *generation) drain() { g.closeVMs(cap(g.idle)) }

func (g *generation) closeVMs(count int) {
	for range count {
		if w := <-g.idle; w != nil {
			w.vm.Close()
		}
	}
}

// replace closes a VM and fills its place. It keeps trying, since a source's top level or the Warm hook may need something
// that is down for a while.
func (g *generation) replace(old *worker) {
	var fresh *worker
	defer func() { g.idle <- fresh }()
	old.vm.Close()

	for pause := firstRetryPause; !g.isRetired(); pause = min(2*pause, lastRetryPause) {
		var err error
		fresh, err = g.opener.open(g.serving, g.sources)
		if err == nil || g.isRetired() {
			return
		}
		g.opener.logger.Error("a pool cannot replace a VM, and will try again", "error", err)
		select {
		case <-time.After(pause):
		case <-g.serving.Done():
		}
	}
}
