package online

import (
	"errors"
	"fmt"

	"github.com/jengine-go/jengine/net/internal/wire"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script"
)

// received carries each message from the room.
var received = pack.NewHook[pack.Message]("online.On")

// On calls fn for each of the room's messages that has a name, as a frame starts, until h's owner ends. A message comes once
// the picture has reached the tick in which it was sent, so the entities that it speaks of are there. Data that does not fit T is
// reported.
func On[T any](h *pack.Host, name string, fn func(data T)) *pack.Listener {
	return received.On(h, func(m pack.Message) {
		if m.Name != name {
			return
		}
		var data T
		if m.Data != nil {
			if err := script.Decode(m.Data, &data); err != nil {
				h.Report(fmt.Errorf("the room's message %q: %w", name, err))
				return
			}
		}
		fn(data)
	})
}

func (s *System) deliver(m wire.Message) {
	data, err := wire.ParseData(m.Data)
	if err != nil {
		s.host.Report(fmt.Errorf("the room's message %q: %w", m.Name, err))
		return
	}
	received.Emit(s.host, pack.Message{Name: m.Name, Data: data})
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
