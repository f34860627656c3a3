package net

import (
	"encoding/json"
	"fmt"
	"slices"

	pack "github.com/jengine-go/jengine/package"
)

// The channels of a recording that hold this package's items.
const (
	socketChannel = "net.socket"
	httpChannel   = "net.http"
)

// recorder passes all that an engine learns from the network through [pack.Host.Outside], so that a recording can
// keep it and a replay can supply it. A Conn or Client with no engine has a nil recorder, which records nothing.
// It also keeps a frame that is run again from reaching the network twice.
type recorder struct {
	host *pack.Host
	live map[*recordedTransport]bool `keep:"-"` // those that have neither ended nor been closed

	dials     firstResults[*recordedTransport]
	events    firstResults[[]Event]
	responses firstResults[[]Response]
}

func newRecorder(h *pack.Host) *recorder {
	return &recorder{
		host: h, live: map[*recordedTransport]bool{},
		dials: newFirstResults[*recordedTransport](), events: newFirstResults[[]Event](), responses: newFirstResults[[]Response](),
	}
}

func (r *recorder) replaying() bool { return r != nil && r.host.Replaying() }

func (r *recorder) rerunning() bool { return r != nil && r.host.Rerunning() }

// forgetFrame lets go of what only a second run of the frame could need.
func (r *recorder) forgetFrame() {
	clear(r.dials.results)
	clear(r.events.results)
	clear(r.responses.results)
}

// dial returns a transport around the one that open returns. In a replay it opens none.
func (r *recorder) dial(open func() Transport) *recordedTransport {
	dialed := r.dials.call(r.host, func() *recordedTransport {
		t := &recordedTransport{recorder: r}
		if !r.replaying() {
			t.inner = open()
		}
		r.live[t] = true
		return t
	})
	if dialed == nil { // only the frame's second run dials, which the sync test is about to report
		return &recordedTransport{recorder: r}
	}
	return dialed
}

// recordEvents returns what poll returns, or in a replay what it returned when it was recorded.
func (r *recorder) recordEvents(poll func() []Event) []Event {
	return r.events.call(r.host, func() []Event { return recordOrReplay(r, socketChannel, poll, storeEvent, loadEvent) })
}

// recordResponses is recordEvents for HTTP responses.
func (r *recorder) recordResponses(poll func() []Response) []Response {
	if r == nil {
		return poll()
	}
	return r.responses.call(r.host, func() []Response { return recordOrReplay(r, httpChannel, poll, storeResponse, loadResponse) })
}

// recordOrReplay records what poll returns, or in a replay returns the recorded values without calling poll.
// store and load convert a value to and from its form in a recording. While it records, it too returns values that
// were decoded from the items, so that the game sees exactly what it will see in the replay.
func recordOrReplay[T, Stored any](r *recorder, channel string, poll func() []T, store func(T) Stored, load func(Stored) T) []T {
	if pack.Get[pack.Tape](r.host) == nil {
		return poll()
	}
	pollItems := func() (items [][]byte) {
		for _, value := range poll() {
			text, err := json.Marshal(store(value))
			r.host.Report(err)
			items = append(items, append([]byte{itemVersion}, text...))
		}
		return items
	}
	var values []T
	for _, item := range r.host.Outside(channel, pollItems) {
		stored, err := decodeItem[Stored](item)
		if err != nil {
			r.host.Report(fmt.Errorf("the recording's channel %s, in frame %d: %w", channel, r.host.FramesRun(), err))
			continue
		}
		values = append(values, load(stored))
	}
	return values
}

// recordedTransport is the transport of an engine's connection. The game learns about the network only from its Poll,
// so recording what Poll returns is enough for a replay.
type recordedTransport struct {
	recorder *recorder
	inner    Transport // nil in a replay
	refused  int       // messages that inner has refused since the last Poll

	// How far it has come. A snapshot does not rewind this.
	opening, final *Event // nil until they have been polled
	closed         bool   // by the game
}

// Send never fails. It reports a refusal in the next Poll, because whether there is room depends on the network.
func (t *recordedTransport) Send(m Message) error {
	if t.inner == nil || t.recorder.rerunning() {
		return nil
	}
	if err := t.inner.Send(m); err != nil {
		t.refused++
	}
	return nil
}

func (t *recordedTransport) Poll() []Event {
	events := t.recorder.recordEvents(t.pollInner)
	for i := range events {
		if events[i].Kind == EventOpen {
			t.opening = new(events[i])
		} else if events[i].isFinal() {
			t.final = new(events[i])
			delete(t.recorder.live, t)
		}
	}
	return events
}

// pollInner returns the inner transport's events, after one that counts the messages it has refused.
func (t *recordedTransport) pollInner() []Event {
	if t.inner == nil {
		return nil
	}
	events := t.inner.Poll()
	if t.refused > 0 {
		events = slices.Insert(events, 0, Event{Kind: EventLoss, Unsent: t.refused})
		t.refused = 0
	}
	return events
}

func (t *recordedTransport) Close() {
	if t.closed || t.recorder.rerunning() {
		return
	}
	t.closed = true
	delete(t.recorder.live, t)
	if t.inner != nil {
		t.inner.Close()
	}
}
