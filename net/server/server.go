package server

import (
	"context"
	"errors"
	"log/slog"
	"maps"
	"net/http"
	"os"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jengine-go/jengine/net"
	"github.com/jengine-go/jengine/net/internal/wire"
	pack "github.com/jengine-go/jengine/package"
)

const (
	tickLength = time.Second / wire.TicksPerSecond
	// stuckSeconds is how long one tick, or a room's start, may take before the room is given up.
	stuckSeconds = 10
	// farewellTime is how long the last frames of rooms and connections may take, once the server has stopped.
	farewellTime = 3 * time.Second
)

// Server hosts rooms, and is the [http.Handler] that clients connect to. Any goroutine may use it.
type Server struct {
	options
	game       game
	logger     *slog.Logger
	clientsLog *slog.Logger // for what every client that comes could cause
	lobby      *roomList
	counts     counts
	metrics    http.Handler
	started    time.Time
	stepsRun   atomic.Int64 // with a manual clock

	ctx     context.Context // ends once rooms have had their time to drain
	stop    context.CancelFunc
	running sync.WaitGroup // rooms and connections

	mu       sync.Mutex
	clients  map[*client]bool
	stopped  bool
	shutdown sync.Once

	stepWarning sync.Once
}

// Start returns a server of a game's rooms, which are those of the setting "rooms" and of [WithRoom]. It checks each kind's scene.
// Serve it with [Server.Serve] or from a mux of your own, and end it with [Server.Shutdown].
func Start(factory pack.Factory, opts ...Option) (*Server, error) {
	s := &Server{options: options{kinds: map[string]Kind{}}, clients: map[*client]bool{}, started: time.Now()}
	for _, opt := range opts {
		opt(&s.options)
	}
	s.ctx, s.stop = context.WithCancel(context.Background())
	if err := s.prepare(factory); err != nil {
		s.stop()
		if s.cluster != nil {
			s.cluster.Close()
		}
		return nil, err
	}
	if !s.stepped {
		s.running.Go(s.watchRooms)
	}
	return s, nil
}

func (s *Server) prepare(factory pack.Factory) (err error) {
	s.limits, err = s.limits.withDefaults()
	if err := errors.Join(err, checkOrigins(s.origins)); err != nil {
		return err
	}
	s.game, err = inspectGame(factory, s.kinds)
	if err != nil {
		return err
	}
	s.logger = s.game.logger
	s.clientsLog = limitLog(s.logger, s.now)
	s.lobby = newRoomList(s)
	s.metrics = newMetricsHandler(s)
	if s.recordings != "" {
		if err := os.MkdirAll(s.recordings, 0o700); err != nil {
			return err
		}
	}
	if s.cluster == nil {
		return nil
	}
	return s.cluster.Start(s.lobby, s.logger)
}

// Rooms lists the rooms that are not private, by their kinds and codes. In a cluster it asks every node, for up to a second.
func (s *Server) Rooms() []net.RoomInfo {
	rooms := s.lobby.Status().Rooms
	if s.cluster != nil {
		rooms = append(rooms, s.cluster.Rooms()...)
	}
	rooms = slices.DeleteFunc(rooms, func(room net.RoomInfo) bool { return room.Private })
	slices.SortFunc(rooms, compareRooms)
	return rooms
}

// Step runs one tick of every room, oldest first, on a server that has [WithManualClock]. On another it only warns, once.
func (s *Server) Step() {
	if !s.stepped {
		s.stepWarning.Do(func() {
			s.logger.Warn("Server.Step does nothing without server.WithManualClock: the rooms run in real time")
		})
		return
	}
	s.stepsRun.Add(1)
	for _, r := range s.lobby.all() {
		r.step()
	}
}

// Engine returns the engine of the room that has a code, for a test to look at between steps. It is nil unless the server has
// [WithManualClock] and the room has started, and for a rollback room, which has none.
func (s *Server) Engine(code string) *pack.Host {
	if !s.stepped {
		return nil
	}
	for _, r := range s.lobby.all() {
		if running, hasEngine := r.mode.(*simulation); hasEngine && r.info.Code == code {
			return running.host
		}
	}
	return nil
}

// now is the time that rates are measured in.
func (s *Server) now() time.Time {
	if s.stepped {
		return s.started.Add(time.Duration(s.stepsRun.Load()) * tickLength)
	}
	return time.Now()
}

// Shutdown lets the rooms finish until ctx ends, and then stops the server.
// It refuses new players, fails the health check, and emits [Draining] in every room. Those play on, and their players can
// reconnect. It ends any that outlast ctx, tells their clients, and then returns ctx's error.
// With [WithManualClock] it does not wait. A second call only waits for the first.
func (s *Server) Shutdown(ctx context.Context) (err error) {
	s.shutdown.Do(func() {
		emptied := s.lobby.drain()
		if !s.stepped {
			select {
			case <-emptied:
			case <-ctx.Done():
				if len(s.lobby.all()) > 0 {
					err = ctx.Err()
				}
			}
		}
		s.endAll()
	})
	return err
}

// endAll ends every room and connection, and waits a little for that.
func (s *Server) endAll() {
	farewell := wire.Byef(wire.Ended, "the server has stopped")
	for _, r := range s.lobby.all() {
		r.post(arrival{kind: ordered, bye: farewell})
	}
	s.Step()
	s.mu.Lock()
	s.stopped = true
	s.mu.Unlock()
	s.stop()
	s.dismissAll(farewell, func(c *client) bool { return c.room() == nil }) // a room first sends its clients what it has for them
	finished := make(chan struct{})
	go func() {
		s.running.Wait()
		close(finished)
	}()
	select {
	case <-finished:
	case <-time.After(farewellTime):
		s.logger.Warn("the server has stopped without waiting for a room that is stuck in a tick")
		s.dismissAll(farewell, func(*client) bool { return true })
	}
	if s.cluster != nil {
		s.cluster.Close()
	}
}

// admit takes a new connection, or else tells it why not and ends it. Either way it must then be given to forget.
// The refusal is a frame, since a browser shows a page nothing of a handshake that fails.
func (s *Server) admit(c *client) {
	if refusal := s.remember(c); refusal != nil {
		s.counts.refusals.Add(1)
		c.dismiss(refusal)
	}
}

// remember counts a connection, or returns why there is no place for it.
func (s *Server) remember(c *client) *wire.Bye {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case s.stopped:
		return wire.Byef(wire.Unavailable, "the server has stopped")
	case len(s.clients) >= s.limits.Connections:
		return wire.Byef(wire.Full, "the server has all the connections that it can take")
	}
	s.clients[c] = true
	s.running.Add(1)
	return nil
}

func (s *Server) forget(c *client) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.clients[c] {
		delete(s.clients, c)
		s.running.Done()
	}
}

func (s *Server) connected() []*client {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Collect(maps.Keys(s.clients))
}

func (s *Server) dismissAll(bye *wire.Bye, chosen func(*client) bool) {
	for _, c := range s.connected() {
		if chosen(c) {
			c.dismiss(bye)
		}
	}
}

// watchRooms gives up the rooms that are stuck in a tick. Go cannot stop their goroutines, but their clients are told, and no
// more are sent there. It counts its own rounds, so a machine that was asleep loses no room.
func (s *Server) watchRooms() {
	ticker := time.NewTicker(time.Second)
	defer ticker.Stop()
	for {
		select {
		case <-s.ctx.Done():
			return
		case <-ticker.C:
			s.giveUpStuckRooms()
		}
	}
}

func (s *Server) giveUpStuckRooms() {
	for _, r := range s.lobby.all() {
		if r.secondsInTick.Add(1) <= stuckSeconds {
			continue
		}
		bye := r.noteFailure(errors.New("it has been stuck in one tick for ten seconds"))
		s.lobby.remove(r)
		r.closeInbox(bye)
		s.dismissAll(bye, func(c *client) bool { return c.room() == r })
	}
}
