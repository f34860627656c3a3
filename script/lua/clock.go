package lua

import (
	"sync/atomic"
	"time"
)

const (
	// alarmsPerLimit is how many of the alarm's intervals fit in the time limit. A call may be given one interval too many.
	alarmsPerLimit   = 100
	minAlarmInterval = time.Millisecond
)

// clock tells a VM the time for its time limit. Reading the time costs as much as a quick command does, so an alarm on a timer's
// goroutine says when a reading is due. Only a reading sets the alarm again, so an idle VM costs nothing.
//
// An alarm that is late means that the whole process stood still, as it does in a debugger, or that no timer could fire, as in
// WebAssembly. One such gap cannot use up the limit alone.
type clock struct {
	limit time.Duration // 0 for none; no reading is then ever due
	epoch time.Time
	alarm *time.Timer

	rangAt      atomic.Int64  // since epoch; 0 while the alarm is set
	lastReading time.Duration // since epoch
	counted     time.Duration // what the clock shows; never 0
	wasSlow     bool          // the last two readings were far apart
}

func newClock(limit time.Duration) *clock {
	c := &clock{limit: limit, epoch: time.Now(), counted: 1}
	if limit != 0 {
		c.alarm = time.AfterFunc(c.interval(), c.ring)
	}
	return c
}

func (c *clock) interval() time.Duration { return max(c.limit/alarmsPerLimit, minAlarmInterval) }

func (c *clock) ring() { c.rangAt.Store(int64(time.Since(c.epoch))) }

func (c *clock) isDue() bool { return c.rangAt.Load() != 0 }

// read returns what the clock showed when this reading fell due, or now if it has not, and what it shows now.
func (c *clock) read() (dueAt, now time.Duration) {
	rangAt := time.Duration(c.rangAt.Load())
	reading := time.Since(c.epoch)
	sinceDue := time.Duration(0)
	if rangAt != 0 {
		sinceDue = reading - max(rangAt, c.lastReading)
		c.rangAt.Store(0)
		c.alarm.Reset(c.interval())
	}
	gap := reading - c.lastReading
	dueAt = c.counted + min(gap-sinceDue, max(c.limit/4, c.interval()))
	c.counted = dueAt + sinceDue
	c.lastReading = reading
	c.wasSlow = gap > c.interval()
	return dueAt, c.counted
}

// skip leaves the time since the last reading uncounted.
func (c *clock) skip() { c.lastReading = time.Since(c.epoch) }

// stop stops the alarm. A call that is still in progress is then timed by its instructions' readings alone.
func (c *clock) stop() {
	if c.alarm != nil {
		c.alarm.Stop()
	}
}
