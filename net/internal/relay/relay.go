// Package relay is the rules by which a room settles the moves of a match of rollback. It runs no game, and knows no connection.
//
// Each seat has a track, and what the tracks hold is the match. A player who keeps up writes their own. For a seat that is empty, or
// whose player has gone quiet, the relay writes moves at rest, so that the others play on.
package relay

import (
	"fmt"

	"github.com/jengine-go/jengine/net/internal/track"
	"github.com/jengine-go/jengine/net/internal/wire"
)

const (
	// loadingTicks is how long a match waits for its first players to load it.
	loadingTicks = 10 * wire.TicksPerSecond
	// maxLateness is how far behind their track a player may be, for the match to wait while they catch up.
	maxLateness = 2 * wire.TicksPerSecond
	// maxAhead is how far past the settled ticks any client has reason to send a move.
	maxAhead = wire.MaxWindow + wire.MaxInputDelay + 1
	// maxChanges bounds a match's memory, to about 100 MB.
	maxChanges = 1 << 20
)

// Relay is one match. Seats count from 1.
type Relay struct {
	tracks   []track.Track
	seats    []seat
	patience int // in ticks

	clock     int // ticks since the start
	settled   int // ticks for which every seat has a move
	settledAt int // when that last rose
	hashes    []firstHash
}

type seat struct {
	player   int  // who has it, or 0
	isActive bool // the match waits for their moves
	heardAt  int
	lead     int
}

// firstHash is the first that any seat gave for a tick.
type firstHash struct {
	hash uint32
	seat uint8 // 0 if none has
}

// New starts a match. players has who is in each seat, or 0. It waits for a quiet player for patience ticks.
func New(players []int, patience int) *Relay {
	r := &Relay{tracks: make([]track.Track, len(players)), seats: make([]seat, len(players)), patience: patience, settled: 1}
	for i, player := range players {
		r.tracks[i].Add(wire.Move{Player: player}, 1) // nobody moves in the first tick, so it is never run again
		r.seats[i] = seat{player: player, isActive: player != 0, heardAt: loadingTicks}
	}
	return r
}

// Tracks returns every seat's, which are only to be read.
func (r *Relay) Tracks() []track.Track { return r.tracks }

// Settled returns for how many ticks every seat's move is known.
func (r *Relay) Settled() int { return r.settled }

// Seat gives a seat to a player, or with 0 to nobody. A new player enters the match with their first move that comes in time.
func (r *Relay) Seat(number, player int) { r.seats[number-1] = seat{player: player} }

// StopWaiting has the match go on without a seat's moves, until one comes.
func (r *Relay) StopWaiting(number int) { r.seats[number-1].isActive = false }

// Take adds a seat's move. One that comes too late is dropped. It is an error if no client could have reached its tick.
// None may skip a tick, so the server's limit on frames is also one on how fast a cheat can drive the match.
func (r *Relay) Take(number int, move wire.OwnMove) error {
	s, t := &r.seats[number-1], &r.tracks[number-1]
	if last := min(t.Len(), r.settled+maxAhead); move.Tick > last {
		return fmt.Errorf("the client has sent a move for tick %d, and can have reached tick %d", move.Tick, last)
	}
	lateness := t.Len() - move.Tick
	if lateness == 0 || !s.isActive && lateness <= maxLateness {
		s.isActive = true
		s.heardAt = r.clock
		s.lead = move.Lead
	}
	if lateness == 0 {
		t.Add(wire.Move{Player: s.player, Pushes: move.Pushes}, 1)
	}
	return nil
}

// fill writes moves at rest up to a tick. A player who has yet to enter the match stays out of it.
func (r *Relay) fill(number, to int) {
	t := &r.tracks[number-1]
	var rest wire.Move
	if t.Last().Player == r.seats[number-1].player {
		rest.Player = t.Last().Player
	}
	t.Add(rest, to-t.Len())
}

// Tick moves the clock on, and settles what can be. It returns an error once the match is too long to hold.
func (r *Relay) Tick() error {
	r.clock++
	slowest := track.MaxTicks + 1
	for i := range r.seats {
		s := &r.seats[i]
		holdsUp := r.tracks[i].Len() == r.settled
		if holdsUp && r.clock-max(s.heardAt, r.settledAt) > r.patience {
			s.isActive = false
		}
		if s.isActive {
			slowest = min(slowest, r.tracks[i].Len())
		}
	}
	for i := range r.seats {
		if isAnyActive := slowest <= track.MaxTicks; isAnyActive && !r.seats[i].isActive {
			r.fill(i+1, slowest)
		}
	}
	if settled := track.Shortest(r.tracks); settled > r.settled {
		r.settled = settled
		r.settledAt = r.clock
	}
	if r.settled >= track.MaxTicks-2*maxAhead || track.Changes(r.tracks) > maxChanges {
		return fmt.Errorf("the match is as long as one can be, after %d minutes", r.settled/wire.TicksPerSecond/60)
	}
	return nil
}

// Leads returns how many seats but one are sending moves, and the sum of their leads.
func (r *Relay) Leads(except int) (others, sum int) {
	for i, s := range r.seats {
		if s.isActive && i+1 != except {
			others++
			sum += s.lead
		}
	}
	return others, sum
}

// Compare holds a seat's hashes against the first that were given for their ticks, and returns the first difference, or nil.
func (r *Relay) Compare(number int, given wire.Hashes) (*wire.Desync, error) {
	end := given.Tick + len(given.Hashes)
	if end > r.settled {
		return nil, fmt.Errorf("the client has sent a hash for tick %d, and the match is at tick %d", end-1, r.settled)
	}
	r.hashes = append(r.hashes, make([]firstHash, max(end-len(r.hashes), 0))...)
	for i, hash := range given.Hashes {
		first := &r.hashes[given.Tick+i]
		if first.seat == 0 {
			*first = firstHash{hash: hash, seat: uint8(number)}
		} else if first.hash != hash {
			return &wire.Desync{Tick: given.Tick + i, Seats: [2]int{int(first.seat), number}}, nil
		}
	}
	return nil, nil
}
