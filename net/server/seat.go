package server

import (
	"slices"
	"time"

	"github.com/jengine-go/jengine/net/internal/wire"
)

const (
	// ticketTime is how long a seat waits for a client that has been sent to it.
	ticketTime = 10 * time.Second
	// busyBytes is how much may be queued on a connection before it is sent no more patches for now.
	busyBytes = 64 << 10
)

// seat is one client's place in a room, which outlasts a connection.
type seat struct {
	token     string
	number    int // from 1, or 0 for a spectator
	player    Player
	allowance allowance

	// The rest is the room's goroutine's alone.
	serial   int     // tells it from others that have had its number; 0 until its client first comes
	client   *client // nil while it has none
	deadline int     // the tick at which it loses its client, or with none is given up
	attempt  int     // the highest that a connection has claimed it with
	isGone   bool

	received  int // how many of the client's messages have come
	outbox    outbox
	ackedTick int // the newest that this connection has said it has
}

// claim is what a client says as it comes for a seat by its token.
type claim struct {
	received int // how many of the seat's messages it has
	attempt  int // rises with each of its connections
}

func (s *seat) isSpectator() bool { return s.number == 0 }

func (s *seat) isBusy() bool { return s.client.line.backlog() > busyBytes }

func (r *room) hasPlayer() bool {
	return slices.ContainsFunc(r.seats, func(s *seat) bool { return !s.isSpectator() })
}

// receive acts on what another goroutine has posted.
func (r *room) receive(a arrival) {
	s := a.seat
	switch {
	case a.kind == draining:
		r.isDraining = true
		r.mode.note(eventDraining, nil)
	case a.kind == reserved:
		s.deadline = r.ticks + ticksIn(ticketTime)
		r.seats = append(r.seats, s)
	case a.kind == connected:
		r.connect(s, a.client, a.claim)
	case s.client != a.client: // it is word of a connection that the seat has lost
	case a.kind == heard:
		r.hear(s, a.frame)
	case a.kind == hungUp:
		r.disconnect(s)
	case a.kind == expelled:
		r.remove(s, nil)
	}
}

// connect gives a seat its client, in place of any other.
func (r *room) connect(s *seat, c *client, claim claim) {
	if s.isGone {
		c.dismiss(seatIsGone())
		return
	}
	taken := wire.Byef(wire.Kicked, "another connection has taken the seat")
	if claim.attempt < s.attempt { // its hello was held up on the way, and the client has dialled again since
		c.dismiss(taken)
		return
	}
	if s.client != nil { // most often that one has broken, and the server has yet to notice
		s.client.dismiss(taken)
		r.disconnect(s)
	}
	s.client = c
	s.attempt = claim.attempt
	s.deadline = r.ticks + ticksIn(r.server.limits.Idle)
	s.ackedTick = r.ticks
	s.outbox.resendAfter(claim.received)
	if s.serial == 0 {
		s.serial = int(r.server.counts.joins.Add(1))
		r.mode.note(eventJoined, s)
	} else {
		r.server.counts.returns.Add(1)
		r.mode.note(eventReturned, s)
	}
	welcome := r.welcomeFor(s)
	r.mode.welcome(s, &welcome)
	c.send(wire.EncodeControl(wire.TagWelcome, welcome))
}

func (r *room) welcomeFor(s *seat) wire.Welcome {
	limits := &r.server.limits
	welcome := wire.Welcome{
		Room: r.server.lobby.infoOf(r), Seat: s.number, Token: s.token, Received: s.received, Resent: s.outbox.acked,
		Actions: r.kind.Actions, MessageBytes: limits.MessageBytes, MessagesPerSecond: limits.MessagesPerSecond,
		Hold: limits.Hold.Seconds(), Stepped: r.server.stepped,
	}
	if r.server.cluster != nil {
		welcome.Nodes = r.server.cluster.Others()
	}
	return welcome
}

// hear takes a frame that the seat's client has checked.
func (r *room) hear(s *seat, frame []byte) {
	s.deadline = r.ticks + ticksIn(r.server.limits.Idle)
	switch wire.TagOf(frame) {
	case wire.TagLeave:
		r.remove(s, nil)
	case wire.TagPing:
		ping, _ := wire.DecodePing(frame)
		s.outbox.acknowledge(ping.Received)
		s.ackedTick = max(s.ackedTick, ping.Tick)
		if !s.isBusy() {
			s.client.send(wire.Pong{Clock: ping.Clock, Received: s.received}.Encode())
		}
	case wire.TagMessage:
		s.received++
		r.server.counts.messagesReceived.Add(1)
		r.mode.hear(s, frame)
	default:
		r.mode.hear(s, frame)
	}
}

// disconnect ends a seat's connection, and holds the seat for a while.
func (r *room) disconnect(s *seat) {
	s.client.dismiss(nil)
	s.client = nil
	s.deadline = r.ticks + ticksIn(r.server.limits.Hold)
	r.mode.note(eventDropped, s)
}

// remove frees a seat. bye, unless it is nil, tells its client why.
func (r *room) remove(s *seat, bye *wire.Bye) {
	if s.isGone {
		return
	}
	s.isGone = true
	r.seats = slices.DeleteFunc(slices.Clone(r.seats), func(other *seat) bool { return other == s }) // a loop may be going through them
	r.server.lobby.release(r, s)
	if s.client != nil {
		s.client.dismiss(bye)
		s.client = nil
	}
	if s.serial != 0 {
		r.mode.note(eventLeft, s)
	}
}

// checkDeadlines closes the connections that have been idle, and gives up the seats that have waited long enough.
func (r *room) checkDeadlines() {
	for _, s := range r.seats {
		switch {
		case r.ticks < s.deadline:
		case s.client != nil:
			r.disconnect(s)
		default:
			r.remove(s, nil)
		}
	}
}
