package net

import (
	"maps"
	"unicode/utf8"

	"github.com/jengine-go/jengine/script"
)

// Connect sets the URL of the shared connection, as writing it in a shared bag does.
func (s *System) Connect(url string) {
	s.absorbAll()
	s.state(&s.nobody, url)
	s.refresh()
}

// Disconnect empties the URL of the shared connection. What was queued is still sent.
func (s *System) Disconnect() { s.Connect("") }

// Send queues text on the shared connection, after all that the shared bags hold. It fails only for text
// that is not UTF-8. What there is no room or no connection for counts in [Bag.Unsent].
func (s *System) Send(text string) error {
	if !utf8.ValidString(text) {
		return errNotText
	}
	bag := s.Shared()
	for _, m := range s.members {
		if other := s.bag(m); m.own == nil && len(other.Outbox) > 0 {
			bag = other
		}
	}
	if !s.config.fits(len(bag.Outbox), totalSize(bag.Outbox), len(text)) {
		s.shared.conn.unsent++
		s.refresh()
		return nil
	}
	bag.Outbox = append(bag.Outbox, text)
	return nil
}

// HTTP queues a request whose response goes to every shared bag. It fails only if the frame has already
// queued [Limits.QueueMessages] of them.
func (s *System) HTTP(r Request) error {
	m := s.audience()[0]
	bag := s.bag(m)
	if err := s.config.checkRequests(len(bag.Requests) + 1); err != nil {
		return err
	}
	r.Headers = maps.Clone(r.Headers)
	bag.Requests, m.commanded = append(bag.Requests, r), append(m.commanded, r.ID)
	return nil
}

func (s *System) registerCommands() {
	p := s.host.Commands().Namespace("Net", "net_")
	script.Command1(p, "connect(url)", "Sets the URL of the shared connection.", func(url string) error { s.Connect(url); return nil })
	script.Command0(p, "disconnect()", "Closes the shared connection, after sending what is queued.", func() error { s.Disconnect(); return nil })
	script.Command1(p, "send(message)", "Sends text on the shared connection.", s.Send)
	script.Command5(p, "http(id, url, method?, body?, headers?)", "Makes an HTTP request, whose response goes to every shared bag.",
		func(id, url, method, body string, headers map[string]string) error {
			return s.HTTP(Request{id, url, method, headers, body})
		})
}
