package net

import (
	"errors"
	"fmt"
)

// Transport carries the messages of one connection, and starts connecting when it is made.
// Its methods are called from one goroutine, and must not block. Give [WithDialer] your own.
type Transport interface {
	// Send takes a message, or returns an error if it cannot. It is called only after [EventOpen].
	Send(m Message) error
	// Poll returns what has happened since the last call, in order.
	Poll() []Event
	// Close sends what it has taken, if it can, and ends the connection. It is called once, and last,
	// even if the connection has ended by itself.
	Close()
}

// Message is one WebSocket message.
type Message struct {
	Data   []byte
	Binary bool // false for text, which is UTF-8
}

// String returns the data as text.
func (m Message) String() string { return string(m.Data) }

// EventKind says what an [Event] is.
type EventKind string

// The kinds of event. Nothing follows EventClose or EventError.
const (
	EventOpen    EventKind = "open"
	EventMessage EventKind = "message"
	EventLoss    EventKind = "loss"  // messages were lost, and the connection goes on
	EventClose   EventKind = "close" // the peer ended the connection in good order
	EventError   EventKind = "error" // it could not be made, or it broke
)

// Event is something that has happened to a [Transport].
type Event struct {
	Kind            EventKind
	Subprotocol     string  // for EventOpen
	Message         Message // for EventMessage
	Dropped, Unsent int     // for EventLoss: how many more were lost, coming in and going out
	Err             error   // for EventError, and for EventClose, where it is a *CloseError
}

// isFinal reports whether the event ends its connection.
func (e Event) isFinal() bool { return e.Kind == EventClose || e.Kind == EventError }

// Errors of a connection, for [errors.Is].
var (
	ErrNotConnected   = errors.New("not connected")
	ErrQueueFull      = errors.New("the queue is full")
	ErrTooLarge       = errors.New("too large")
	ErrTimeout        = errors.New("timed out")
	ErrHostNotAllowed = errors.New("not an allowed host")
)

var errNotText = errors.New("a text message must be UTF-8")

// CloseError is what a peer said as it closed the connection.
type CloseError struct {
	Code   int // as in RFC 6455, where 1000 is an ordinary close
	Reason string
}

func (e *CloseError) Error() string {
	if e.Reason == "" {
		return fmt.Sprintf("the server closed the connection with code %d", e.Code)
	}
	return fmt.Sprintf("the server closed the connection with code %d: %s", e.Code, e.Reason)
}

// normalClosure is the code of RFC 6455 for an ordinary close.
const normalClosure = 1000

func errorEvent(err error) Event { return Event{Kind: EventError, Err: err} }

func closeEvent(code int, reason string) Event {
	return Event{Kind: EventClose, Err: &CloseError{Code: code, Reason: reason}}
}

func (l *Limits) errMessageSize() error {
	return fmt.Errorf("a message from the server is %w: the limit is %d bytes", ErrTooLarge, l.MessageBytes)
}

func (l *Limits) errStalled() error {
	return fmt.Errorf("%w: the server has stopped reading for %v", ErrTimeout, l.PeerTimeout)
}

func (l *Limits) errSlowToOpen() error {
	return fmt.Errorf("%w: the connection did not open in %v", ErrTimeout, l.ConnectTimeout)
}
