package net

import (
	"cmp"
	"errors"
	"fmt"
	"time"
)

// lingerer is a transport that goes on working after Close, and can be polled until its final event.
type lingerer interface {
	// sendOnOpen takes the messages for a connection that is closed before it is known to be open.
	sendOnOpen(messages []Message)
	// abort cuts the connection. Its final event follows a count of what was unsent.
	abort(why error)
}

// link gives every transport the same manners. It holds messages until the transport opens, keeps the timeouts
// and the size limit, and always ends in one final event, after Close too.
type link struct {
	inner  Transport
	limits *Limits
	held   queue
	heard  time.Time
	events []Event

	open, closed, ended bool
}

func (l *link) Send(m Message) error {
	switch {
	case l.ended:
		return ErrNotConnected
	case l.open:
		return l.inner.Send(m)
	case !l.held.push(m, l.limits):
		return ErrQueueFull
	}
	return nil
}

func (l *link) Poll() []Event {
	if !l.ended {
		arrived := l.inner.Poll()
		l.events = make([]Event, 0, len(arrived))
		for _, e := range arrived {
			l.note(e)
		}
		l.keepTime(len(arrived) > 0)
	}
	events := l.events
	l.events = nil
	return events
}

func (l *link) note(e Event) {
	switch {
	case l.ended, e.Kind == EventOpen && l.open:
	case e.Kind == EventOpen:
		l.open, l.events = true, append(l.events, e)
		unsent := 0
		for _, m := range l.held.take() {
			if l.inner.Send(m) != nil {
				unsent++
			}
		}
		l.lose(unsent)
	case e.Kind == EventMessage && len(e.Message.Data) > l.limits.MessageBytes:
		l.end(failure(l.limits.errMessageSize()))
	case e.Kind == EventMessage, e.Kind == EventLoss:
		l.events = append(l.events, e)
	case e.Kind == EventClose:
		l.end(Event{Kind: e.Kind, Err: cmp.Or[error](e.Err, &CloseError{Code: 1000})})
	case e.Kind == EventError:
		l.end(failure(cmp.Or(e.Err, errors.New("the transport failed, and gave no reason"))))
	default:
		l.end(failure(fmt.Errorf("the transport gave an event of the unknown kind %q", e.Kind)))
	}
}

func (l *link) keepTime(heard bool) {
	switch {
	case l.ended || l.closed:
	case heard:
		l.heard = time.Now()
	case !l.open && time.Since(l.heard) > l.limits.ConnectTimeout:
		l.timeOut(l.limits.errSlowToOpen())
	case l.open && l.limits.Silence > 0 && time.Since(l.heard) > l.limits.Silence:
		l.timeOut(fmt.Errorf("%w: the server has sent nothing for %v", ErrTimeout, l.limits.Silence))
	}
}

func (l *link) timeOut(why error) {
	if inner, ok := l.inner.(lingerer); ok {
		inner.abort(why)
	} else {
		l.end(failure(why))
	}
}

func (l *link) Close() {
	if l.ended {
		return
	}
	if inner, ok := l.inner.(lingerer); ok {
		inner.sendOnOpen(l.held.take())
		l.closed = true
		l.inner.Close()
		return
	}
	l.events = l.Poll() // it may have opened, and can then take what is held
	if !l.ended {
		l.end(closure(1000, ""))
	}
}

func (l *link) lose(unsent int) {
	if unsent > 0 {
		l.events = append(l.events, Event{Kind: EventLoss, Unsent: unsent})
	}
}

func (l *link) end(final Event) {
	l.lose(len(l.held.take()))
	l.ended, l.events = true, append(l.events, final)
	if l.inner != nil && !l.closed {
		l.inner.Close()
	}
}
