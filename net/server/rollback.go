package server

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/jengine-go/jengine/net/internal/relay"
	"github.com/jengine-go/jengine/net/internal/wire"
)

const (
	// maxTicksInFrame is how much of a match one frame brings a client that is catching up.
	maxTicksInFrame = 600
	// A match is locked once so many have come to it, or their data has so many bytes. Each connection is sent all of that.
	maxMatchPlayers, maxPlayerBytes = 256, 1 << 20
)

// match is the mode of a room whose clients run the game themselves, with net/rollback. It only settles and passes on their moves.
type match struct {
	room  *room
	relay *relay.Relay // nil until the match starts

	players     []json.RawMessage // the data of all who have had a seat since the start
	playerBytes int
	followers   map[*seat]*follower

	desync *wire.Desync  // the first, after which no hash is compared
	pieces map[*seat]int // how many each seat has sent of that tick's
}

// follower is what one connection has been sent.
type follower struct {
	lengths []int // of each seat's track
	players int
}

func newMatch(r *room) *match {
	return &match{room: r, followers: map[*seat]*follower{}, pieces: map[*seat]int{}}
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
	if kind == eventLeft {
		delete(m.pieces, of)
	}
	switch {
	case m.relay == nil || of == nil || of.isSpectator():
	case kind == eventJoined:
		m.relay.Seat(of.number, m.addPlayer(of))
	case kind == eventLeft:
		m.relay.Seat(of.number, 0)
	case kind == eventDropped:
		m.relay.StopWaiting(of.number)
	}
}

// addPlayer keeps the data of whoever has a seat, and returns their number in moves.
func (m *match) addPlayer(s *seat) int {
	data, _ := json.Marshal(s.player.Data) // it was read as JSON
	m.players = append(m.players, data)
	m.playerBytes += len(data)
	if len(m.players) >= maxMatchPlayers || m.playerBytes >= maxPlayerBytes {
		m.lock()
	}
	return len(m.players)
}

func (m *match) lock() { m.room.server.lobby.setLocked(m.room, true) }

// checkMatchFrame returns an error unless a client of a rollback room may send a frame.
func checkMatchFrame(frame []byte, isSpectator bool) (err error) {
	switch tag := wire.TagOf(frame); {
	case tag == wire.TagFollow:
		_, err = wire.DecodeFollow(frame)
	case tag == wire.TagMove && !isSpectator:
		_, err = wire.DecodeOwnMove(frame)
	case (tag == wire.TagHashes || tag == wire.TagPieces) && !isSpectator:
		_, err = wire.DecodeHashes(frame)
	case tag == wire.TagOver && !isSpectator && len(frame) == 1:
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
	if tag == wire.TagOver { // or else whoever asks for a rematch could land here, while a slower player holds the room open
		m.lock()
		return nil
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
	m.followers[by] = &follower{lengths: slices.Repeat([]int{from}, m.room.kind.Seats)}
	if isBack := from > 0; isBack && m.desync != nil { // it may have missed the news
		by.client.send(wire.EncodeControl(wire.TagDesync, *m.desync))
	}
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
	m.pieces[from] += wire.MaxHashesInFrame
	isAsked := m.desync != nil && m.desync.Tick == pieces.Tick && slices.Contains(m.desync.Seats[:], from.number)
	if !isAsked || m.pieces[from] > wire.MaxPieces+wire.MaxHashesInFrame {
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
	m.begin()
	return true
}

// begin starts the match with those who have a seat.
func (m *match) begin() {
	r := m.room
	players := make([]int, r.kind.Seats)
	for _, s := range r.seats {
		if hasCome := s.serial != 0; hasCome && !s.isSpectator() {
			players[s.number-1] = m.addPlayer(s)
		}
	}
	m.relay = relay.New(players, int(r.kind.Patience*wire.TicksPerSecond))
	for _, s := range r.seats {
		if s.client == nil && !s.isSpectator() {
			m.relay.StopWaiting(s.number)
		}
	}
	if r.kind.LockOnStart {
		m.lock()
	}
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
