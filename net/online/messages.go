package online

import (
	"errors"
	"fmt"

	"github.com/jengine-go/jengine/net/internal/inbox"
	"github.com/jengine-go/jengine/net/internal/wire"
	pack "github.com/jengine-go/jengine/package"
)

// received carries each message from the room.
var received = pack.NewHook[*delivery]("online.On")

type delivery struct {
	name     string
	data     any
	wasHeard bool
}

// On calls fn for each of the room's messages that has a name, as a frame starts, until h's owner ends. A message comes once
// the picture has reached the tick in which it was sent, so the entities that it speaks of are there. Data that does not fit T is
// reported.
//
// A message that nothing listens for is dropped, with a warning in the log. But if another scene has been asked for, the message
// waits for that one, and so do those behind it.
func On[T any](h *pack.Host, name string, fn func(data T)) *pack.Listener {
	return received.On(h, func(m *delivery) {
		if m.name != name {
			return
		}
		m.wasHeard = true
		data, err := inbox.Decode[T](m.data)
		if err != nil {
			h.Report(fmt.Errorf("the room's message %q: %w", name, err))
			return
		}
		fn(data)
	})
}

// deliverMessages gives the inbox to the game's listeners, until it is empty or must wait for the next scene.
func (s *System) deliverMessages() {
	for len(s.session.inbox) > 0 {
		waiting := s.session.inbox
		s.session.inbox = waiting[1:] // first, since a listener may leave the room
		if s.deliver(waiting[0]) {
			continue
		}
		if s.host.NextScene() != "" {
			s.session.inbox = waiting
			return
		}
		s.unheard.Warn(s.host.Logger(), "the room", waiting[0].Name)
	}
	s.session.inbox = nil
}

// deliver returns false if nothing listens for a message.
func (s *System) deliver(m wire.Message) bool {
	data, err := wire.ParseData(m.Data)
	if err != nil {
		s.host.Report(fmt.Errorf("the room's message %q: %w", m.Name, err))
		return true
	}
	sent := &delivery{name: m.Name, data: data}
	received.Emit(s.host, sent)
	return sent.wasHeard
}

// Send gives the room a message, with any data that a script could be given. Messages arrive once and in order, across
// reconnections too. One waits while the client is joining, or for the server's rate to allow it. Outside a room it goes nowhere.
// Send fails for one that is too large, if 1,024 are waiting, for a spectator, and in a rollback room.
func (s *System) Send(name string, data any) error {
	l := &s.session.link
	m, err := wire.NewMessage(name, data)
	switch {
	case err != nil || !l.isActive():
		return err
	case l.hello.Spectate:
		return errors.New("a spectator can send no message")
	case l.isInMatch():
		return errors.New("a rollback room takes no message: only input crosses the wire")
	}
	defer s.notePresent()
	m.Seen = s.session.playback.seen()
	if err := l.outbox.add(m); err != nil {
		return err
	}
	s.host.Report(l.transmit(s.conn))
	return nil
}
