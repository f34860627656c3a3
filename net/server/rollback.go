package server

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/jengine-go/jengine/net/internal/wire"
	"github.com/jengine-go/jengine/net/server/internal/relay"
)

const (
	// maxTicksInFrame is how much of a match one frame brings a client that is catching up.
	maxTicksInFrame = 600
	// maxMatchPlayers is how many may come to one match, one after another. Each one's data is kept for those who join late.
	maxMatchPlayers = 256
)

// match is the mode of a room whose clients run the game themselves, with net/rollback. It only settles and passes on their moves.
type match struct {
	room  *room
	relay *relay.Relay // nil until the match starts

	players   []json.RawMessage // the data of all who have come
	playerIn  []int             // by a seat's number less one: a place in players plus one, or 0
	followers map[*seat]*follower

	desync *wire.Desync // the first, after which no hash is compared
	pieces map[int]int  // how many each seat has sent of that tick's
}

// follower is what one connection has been sent.
type follower struct {
	lengths []int // of each seat's track
	players int
}

func newMatch(r *room) *match {
	return &match{room: r, playerIn: make([]int, r.kind.Seats), followers: map[*seat]*follower{}, pieces: map[int]int{}}
}

func (m *match) start() error { return nil }
func (m *match) flush(*seat)  {}
func (m *match) close()       {}

func (m *match) welcome(_ *seat, w *wire.Welcome) {
	kind := &m.room.kind
	w.Match = &wire.Match{Scene: kind.Scene, Seed: m.room.seed, InputDelay: *kind.InputDelay, Window: kind.Window}
}

func (m *match) note(kind eventKind, of *seat) {
	if kind == eventDropped || kind == eventLeft {
		delete(m.followers, of)
	}
	switch {
	case of == nil || of.isSpectator():
	case kind == eventJoined:
		data, _ := json.Marshal(of.player.Data) // it was read as JSON
		m.players = append(m.players, data)
		m.seatPlayer(of.number, len(m.players))
		if len(m.players) >= maxMatchPlayers {
			m.room.server.lobby.setLocked(m.room, true)
		}
	case kind == eventLeft:
		m.seatPlayer(of.number, 0)
	case kind == eventDropped && m.relay != nil:
		m.relay.StopWaiting(of.number)
	}
}

func (m *match) seatPlayer(number, player int) {
	m.playerIn[number-1] = player
	if m.relay != nil {
		m.relay.Seat(number, player)
	}
}

// checkMatchFrame returns an error unless a client of a rollback room may send a frame.
func checkMatchFrame(frame []byte, isSpectator bool) (err error) {
	switch tag := wire.TagOf(frame); {
	case tag == wire.TagFollow:
		_, err = wire.DecodeFollow(frame)
	case tag == wire.TagMove && !isSpectator:
		_, err = wire.DecodeOwnMove(frame)
	case (tag == wire.TagHashes || tag == wire.TagPieces) && !isSpectator:
		_, err = wire.DecodeHashes(frame)
	default:
		err = errNoSuchFrame(tag)
	}
	return err
}

func (m *match) hear(from *seat, frame []byte) {
	if err := m.take(from, frame); err != nil {
		m.room.server.counts.expulsions.Add(1)
		m.room.remove(from, refuseMalformed(err))
	}
}

// take acts on a frame that checkMatchFrame has passed.
func (m *match) take(from *seat, frame []byte) error {
	tag := wire.TagOf(frame)
	if tag == wire.TagFollow {
		follow, _ := wire.DecodeFollow(frame)
		return m.follow(from, follow.From)
	}
	if m.relay == nil {
		return fmt.Errorf("the client has sent a frame of the kind %q, and the match has not started", rune(tag))
	}
	if tag == wire.TagMove {
		move, _ := wire.DecodeOwnMove(frame)
		return m.relay.Take(from.number, move)
	}
	hashes, _ := wire.DecodeHashes(frame)
	if hashes.Seat != 0 {
		return fmt.Errorf("the client has spoken for seat %d", hashes.Seat)
	}
	if tag == wire.TagPieces {
		return m.passOnPieces(from, hashes)
	}
	return m.compare(from, hashes)
}

func (m *match) follow(by *seat, from int) error {
	settled := 0
	if m.relay != nil {
		settled = m.relay.Settled()
	}
	if m.followers[by] != nil || from > settled {
		return fmt.Errorf("the client has asked twice for the match, or from tick %d, and that is at tick %d", from, settled)
	}
	m.followers[by] = &follower{lengths: slices.Repeat([]int{from}, len(m.playerIn))}
	return nil
}

// compare tells every client of the first desync. The match goes on, since one client may have lied.
func (m *match) compare(from *seat, hashes wire.Hashes) (err error) {
	if m.desync != nil {
		return nil
	}
	m.desync, err = m.relay.Compare(from.number, hashes)
	if m.desync != nil {
		m.room.server.counts.desyncs.Add(1)
		m.room.logger.Warn(fmt.Sprintf("seats %d and %d differ from tick %d on", m.desync.Seats[0], m.desync.Seats[1], m.desync.Tick))
		m.broadcast(wire.EncodeControl(wire.TagDesync, *m.desync))
	}
	return err
}

// passOnPieces lets the others see where a seat's game has gone its own way.
func (m *match) passOnPieces(from *seat, pieces wire.Hashes) error {
	m.pieces[from.number] += wire.MaxHashesInFrame
	isAsked := m.desync != nil && m.desync.Tick == pieces.Tick && slices.Contains(m.desync.Seats[:], from.number)
	if !isAsked || m.pieces[from.number] > wire.MaxPieces+wire.MaxHashesInFrame {
		return fmt.Errorf("the client has sent pieces of tick %d that nobody has asked for", pieces.Tick)
	}
	pieces.Seat = from.number
	m.broadcast(pieces.Encode(wire.TagPieces))
	return nil
}

func (m *match) broadcast(frame []byte) {
	for _, s := range m.room.seats {
		if s.client != nil {
			s.client.send(frame)
		}
	}
}

func (m *match) tick() *wire.Bye {
	if m.relay == nil {
		if !m.startIfReady() {
			return m.endIfDraining()
		}
	} else if err := m.relay.Tick(); err != nil {
		return wire.Byef(wire.Ended, "%v", err)
	}
	for _, s := range m.room.seats {
		if f := m.followers[s]; f != nil && !s.isBusy() {
			m.sendTracks(s, f)
		}
	}
	return nil
}

func (m *match) startIfReady() bool {
	r := m.room
	ready := 0
	for _, s := range r.seats {
		if !s.isSpectator() && m.followers[s] != nil {
			ready++
		}
	}
	if ready < r.kind.StartWith {
		return false
	}
	m.relay = relay.New(m.playerIn, int(r.kind.Patience*wire.TicksPerSecond))
	if r.kind.LockOnStart {
		r.server.lobby.setLocked(r, true)
	}
	return true
}

// endIfDraining is for a match that is waiting for players, since none will come.
func (m *match) endIfDraining() *wire.Bye {
	if m.room.isDraining {
		return wire.Byef(wire.Ended, "the server is shutting down")
	}
	return nil
}

// sendTracks tells a client of the moves that it lacks, or of the next part of them.
func (m *match) sendTracks(to *seat, f *follower) {
	news := wire.Tracks{Players: m.players[f.players:]}
	news.Others, news.Leads = m.relay.Leads(to.number)
	end := slices.Min(f.lengths) + maxTicksInFrame
	for i := range f.lengths {
		t := &m.relay.Tracks()[i]
		if runs := t.Runs(f.lengths[i], end); len(runs) > 0 {
			news.Stretches = append(news.Stretches, wire.Stretch{Seat: i + 1, Runs: runs})
			f.lengths[i] = min(t.Len(), end)
		}
	}
	if len(news.Stretches) > 0 {
		f.players = len(m.players)
		to.client.send(news.Encode())
	}
}
