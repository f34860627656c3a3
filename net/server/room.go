package server

import (
	"fmt"
	"log/slog"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jengine-go/jengine/net"
	"github.com/jengine-go/jengine/net/internal/wire"
)

// maxTicksOwed is how far a room may fall behind and still catch up. Past that its time is lost, and the game slows down.
const maxTicksOwed = 15

// mode is what a room does with its seats. The room calls it on its own goroutine.
type mode interface {
	// start may take a while.
	start() error
	// note tells of a seat that has joined, dropped, returned or left, or with no seat of the room's draining.
	note(event eventKind, of *seat)
	// hear takes a well-formed frame that is neither a ping nor a leave.
	hear(from *seat, frame []byte)
	// welcome adds what the mode has to say to a client that has just connected.
	welcome(to *seat, w *wire.Welcome)
	// tick may send to seats, and remove them. It returns why the room ends, or nil.
	tick() *wire.Bye
	// flush sends a seat that is about to go what is waiting for it.
	flush(to *seat)
	close()
}

// room is one running room. Other goroutines only post to it.
type room struct {
	server *Server
	info   net.RoomInfo // as it was opened; the room list has the counts
	kind   Kind
	age    uint64 // how many rooms were opened before it
	seed   uint64
	logger *slog.Logger

	secondsInTick atomic.Int32 // the server counts it up, and each tick clears it

	mu       sync.Mutex
	inbox    []arrival
	closedBy *wire.Bye // not nil once the room takes no more

	// These are the room's goroutine's alone.
	mode       mode // nil until the first step
	spare      []arrival
	seats      []*seat
	ticks      int
	emptyTicks int // since it last had a player
	isDraining bool
	hasEnded   bool
}

// arrival is something that another goroutine tells a room.
type arrival struct {
	kind   arrivalKind
	seat   *seat
	client *client
	frame  []byte    // that was heard
	claim  claim     // of a client that has connected
	bye    *wire.Bye // of an order to end
}

type arrivalKind int

const (
	reserved  arrivalKind = iota // a seat is held for a client who is on the way
	connected                    // a client has come for a seat, for the first time or again
	heard
	hungUp
	expelled
	draining
	ordered // to end now
)

func newRoom(s *Server, info net.RoomInfo, kind Kind, age, seed uint64) *room {
	logger := s.logger.With(slog.String("room", info.Kind+"-"+info.Code))
	return &room{server: s, info: info, kind: kind, age: age, seed: seed, logger: logger}
}

// post tells the room something, from any goroutine. A client who comes to a room that has ended is told why it did.
func (r *room) post(a arrival) {
	r.mu.Lock()
	closedBy := r.closedBy
	if closedBy == nil {
		r.inbox = append(r.inbox, a)
	}
	r.mu.Unlock()
	if closedBy != nil && a.kind == connected {
		a.client.dismiss(closedBy)
	}
}

// takeInbox returns what has been posted. It is good until the next call.
func (r *room) takeInbox() (arrivals []arrival, closedBy *wire.Bye) {
	clear(r.spare)
	r.mu.Lock()
	defer r.mu.Unlock()
	r.inbox, r.spare = r.spare[:0], r.inbox
	return r.spare, r.closedBy
}

// closeInbox refuses all that is posted from now on, and all that is waiting. Any goroutine may call it.
func (r *room) closeInbox(bye *wire.Bye) {
	r.mu.Lock()
	waiting := r.inbox
	r.inbox = nil
	r.closedBy = bye
	r.mu.Unlock()
	for _, a := range waiting {
		r.post(a)
	}
}

// run steps the room in real time until it ends. All rooms tick at the same moments, so that the process wakes once for them all.
func (r *room) run() {
	due := func() int64 { return int64(time.Since(r.server.started) / tickLength) }
	r.step()
	for next := due() + 1; !r.hasEnded; next++ {
		if owed := due() - next; owed > maxTicksOwed {
			r.server.counts.ticksSkipped.Add(uint64(owed))
			next += owed
		}
		time.Sleep(time.Until(r.server.started.Add(time.Duration(next) * tickLength)))
		r.step()
	}
}

// step runs one tick, and ends the room if that says so.
func (r *room) step() {
	began := time.Now()
	if bye := r.guard(r.tick); bye != nil {
		r.end(bye)
	}
	r.secondsInTick.Store(0)
	r.server.counts.ticks.Add(1)
	r.server.counts.tickNanos.Add(uint64(time.Since(began)))
}

// guard keeps a panic from reaching other rooms. An engine recovers from a game's own, so this is for what gets past that.
func (r *room) guard(fn func() *wire.Bye) (bye *wire.Bye) {
	defer func() {
		if value := recover(); value != nil {
			bye = r.noteFailure(fmt.Errorf("panic: %v\n%s", value, debug.Stack()))
		}
	}()
	return fn()
}

// noteFailure logs why the room is about to end. It returns what its clients are told, which says nothing of the server's insides.
func (r *room) noteFailure(err error) *wire.Bye {
	r.server.counts.roomsFailed.Add(1)
	r.logger.Error("the room has failed: " + err.Error())
	return wire.Byef(wire.Failed, "the room has failed, and the server's log says why")
}

func (r *room) tick() *wire.Bye {
	if r.mode == nil {
		r.mode = r.newMode()
		if err := r.mode.start(); err != nil {
			return r.noteFailure(err)
		}
	}
	r.ticks++
	arrivals, bye := r.takeInbox()
	for _, a := range arrivals {
		if a.kind == ordered {
			bye = a.bye
		} else {
			r.receive(a)
		}
	}
	if bye != nil {
		return bye
	}
	r.checkDeadlines()
	if bye := r.mode.tick(); bye != nil {
		return bye
	}
	return r.endIfEmpty()
}

func (r *room) newMode() mode {
	if r.kind.Mode == Rollback {
		return newMatch(r)
	}
	return newSimulation(r)
}

func (r *room) endIfEmpty() *wire.Bye {
	r.emptyTicks++
	if r.hasPlayer() {
		r.emptyTicks = 0
		return nil
	}
	hasLingered := float64(r.emptyTicks) > r.kind.Linger*wire.TicksPerSecond
	if (hasLingered || r.isDraining) && r.server.lobby.removeIfEmpty(r) {
		return wire.Byef(wire.Ended, "the room's players have all left")
	}
	return nil
}

// end tells every client why, and closes the room's engine. That comes last, since the game's cleanups may hang.
func (r *room) end(bye *wire.Bye) {
	r.hasEnded = true
	r.server.lobby.remove(r)
	r.closeInbox(bye)
	_ = r.guard(func() *wire.Bye { // it has logged any panic, and the room is ending anyway
		for _, s := range r.seats {
			r.mode.flush(s)
		}
		return nil
	})
	for _, s := range r.seats {
		if s.client != nil {
			s.client.dismiss(bye)
		}
	}
	for _, a := range r.spare { // a panic may have left some unread
		r.post(a)
	}
	_ = r.guard(func() *wire.Bye { // likewise
		r.mode.close()
		return nil
	})
}
