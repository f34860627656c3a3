package script

import (
	"io"
	"io/fs"
	"log/slog"
	"math/rand/v2"
	"os"
	"time"
)

// Config is what the options of a VM come to. Backends read it.
type Config struct {
	Output io.Writer
	Logger *slog.Logger
	Files  fs.FS
	Rand   *rand.Rand
	Clock  func() time.Time

	Timeout      time.Duration // 0 for none
	Budget       int64         // steps for one call; 0 for no limit
	MaxDepth     int
	MaxString    int
	ErrorHandler func(owner Instance, err error)

	PlatformMath    bool
	KeepDeletedKeys bool

	NoTimers    bool
	MaxAsync    int
	AsyncRunner func(AsyncCall) // nil for the VM's own

	FrozenLibraries bool
	MaxMemory       int64    // bytes; 0 for no limit
	Profiler        Profiler // nil for none
}

// Option sets up a VM.
type Option func(*Config)

// NewConfig applies options to the defaults.
func NewConfig(opts ...Option) Config {
	c := Config{
		Output: os.Stdout,
		Logger: slog.Default(),
		Rand:   rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64())),
		Clock:  time.Now,

		Timeout: time.Second, MaxDepth: 2000, MaxString: 64 << 20, MaxAsync: 1000,
	}
	for _, opt := range opts {
		opt(&c)
	}
	if c.ErrorHandler == nil {
		c.ErrorHandler = func(_ Instance, err error) { c.Logger.Error(err.Error()) }
	}
	return c
}

// WithOutput sends print to w instead of standard output.
func WithOutput(w io.Writer) Option { return func(c *Config) { c.Output = w } }

// WithLogger sends warn to log instead of the default logger.
func WithLogger(log *slog.Logger) Option { return func(c *Config) { c.Logger = log } }

// WithFiles lets require load modules from fsys. Without it scripts can read no file.
func WithFiles(fsys fs.FS) Option { return func(c *Config) { c.Files = fsys } }

// WithRand sets the source of math.random and Math.random. The default is seeded at random.
func WithRand(r *rand.Rand) Option { return func(c *Config) { c.Rand = r } }

// WithClock sets the time that scripts read. The default is the wall clock.
func WithClock(now func() time.Time) Option { return func(c *Config) { c.Clock = now } }

// WithTimeout limits how long one call into a script may run. The default is a second; zero lifts the limit.
// A script cannot catch the stop, which comes back as [ErrTimeout]. The limit holds under a context with a later deadline too.
func WithTimeout(limit time.Duration) Option { return func(c *Config) { c.Timeout = max(limit, 0) } }

// WithBudget limits the work of one call into a script, so that a runaway is stopped at the same point on every machine
// and under any load. A step is about one turn of a loop or one call; each backend says what it counts. Time spent in
// Go is not counted. A script cannot catch the stop, which comes back as [ErrBudget]. Zero lifts the limit.
//
// The time limit stays in force, for work that cannot be counted: give a long [WithTimeout] with this option.
func WithBudget(steps int64) Option { return func(c *Config) { c.Budget = max(steps, 0) } }

// WithPlatformMath takes powers, exponentials and their like straight from Go's math package, whose last bits differ
// between processors. It is for repeating a run that was made that way. By default they are the same everywhere.
func WithPlatformMath() Option { return func(c *Config) { c.PlatformMath = true } }

// WithKeepDeletedKeys has a Lua table remember every key that it has had, so that one which is set again always has its old
// place in the order of pairs. It is for repeating a run that was made that way. By default, many deleted keys are freed.
func WithKeepDeletedKeys() Option { return func(c *Config) { c.KeepDeletedKeys = true } }

// WithMaxDepth limits how deeply a script's calls may nest, from 50 to 20,000. The default is 2,000.
func WithMaxDepth(calls int) Option {
	return func(c *Config) { c.MaxDepth = min(max(calls, 50), 20000) }
}

// WithMaxString limits the length of a string that a script builds by repeating, padding or joining.
// The default is 64 MiB.
func WithMaxString(length int) Option { return func(c *Config) { c.MaxString = max(length, 0) } }

// WithErrorHandler takes the errors that no call can return: those after a wait, and promises rejected with
// no handler. owner is nil for code that belongs to no instance. The default logs them.
func WithErrorHandler(handle func(owner Instance, err error)) Option {
	return func(c *Config) { c.ErrorHandler = handle }
}

// WithoutTimers is for a VM whose [VM].Advance nobody calls. wait, and JavaScript's setTimeout and its family, are then errors
// that say so. Otherwise each would stay in memory, and never end.
func WithoutTimers() Option { return func(c *Config) { c.NoTimers = true } }

// WithMaxAsync limits how many calls of async functions a VM may have in flight. One more is an error. The default is 1,000.
func WithMaxAsync(calls int) Option { return func(c *Config) { c.MaxAsync = max(calls, 1) } }

// WithAsyncRunner hands every call of an async function to run, which decides when the script hears the result: an engine
// does so at a fixed point of its frame. [CallContext] then waits for none. Without it, a result that no CallContext waits
// for is heard in the first [VM].Advance after it is ready.
func WithAsyncRunner(run func(AsyncCall)) Option { return func(c *Config) { c.AsyncRunner = run } }

// WithFrozenLibraries keeps scripts that share a VM from changing what the others rely on: the language's libraries, the
// registry's names, and the globals that name them. Each such change is an error. Scripts still share the globals that
// they add, and the modules that they require.
func WithFrozenLibraries() Option { return func(c *Config) { c.FrozenLibraries = true } }

// WithMaxMemory stops a script when what the VM's scripts hold, by estimate, passes so many bytes. A script cannot catch
// the stop, which comes back as [ErrMemory]. The real heap can pass the limit by a few times before the stop, and what
// scripts have kept stays until the VM is closed. Zero, the default, lifts the limit.
func WithMaxMemory(bytes int64) Option { return func(c *Config) { c.MaxMemory = max(bytes, 0) } }
