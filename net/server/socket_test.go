package server_test

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/coder/websocket"
	"go.uber.org/goleak"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	"github.com/jengine-go/jengine/net"
	"github.com/jengine-go/jengine/net/internal/roomtest"
	"github.com/jengine-go/jengine/net/internal/wire"
	"github.com/jengine-go/jengine/net/online"
	"github.com/jengine-go/jengine/net/server"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/transform"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func get(handler http.Handler, path string) (status int, body string) {
	w := httptest.NewRecorder()
	handler.ServeHTTP(w, httptest.NewRequest(http.MethodGet, path, nil))
	return w.Code, w.Body.String()
}

func metric(t *testing.T, s *server.Server, name string) float64 {
	t.Helper()
	_, body := get(s, "/game/metrics")
	found := regexp.MustCompile(`(?m)^` + name + ` (\S+)$`).FindStringSubmatch(body)
	if found == nil {
		t.Fatalf("there is no metric %s in:\n%s", name, body)
	}
	value, _ := strconv.ParseFloat(found[1], 64)
	return value
}

// serve runs a server on a socket in real time, until stop is called or the test ends.
func serve(t *testing.T, game []jengine.Option, opts ...server.Option) (s *server.Server, url string, stop func()) {
	s, err := server.Start(jengine.Factory(append(game, jengine.WithLogger(quiet()))...), opts...)
	if err != nil {
		t.Fatal(err)
	}
	listener := roomtest.Listen(t)
	if !strings.HasPrefix(listener.Addr().String(), "127.0.0.1:") {
		t.Fatalf("with no host it listens on %v", listener.Addr())
	}
	ctx, stop := context.WithCancel(context.Background())
	served := make(chan error)
	go func() { served <- s.Serve(ctx, listener, nil) }()
	t.Cleanup(func() {
		stop()
		if err := <-served; err != nil {
			t.Error(err)
		}
	})
	return s, "ws://" + listener.Addr().String(), stop
}

func realClient(t *testing.T, url string, opts ...net.Option) *roomtest.Client {
	game := enginetest.Start(t, jengine.WithPackages(net.New(opts...), online.New()))
	c := &roomtest.Client{Game: game, Online: online.From(game.Host)}
	if err := c.Online.Join(url, "duel", online.Options{}); err != nil {
		t.Fatal(err)
	}
	return c
}

// until steps clients far faster than real time, as a test is likely to, which must cost none its seat.
func until(t *testing.T, what string, isSo func() bool, clients ...*roomtest.Client) {
	t.Helper()
	for limit := time.Now().Add(30 * time.Second); !isSo(); time.Sleep(time.Millisecond) {
		if time.Now().After(limit) {
			t.Fatalf("gave up waiting for %s", what)
		}
		for _, c := range clients {
			c.Frames(10)
		}
	}
}

func is(c *roomtest.Client, status online.Status) func() bool {
	return func() bool { return c.Online.Status() == status }
}

func TestASocketCarriesARoomLargerThanOneMessage(t *testing.T) {
	s, url, _ := serve(t, goRoom(func(h *pack.Host, room *server.System) {
		for range 1200 {
			h.Spawn(pack.Name(strings.Repeat("n", 1000)), transform.At(0, 0), server.Replicated{})
		}
		server.On(h, "echo", func(seat, n int) { h.Report(room.Send(seat, "echo", n)) })
	}), withKind(server.Kind{}))
	c := realClient(t, url)
	echoes := hear[int](c, "echo")
	for n := range 150 {
		c.Call("Online.send", "echo", n)
	}
	until(t, "every echo", func() bool { return len(*echoes) == 150 }, c)
	if c.World().Len() != 1200 || (*echoes)[149] != 149 || metric(t, s, "jengine_reconnections_total") != 0 || metric(t, s, "jengine_seats") != 1 {
		t.Errorf("it has %d entities, after %v reconnections", c.World().Len(), metric(t, s, "jengine_reconnections_total"))
	}
	if _, body := get(s, "/rooms"); !strings.Contains(body, `"match":{},"seats":8,"players":1`) {
		t.Errorf("the list is %s", body)
	}
	c.Close()
	until(t, "the room to end", func() bool { return len(s.Rooms()) == 0 })
}

func TestDrainingLetsRoomsFinish(t *testing.T) {
	s, url, stop := serve(t, goRoom(func(h *pack.Host, room *server.System) {
		server.Draining.On(h, func(struct{}) { h.Report(room.Broadcast("last round", nil)) })
		server.On(h, "done", func(int, struct{}) { room.Finish("good night") })
	}), withKind(server.Kind{}), server.WithLimits(server.Limits{Drain: time.Minute}))
	c := realClient(t, url)
	warned := hear[struct{}](c, "last round")
	until(t, "a seat", is(c, online.Joined), c)
	healthy, _ := get(s, "/health")
	stop()
	until(t, "the warning", func() bool { return len(*warned) == 1 }, c)
	late := realClient(t, url)
	until(t, "a refusal", is(late, online.Failed), c, late)
	wantEnding(t, late, online.Failed, "unavailable", "shutting down")
	if draining, _ := get(s, "/health"); healthy != http.StatusOK || draining != http.StatusServiceUnavailable {
		t.Errorf("its health was %d, and then %d", healthy, draining)
	}
	c.Call("Online.send", "done")
	until(t, "the end", is(c, online.Left), c)
	wantEnding(t, c, online.Left, "ended", "good night")
}

func TestRoomsThatOutlastTheDrainAreEnded(t *testing.T) {
	_, url, stop := serve(t, emptyRoom(), withKind(server.Kind{}), server.WithLimits(server.Limits{Drain: time.Millisecond}))
	c := realClient(t, url)
	until(t, "a seat", is(c, online.Joined), c)
	stop()
	until(t, "the end", is(c, online.Left), c)
	wantEnding(t, c, online.Left, "ended", "the server has stopped")
}

func TestAServerWithAllItsConnectionsSaysSo(t *testing.T) {
	s, url, _ := serve(t, emptyRoom(), withKind(server.Kind{}), server.WithLimits(server.Limits{Connections: 1}))
	first := realClient(t, url)
	until(t, "a seat", is(first, online.Joined), first)
	second := realClient(t, url)
	var listErr error
	online.List(second.Host, url, func(_ []net.RoomInfo, err error) { listErr = err })
	until(t, "two refusals", func() bool { return second.Online.Status() == online.Failed && listErr != nil }, first, second)
	wantEnding(t, second, online.Failed, "full", "all the connections")
	enginetest.Contains(t, listErr, "all the connections")
	if refusals, open := metric(t, s, "jengine_refusals_total"), metric(t, s, "jengine_connections"); refusals != 2 || open != 1 {
		t.Errorf("it counts %v refusals and %v connections", refusals, open)
	}
}

func TestOriginsAreChecked(t *testing.T) {
	_, url, _ := serve(t, emptyRoom(), withKind(server.Kind{}), server.WithOrigins("*.example.com"))
	for origin, isLetIn := range map[string]bool{"https://play.example.com": true, "http" + url[2:]: true, "https://example.org": false, "http://127.0.0.1:1": false} {
		c := realClient(t, url, net.WithHeader("Origin", origin))
		until(t, "an answer", func() bool { return c.Online.Status() != online.Joining }, c)
		if (c.Online.Status() == online.Joined) != isLetIn {
			t.Errorf("from %s it is %s: %s", origin, c.Online.Status(), c.Online.Reason())
		}
	}
}

func TestAFrameOverTheLimitCostsTheSeatUnread(t *testing.T) {
	s, url, _ := serve(t, emptyRoom(), withKind(server.Kind{}))
	conn, _, err := websocket.Dial(t.Context(), url, nil) //nolint:bodyclose // the library closes it
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = conn.CloseNow() }()
	hello, _ := wire.Hello{Kind: "duel"}.Encode()
	for _, frame := range [][]byte{hello, make([]byte, 20<<10)} {
		if err := conn.Write(t.Context(), websocket.MessageBinary, frame); err != nil {
			t.Fatal(err)
		}
	}
	for err == nil {
		var frame io.Reader
		if _, frame, err = conn.Reader(t.Context()); err == nil {
			_, err = io.Copy(io.Discard, frame)
		}
	}
	until(t, "the seat to go", func() bool { return metric(t, s, "jengine_expulsions_total") == 1 && len(s.Rooms()) == 0 })
}

func TestARoomThatIsStuckIsGivenUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		unstick := make(chan struct{})
		game := goRoom(func(h *pack.Host, _ *server.System) { server.On(h, "hang", func(int, struct{}) { <-unstick }) })
		s, err := server.Start(jengine.Factory(append(game, jengine.WithLogger(quiet()))...), withKind(server.Kind{Seats: 1}))
		if err != nil {
			t.Fatal(err)
		}
		stuck, other := realClient(t, "local:", net.WithDialer(s.Dial)), realClient(t, "local:", net.WithDialer(s.Dial))
		stuck.Call("Online.send", "hang")
		for range 13 * 60 {
			stuck.Frames(1)
			other.Frames(1)
			time.Sleep(time.Second / 60)
		}
		if stuck.Online.Status() != online.Failed || other.Online.Status() != online.Joined || len(s.Rooms()) != 1 {
			t.Errorf("its client is %s, the other is %s, and the rooms are %v", stuck.Online.Status(), other.Online.Status(), s.Rooms())
		}
		close(unstick)
		other.Close()
		if err := s.Shutdown(t.Context()); err != nil {
			t.Error(err)
		}
	})
}

func TestClientsAreToldOfAnEndThoughTheRoomHangsAsItCloses(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		unstick := make(chan struct{})
		game := goRoom(func(h *pack.Host, room *server.System) {
			h.Cleanup(func() { <-unstick })
			server.On(h, "done", func(int, struct{}) { room.Finish("good night") })
		})
		s, err := server.Start(jengine.Factory(game...), withKind(server.Kind{}))
		if err != nil {
			t.Fatal(err)
		}
		c := realClient(t, "local:", net.WithDialer(s.Dial))
		for frame := range 60 {
			if frame == 30 {
				c.Call("Online.send", "done")
			}
			c.Frames(1)
			time.Sleep(time.Second / 60)
		}
		wantEnding(t, c, online.Left, "ended", "good night")
		close(unstick)
		if err := s.Shutdown(t.Context()); err != nil {
			t.Error(err)
		}
	})
}

// Some HTTP clients offer HTTP/2 in every plain request.
func TestAnOfferOfAnotherProtocolIsAPlainRequest(t *testing.T) {
	w, request := httptest.NewRecorder(), httptest.NewRequest(http.MethodGet, "/health", nil)
	request.Header.Set("Upgrade", "h2c")
	roomtest.Start(t, emptyRoom(), withKind(server.Kind{})).ServeHTTP(w, request)
	if w.Code != http.StatusOK {
		t.Errorf("got %d: %s", w.Code, w.Body)
	}
}

// This is for the race detector, and for the check on goroutines that TestMain makes.
func TestShutdownWhileClientsComeAndGo(t *testing.T) {
	s, url, stop := serve(t, project("room.lua", luaRules), server.WithLimits(server.Limits{Drain: time.Millisecond}))
	var clients sync.WaitGroup
	for range 4 {
		clients.Go(func() {
			for dropIn(t.Context(), url) {
				get(s, "/rooms")
			}
		})
	}
	until(t, "some rooms", func() bool { return metric(t, s, "jengine_joins_total") >= 20 })
	stop()
	clients.Wait()
	until(t, "the end", func() bool { return metric(t, s, "jengine_connections")+metric(t, s, "jengine_rooms") == 0 })
}

// dropIn takes a seat, says something and drops the line. It reports whether it was welcomed.
func dropIn(ctx context.Context, url string) bool {
	conn, _, err := websocket.Dial(ctx, url, nil) //nolint:bodyclose // the library closes it
	if err != nil {
		return false
	}
	defer func() { _ = conn.CloseNow() }()
	hello, _ := wire.Hello{Game: "Duel", Kind: "duel"}.Encode()
	for _, frame := range [][]byte{hello, wire.Message{Name: "say", Data: []byte(`{"text":"hi"}`)}.Encode()} {
		_ = conn.Write(ctx, websocket.MessageBinary, frame) // the read fails too
	}
	_, answer, _ := conn.Read(ctx)
	return wire.TagOf(answer) == wire.TagWelcome
}
