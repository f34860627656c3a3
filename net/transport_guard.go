package net

import (
	"cmp"
	"errors"
	"fmt"
	"time"
)

// backgroundTransport is a transport that goes on working after Close, and can be polled until its final event.
// The desktop's socket is one.
type backgroundTransport interface {
	// sendOnOpen takes the messages for a connection that is closed before it is known to be open.
	sendOnOpen(messages []Message)
	// abort cuts the connection. Its final event follows a count of what was unsent.
	abort(why error)
}

// guardedTransport wraps every transport, so that all keep the same rules. It holds messages until the transport opens,
// enforces the timeouts and the size limit, and always ends in exactly one final event, after Close too.
type guardedTransport struct {
	inner     Transport // nil if dialling failed
	limits    *Limits
	held      queue     // messages sent before the transport opened
	lastEvent time.Time // when inner last gave an event, or else when it was dialled
	events    []Event   // for the next Poll

	open    bool // inner has given EventOpen
	closing bool // inner is a backgroundTransport that has been closed
	ended   bool // the final event has been queued
}

func (g *guardedTransport) Send(m Message) error {
	if g.ended {
		return ErrNotConnected
	}
	if g.open {
		return g.inner.Send(m)
	}
	if !g.held.push(m, g.limits) {
		return ErrQueueFull
	}
	return nil
}

func (g *guardedTransport) Poll() []Event {
	if !g.ended {
		arrived := g.inner.Poll()
		g.events = make([]Event, 0, len(arrived))
		for _, e := range arrived {
			g.handle(e)
		}
		g.checkTimeouts(len(arrived) > 0)
	}
	events := g.events
	g.events = nil
	return events
}

// handle checks one of the inner transport's events, and passes it on or ends the connection.
func (g *guardedTransport) handle(e Event) {
	if g.ended {
		return
	}
	switch e.Kind {
	case EventOpen:
		if !g.open {
			g.open = true
			g.events = append(g.events, e)
			g.sendHeld()
		}
	case EventMessage:
		if len(e.Message.Data) > g.limits.MessageBytes {
			g.end(errorEvent(g.limits.errMessageSize()))
			return
		}
		g.events = append(g.events, e)
	case EventLoss:
		g.events = append(g.events, e)
	case EventClose:
		g.end(Event{Kind: EventClose, Err: cmp.Or[error](e.Err, &CloseError{Code: normalClosure})})
	case EventError:
		g.end(errorEvent(cmp.Or(e.Err, errors.New("the transport failed, and gave no reason"))))
	default:
		g.end(errorEvent(fmt.Errorf("the transport gave an event of the unknown kind %q", e.Kind)))
	}
}

// sendHeld sends the messages that were waiting for the transport to open.
func (g *guardedTransport) sendHeld() {
	unsent := 0
	for _, m := range g.held.take() {
		if err := g.inner.Send(m); err != nil {
			unsent++
		}
	}
	g.reportUnsent(unsent)
}

// checkTimeouts fails a connection that has taken too long to open, or has been silent for too long.
func (g *guardedTransport) checkTimeouts(hadEvents bool) {
	if g.ended || g.closing {
		return
	}
	switch {
	case hadEvents:
		g.lastEvent = time.Now()
	case !g.open && time.Since(g.lastEvent) > g.limits.ConnectTimeout:
		g.timeOut(g.limits.errSlowToOpen())
	case g.open && g.limits.Silence > 0 && time.Since(g.lastEvent) > g.limits.Silence:
		g.timeOut(fmt.Errorf("%w: the server has sent nothing for %v", ErrTimeout, g.limits.Silence))
	}
}

// timeOut fails the connection. A backgroundTransport gives the final event itself, after counting what was unsent.
func (g *guardedTransport) timeOut(why error) {
	if background, ok := g.inner.(backgroundTransport); ok {
		background.abort(why)
		return
	}
	g.end(errorEvent(why))
}

func (g *guardedTransport) Close() {
	if g.ended {
		return
	}
	if background, ok := g.inner.(backgroundTransport); ok {
		background.sendOnOpen(g.held.take())
		g.closing = true
		g.inner.Close()
		return
	}
	g.events = g.Poll() // it may have opened, and can then take what is held
	if !g.ended {
		g.end(closeEvent(normalClosure, ""))
	}
}

func (g *guardedTransport) reportUnsent(count int) {
	if count > 0 {
		g.events = append(g.events, Event{Kind: EventLoss, Unsent: count})
	}
}

// end reports the held messages as unsent, queues the final event, and closes the inner transport.
func (g *guardedTransport) end(final Event) {
	g.reportUnsent(len(g.held.take()))
	g.events = append(g.events, final)
	g.ended = true
	if g.inner != nil && !g.closing {
		g.inner.Close()
	}
}
