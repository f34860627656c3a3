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

// parting is how long a closing engine waits for its last messages and requests to get out.
const parting = 400 * time.Millisecond

// System is the package's Go API.
type System struct {
	host   *pack.Host
	config *config
	crew   crew
	tape   *tape
	http   *http.Client

	bags    *ecs.Store[Bag]
	members []*member // oldest first
	shared  *line
	spare   Bag    // stands in while there is no shared bag, and keeps the outboxes of those that go
	nobody  member // the spare's
	parked  []parked

	client  *Client
	askers  map[int]asker // by ticket
	conns   []*Conn       // from NewConn
	clients []*Client     // from NewClient

	leaving  bool // the old scene's entities are going
	entering bool // the new scene has yet to say which URL it wants
	updated  bool // it has had an update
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
	s := &System{host: h, config: c, tape: &tape{h}, http: c.httpClient(), bags: ecs.StoreOf[Bag](h.World()), askers: map[int]asker{}}
	s.shared, s.client = &line{conn: s.newConn()}, newClient(c, s.http, &s.crew, s.tape)
	s.spare.State = Disconnected
	pack.RegisterBag(h, pack.Bag[Bag]{Name: "Net", Doc: "A WebSocket connection and HTTP requests.", OnWrite: s.written})
	s.bags.OnAdd(s.join)
	s.bags.OnRemove(s.part)
	pack.ObjectAdd.On(h, s.spawned)
	pack.SceneLeave.On(h, func(string) { s.leaving = true })
	pack.SceneEnter.On(h, func(string) { s.enterScene() })
	pack.FrameStart.On(h, func(float64) { s.receive() })
	pack.AfterUpdate.On(h, func(float64) { s.updated = true })
	pack.FrameEnd.On(h, func(float64) { s.transmit() })
	h.Cleanup(s.close)
	s.registerCommands()
	pack.Provide(h, s)
	return nil
}

// Of returns the entity's bag, or nil. The pointer is good until the next spawn, destroy, add or remove.
func (s *System) Of(e ecs.Entity) *Bag { return s.bags.Get(e) }

// Shared returns the oldest shared bag. If there is none it returns a stand-in, so a game that uses
// [System.Connect] and its siblings needs no entity. The pointer is good for as long as one from [System.Of].
func (s *System) Shared() *Bag { return s.bag(s.audience()[0]) }

// NewConn returns a disconnected connection, with the package's options, that ends with h's owner. The engine
// pumps it as each frame starts, and recordings keep what it receives. Unlike a bag it carries binary messages.
// Its sends never fail for want of room: such losses show in [Conn.Unsent] a frame later.
func (s *System) NewConn(h *pack.Host) *Conn {
	c := s.newConn()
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
	c := newClient(s.config, s.http, &s.crew, s.tape)
	s.clients = append(s.clients, c)
	h.Cleanup(func() {
		if !h.Quitting() { // otherwise its requests get their parting time
			c.Close()
		}
		s.clients = slices.DeleteFunc(s.clients, func(other *Client) bool { return other == c })
	})
	return c
}

func (s *System) newConn() *Conn {
	return &Conn{config: s.config, state: Disconnected, dial: func(url string) Transport {
		t := &tapedTransport{tape: s.tape}
		if !s.tape.replaying() {
			t.inner = s.config.dial(url, &s.crew)
		}
		return t
	}}
}

// close runs when every entity has gone.
func (s *System) close() {
	s.sendShared()
	s.startRequests(&s.nobody)
	s.shared.conn.Close()
	s.closeParked()
	ctx, cancel := context.WithTimeout(context.Background(), parting)
	defer cancel()
	_ = s.crew.finish(ctx) // a server that is too slow is no error of the game's
	if s.config.roundTripper == nil {
		s.http.CloseIdleConnections()
	}
}
