package net_test

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket"
	"go.uber.org/goleak"

	"github.com/jengine-go/jengine/net"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// site serves on loopback until the test ends, and then ends its handlers' contexts and waits for them.
func site(t testing.TB, secure bool, handler http.HandlerFunc) *httptest.Server {
	var handlers sync.WaitGroup
	ctx, cancel := context.WithCancel(context.Background())
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		handlers.Add(1)
		defer handlers.Done()
		handler(w, r.WithContext(ctx))
	}))
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	if secure {
		server.StartTLS()
	} else {
		server.Start()
	}
	t.Cleanup(func() {
		cancel()
		server.Close()
		handlers.Wait()
	})
	return server
}

type talk func(ctx context.Context, ws *websocket.Conn)

func (fn talk) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	ws, err := websocket.Accept(w, r, &websocket.AcceptOptions{Subprotocols: []string{"game.v2"}})
	if err != nil {
		return
	}
	defer func() { _ = ws.CloseNow() }()
	ws.SetReadLimit(-1)
	fn(r.Context(), ws)
}

// serve starts a WebSocket server, and returns its URL.
func serve(t testing.TB, fn talk) string { return wsURL(site(t, false, fn.ServeHTTP)) }

func wsURL(server *httptest.Server) string { return strings.Replace(server.URL, "http", "ws", 1) }

func hostOf(server *httptest.Server) string { return server.Listener.Addr().String() }

// refusing returns the address of a server that hangs up on every request, with no answer.
func refusing(t testing.TB) string {
	return hostOf(site(t, false, func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }))
}

func trusting(server *httptest.Server) net.Option {
	roots := x509.NewCertPool()
	roots.AddCert(server.Certificate())
	return net.WithTLS(&tls.Config{RootCAs: roots})
}

func echo(ctx context.Context, ws *websocket.Conn) {
	for {
		kind, data, err := ws.Read(ctx)
		if err != nil || ws.Write(ctx, kind, data) != nil {
			return
		}
	}
}

// deaf neither reads nor writes.
func deaf(ctx context.Context, _ *websocket.Conn) { <-ctx.Done() }

// visit is all that a server saw of one connection.
type visit struct {
	heard []string
	code  websocket.StatusCode
}

func listen(ctx context.Context, ws *websocket.Conn) (v visit) {
	for {
		_, data, err := ws.Read(ctx)
		if err != nil {
			v.code = websocket.CloseStatus(err)
			return v
		}
		v.heard = append(v.heard, string(data))
	}
}

// until repeats step until done.
func until(t testing.TB, step func(), done func() bool) {
	t.Helper()
	limit := time.Now().Add(20 * time.Second)
	for step(); !done(); step() {
		if time.Now().After(limit) {
			t.Fatal("gave up waiting")
		}
		time.Sleep(time.Millisecond)
	}
}

func take[T any](t testing.TB, from <-chan T) (value T) {
	t.Helper()
	select {
	case value = <-from:
	case <-time.After(20 * time.Second):
		t.Fatal("gave up waiting")
	}
	return value
}

func connect(t testing.TB, url string, opts ...net.Option) *net.Conn {
	c := net.NewConn(opts...)
	c.Connect(url)
	t.Cleanup(func() { _ = c.Shutdown(t.Context()) }) // which has ended, so this cuts it
	return c
}

func await(t testing.TB, c *net.Conn, want net.State) {
	t.Helper()
	until(t, c.Pump, func() bool { return c.State() == want || c.State() == net.Failed || c.State() == net.Closed })
	if c.State() != want {
		t.Fatalf("the connection is %s, want %s: %v", c.State(), want, c.Err())
	}
}

func collect(t testing.TB, c *net.Conn, count int) (got []net.Message) {
	t.Helper()
	until(t, c.Pump, func() bool {
		got = append(got, c.Drain()...)
		return len(got) >= count || c.Err() != nil
	})
	if len(got) != count {
		t.Fatalf("got %d messages, want %d: %v", len(got), count, c.Err())
	}
	return got
}

func texts(messages []net.Message) (all []string) {
	for _, m := range messages {
		all = append(all, m.String())
	}
	return all
}

func same[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}

func lists(t testing.TB, what string, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Fatalf("%s: got %q, want %q", what, got, want)
	}
}

func holds(t testing.TB, text, part string) {
	t.Helper()
	if !strings.Contains(text, part) {
		t.Fatalf("want %q in %q", part, text)
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
