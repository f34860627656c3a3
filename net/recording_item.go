package net

import (
	"encoding/json"
	"errors"
	"fmt"
)

// itemVersion is the first byte of every item in a recording. The rest is a storedEvent or storedResponse in JSON.
const itemVersion = 1

// decodeItem checks an item's version, and decodes its JSON.
func decodeItem[Stored any](item []byte) (stored Stored, err error) {
	if len(item) == 0 {
		return stored, errors.New("an item is empty")
	}
	if item[0] != itemVersion {
		return stored, fmt.Errorf("an item is of version %d, and this engine reads version %d", item[0], itemVersion)
	}
	err = json.Unmarshal(item[1:], &stored)
	return stored, err
}

// storedEvent is an [Event] as a recording holds it.
type storedEvent struct {
	Kind        EventKind `json:"kind"`
	Subprotocol string    `json:"subprotocol,omitempty"`
	Data        []byte    `json:"data,omitempty"`
	Binary      bool      `json:"binary,omitempty"`
	Dropped     int       `json:"dropped,omitempty"`
	Unsent      int       `json:"unsent,omitempty"`
	Code        int       `json:"code,omitempty"`
	Reason      string    `json:"reason,omitempty"` // of a close, or the text of an error
	Cause       string    `json:"cause,omitempty"`  // a key of storedCauses
}

// storedCauses names the errors that errors.Is still finds in an error that has been recorded and read back.
func storedCauses() map[string]error {
	return map[string]error{"size": ErrTooLarge, "timeout": ErrTimeout, "host": ErrHostNotAllowed}
}

// loadedError is an error that was read back from a recording.
type loadedError struct {
	text  string
	cause error // one of storedCauses, or nil
}

func (e *loadedError) Error() string { return e.text }
func (e *loadedError) Unwrap() error { return e.cause }

func storeEvent(e Event) storedEvent {
	stored := storedEvent{
		Kind:        e.Kind,
		Subprotocol: e.Subprotocol,
		Data:        e.Message.Data,
		Binary:      e.Message.Binary,
		Dropped:     e.Dropped,
		Unsent:      e.Unsent,
	}
	if closed, ok := errors.AsType[*CloseError](e.Err); ok && e.Kind == EventClose {
		stored.Code = closed.Code
		stored.Reason = closed.Reason
		return stored
	}
	if e.Err == nil {
		return stored
	}
	stored.Reason = e.Err.Error()
	for name, cause := range storedCauses() {
		if errors.Is(e.Err, cause) {
			stored.Cause = max(stored.Cause, name) // if several match, the choice must not depend on the map's order
		}
	}
	return stored
}

func loadEvent(stored storedEvent) Event {
	switch stored.Kind {
	case EventClose:
		return closeEvent(stored.Code, stored.Reason)
	case EventError:
		return errorEvent(&loadedError{text: stored.Reason, cause: storedCauses()[stored.Cause]})
	default:
		return Event{
			Kind:        stored.Kind,
			Subprotocol: stored.Subprotocol,
			Message:     Message{Data: stored.Data, Binary: stored.Binary},
			Dropped:     stored.Dropped,
			Unsent:      stored.Unsent,
		}
	}
}

// storedResponse is a [Response] as a recording holds it. The ID and the body are bytes because they may not be UTF-8,
// which a JSON string must be.
type storedResponse struct {
	Ticket  int               `json:"ticket"`
	ID      []byte            `json:"id"`
	OK      bool              `json:"ok,omitempty"`
	Status  int               `json:"status,omitempty"`
	Headers map[string]string `json:"headers,omitempty"`
	Body    []byte            `json:"body,omitempty"`
	Error   string            `json:"error,omitempty"`
}

func storeResponse(r Response) storedResponse {
	return storedResponse{
		Ticket:  r.ticket,
		ID:      []byte(r.ID),
		OK:      r.OK,
		Status:  r.Status,
		Headers: r.Headers,
		Body:    []byte(r.Body),
		Error:   r.Error,
	}
}

func loadResponse(stored storedResponse) Response {
	return Response{
		ticket:  stored.Ticket,
		ID:      string(stored.ID),
		OK:      stored.OK,
		Status:  stored.Status,
		Headers: stored.Headers,
		Body:    string(stored.Body),
		Error:   stored.Error,
	}
}
