package net

import (
	"slices"

	"github.com/jengine-go/jengine/ecs"
)

// member is what the package remembers of an entity's bag.
type member struct {
	entity    ecs.Entity
	own       *line    // nil if it shares
	stated    string   // the last URL that was written to it
	shown     string   // the URL that the package left in it, to notice a write from Go
	commanded []string // the ids of the requests that a command put in it
}

// parked is an entity's own connection, kept while the scene changes for a successor of the same name.
type parked struct {
	name string
	line *line
}

func (s *System) bag(m *member) *Bag {
	if m == &s.nobody {
		return &s.spare
	}
	return s.bags.Get(m.entity)
}

func (s *System) member(e ecs.Entity) *member {
	if i := slices.IndexFunc(s.members, func(m *member) bool { return m.entity == e }); i >= 0 {
		return s.members[i]
	}
	return nil
}

func (s *System) anyShared() bool {
	return slices.ContainsFunc(s.members, func(m *member) bool { return m.own == nil })
}

// audience returns the shared bags, or else the spare.
func (s *System) audience() []*member {
	if !s.anyShared() {
		return []*member{&s.nobody}
	}
	return slices.DeleteFunc(slices.Clone(s.members), func(m *member) bool { return m.own != nil })
}

func (s *System) join(e ecs.Entity) {
	s.members = append(s.members, &member{entity: e})
	s.refresh()
}

// spawned keeps a bag that is made with an empty URL from disconnecting the rest: it has stated nothing.
func (s *System) spawned(e ecs.Entity) {
	if s.bags.Get(e) == nil {
		return
	}
	if m := s.member(e); m != nil && m.stated == "" {
		s.shared.withdraw(e)
	}
	s.refresh()
}

func (s *System) part(e ecs.Entity) {
	m := s.member(e)
	if m == nil {
		return
	}
	s.absorb(m)
	s.startRequests(m)
	switch bag := s.bag(m); {
	case m.own == nil:
		s.spare.Outbox = append(s.spare.Outbox, bag.Outbox...)
	case s.leaving:
		s.sendOutbox(m, m.own)
		s.parked = append(s.parked, parked{s.host.Name(e), m.own})
	default:
		s.hangUp(m)
	}
	s.members = slices.DeleteFunc(s.members, func(other *member) bool { return other == m })
}

func (s *System) hangUp(m *member) {
	if len(s.bag(m).Outbox) > 0 {
		m.own.reconcile(func() { s.sendOutbox(m, m.own) })
	}
	m.own.conn.Close()
	m.own = nil
}

func (s *System) closeParked() {
	for _, p := range s.parked {
		p.line.conn.Close()
	}
	s.parked = nil
}

func (s *System) written(e ecs.Entity, bag *Bag, field string) error {
	if field != "url" && field != "own" {
		return bag.check(field, &s.config.Limits)
	}
	if m := s.member(e); m != nil && field == "url" {
		m.shown = bag.URL
		s.absorbAll() // Go's writes came first
		s.state(m, m.shown)
	}
	s.refresh()
	return nil
}

// state records a write of the URL, by a bag or, for nobody, by a command.
func (s *System) state(m *member, url string) {
	l := s.shared
	if m.own != nil {
		l = m.own
	}
	strays := !s.entering && url != l.conn.URL()
	if strays && l.conn.live() && !l.stale() { // what was queued before the change is meant for the old server
		if m.own != nil {
			s.sendOutbox(m, l)
		} else {
			s.sendShared()
		}
	}
	m.stated = url
	l.claim(claim{m.entity, url, strays})
}

// absorb notices changes to a bag's Own and URL.
func (s *System) absorb(m *member) {
	bag := s.bag(m)
	rewritten := bag.URL != m.shown
	if m.shown = bag.URL; rewritten {
		m.stated = bag.URL
	}
	switch {
	case bag.Own && m.own == nil:
		s.shared.withdraw(m.entity) // so that url and own can be written in either order
		m.own, rewritten = &line{conn: s.newConn()}, true
	case !bag.Own && m.own != nil:
		s.hangUp(m)
		rewritten = rewritten || m.stated != "" && s.shared.wish().url == ""
	}
	if rewritten {
		s.state(m, m.stated)
	}
}

func (s *System) absorbAll() {
	for _, m := range s.members {
		s.absorb(m)
	}
	if s.spare.URL != s.nobody.shown {
		s.nobody.shown = s.spare.URL
		s.state(&s.nobody, s.spare.URL)
	}
}

// adopt gives an entity the connection that its namesake had to the same URL in the last scene.
func (s *System) adopt(m *member) {
	i := slices.IndexFunc(s.parked, func(p parked) bool {
		return p.name == s.host.Name(m.entity) && p.line.conn.URL() == m.own.wish().url
	})
	if i >= 0 && m.own.conn.URL() == "" && m.own.wish().url != "" {
		s.parked[i].line.claims = m.own.claims
		m.own = s.parked[i].line
		s.parked = slices.Delete(s.parked, i, i+1)
	}
}

// refresh takes in what Go has written to the bags, and then brings them all up to date.
func (s *System) refresh() {
	s.absorbAll()
	s.show(s.shared, s.audience()...)
	for _, m := range s.members {
		if m.own != nil {
			s.adopt(m)
			s.show(m.own, m)
		}
	}
}

func (s *System) show(l *line, members ...*member) {
	state, reason := l.status()
	dropped, unsent := l.losses()
	for _, m := range members {
		bag := s.bag(m)
		m.shown = l.wish().url
		bag.URL, bag.State, bag.Error = m.shown, state, reason
		bag.Dropped, bag.Unsent = bag.Dropped+dropped, bag.Unsent+unsent
	}
}
