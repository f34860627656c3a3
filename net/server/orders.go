package server

import (
	"cmp"
	"fmt"

	"github.com/jengine-go/jengine/net/internal/wire"
)

// ask passes an order to the room, which obeys as the tick ends.
func (s *System) ask(o order) {
	if s.link != nil && !s.host.Rerunning() {
		s.link.orders = append(s.link.orders, o)
	}
}

// checkSeat refuses a number that no seat of the room has. A free seat is no error, since a player may leave at any time.
func (s *System) checkSeat(seat int) error {
	if count := len(s.state.seats); s.InRoom() && (seat < 1 || seat > count) {
		return fmt.Errorf("there is no seat %d: they count from 1 to %d", seat, count)
	}
	return nil
}

func newMessage(name string, data any) (wire.Message, error) {
	m, err := wire.NewMessage(name, data)
	if m.Size() > maxSentBytes {
		return m, fmt.Errorf("the message %q has %d bytes, and the limit is %d", name, m.Size(), maxSentBytes)
	}
	return m, err
}

// Send gives one player a message, with any data that a script could be given, of up to 4 MiB as JSON. Messages arrive once and
// in order, across reconnections too, with the next patch. One for a free seat goes nowhere.
func (s *System) Send(seat int, name string, data any) error {
	m, err := newMessage(name, data)
	if err := cmp.Or(s.checkSeat(seat), err); err != nil {
		return err
	}
	if to := s.seat(seat); to != nil {
		s.ask(order{kind: orderSend, serial: to.serial, message: m})
	}
	return nil
}

// Broadcast gives every player and spectator a message, as [System.Send] gives one player.
func (s *System) Broadcast(name string, data any) error {
	m, err := newMessage(name, data)
	if err != nil {
		return err
	}
	for i := range s.state.seats {
		if serial := s.state.seats[i].serial; serial != 0 {
			s.ask(order{kind: orderSend, serial: serial, message: m})
		}
	}
	s.ask(order{kind: orderSendToSpectators, message: m})
	return nil
}

// Kick takes a player's seat, and shows them the reason. They are heard no more, and [Left] follows in the next tick.
// One who is kicked as they join has seen nothing of the room.
func (s *System) Kick(seat int, reason string) error {
	s.kick(seat, &wire.Bye{Cause: wire.Kicked, Reason: cmp.Or(reason, "the room has taken the seat back")})
	return s.checkSeat(seat)
}

func (s *System) kick(number int, bye *wire.Bye) {
	if seat := s.seat(number); seat != nil && !seat.isKicked {
		seat.isKicked = true
		seat.steering = steering{}
		s.ask(order{kind: orderKick, serial: seat.serial, bye: bye})
	}
}

// SetLocked says whether the room refuses new players. Those who have seats can still reconnect.
func (s *System) SetLocked(locked bool) {
	s.state.locked = locked
	s.ask(order{kind: orderLock, locked: locked})
}

// Finish closes the room as this tick ends, and shows its clients the reason. They get the messages that were sent before.
func (s *System) Finish(reason string) {
	s.ask(order{kind: orderEnd, bye: &wire.Bye{Cause: wire.Ended, Reason: cmp.Or(reason, "the room has ended")}})
}
