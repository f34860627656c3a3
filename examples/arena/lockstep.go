package main

import (
	"github.com/jengine-go/jengine/examples/arena/match"
	"github.com/jengine-go/jengine/net"
)

// local is a net.Transport with no socket: it steps a match once for each poll, which is once a frame.
type local struct {
	game *match.Match
	seat *match.Seat
	open bool
}

func lockstep(game *match.Match) func(url string) net.Transport {
	return func(string) net.Transport { return &local{game: game, seat: game.Join()} }
}

func (l *local) Send(m net.Message) error { return l.seat.Hear(m.Data) }

func (l *local) Poll() (events []net.Event) {
	if !l.open {
		l.open, events = true, append(events, net.Event{Kind: net.EventOpen})
	}
	l.game.Step()
	select {
	case snapshot := <-l.seat.Snapshots():
		events = append(events, net.Event{Kind: net.EventMessage, Message: net.Message{Data: snapshot}})
	default:
	}
	return events
}

func (l *local) Close() { l.seat.Leave() }
