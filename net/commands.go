package net

import (
	"maps"
	"unicode/utf8"

	"github.com/jengine-go/jengine/script"
)

// Connect sets the URL of the shared connection, as writing it in a shared bag does.
func (s *System) Connect(url string) {
	s.detectAllWrites()
	s.writeURL(&s.standInState, url)
	s.syncBags()
}

// Disconnect empties the URL of the shared connection. What was queued is still sent.
func (s *System) Disconnect() { s.Connect("") }

// Send queues text on the shared connection, after all that the shared bags hold. It fails only for text
// that is not UTF-8. What there is no room or no connection for counts in [Bag.Unsent].
func (s *System) Send(text string) error {
	if !utf8.ValidString(text) {
		return errNotText
	}
	if s.host.Resuming() {
		return nil
	}
	// Outboxes are sent oldest bag first, so the text goes last if it joins the newest bag that has any queued.
	bag := s.Shared()
	for _, state := range s.states {
		if other := s.bagOf(state); state.isShared() && len(other.Outbox) > 0 {
			bag = other
		}
	}
	if !s.config.fits(len(bag.Outbox), totalBytes(bag.Outbox), len(text)) {
		s.shared.conn.unsent++
		s.syncBags()
		return nil
	}
	bag.Outbox = append(bag.Outbox, text)
	return nil
}

// HTTP queues a request whose response goes to every shared bag. It fails only if the frame has already
// queued [Limits.QueueMessages] of them.
func (s *System) HTTP(r Request) error {
	if s.host.Resuming() {
		return nil
	}
	state := s.sharedStates()[0]
	bag := s.bagOf(state)
	if err := s.config.checkRequestCount(len(bag.Requests) + 1); err != nil {
		return err
	}
	r.Headers = maps.Clone(r.Headers)
	bag.Requests = append(bag.Requests, r)
	state.commandIDs = append(state.commandIDs, r.ID)
	return nil
}

func (s *System) registerCommands() {
	namespace := s.host.Commands().Namespace("Net", "net_")
	script.Command1(namespace, "connect(url)", "Sets the URL of the shared connection.", func(url string) error {
		s.Connect(url)
		return nil
	})
	script.Command0(namespace, "disconnect()", "Closes the shared connection, after sending what is queued.", func() error {
		s.Disconnect()
		return nil
	})
	script.Command1(namespace, "send(message)", "Sends text on the shared connection.", s.Send)
	script.Command5(namespace, "http(id, url, method?, body?, headers?)", "Makes an HTTP request, whose response goes to every shared bag.",
		func(id, url, method, body string, headers map[string]string) error {
			return s.HTTP(Request{ID: id, URL: url, Method: method, Headers: headers, Body: body})
		})
}
