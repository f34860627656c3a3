//go:build e2e

package net_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/jengine-go/jengine/internal/testkit/browsertest"
	"github.com/jengine-go/jengine/net"
)

const adapters = `
const broken = (poll) => ({ connect() {}, send() {}, poll, close() { throw "nor this"; } });
Object.assign(jengineNet, {
  connect: (address) => [{ type: "open" }, { type: "message", data: "at " + address }],
  send(events, text) { events.push({ type: "message", data: text }, { type: "close", code: 4000, reason: "done" }); },
  poll: (events) => events.splice(0),
  close() { globalThis.hungUp = true; },
  half: { connect() {} },
  refuses: { ...broken(() => []), connect() { throw new Error("no rooms"); } },
  throws: broken(() => { throw Object.create(null); }),
  getter: broken(() => [{ get type() { throw "bad getter"; } }]),
  nonsense: broken(() => 7),
  object: broken(() => [{ type: "message", data: {} }]),
  errs: broken(() => [{ type: "error", message: "kicked" }]),
});`

// remote is one of the engines in the page.
type remote struct {
	page   *browsertest.Page
	engine string
}

func (r remote) call(name string, args ...any) string {
	list, _ := json.Marshal(args)
	quoted, _ := json.Marshal(string(list))
	return browsertest.Eval[string](r.page, fmt.Sprintf("game(%q, %q, %s)", r.engine, name, quoted))
}

// run spawns an entity with a connection of its own unless the fields say otherwise, and returns its bag once done is true of it.
func (r remote) run(t *testing.T, fields map[string]any, done func(net.Bag) bool) (bag net.Bag) {
	t.Helper()
	if fields["own"] == nil {
		fields["own"] = true
	}
	var e float64
	must(t, json.Unmarshal([]byte(r.call("entity_spawn", map[string]any{"custom": map[string]any{"Net": fields}})), &e))
	r.page.Until(fmt.Sprintf("the bag %.200v", fields), func() bool {
		bag = net.Bag{}
		must(t, json.Unmarshal([]byte(r.call("entity_get_custom", e, "Net")), &bag))
		return done(bag)
	})
	r.call("entity_destroy", e)
	return bag
}

// talk returns the bag once it has so many messages, or has ended.
func (r remote) talk(t *testing.T, url string, count int, outbox ...string) net.Bag {
	t.Helper()
	return r.run(t, map[string]any{"url": url, "outbox": outbox}, func(b net.Bag) bool {
		return len(b.Inbox) == count || b.Error != ""
	})
}

func (r remote) ask(t *testing.T, request map[string]any) net.Response {
	t.Helper()
	return r.run(t, map[string]any{"requests": []any{request}}, func(b net.Bag) bool { return len(b.Responses) > 0 }).Responses[0]
}

func TestInABrowser(t *testing.T) {
	const end = -1
	var reached atomic.Int32
	other := site(t, false, func(w http.ResponseWriter, _ *http.Request) {
		reached.Add(1)
		w.Header().Set("Access-Control-Allow-Origin", "*")
	})
	visits := make(chan visit, 1)
	mux := browsertest.Wasm(t, "./testdata/browser", "/lag.js", "/adapters.js")
	mux.Handle("/lag.js", browsertest.File("../examples/arena/lag-adapter.js"))
	mux.HandleFunc("/adapters.js", func(w http.ResponseWriter, _ *http.Request) { _, _ = fmt.Fprint(w, adapters) })
	mux.HandleFunc("/404", mirror)
	mux.Handle("/away", http.RedirectHandler(other.URL, http.StatusFound))
	mux.Handle("/echo", talk(echo))
	mux.Handle("/flood", counting(2000))
	mux.Handle("/dies", talk(func(ctx context.Context, ws *websocket.Conn) { _, _, _ = ws.Read(ctx) }))
	mux.Handle("/listen", talk(func(ctx context.Context, ws *websocket.Conn) { visits <- listen(ctx, ws) }))
	mux.Handle("/sip", talk(func(ctx context.Context, ws *websocket.Conn) {
		_ = ws.Write(ctx, websocket.MessageText, fmt.Append(nil, sip(ctx, ws, 6<<20, 2500*time.Millisecond)))
		listen(ctx, ws)
	}))
	mux.HandleFunc("/marked", func(w http.ResponseWriter, _ *http.Request) { _, _ = fmt.Fprint(w, "\ufeff{}") })
	mux.Handle("/bye", talk(func(ctx context.Context, ws *websocket.Conn) {
		for range 50 {
			_ = ws.Write(ctx, websocket.MessageText, []byte("last"))
		}
		_ = ws.Close(4001, "game over")
	}))
	server := site(t, false, mux.ServeHTTP)
	page := browsertest.Open(t, server.URL)
	page.WaitForConsole("echo [0 255] true game.v2")
	plain, guarded, tight := remote{page, "plain"}, remote{page, "guarded"}, remote{page, "tight"}

	// WebSocket.
	large := strings.Repeat("x", 100<<10)
	lists(t, "echoes", plain.talk(t, wsURL(server)+"/echo", 3, "a", "♥", large).Inbox, "a", "♥", large)
	holds(t, plain.talk(t, "/echo", end, strings.Repeat(large, 11)).Error, "the limit is 1048576 bytes")
	bye := plain.talk(t, "/bye", end)
	same(t, "a close", fmt.Sprint(bye.State, len(bye.Inbox), bye.Error), fmt.Sprint(net.Closed, 50, "the server closed the connection with code 4001: game over"))
	holds(t, plain.talk(t, "/dies", end, "hello").Error, "the connection was lost")
	holds(t, plain.talk(t, "ws://"+refusing(t), end).Error, "connecting to")
	holds(t, remote{page, "hasty"}.talk(t, "/echo", end).Error, "sent nothing")
	flood := tight.run(t, map[string]any{"url": "/flood"}, func(b net.Bag) bool { return len(b.Inbox)+b.Dropped >= 2000 })
	same(t, "a flood", [2]int{len(flood.Inbox), flood.Dropped}, [2]int{10, 1990})
	plain.run(t, map[string]any{"url": "/listen", "outbox": []string{"hello"}}, func(b net.Bag) bool { return b.State == net.Connected })
	v := take(t, visits)
	lists(t, "heard", v.heard, "hello")
	same(t, "code", v.code, websocket.StatusNormalClosure)

	// A message that a server takes longer than the PeerTimeout to read.
	watchful := remote{page, "watchful"}
	watchful.call("net_connect", "/sip")
	browsertest.Eval[string](page, `game("watchful", "net_send", JSON.stringify(["x".repeat(24e6)]))`)
	sipped := watchful.run(t, map[string]any{"own": false}, func(b net.Bag) bool { return len(b.Inbox) > 0 || b.Error != "" })
	lists(t, "a slow reader's answer, or "+sipped.Error, sipped.Inbox, "24000000")

	// HTTP.
	same(t, "a marked body", plain.ask(t, map[string]any{"url": "/marked"}).Body, "{}")
	r := plain.ask(t, map[string]any{"url": "/404", "method": "POST", "body": "♥", "headers": map[string]string{"X-Name": "Ada"}})
	same(t, "a 404", fmt.Sprint(r.Status, r.Body, r.Error, r.Headers["x-seen"]), fmt.Sprint(404, "POST|Ada|♥", "a, b"))
	holds(t, plain.ask(t, map[string]any{"url": "/404", "headers": map[string]string{"X-Name": "♥"}}).Error, "Latin-1")
	holds(t, plain.ask(t, map[string]any{"url": "/404", "body": "a GET cannot have one"}).Error, "fetch")
	holds(t, plain.ask(t, map[string]any{"url": "http://" + refusing(t)}).Error, "fetch")

	// Allowed hosts.
	same(t, "an allowed host", guarded.ask(t, map[string]any{"url": "/404"}).Status, 404)
	holds(t, guarded.ask(t, map[string]any{"url": other.URL}).Error, "not an allowed host")
	holds(t, guarded.ask(t, map[string]any{"url": "/away"}).Error, "fetch")
	holds(t, guarded.talk(t, wsURL(other), end).Error, "not an allowed host")
	holds(t, guarded.talk(t, "js:lobby", end).Error, "not an allowed host")
	same(t, "requests that got through", reached.Load(), 0)
	same(t, "a redirect with no list", plain.ask(t, map[string]any{"url": "/away"}).OK, true)

	// Adapters.
	lists(t, "the shipped adapter", guarded.talk(t, "js:lag:"+wsURL(server)+"/echo", 2, "a", "b").Inbox, "a", "b")
	room := plain.talk(t, "js:wss://room", end, "hello")
	lists(t, "the default adapter", room.Inbox, "at wss://room", "hello")
	holds(t, room.Error, "4000: done")
	page.Wait("globalThis.hungUp")
	for name, want := range map[string]string{
		"absent": "jengineNet.absent: there is no such adapter", "half": "no method send", "refuses": "connect: Error: no rooms",
		"throws": "jengineNet.throws.poll", "getter": "bad getter", "nonsense": "want an array", "object": "must be a string", "errs": "kicked",
	} {
		bag := plain.talk(t, "js:"+name+":room", end)
		same(t, name, bag.State, net.Failed)
		holds(t, bag.Error, want)
	}
}
