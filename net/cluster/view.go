package cluster

import (
	"context"
	"errors"
	"sync"

	"github.com/jengine-go/jengine/net/cluster/internal/directory"
)

// errCutOff ends whatever was waiting for other nodes.
var errCutOff = errors.New("NATS cannot be reached")

// view shares a node's directory between goroutines, and lets them wait for it to change.
type view struct {
	self string

	mu        sync.Mutex
	directory *directory.Directory
	isCutOff  bool
	// Each of these is closed and replaced when its event comes, and both are when NATS is lost.
	nextReport, nextBeat chan struct{}
}

// moment is how things stood when a view was read.
type moment struct {
	isCutOff             bool
	nextReport, nextBeat <-chan struct{}
}

func newView(self string) *view {
	return &view{self: self, directory: directory.New(self), nextReport: make(chan struct{}), nextBeat: make(chan struct{})}
}

// read lends the directory to a function, which must not block.
func (v *view) read(fn func(*directory.Directory)) moment {
	v.mu.Lock()
	defer v.mu.Unlock()
	fn(v.directory)
	return moment{isCutOff: v.isCutOff, nextReport: v.nextReport, nextBeat: v.nextBeat}
}

func (v *view) now() moment { return v.read(func(*directory.Directory) {}) }

// hear is [directory.Directory.Hear].
func (v *view) hear(report directory.Report) (wantsWhole bool, died []string) {
	v.mu.Lock()
	defer v.mu.Unlock()
	wake(&v.nextReport)
	if report.IsBeat && report.Node == v.self {
		wake(&v.nextBeat)
	}
	return v.directory.Hear(report)
}

// cutOff notes that NATS cannot be reached, and reports whether that is news.
func (v *view) cutOff() (isNews bool) {
	v.mu.Lock()
	defer v.mu.Unlock()
	isNews = !v.isCutOff
	v.isCutOff = true
	wake(&v.nextReport)
	wake(&v.nextBeat)
	return isNews
}

// resume notes that NATS can be reached, and reports whether that is news.
func (v *view) resume() (isNews bool) {
	v.mu.Lock()
	defer v.mu.Unlock()
	isNews = v.isCutOff
	if isNews {
		v.isCutOff = false
		v.directory.Resume()
	}
	return isNews
}

func wake(event *chan struct{}) {
	close(*event)
	*event = make(chan struct{})
}

// waitUntil waits for something that changes only with the node's own heartbeats.
func (v *view) waitUntil(ctx context.Context, isSo func(*directory.Directory) bool) error {
	for {
		var isDone bool
		now := v.read(func(d *directory.Directory) { isDone = isSo(d) })
		if now.isCutOff {
			return errCutOff
		}
		if isDone {
			return nil
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-now.nextBeat:
		}
	}
}
