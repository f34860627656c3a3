package cluster

import (
	"context"
	"errors"
	"log/slog"
	stdnet "net"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	natsserver "github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"go.uber.org/goleak"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	"github.com/jengine-go/jengine/net"
	"github.com/jengine-go/jengine/net/cluster/internal/directory"
	"github.com/jengine-go/jengine/net/internal/roomtest"
	"github.com/jengine-go/jengine/net/online"
	"github.com/jengine-go/jengine/net/server"
	pack "github.com/jengine-go/jengine/package"
)

// patience is how long a test waits for what should come in seconds.
const patience = 60 * time.Second

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// broker is a real nats-server on loopback.
type broker struct {
	t       testing.TB
	options natsserver.Options
	running atomic.Pointer[natsserver.Server]
}

func startBroker(t testing.TB, options ...func(*natsserver.Options)) *broker {
	b := &broker{t: t, options: natsserver.Options{Host: "127.0.0.1", Port: natsserver.RANDOM_PORT, NoSigs: true, NoLog: true}}
	for _, option := range options {
		option(&b.options)
	}
	b.start()
	t.Cleanup(b.stop)
	return b
}

// start starts a server that has nothing of the last one's, not even its port, which another program may have taken.
func (b *broker) start() {
	s, err := natsserver.NewServer(b.options.Clone())
	if err != nil {
		b.t.Fatal(err)
	}
	s.Start()
	if !s.ReadyForConnections(patience) {
		b.t.Fatal("NATS has not started")
	}
	b.running.Store(s)
}

func (b *broker) stop() {
	if s := b.running.Swap(nil); s != nil {
		s.Shutdown()
		s.WaitForShutdown()
	}
}

func (b *broker) url() string { return b.running.Load().ClientURL() }

// cable is one node's way to whichever server a broker now has.
type cable struct {
	broker *broker
	isCut  atomic.Bool // what the node sends is lost, and NATS is not told, as when a machine loses its power
}

func (c *cable) Dial(network, _ string) (stdnet.Conn, error) {
	s := c.broker.running.Load()
	if s == nil || c.isCut.Load() {
		return nil, errors.New("no route")
	}
	conn, err := stdnet.Dial(network, s.Addr().String())
	if err != nil {
		return nil, err
	}
	return &cableConn{Conn: conn, cable: c}, nil
}

type cableConn struct {
	stdnet.Conn
	cable    *cable
	isBroken atomic.Bool // a stream that has lost a part cannot go on
}

func (c *cableConn) Write(data []byte) (int, error) {
	if c.cable.isCut.Load() || c.isBroken.Load() {
		c.isBroken.Store(true)
		return len(data), nil
	}
	return c.Conn.Write(data)
}

// door is a listener that can drop its connections, and turn new ones away.
type door struct {
	stdnet.Listener
	isShut atomic.Bool

	mu    sync.Mutex
	conns []stdnet.Conn
}

func (d *door) Accept() (stdnet.Conn, error) {
	conn, err := d.Listener.Accept()
	if err != nil {
		return nil, err
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	d.conns = append(d.conns, conn)
	if d.isShut.Load() {
		_ = conn.Close()
	}
	return conn, nil
}

func (d *door) shut() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.isShut.Store(true)
	for _, conn := range d.conns {
		_ = conn.Close()
	}
}

// host is a real server on a socket, in a cluster.
type host struct {
	*server.Server
	member *member
	url    string
	cable  cable
	door   door
	logged roomtest.Log
	drain  context.CancelFunc
}

// kill leaves the process no time for a goodbye.
func (h *host) kill() {
	h.cable.isCut.Store(true)
	h.door.shut()
}

func (h *host) ownRooms() []net.RoomInfo { return h.member.server.Status().Rooms }

func (h *host) isCutOff() bool { return h.member.view.now().isCutOff }

// world is a test's NATS, servers and clients.
type world struct {
	t       *testing.T
	broker  *broker
	hosts   []*host
	clients []*client
}

// echo is a room that sends each seat's messages back to it.
func echo(h *pack.Host) error {
	server.On(h, "echo", func(seat int, number int) { h.Report(server.From(h).Send(seat, "echo", number)) })
	return nil
}

// newWorld starts some servers, and waits until they have met.
func newWorld(t *testing.T, hosts int, opts ...server.Option) *world {
	w := &world{t: t, broker: startBroker(t)}
	for range hosts {
		w.addHost(opts...)
	}
	w.untilAllHave(hosts - 1)
	return w
}

func (w *world) addHost(opts ...server.Option) *host {
	listener := roomtest.Listen(w.t)
	h := &host{url: "ws://" + listener.Addr().String(), cable: cable{broker: w.broker}, door: door{Listener: listener}}
	node, err := Connect(w.broker.url(), h.url, nats.SetCustomDialer(&h.cable))
	if err != nil {
		w.t.Fatal(err)
	}
	h.member = node.member
	game := jengine.Factory(jengine.WithScene("echo", echo), jengine.WithLogger(slog.New(slog.NewTextHandler(&h.logged, nil))))
	h.Server, err = server.Start(game, slices.Concat([]server.Option{
		server.WithRoom("duel", server.Kind{Scene: "echo", Seats: 2, Spectators: 1}),
		server.WithRoom("party", server.Kind{Scene: "echo", Seats: 8}),
		server.WithLimits(server.Limits{Hold: patience, Drain: patience}),
		server.WithCluster(node),
	}, opts)...)
	if err != nil {
		w.t.Fatal(err)
	}
	var ctx context.Context
	ctx, h.drain = context.WithCancel(context.Background())
	served := make(chan error, 1)
	go func() { served <- h.Serve(ctx, &h.door, nil) }()
	w.t.Cleanup(func() {
		h.door.shut()
		ended, end := context.WithCancel(ctx)
		end()
		_ = h.Shutdown(ended) // it says that rooms were still playing
		h.drain()
		if err := <-served; err != nil {
			w.t.Error(err)
		}
		if w.t.Failed() {
			w.t.Logf("%s logged:\n%s", h.url, h.logged.String())
		}
	})
	w.hosts = append(w.hosts, h)
	return h
}

// until runs the clients until something is so.
func (w *world) until(what string, isSo func() bool) {
	w.t.Helper()
	until(w.t, what, func() bool {
		for _, c := range w.clients {
			c.Frames(1)
		}
		return isSo()
	})
}

func until(t testing.TB, what string, isSo func() bool) {
	t.Helper()
	for limit := time.Now().Add(patience); !isSo(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(limit) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

// knows reports whether a node is on NATS, and has met just so many others.
func (m *member) knows(others int) (isSo bool) {
	now := m.view.read(func(d *directory.Directory) { isSo = d.HasMet() && len(d.Others()) == others })
	return isSo && !now.isCutOff
}

func (w *world) untilAllHave(others int) {
	w.t.Helper()
	w.until("the nodes to know each other", func() bool {
		return !slices.ContainsFunc(w.hosts, func(h *host) bool { return !h.cable.isCut.Load() && !h.member.knows(others) })
	})
}

func (w *world) ownerOf(c *client) *host {
	w.t.Helper()
	for _, h := range w.hosts {
		if slices.Contains(codesOf(h.ownRooms()), c.code()) {
			return h
		}
	}
	w.t.Fatalf("no node has the room %q", c.code())
	return nil
}

// otherThan returns a living node that is not one of some.
func (w *world) otherThan(hosts ...*host) *host {
	return w.hosts[slices.IndexFunc(w.hosts, func(h *host) bool { return !slices.Contains(hosts, h) && !h.cable.isCut.Load() })]
}

func codesOf(rooms []net.RoomInfo) (codes []string) {
	for _, room := range rooms {
		codes = append(codes, room.Code)
	}
	slices.Sort(codes)
	return codes
}

// client is a real one, on a socket.
type client struct {
	*enginetest.Game
	*online.System
	echoes int
}

func (c *client) code() string {
	room, _ := c.Room()
	return room.Code
}

func (w *world) addClient() *client {
	w.t.Helper()
	game := enginetest.Start(w.t, jengine.WithPackages(net.New(), online.New()))
	c := &client{Game: game, System: online.From(game.Host)}
	online.On(game.Host, "echo", func(int) { c.echoes++ })
	w.clients = append(w.clients, c)
	return c
}

// ask has a new client ask a node for a seat.
func (w *world) ask(h *host, kind string, options online.Options) *client {
	w.t.Helper()
	c := w.addClient()
	c.Report(c.Join(h.url, kind, options))
	return c
}

func (w *world) wantJoined(c *client) *client {
	w.t.Helper()
	w.until("a seat", func() bool { return c.Status() != online.Joining && c.Status() != online.Reconnecting })
	if c.Status() != online.Joined {
		w.t.Fatalf("the client is %s: %s", c.Status(), c.Reason())
	}
	return c
}

func (w *world) join(h *host, kind string, options online.Options) *client {
	w.t.Helper()
	return w.wantJoined(w.ask(h, kind, options))
}

func (w *world) wantFailed(c *client, cause online.Cause, reason string) {
	w.t.Helper()
	w.until("the client to fail", func() bool { return c.Status() == online.Failed })
	if c.Cause() != cause || !strings.Contains(c.Reason(), reason) {
		w.t.Fatalf("the client has failed with %s: %s; want %s: %s", c.Cause(), c.Reason(), cause, reason)
	}
}

// wantPlaying has a client's room answer it.
func (w *world) wantPlaying(c *client) {
	w.t.Helper()
	before := w.wantJoined(c).echoes
	if err := c.Send("echo", 1); err != nil {
		w.t.Fatal(err)
	}
	w.until("an echo", func() bool { return c.echoes > before })
}

func onMap(name any) online.Options { return online.Options{Match: map[string]any{"map": name}} }
