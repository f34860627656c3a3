package net

import "time"

// WithShutdownGrace changes how long a closing engine waits, so that a test of its last words need not race the clock.
func WithShutdownGrace(grace time.Duration) Option {
	return func(c *config) { c.shutdownGrace = grace }
}
