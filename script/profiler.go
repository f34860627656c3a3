package script

import "time"

// Profiler is what a VM tells where its time goes. script/profile has the one that go tool pprof reads.
// VMs on many goroutines may share it.
type Profiler interface {
	// Current returns the profile that is being gathered, or nil. A VM asks as each call from Go begins.
	Current() Profile
}

// Profile is one profile in the making. It must be comparable, and safe for concurrent use.
type Profile interface {
	// Watch has tick called at short intervals, on another goroutine, with the time since the last. That ends when the
	// profile does, or when tick returns false.
	Watch(tick func(elapsed time.Duration) bool)
	// Add counts time against a stack of calls, innermost first.
	Add(stack []StackFrame, spent time.Duration)
}

// StackFrame is one call in a stack.
type StackFrame struct {
	Function string
	File     string // "" for a Go function
	Line     int
}

// WithProfiler has a VM report to a profiler whenever that is recording.
func WithProfiler(p Profiler) Option { return func(c *Config) { c.Profiler = p } }
