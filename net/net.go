package net

import (
	"context"
	"net/http"
	"slices"
	"time"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
)

// Name is the package's name.
const Name = "jengine-net"

// System is the package's Go API.
type System struct {
	host     *pack.Host
	config   *config
	workers  workers
	recorder *recorder
	http     *http.Client // shared by all of the engine's Clients

	bags   *ecs.Store[Bag]
	states []*bagState // one for each bag, oldest first
	shared *managedConn
	parked []parkedConn

	// standIn is a bag that belongs to no entity. The commands use it while there is no shared bag, and it takes over
	// the outbox of a shared bag that is removed.
	standIn      Bag
	standInState bagState

	bagClient  *Client           // makes the bags' requests
	recipients map[int]recipient // of bagClient's responses, by ticket
	conns      []*Conn           // from NewConn
	clients    []*Client         // from NewClient

	leavingScene bool // the old scene's entities are being destroyed
	awaitingURL  bool // the new scene has yet to say which URL it wants, so the old scene's connection is kept
	sceneUpdated bool // the scene has had an update
}

// From returns the engine's network, or nil if it has none.
func From(h *pack.Host) *System { return pack.Get[*System](h) }

// New returns the package.
func New(opts ...Option) pack.Package {
	return pack.New(pack.Meta{
		Name: Name, Version: pack.Version, Description: "WebSocket and HTTP, on the desktop and in a browser.",
	}, func(h *pack.Host) error { return install(h, configure(opts)) })
}

func install(h *pack.Host, c *config) error {
	if c.err != nil {
		return c.err
	}
	s := &System{
		host:       h,
		config:     c,
		recorder:   newRecorder(h),
		http:       c.httpClient(),
		bags:       ecs.StoreOf[Bag](h.World()),
		standIn:    Bag{State: Disconnected},
		recipients: map[int]recipient{},
	}
	s.shared = &managedConn{conn: s.newRecordedConn()}
	s.bagClient = newClient(c, s.http, &s.workers, s.recorder)
	pack.RegisterBag(h, pack.Bag[Bag]{Name: "Net", Doc: "A WebSocket connection and HTTP requests.", OnWrite: s.onScriptWrite})
	s.bags.OnAdd(s.onBagAdded)
	s.bags.OnRemove(s.onBagRemoved)
	pack.ObjectAdd.On(h, s.onSpawned)
	pack.SceneLeave.On(h, func(string) { s.leavingScene = true })
	pack.SceneEnter.On(h, func(string) { s.enterScene() })
	if c.weather != nil {
		s.countFrameTime(c.weather)
	}
	pack.FrameStart.On(h, func(float64) { s.startFrame() })
	pack.AfterUpdate.On(h, func(float64) { s.sceneUpdated = true })
	pack.FrameEnd.On(h, func(float64) { s.endFrame() })
	h.Cleanup(s.close)
	s.keep()
	s.registerCommands()
	pack.Provide(h, s)
	return nil
}

// countFrameTime has a bad line run by the frames' time, which no rewind takes back.
func (s *System) countFrameTime(w *weather) {
	var passed time.Duration
	w.now = func() time.Duration { return passed }
	pack.FrameStart.On(s.host, func(dt float64) {
		if !s.host.Rerunning() {
			passed += time.Duration(dt * float64(time.Second))
		}
	})
}

// Of returns the entity's bag, or nil. The pointer is good until the next spawn, destroy, add or remove.
func (s *System) Of(e ecs.Entity) *Bag { return s.bags.Get(e) }

// Shared returns the oldest shared bag. If there is none it returns a stand-in, so a game that uses
// [System.Connect] and its siblings needs no entity. The pointer is good for as long as one from [System.Of].
func (s *System) Shared() *Bag { return s.bagOf(s.sharedStates()[0]) }

// NewConn returns a disconnected connection, with the package's options, that ends with h's owner. The engine
// pumps it as each frame starts, and recordings keep what it receives. Unlike a bag it carries binary messages.
// Its sends never fail for want of room: such losses show in [Conn.Unsent] a frame later.
func (s *System) NewConn(h *pack.Host) *Conn {
	c := s.newRecordedConn()
	c.isMuted = s.host.Resuming
	s.conns = append(s.conns, c)
	h.Cleanup(func() {
		c.Close()
		s.conns = slices.DeleteFunc(s.conns, func(other *Conn) bool { return other == c })
	})
	return c
}

// NewClient returns an HTTP client, with the package's options, that is closed with h's owner. The engine pumps it
// as each frame starts, and recordings keep what it receives.
func (s *System) NewClient(h *pack.Host) *Client {
	c := newClient(s.config, s.http, &s.workers, s.recorder)
	s.clients = append(s.clients, c)
	h.Cleanup(func() {
		if !h.Quitting() { // a closing engine gives the requests shutdownGrace to finish
			c.Close()
		}
		s.clients = slices.DeleteFunc(s.clients, func(other *Client) bool { return other == c })
	})
	return c
}

// newRecordedConn returns a connection whose events a recording keeps. In a replay it opens no socket.
func (s *System) newRecordedConn() *Conn {
	dial := func(url string) Transport {
		return s.recorder.dial(func() Transport { return s.config.dial(url, &s.workers) })
	}
	return &Conn{config: s.config, state: Disconnected, dial: dial}
}

// close sends what is still queued, and waits briefly for it to get out. It runs after every entity is destroyed.
func (s *System) close() {
	s.sendSharedOutboxes()
	s.startRequests(&s.standInState)
	s.shared.conn.Close()
	s.closeParked()
	ctx, cancel := context.WithTimeout(context.Background(), s.config.shutdownGrace)
	defer cancel()
	_ = s.workers.wait(ctx) // a server that is too slow is no error of the game's
	if s.config.roundTripper == nil {
		s.http.CloseIdleConnections()
	}
}
