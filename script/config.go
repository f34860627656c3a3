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
	Now    func() time.Time
}

// Option sets up a VM.
type Option func(*Config)

// NewConfig applies options to the defaults.
func NewConfig(opts ...Option) Config {
	c := Config{
		Output: os.Stdout,
		Logger: slog.Default(),
		Rand:   rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64())),
		Now:    time.Now,
	}
	for _, opt := range opts {
		opt(&c)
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
func WithClock(now func() time.Time) Option { return func(c *Config) { c.Now = now } }
