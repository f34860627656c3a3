// Package profile shows where scripts spend their time, as a file that go tool pprof opens.
//
// Give one [Profiler] to any number of VMs, and start it whenever a profile is wanted:
//
//	var profiler profile.Profiler
//	vm, err := lua.New().Open(reg, script.WithProfiler(&profiler))
//	...
//	err = profiler.Start(file)
//	...
//	err = profiler.Stop()
//
// The profile has each script function and line, and each registered Go function under the name that scripts call it by.
// TypeScript has the lines of its source. The time is the wall clock's, so a Go function that waits is counted while it waits.
// pprof -list finds a script by the name that it was loaded under: run it in that folder, or give it -source_path.
//
// A profiler that is not started costs a VM one atomic read for each call from Go. Sampling needs a second thread, so in
// WebAssembly a profile misses code that never blocks.
package profile

import (
	"errors"
	"fmt"
	"io"
	"sync/atomic"

	"github.com/jengine-go/jengine/script"
)

// ErrStarted is the result of starting a profiler that has not been stopped.
var ErrStarted = errors.New("the script profiler has already been started")

// ErrNotStarted is the result of stopping a profiler that is not running.
var ErrNotStarted = errors.New("the script profiler has not been started")

// Profiler gathers one profile at a time from the VMs that were opened with it in [script.WithProfiler].
// The zero Profiler is ready, and stopped. It is safe for concurrent use.
type Profiler struct{ current atomic.Pointer[recording] }

// Start samples the calls that begin from now on, every millisecond. [Profiler.Stop] writes the profile to w.
func (p *Profiler) Start(w io.Writer) error {
	r := newRecording(w)
	if !p.current.CompareAndSwap(nil, r) {
		return ErrStarted
	}
	go r.run()
	return nil
}

// Stop ends the profile and writes it. The profiler can then be started again.
func (p *Profiler) Stop() error {
	r := p.current.Swap(nil)
	if r == nil {
		return ErrNotStarted
	}
	if err := r.finish().Write(r.output); err != nil {
		return fmt.Errorf("writing the script profile: %w", err)
	}
	return nil
}

// Current implements [script.Profiler], for backends.
func (p *Profiler) Current() script.Profile {
	if r := p.current.Load(); r != nil {
		return r
	}
	return nil
}
