package profile

import (
	"io"
	"slices"
	"sync"
	"time"

	pprof "github.com/google/pprof/profile"
	"github.com/jengine-go/jengine/script"
)

// interval is the time between samples.
const interval = time.Millisecond

// recording is the work between one Start and its Stop. It implements [script.Profile].
type recording struct {
	output   io.Writer
	started  time.Time
	stopping chan struct{}
	stopped  chan struct{}

	mu      sync.Mutex // guards the fields below
	joined  []func(time.Duration) bool
	builder *builder // nil once it has finished
}

func newRecording(output io.Writer) *recording {
	return &recording{output: output, started: time.Now(), stopping: make(chan struct{}), stopped: make(chan struct{}), builder: newBuilder()}
}

func (r *recording) Watch(tick func(time.Duration) bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.joined = append(r.joined, tick)
}

func (r *recording) Add(stack []script.StackFrame, spent time.Duration) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.builder != nil {
		r.builder.add(stack, spent)
	}
}

// run ticks until finish is called. A tick that is late stands for all the time since the last.
func (r *recording) run() {
	defer close(r.stopped)
	ticker := time.NewTicker(interval)
	defer ticker.Stop()
	var watchers []func(time.Duration) bool
	last := time.Now()
	for {
		select {
		case <-r.stopping:
			return
		case <-ticker.C:
		}
		elapsed := time.Since(last)
		last = last.Add(elapsed)
		watchers = append(watchers, r.takeJoined()...)
		watchers = slices.DeleteFunc(watchers, func(tick func(time.Duration) bool) bool { return !tick(elapsed) })
	}
}

// takeJoined returns the watchers that are new since it was last called.
func (r *recording) takeJoined() []func(time.Duration) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	joined := r.joined
	r.joined = nil
	return joined
}

// finish ends the recording, and returns what it has gathered.
func (r *recording) finish() *pprof.Profile {
	close(r.stopping)
	<-r.stopped
	r.mu.Lock()
	defer r.mu.Unlock()
	profile := r.builder.finish()
	r.builder, r.joined = nil, nil
	profile.TimeNanos = r.started.UnixNano()
	profile.DurationNanos = time.Since(r.started).Nanoseconds()
	return profile
}
