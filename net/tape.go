package net

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	pack "github.com/jengine-go/jengine/package"
)

// tapeVersion starts every item in a recording. The rest of the item is a tapedEvent or tapedResponse in JSON.
const tapeVersion = 1

// tape passes all that the network tells an engine through [pack.Host.Outside]. A nil tape passes it straight on.
type tape struct{ host *pack.Host }

func (t *tape) replaying() bool { return t != nil && t.host.Replaying() }

// pass gives the game what was decoded from the items, so that it sees the same in a recording as in its replay.
func pass[T, Stored any](t *tape, channel string, fetch func() []T, store func(T) Stored, load func(Stored) T) []T {
	if t == nil || pack.Get[pack.Tape](t.host) == nil {
		return fetch()
	}
	var values []T
	for _, item := range t.host.Outside(channel, func() (items [][]byte) {
		for _, value := range fetch() {
			text, err := json.Marshal(store(value))
			t.host.Report(err)
			items = append(items, append([]byte{tapeVersion}, text...))
		}
		return items
	}) {
		stored, err := decodeItem[Stored](item)
		if err != nil {
			t.host.Report(fmt.Errorf("the recording's channel %s, in frame %d: %w", channel, t.host.Frame(), err))
			continue
		}
		values = append(values, load(stored))
	}
	return values
}

func decodeItem[Stored any](item []byte) (stored Stored, err error) {
	if len(item) == 0 {
		return stored, errors.New("an item is empty")
	}
	if item[0] != tapeVersion {
		return stored, fmt.Errorf("an item is of version %d, and this engine reads version %d", item[0], tapeVersion)
	}
	err = json.Unmarshal(item[1:], &stored)
	return stored, err
}

// tapedTransport is a transport whose only word to the game is what Poll returns.
type tapedTransport struct {
	tape    *tape
	inner   Transport // nil in a replay
	refused int
}

// Send reports a refusal in the next Poll, because whether there is room depends on the network.
func (t *tapedTransport) Send(m Message) error {
	if t.inner != nil && t.inner.Send(m) != nil {
		t.refused++
	}
	return nil
}

func (t *tapedTransport) Poll() []Event {
	return pass(t.tape, "net.socket", func() []Event {
		events := t.inner.Poll()
		if t.refused > 0 {
			events, t.refused = slices.Insert(events, 0, Event{Kind: EventLoss, Unsent: t.refused}), 0
		}
		return events
	}, storeEvent, loadEvent)
}

func (t *tapedTransport) Close() {
	if t.inner != nil {
		t.inner.Close()
	}
}

type tapedEvent struct {
	Kind        EventKind `json:"kind"`
	Subprotocol string    `json:"subprotocol,omitempty"`
	Data        []byte    `json:"data,omitempty"`
	Binary      bool      `json:"binary,omitempty"`
	Dropped     int       `json:"dropped,omitempty"`
	Unsent      int       `json:"unsent,omitempty"`
	Code        int       `json:"code,omitempty"`
	Reason      string    `json:"reason,omitempty"`
	Cause       string    `json:"cause,omitempty"` // a key of causes
}

// causes names the errors that errors.Is still finds after a trip through a recording.
func causes() map[string]error {
	return map[string]error{"size": ErrTooLarge, "timeout": ErrTimeout, "host": ErrHostNotAllowed}
}

type tapedError struct {
	text  string
	cause error
}

func (e *tapedError) Error() string { return e.text }
func (e *tapedError) Unwrap() error { return e.cause }

func storeEvent(e Event) tapedEvent {
	stored := tapedEvent{
		Kind: e.Kind, Subprotocol: e.Subprotocol, Data: e.Message.Data, Binary: e.Message.Binary, Dropped: e.Dropped, Unsent: e.Unsent,
	}
	if closed, ok := errors.AsType[*CloseError](e.Err); ok && e.Kind == EventClose {
		stored.Code, stored.Reason = closed.Code, closed.Reason
	} else if e.Err != nil {
		stored.Reason = e.Err.Error()
		for name, cause := range causes() {
			if errors.Is(e.Err, cause) {
				stored.Cause = max(stored.Cause, name)
			}
		}
	}
	return stored
}

func loadEvent(s tapedEvent) Event {
	switch s.Kind {
	case EventClose:
		return closure(s.Code, s.Reason)
	case EventError:
		return failure(&tapedError{s.Reason, causes()[s.Cause]})
	default:
		return Event{Kind: s.Kind, Subprotocol: s.Subprotocol, Message: Message{s.Data, s.Binary}, Dropped: s.Dropped, Unsent: s.Unsent}
	}
}

// tapedResponse keeps as bytes what may not be UTF-8.
type tapedResponse struct {
	Ticket  int               `json:"ticket"`
	ID      []byte            `json:"id"`
	OK      bool              `json:"ok,omitempty"`
	Status  int               `json:"status,omitempty"`
	Headers map[string]string `json:"headers,omitempty"`
	Body    []byte            `json:"body,omitempty"`
	Error   string            `json:"error,omitempty"`
}

func (t *tape) responses(fetch func() []Response) []Response {
	return pass(t, "net.http", fetch, func(r Response) tapedResponse {
		return tapedResponse{r.ticket, []byte(r.ID), r.OK, r.Status, r.Headers, []byte(r.Body), r.Error}
	}, func(s tapedResponse) Response {
		return Response{string(s.ID), s.OK, s.Status, s.Headers, string(s.Body), s.Error, s.Ticket}
	})
}
