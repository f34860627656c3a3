package net

import "slices"

// asker is who gets a response.
type asker struct {
	member *member
	all    bool // every shared bag, because a command does not know its caller
}

// enterScene runs between the old scene's entities and the new one's.
func (s *System) enterScene() {
	if s.leaving {
		s.sendShared()
		s.startRequests(&s.nobody)
		s.spare.Inbox, s.spare.Responses = nil, nil
		if !s.anyShared() {
			s.shared.forget()
		}
	}
	s.leaving, s.entering, s.updated = false, true, false
	s.refresh()
}

// receive brings in all that has arrived, as a frame starts.
func (s *System) receive() {
	s.refresh()
	audience := s.audience()
	if s.anyShared() {
		s.handOver(audience)
	}
	s.pump(s.shared, audience...)
	for _, m := range s.members {
		if m.own != nil {
			s.pump(m.own, m)
		}
	}
	s.client.Pump()
	for _, r := range s.client.Drain() {
		to := s.askers[r.ticket]
		delete(s.askers, r.ticket)
		s.respond(to, r)
	}
	for _, c := range s.conns {
		c.Pump()
	}
	for _, c := range s.clients {
		c.Pump()
	}
	s.refresh()
}

// handOver gives the first shared bags what arrived while there were none.
func (s *System) handOver(audience []*member) {
	for _, m := range audience {
		bag := s.bag(m)
		bag.receive(s.spare.Inbox, &s.config.Limits)
		for _, r := range s.spare.Responses {
			bag.answer(r, &s.config.Limits)
		}
		bag.Dropped, bag.Unsent = bag.Dropped+s.spare.Dropped, bag.Unsent+s.spare.Unsent
	}
	s.spare.Inbox, s.spare.Responses, s.spare.Dropped, s.spare.Unsent = nil, nil, 0, 0
}

func (s *System) pump(l *line, members ...*member) {
	if l.stale() { // the messages wait, in case the new scene asks for this server again
		return
	}
	l.conn.Pump()
	messages := l.conn.Drain()
	texts := make([]string, 0, len(messages))
	for _, m := range messages {
		if !m.Binary {
			texts = append(texts, m.String())
		}
	}
	for _, m := range members {
		bag := s.bag(m)
		bag.receive(texts, &s.config.Limits)
		bag.Dropped += len(messages) - len(texts)
	}
}

func (s *System) respond(to asker, r Response) {
	switch {
	case to.all:
		for _, m := range s.audience() {
			s.bag(m).answer(r, &s.config.Limits)
		}
	case slices.Contains(s.members, to.member):
		s.bag(to.member).answer(r, &s.config.Limits)
	}
}

// transmit makes the connections match their URLs and sends what was queued, as a frame ends.
func (s *System) transmit() {
	s.refresh()
	if !s.anyShared() && s.shared.wish().by != 0 { // the bags that wanted it have gone
		s.shared.forget()
	}
	// A scene that starts in a pause may be waiting for its first update to name the server.
	s.entering = s.entering && !s.updated && s.anyShared() && len(s.shared.claims) == 0 && s.shared.wish().url == ""
	if !s.entering {
		s.shared.reconcile(s.sendShared)
	}
	s.startRequests(&s.nobody)
	for _, m := range s.members {
		if m.own != nil {
			m.own.reconcile(func() { s.sendOutbox(m, m.own) })
		}
		s.startRequests(m)
	}
	s.closeParked()
	s.refresh()
}

func (s *System) sendShared() {
	s.sendOutbox(&s.nobody, s.shared)
	for _, m := range s.members {
		if m.own == nil && !s.bag(m).Own {
			s.sendOutbox(m, s.shared)
		}
	}
}

func (s *System) sendOutbox(m *member, l *line) {
	bag := s.bag(m)
	for _, text := range bag.Outbox {
		_ = l.conn.Send(text) // which counts a refusal
	}
	bag.Outbox = nil
}

func (s *System) startRequests(m *member) {
	bag := s.bag(m)
	requests, commanded := bag.Requests, m.commanded
	bag.Requests, m.commanded = nil, nil
	for _, r := range requests {
		to := asker{m, m == &s.nobody || slices.Contains(commanded, r.ID)}
		if err := s.client.Send(r); err != nil {
			s.respond(to, Response{ID: r.ID, Error: "refused: " + err.Error()})
		} else {
			s.askers[s.client.tickets] = to
		}
	}
}
