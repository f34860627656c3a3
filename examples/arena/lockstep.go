package main

import (
	"github.com/jengine-go/jengine/examples/arena/match"
	"github.com/jengine-go/jengine/net"
)

// localTransport is a net.Transport with no socket: it steps a match once for each poll, which is once a frame.
type localTransport struct {
	game   *match.Match
	seat   *match.Seat
	opened bool // the client has been told that the connection is open
}

// lockstep returns a dialer that joins game directly, whatever the URL. The match then advances only when the client
// does, so a run is the same every time.
func lockstep(game *match.Match) func(url string) net.Transport {
	return func(string) net.Transport { return &localTransport{game: game, seat: game.Join()} }
}

// Send hands the client's message to the match.
func (t *localTransport) Send(m net.Message) error { return t.seat.Hear(m.Data) }

// Poll steps the match, and delivers its snapshot if that step made one.
func (t *localTransport) Poll() (events []net.Event) {
	if !t.opened {
		t.opened = true
		events = append(events, net.Event{Kind: net.EventOpen})
	}
	t.game.Step()
	select {
	case snapshot := <-t.seat.Snapshots():
		events = append(events, net.Event{Kind: net.EventMessage, Message: net.Message{Data: snapshot}})
	default:
	}
	return events
}

// Close gives up the client's ship.
func (t *localTransport) Close() { t.seat.Leave() }
