package net

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"
)

// BadLine is a poor network, for trying a game on. Like TCP, it never reorders messages, and loses none unless it is cut.
// The zero value is a perfect line.
type BadLine struct {
	// Delay is how long a message takes, each way. Jitter is the most that is added to that, at random.
	Delay, Jitter time.Duration
	// CutEvery is how long a connection lasts, from half of this to one and a half. If it is zero there are no cuts.
	CutEvery time.Duration
	// CutFor is how long a cut is silent, losing all that is on its way, before both ends learn that the connection has gone.
	CutFor time.Duration
	// Seed decides the jitter and the cuts.
	Seed uint64
}

var errCut = errors.New("the line was cut, as WithBadLine asks")

// WithBadLine makes every connection a poor one, whether it is a socket or comes from [WithDialer]. In an engine its time is
// that of the frames, so a test that steps them repeats exactly.
func WithBadLine(line BadLine) Option {
	return func(c *config) {
		times := []time.Duration{line.Delay, line.Jitter, line.CutEvery, line.CutFor}
		if slices.Min(times) < 0 || slices.Max(times) > 24*time.Hour {
			c.err = errors.Join(c.err, fmt.Errorf("WithBadLine: each time must be from 0 to a day: %+v", line))
		}
		started := time.Now()
		c.weather = &weather{BadLine: line, dice: rand.New(rand.NewPCG(line.Seed, 0)), now: func() time.Duration { return time.Since(started) }}
	}
}

// weather is what the connections of one engine, or one Conn, share of a bad line. It belongs to their goroutine.
type weather struct {
	BadLine
	dice *rand.Rand
	now  func() time.Duration
}

func (w *weather) upTo(most time.Duration) time.Duration {
	return time.Duration(w.dice.Int64N(int64(most) + 1))
}

// spoil returns a transport that is on the bad line.
func (w *weather) spoil(inner Transport) Transport {
	t := &badTransport{weather: w, inner: inner}
	if w.CutEvery > 0 {
		t.cutAt = w.now() + w.CutEvery/2 + w.upTo(w.CutEvery)
	}
	return t
}

// badTransport holds back what another transport sends and receives.
type badTransport struct {
	*weather
	inner   Transport
	out, in []delayed
	cutAt   time.Duration // 0 for never
}

type delayed struct {
	due   time.Duration
	event Event
}

func (t *badTransport) isCut() bool { return t.cutAt > 0 && t.now() >= t.cutAt }

func (t *badTransport) hold(queue *[]delayed, e Event) {
	*queue = append(*queue, delayed{due: t.now() + t.Delay + t.upTo(t.Jitter), event: e})
}

// release returns the events at the front of a queue that are due. One that is late holds up those behind it.
func (t *badTransport) release(queue *[]delayed) (due []Event) {
	for len(*queue) > 0 && (*queue)[0].due <= t.now() {
		due = append(due, (*queue)[0].event)
		*queue = (*queue)[1:]
	}
	return due
}

func (t *badTransport) Send(m Message) error {
	m.Data = bytes.Clone(m.Data)
	t.hold(&t.out, Event{Message: m})
	return nil
}

func (t *badTransport) Poll() []Event {
	if t.isCut() {
		if t.now() < t.cutAt+t.CutFor {
			return nil
		}
		return []Event{errorEvent(errCut)}
	}
	for _, e := range t.release(&t.out) {
		if t.inner.Send(e.Message) != nil {
			t.hold(&t.in, Event{Kind: EventLoss, Unsent: 1})
		}
	}
	for _, e := range t.inner.Poll() {
		t.hold(&t.in, e)
	}
	return t.release(&t.in)
}

// Close sends what is on its way at once, since nothing polls a closed transport.
func (t *badTransport) Close() {
	for _, held := range t.out {
		if !t.isCut() {
			_ = t.inner.Send(held.event.Message) // nobody is left to tell
		}
	}
	t.inner.Close()
}
