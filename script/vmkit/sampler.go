package vmkit

import (
	"sync/atomic"
	"time"

	"github.com/jengine-go/jengine/script"
)

// MaxSampleDepth is how many of the innermost calls a profile shows.
const MaxSampleDepth = 64

// TopLevelName is what a profile calls the code of a file that is in no function.
const TopLevelName = "(top level)"

// AnonymousName is what a profile calls a function that has no name.
const AnonymousName = "(anonymous)"

// Sampler connects a VM to its [script.Profiler]. Make one with [NewSampler].
type Sampler struct {
	profiler script.Profiler
	tick     func(script.Profile, time.Duration)
	profile  script.Profile // the last that was joined
	active   bool

	inCall, closed atomic.Bool // for the profile's goroutine
}

// NewSampler returns the Sampler for a VM. tick is called on another goroutine while a sampled call runs. The VM then owes
// the profile that much time, and should add it against the stack that it has next.
func NewSampler(config script.Config, tick func(to script.Profile, elapsed time.Duration)) *Sampler {
	return &Sampler{profiler: config.Profiler, tick: tick}
}

// Begin is called as an outermost call from Go begins. It reports whether that call is sampled.
func (s *Sampler) Begin() bool {
	if s.profiler == nil {
		return false
	}
	profile := s.profiler.Current()
	if profile != s.profile {
		s.join(profile)
	}
	if profile != nil {
		s.active = true
		s.inCall.Store(true)
	}
	return s.active
}

func (s *Sampler) join(profile script.Profile) {
	s.profile = profile
	if profile == nil {
		return
	}
	profile.Watch(func(elapsed time.Duration) bool {
		if s.inCall.Load() {
			s.tick(profile, elapsed)
		}
		return !s.closed.Load()
	})
}

// End is called as a sampled call ends.
func (s *Sampler) End() {
	s.active = false
	s.inCall.Store(false)
}

// Active reports whether the call in progress is sampled.
func (s *Sampler) Active() bool { return s.active }

// Add counts time against a stack of the sampled call, innermost first.
func (s *Sampler) Add(stack []script.StackFrame, spent time.Duration) {
	if s.active && spent > 0 && len(stack) > 0 {
		s.profile.Add(stack, spent)
	}
}

// Close lets the profile forget the VM.
func (s *Sampler) Close() { s.closed.Store(true) }
