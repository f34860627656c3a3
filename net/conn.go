package net

import (
	"bytes"
	"context"
	"slices"
	"unicode/utf8"
)

// State is how a connection stands.
type State string

// The states. A connection that is Closed or Failed never tries again by itself.
const (
	Disconnected State = "disconnected" // it has no URL
	Connecting   State = "connecting"
	Connected    State = "connected"
	Closed       State = "closed" // by the server, in good order
	Failed       State = "failed"
)

// Enum lists the states, for tools.
func (State) Enum() []string {
	return []string{string(Disconnected), string(Connecting), string(Connected), string(Closed), string(Failed)}
}

// Conn is a connection for a game loop: call [Conn.Pump] once a frame, then [Conn.Drain]. Only
// [Conn.Shutdown] blocks. It belongs to one goroutine.
type Conn struct {
	config  *config `keep:"-"`
	dial    func(url string) Transport
	isMuted func() bool // whether sends are dropped; it may be nil
	workers *workers    `keep:"-"` // nil if an engine looks after the goroutines

	transport Transport   `keep:"-"` // nil unless it is connecting or connected
	closing   []Transport `keep:"-"` // closed, and yet to say whether all was sent; replaced, never changed, as snapshots share it
	inbox     queue

	url, subprotocol string
	state            State
	err              error `keep:"-"`
	dropped, unsent  int
}

// NewConn returns a disconnected connection that needs no engine. In a game prefer [System.NewConn],
// which recordings can replay.
func NewConn(opts ...Option) *Conn {
	c := &Conn{config: configure(opts), workers: &workers{}, state: Disconnected}
	c.dial = func(url string) Transport { return c.config.dial(url, c.workers) }
	return c
}

// Connect closes the present connection and starts one to a ws://, wss:// or js: URL, or to none for "".
// If it fails, even for a malformed URL, [Conn.State] and [Conn.Err] say so after a Pump.
func (c *Conn) Connect(url string) {
	c.Close()
	if url != "" {
		c.transport = c.dial(url)
		c.url = url
		c.state = Connecting
	}
}

// Close disconnects. What is queued is still sent, in the background, and what has been pumped can still be drained.
func (c *Conn) Close() {
	if c.transport != nil {
		c.transport.Close()
		c.closing = append(slices.Clip(c.closing), c.transport)
	}
	c.end(Disconnected, nil)
	c.url = ""
	c.subprotocol = ""
}

// end lets go of the transport, and records why there is none.
func (c *Conn) end(state State, err error) {
	c.transport = nil
	c.state = state
	c.err = err
}

// Shutdown closes the connection and waits for what is queued to be sent, for a program that is about to exit.
// If ctx ends first, it cuts the connection and returns the context's error. It does not wait in a browser,
// nor for a connection from [System.NewConn], which the engine waits for as it closes.
func (c *Conn) Shutdown(ctx context.Context) (err error) {
	c.Close()
	if c.workers != nil {
		err = c.workers.wait(ctx)
		c.Pump()
	}
	return err
}

// Send queues a text message. Those sent while connecting go out in order once the connection opens.
// A refusal, such as [ErrNotConnected] or [ErrQueueFull], also counts in [Conn.Unsent].
func (c *Conn) Send(text string) error { return c.send(Message{Data: []byte(text)}) }

// SendBinary is [Conn.Send] for a binary message. It copies data.
func (c *Conn) SendBinary(data []byte) error {
	return c.send(Message{Data: bytes.Clone(data), Binary: true})
}

func (c *Conn) send(m Message) (err error) {
	switch {
	case c.isMuted != nil && c.isMuted():
	case c.transport == nil:
		err = ErrNotConnected
	case !m.Binary && !utf8.Valid(m.Data):
		err = errNotText
	default:
		err = c.transport.Send(m)
	}
	if err != nil {
		c.unsent++
	}
	return err
}

// Pump takes in what has happened since the last call. The state changes, and messages arrive, only here.
func (c *Conn) Pump() {
	c.pollClosing()
	if c.transport == nil {
		return
	}
	events := c.transport.Poll()
	inboxRoom := c.config.QueueMessages - len(c.inbox.messages)
	c.inbox.messages = slices.Grow(c.inbox.messages, min(len(events), inboxRoom))
	for _, e := range events {
		c.apply(e)
	}
}

// apply takes in one of the transport's events.
func (c *Conn) apply(e Event) {
	switch e.Kind {
	case EventOpen:
		c.state = Connected
		c.subprotocol = e.Subprotocol
	case EventMessage:
		if !c.inbox.push(e.Message, &c.config.Limits) {
			c.dropped++
		}
	case EventLoss:
		c.dropped += e.Dropped
		c.unsent += e.Unsent
	case EventClose:
		c.end(Closed, e.Err)
	case EventError:
		c.end(Failed, e.Err)
	}
}

// pollClosing counts what the closed transports failed to send, and forgets each one after its final event.
func (c *Conn) pollClosing() {
	c.closing = slices.DeleteFunc(slices.Clone(c.closing), func(t Transport) (ended bool) {
		for _, e := range t.Poll() {
			c.unsent += e.Unsent
			if e.isFinal() {
				ended = true
			}
		}
		return ended
	})
}

// Drain returns the messages that have been pumped since the last call, oldest first. They are yours to keep.
func (c *Conn) Drain() []Message { return c.inbox.take() }

// URL returns what was given to Connect, or "" if it is [Disconnected].
func (c *Conn) URL() string { return c.url }

// State returns the state as of the last Connect, Close or Pump.
func (c *Conn) State() State { return c.state }

// Err returns why the connection is [Failed], or a *[CloseError] if it is [Closed], or else nil.
func (c *Conn) Err() error { return c.err }

// Subprotocol returns the one that the server chose, if any.
func (c *Conn) Subprotocol() string { return c.subprotocol }

// Dropped returns how many messages have arrived to find a queue full, since the Conn was made.
func (c *Conn) Dropped() int { return c.dropped }

// Unsent returns how many messages were refused, or were still queued when a connection ended, since the Conn
// was made. Only a reply from the server can prove that the others arrived.
func (c *Conn) Unsent() int { return c.unsent }

// live reports whether the connection is connecting or connected.
func (c *Conn) live() bool { return c.transport != nil }
