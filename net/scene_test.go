package net_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/jengine-go/jengine/net"
	pack "github.com/jengine-go/jengine/package"
)

// scene is a scene file whose entities, named e0, e1 and so on, have these Net bags.
func scene(bags ...string) string {
	for i, bag := range bags {
		bags[i] = fmt.Sprintf(`{"name": "e%d", "custom": {"Net": %s}}`, i, bag)
	}
	return `{"entities": [` + strings.Join(bags, ",") + `]}`
}

const scripted = `{"entities": [{"name": "e0", "custom": {"Net": {"url": ""}}, "components": {"script": {"path": "a.lua"}}}]}`

func (g *game) enter(name string) {
	g.t.Helper()
	must(g.t, g.Go(name))
	g.Frames(2)
}

func (g *game) first() *net.Bag { return g.net.Of(g.Find("e0")) }

func TestReloadKeepsTheConnection(t *testing.T) {
	const connect = `(e) Entity.set_custom(e, "Net", "url", "ws://a") end`
	for name, files := range map[string]map[string]string{
		"in the file":   {"scenes/a.scene": scene(`{"url": "ws://a"}`, `{"url": ""}`)},
		"the last wins": {"scenes/a.scene": scene(`{"url": "ws://other"}`, `{"url": "ws://a"}`)},
		"own":           {"scenes/a.scene": scene(`{"url": "ws://a", "own": true}`)},
		"in init":       {"scenes/a.scene": scripted, "a.lua": "function init" + connect},
		"in update":     {"scenes/a.scene": scripted, "a.lua": "function update" + connect},
		"by command":    {"scenes/a.scene": scripted, "a.lua": `function update() Net.connect("ws://a") end`},
	} {
		t.Run(name, func(t *testing.T) {
			g := startMocked(t, files)
			g.enter("a")
			for _, paused := range []bool{false, true} {
				g.mocks[0].Receive("meanwhile")
				g.SetPaused(paused)
				g.enter("a")
				g.SetPaused(false)
				g.Frames(2)
				lists(t, "inbox", g.first().Inbox, "meanwhile")
				same(t, "state", g.first().State, net.Connected)
				same(t, "closed", g.mocks[0].Closed, false)
			}
			g.mocks[0].Emit(net.Event{Kind: net.EventError, Err: errors.New("cable cut")})
			g.Frames(1)
			g.enter("a")
			same(t, "state", g.first().State, net.Failed)
			same(t, "error", g.first().Error, "cable cut")
			lists(t, "dialed", g.dialed(), "ws://a")
		})
	}
}

func TestNewSceneWithAnotherServer(t *testing.T) {
	for _, own := range []string{"false", "true"} {
		g := startMocked(t, map[string]string{
			"scenes/a.scene": scene(`{"url": "ws://a", "own": ` + own + `}`),
			"scenes/b.scene": scene(`{"url": "ws://b", "outbox": ["hello b"], "own": ` + own + `}`),
			"scenes/c.scene": scene(`{"url": "", "own": ` + own + `}`),
		})
		g.enter("a")
		g.set(g.Find("e0"), "outbox", []string{"bye a"})
		g.mocks[0].Receive("from a")
		g.enter("b")
		lists(t, "a", texts(g.mocks[0].Sent), "bye a")
		lists(t, "b", texts(g.mocks[1].Sent), "hello b")
		lists(t, "inbox", g.first().Inbox)
		same(t, "closed", [2]bool{g.mocks[0].Closed, g.mocks[1].Closed}, [2]bool{true, false})
		g.enter("c")
		same(t, "closed", g.mocks[1].Closed, true)
	}
}

func TestPersistentAndSpawnedBagsKeepTheConnection(t *testing.T) {
	g := startMocked(t, map[string]string{"scenes/empty.scene": scene(), "ear.prefab": `{"custom": {"Net": {"url": ""}}}`})
	g.enter("empty")
	e := g.Spawn(net.Bag{URL: "ws://a"}, pack.Persistent())
	g.Frames(2)
	g.mocks[0].Receive("meanwhile")
	g.enter("empty")
	ear, err := g.SpawnPrefab("ear.prefab")
	must(t, err)
	g.Frames(1)
	lists(t, "inbox", g.net.Of(e).Inbox, "meanwhile")
	same(t, "state", g.net.Of(ear).State, net.Connected)
	lists(t, "dialed", g.dialed(), "ws://a")
}

func TestSwitchToASceneWithNoNet(t *testing.T) {
	visits := make(chan visit, 2)
	url := serve(t, func(ctx context.Context, ws *websocket.Conn) {
		go func() {
			for ws.Write(ctx, websocket.MessageText, []byte("tick")) == nil {
				time.Sleep(100 * time.Microsecond)
			}
		}()
		visits <- listen(ctx, ws)
	})
	g := start(t, map[string]string{
		"scenes/a.scene": scripted, "scenes/empty.scene": scene(),
		"a.lua": `function init() Net.connect("` + url + `") end  function on_destroy() Net.send("farewell") end`,
	})
	for range 2 {
		g.enter("a")
		g.until(func() bool { return len(g.first().Inbox) > 3 })
		g.set(g.Find("e0"), "outbox", []string{"last move"})
		g.enter("empty")
		v := take(t, visits)
		lists(t, "heard", v.heard, "last move", "farewell")
		same(t, "code", v.code, websocket.StatusNormalClosure)
		same(t, "state", g.net.Shared().State, net.Disconnected)
	}
}

func TestBagShowsWhyALargeMessageFailed(t *testing.T) {
	g := start(t, nil, net.WithLimits(net.Limits{MessageBytes: 100 << 10}))
	e := g.Spawn(net.Bag{URL: serve(t, echo), Outbox: []string{strings.Repeat("x", 100<<10), strings.Repeat("x", 100<<10+1)}})
	g.until(func() bool { return g.net.Of(e).State == net.Failed })
	same(t, "messages", len(g.net.Of(e).Inbox), 1)
	same(t, "size", len(g.net.Of(e).Inbox[0]), 100<<10)
	holds(t, g.net.Of(e).Error, "the limit is 102400 bytes")
}

func TestClosingEngineSendsItsLastWords(t *testing.T) {
	visits, posted := make(chan visit, 1), make(chan string, 1)
	url := serve(t, func(ctx context.Context, ws *websocket.Conn) { visits <- listen(ctx, ws) })
	scores := site(t, false, func(_ http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		posted <- string(body)
	})
	g := start(t, nil, net.WithShutdownGrace(time.Minute))
	e := g.Spawn(net.Bag{URL: url})
	g.until(func() bool { return g.net.Of(e).State == net.Connected })
	g.Call("net_send", "bye")
	g.Call("net_http", "score", scores.URL, "POST", "12")
	g.Close()
	same(t, "requests that came before the engine had closed", len(posted), 1)
	same(t, "posted", take(t, posted), "12")
	lists(t, "heard", take(t, visits).heard, "bye")
}

func TestClosingEngineGivesUpOnAStuckServer(t *testing.T) {
	g := start(t, nil, net.WithLimits(net.Limits{PeerTimeout: time.Hour}))
	conn := g.net.NewConn(g.Host)
	conn.Connect(serve(t, deaf))
	g.until(func() bool { return conn.State() == net.Connected })
	must(t, conn.SendBinary(make([]byte, 16<<20))) // more than the sockets' buffers hold
	closed := make(chan net.State)
	go func() {
		g.Close()
		closed <- conn.State()
	}()
	same(t, "state", take(t, closed), net.Disconnected)
}

func TestConnAndClientEndWithTheirScene(t *testing.T) {
	g := startMocked(t, map[string]string{"scenes/empty.scene": scene()})
	var conn *net.Conn
	var web *net.Client
	g.AddScene("play", func(h *pack.Host) error {
		conn, web = g.net.NewConn(h), g.net.NewClient(h)
		conn.Connect("ws://a")
		return errors.Join(conn.SendBinary([]byte{1}), web.Send(net.Request{URL: "http://game.test/a"}))
	})
	g.enter("play")
	same(t, "sent binary", g.mocks[0].Sent[0].Binary, true)
	g.until(func() bool { return len(web.Drain()) == 1 })
	g.enter("empty")
	same(t, "closed", g.mocks[0].Closed, true)
	same(t, "state", conn.State(), net.Disconnected)
}
