package net_test

import (
	"context"
	"errors"
	"net/http"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	"github.com/jengine-go/jengine/net"
)

func failsWith(t *testing.T, c *net.Conn, cause error, parts ...string) {
	t.Helper()
	await(t, c, net.Failed)
	if cause != nil && !errors.Is(c.Err(), cause) {
		t.Fatalf("%v is not %v", c.Err(), cause)
	}
	enginetest.Contains(t, c.Err(), parts...)
}

func TestMessagesQueuedWhileConnectingGoInOrder(t *testing.T) {
	c := connect(t, serve(t, echo))
	data := []byte{0, 0xff, 7}
	must(t, errors.Join(c.Send("one"), c.SendBinary(data), c.Send("")))
	clear(data)
	same(t, "state", c.State(), net.Connecting)
	await(t, c, net.Connected)
	must(t, c.Send("four ♥"))
	got := collect(t, c, 4)
	lists(t, "echoes", texts(got), "one", "\x00\xff\a", "", "four ♥")
	same(t, "only the second is binary", !got[0].Binary && got[1].Binary && !got[2].Binary, true)
}

func TestTLSHeadersAndSubprotocols(t *testing.T) {
	tokens := make(chan string, 1)
	server := site(t, true, func(w http.ResponseWriter, r *http.Request) {
		tokens <- r.Header.Get("Authorization")
		talk(echo).ServeHTTP(w, r)
	})
	failsWith(t, connect(t, wsURL(server)), nil, "certificate")

	c := connect(t, wsURL(server), trusting(server), net.WithHeader("Authorization", "Bearer 7"), net.WithSubprotocols("game.v3", "game.v2"))
	must(t, c.Send("secret"))
	lists(t, "echo", texts(collect(t, c, 1)), "secret")
	same(t, "header", take(t, tokens), "Bearer 7")
	same(t, "subprotocol", c.Subprotocol(), "game.v2")
}

func TestConnectionsThatCannotOpen(t *testing.T) {
	plain, refuser := site(t, false, http.NotFound), refusing(t)
	for url, want := range map[string]string{
		"ws://" + refuser + "/?key=hush":      "connecting to " + refuser + ": EOF",
		wsURL(plain):                          "404 Not Found",
		"ftp://me:hush@" + hostOf(plain):      "must start with ws:// or wss://",
		"ws://me:hush@" + hostOf(plain) + "x": "malformed",
		"ws://":                               "and a host",
		"lobby":                               "must start with",
		"js:lobby":                            "only in a browser",
		"js:tabs:lobby":                       "only in a browser",
		strings.Repeat("w", 1<<17):            "bytes",
	} {
		c := connect(t, url)
		_ = c.Send("lost")
		failsWith(t, c, nil, want)
		same(t, "unsent", c.Unsent(), 1)
		same(t, "the error shows a secret", strings.Contains(c.Err().Error(), "hush"), false)
		same(t, "a later send", c.Send("late"), net.ErrNotConnected)
	}
}

func TestBadOptions(t *testing.T) {
	url := serve(t, echo)
	for want, opt := range map[string]net.Option{
		"line break":       net.WithHeader("X-Name", "a\r\nX-Admin: 1"),
		"not a valid name": net.WithSubprotocols("a, b"),
		"not a host":       net.WithAllowedHosts("https://example.com/"),
		"port must be":     net.WithAllowedHosts("example.com:0"),
		"negative":         net.WithLimits(net.Limits{QueueBytes: -1}),
	} {
		failsWith(t, connect(t, url, opt), nil, want)
	}
}

func TestHandshakeTimesOut(t *testing.T) {
	server := site(t, false, func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	limits := net.WithLimits(net.Limits{ConnectTimeout: 30 * time.Millisecond})
	failsWith(t, connect(t, wsURL(server), limits), net.ErrTimeout, "did not open in 30ms")

	var mock net.MockTransport
	failsWith(t, connect(t, "mock:", limits, net.WithDialer(mock.Dial)), net.ErrTimeout, "did not open")
	same(t, "closed", mock.Closed, true)
}

func TestLargeMessages(t *testing.T) {
	c := connect(t, serve(t, echo))
	for _, size := range []int{100 << 10, 1 << 20} {
		must(t, c.Send(strings.Repeat("x", size)))
		same(t, "size", len(collect(t, c, 1)[0].Data), size)
	}
	must(t, c.Send(strings.Repeat("x", 1<<20+1)))
	failsWith(t, c, net.ErrTooLarge, "1048576 bytes")
}

func TestServerClosesAfterLastWords(t *testing.T) {
	c := connect(t, serve(t, func(ctx context.Context, ws *websocket.Conn) {
		_ = ws.Write(ctx, websocket.MessageText, []byte("you lose"))
		_ = ws.Close(4001, "game over")
	}))
	await(t, c, net.Closed)
	lists(t, "messages", texts(c.Drain()), "you lose")
	closed, _ := errors.AsType[*net.CloseError](c.Err())
	same(t, "close", *closed, net.CloseError{Code: 4001, Reason: "game over"})
}

func TestServerDies(t *testing.T) {
	failsWith(t, connect(t, serve(t, func(context.Context, *websocket.Conn) {})), nil, "the connection was lost")
}

func TestDeadPeerIsNoticed(t *testing.T) {
	t.Parallel()
	// A ping that is slow to be written counts as a server that has stopped reading, so this leaves a busy machine time for one.
	failsWith(t, connect(t, serve(t, deaf), net.WithLimits(net.Limits{PeerTimeout: 2 * time.Second})), net.ErrTimeout, "no ping")
	failsWith(t, connect(t, serve(t, echo), net.WithLimits(net.Limits{Silence: 30 * time.Millisecond})), net.ErrTimeout, "sent nothing")
}

func TestQuietPeerAndIdleGameAreNotDead(t *testing.T) {
	t.Parallel()
	limits := net.WithLimits(net.Limits{PeerTimeout: 2 * time.Second, QueueMessages: 2})
	quiet, unpumped := connect(t, serve(t, echo), limits), connect(t, serve(t, counting(50)), limits)
	time.Sleep(3 * time.Second)
	must(t, quiet.Send("still there"))
	collect(t, quiet, 1)
	collect(t, unpumped, 50)
	must(t, errors.Join(quiet.Err(), unpumped.Err()))
}

// clog sends until the server's buffers and then the queue are full, and returns how many messages it offered.
func clog(t *testing.T, c *net.Conn) (offered int) {
	t.Helper()
	await(t, c, net.Connected)
	chunk := make([]byte, 1<<20)
	for {
		if offered++; c.SendBinary(chunk) != nil && offered > 40 {
			return offered
		}
	}
}

func TestServerStopsReading(t *testing.T) {
	t.Parallel()
	chatty := func(ctx context.Context, ws *websocket.Conn) {
		for ws.Write(ctx, websocket.MessageText, []byte("tick")) == nil {
			time.Sleep(5 * time.Millisecond)
		}
	}
	c := connect(t, serve(t, chatty), net.WithLimits(net.Limits{PeerTimeout: 2 * time.Second}))
	clog(t, c)
	refused := c.Unsent()
	failsWith(t, c, net.ErrTimeout, "stopped reading")
	if refused == 0 || c.Unsent() <= refused {
		t.Errorf("%d were refused, and %d unsent in the end", refused, c.Unsent())
	}
}

func TestClosingNeverWaitsForAStuckServer(t *testing.T) {
	c := connect(t, serve(t, deaf), net.WithLimits(net.Limits{PeerTimeout: time.Hour}))
	clog(t, c)
	refused := c.Unsent()
	c.Close()
	same(t, "state", c.State(), net.Disconnected)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	same(t, "shutdown", c.Shutdown(ctx), context.Canceled)
	same(t, "what was queued is counted", c.Unsent() > refused, true)
}

func TestCloseSendsWhatIsQueued(t *testing.T) {
	visits := make(chan visit, 1)
	url := serve(t, func(ctx context.Context, ws *websocket.Conn) { visits <- listen(ctx, ws) })
	for _, opened := range []bool{true, false} {
		c := connect(t, url)
		if opened {
			await(t, c, net.Connected)
		}
		must(t, errors.Join(c.Send("a"), c.Send("b"), c.Shutdown(t.Context())))
		v := take(t, visits)
		lists(t, "heard", v.heard, "a", "b")
		same(t, "code", v.code, websocket.StatusNormalClosure)
		same(t, "unsent", c.Unsent(), 0)
	}
}

// counting sends the numbers below count, and then listens.
func counting(count int) talk {
	return func(ctx context.Context, ws *websocket.Conn) {
		for i := range count {
			if ws.Write(ctx, websocket.MessageText, []byte(strconv.Itoa(i))) != nil {
				return
			}
		}
		listen(ctx, ws)
	}
}

func TestFlood(t *testing.T) {
	const count = 10_000
	url, limits := serve(t, counting(count)), net.WithLimits(net.Limits{QueueMessages: 100})

	drained := connect(t, url, limits)
	for i, m := range collect(t, drained, count) {
		same(t, "message", m.String(), strconv.Itoa(i))
	}
	same(t, "dropped", drained.Dropped(), 0)

	ignored := connect(t, url, limits)
	until(t, ignored.Pump, func() bool { return ignored.Dropped() >= count-100 })
	kept := ignored.Drain()
	same(t, "kept", len(kept), 100)
	same(t, "the last kept", kept[99].String(), "99")
	same(t, "dropped", ignored.Dropped(), count-100)
}

func TestSocketsKeepToAllowedHosts(t *testing.T) {
	var reached atomic.Int32
	other := site(t, false, func(w http.ResponseWriter, r *http.Request) {
		reached.Add(1)
		talk(echo).ServeHTTP(w, r)
	})
	door := site(t, false, http.RedirectHandler(wsURL(other), http.StatusFound).ServeHTTP)
	only := net.WithAllowedHosts(hostOf(door))
	failsWith(t, connect(t, wsURL(other), only), net.ErrHostNotAllowed, hostOf(other))
	failsWith(t, connect(t, wsURL(door), only), net.ErrHostNotAllowed, "redirected", hostOf(other))
	same(t, "requests that got through", reached.Load(), 0)
	await(t, connect(t, wsURL(door), only, net.WithAllowedHosts(hostOf(other))), net.Connected)
}

func TestQueuesAreBoundedInBytes(t *testing.T) {
	var mock net.MockTransport
	c := connect(t, "mock:", net.WithDialer(mock.Dial), net.WithLimits(net.Limits{QueueBytes: 10}))
	must(t, c.Send("more than ten bytes"))
	same(t, "a second", c.Send("x"), net.ErrQueueFull)
	enginetest.Contains(t, c.Send("\xff"), "UTF-8")
	mock.Open()
	mock.Receive("123456", "7890", "1")
	c.Pump()
	lists(t, "sent", texts(mock.Sent), "more than ten bytes")
	lists(t, "kept", texts(c.Drain()), "123456", "7890")
	same(t, "losses", [2]int{c.Dropped(), c.Unsent()}, [2]int{1, 2})
}

func TestTransportsThatMisbehave(t *testing.T) {
	for want, event := range map[string]net.Event{
		"unknown kind": {Kind: "hello"},
		"no reason":    {Kind: net.EventError},
		"too large":    {Kind: net.EventMessage, Message: net.Message{Data: make([]byte, 1<<20+1)}},
	} {
		var mock net.MockTransport
		c := connect(t, "mock:", net.WithDialer(mock.Dial))
		mock.Emit(event)
		mock.Receive("after the end")
		failsWith(t, c, nil, want)
		same(t, "messages", len(c.Drain()), 0)
		same(t, "closed", mock.Closed, true)
	}
	failsWith(t, connect(t, "mock:", net.WithDialer(func(string) net.Transport { return nil })), nil, "no transport")
}
