package net_test

import (
	"bytes"
	"errors"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	"github.com/jengine-go/jengine/net"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script/js"
	"github.com/jengine-go/jengine/script/lua"
)

// game is an engine with the package.
type game struct {
	*enginetest.Game
	t     *testing.T
	net   *net.System
	mocks []*net.MockTransport // one for each connection that was made
}

func start(t *testing.T, files map[string]string, opts ...net.Option) *game {
	t.Helper()
	return startWith(t, jengine.WithPackages(net.New(opts...)), enginetest.Assets(files))
}

func startWith(t *testing.T, opts ...jengine.Option) *game {
	t.Helper()
	g := enginetest.Start(t, append(opts, jengine.WithCore(), jengine.WithScripts(lua.New(), js.New()))...)
	return &game{Game: g, t: t, net: net.From(g.Host)}
}

// startMocked makes a game with no sockets, whose connections open at once.
func startMocked(t *testing.T, files map[string]string, opts ...net.Option) (g *game) {
	t.Helper()
	g = start(t, files, append(opts, pathServer(), net.WithDialer(func(url string) net.Transport {
		mock := &net.MockTransport{}
		mock.Open()
		g.mocks = append(g.mocks, mock)
		return mock.Dial(url)
	}))...)
	return g
}

func (g *game) dialed() (urls []string) {
	for _, mock := range g.mocks {
		urls = append(urls, mock.Dialed...)
	}
	return urls
}

func (g *game) set(e ecs.Entity, field string, value any) {
	g.t.Helper()
	must(g.t, g.SetCustom(e, "Net", field, value))
}

func (g *game) until(done func() bool) {
	g.t.Helper()
	until(g.t, func() { g.Frames(1) }, done)
}

func TestSharedBagsMirrorOneConnection(t *testing.T) {
	g := startMocked(t, nil)
	a, b := g.Spawn(net.Bag{}), g.Spawn(net.Bag{})
	same(t, "state", g.net.Of(a).State, net.Disconnected)
	g.set(b, "url", "ws://first")
	g.set(a, "url", "ws://second")
	same(t, "the mirrored url", g.net.Of(b).URL, "ws://second")
	same(t, "state", g.net.Of(b).State, net.Connecting)
	g.set(a, "outbox", []string{"a1"})
	g.set(b, "outbox", []string{"b1"})
	g.Call("net_send", "last")
	g.Frames(2)
	lists(t, "dialed", g.dialed(), "ws://second")
	lists(t, "sent", texts(g.mocks[0].Sent), "a1", "b1", "last")
	lists(t, "outbox", g.net.Of(b).Outbox)

	g.mocks[0].Receive("one")
	g.Frames(1)
	g.set(a, "inbox", map[string]any{})
	g.mocks[0].Receive("two")
	g.SetPaused(true)
	g.Frames(1)
	lists(t, "the cleared inbox", g.net.Of(a).Inbox, "two")
	lists(t, "the other", g.net.Of(b).Inbox, "one", "two")
	same(t, "a latecomer's state", g.net.Of(g.Spawn(net.Bag{})).State, net.Connected)

	g.net.Of(b).URL = "" // from Go
	g.Frames(1)
	same(t, "closed", g.mocks[0].Closed, true)
	same(t, "state", g.net.Of(a).State, net.Disconnected)
}

func TestOwnConnections(t *testing.T) {
	g := startMocked(t, nil)
	shared, left, right := g.Spawn(net.Bag{URL: "ws://shared"}), g.Spawn(), g.Spawn()
	g.set(left, "url", "ws://left")
	g.set(left, "own", true)
	g.set(right, "own", true)
	same(t, "an own bag does not keep the mirrored url", g.net.Of(right).URL, "")
	g.set(right, "url", "ws://right")
	g.set(left, "outbox", []string{"mine"})
	g.Call("net_send", "ours")
	g.Frames(2)
	lists(t, "dialed", g.dialed(), "ws://shared", "ws://left", "ws://right")
	lists(t, "shared", texts(g.mocks[0].Sent), "ours")
	lists(t, "left", texts(g.mocks[1].Sent), "mine")
	g.mocks[2].Receive("psst")
	g.Frames(1)
	lists(t, "right", g.net.Of(right).Inbox, "psst")
	lists(t, "the others", append(g.net.Of(left).Inbox, g.net.Of(shared).Inbox...))

	g.set(left, "outbox", []string{"bye"})
	g.Destroy(left)
	g.set(right, "own", false)
	g.Frames(1)
	lists(t, "left", texts(g.mocks[1].Sent), "mine", "bye")
	same(t, "closed", [3]bool{g.mocks[0].Closed, g.mocks[1].Closed, g.mocks[2].Closed}, [3]bool{false, true, true})
	same(t, "url", g.net.Of(right).URL, "ws://shared")
}

func TestCommandsWorkWithNoBag(t *testing.T) {
	g := startMocked(t, nil)
	g.Call("net_send", "early")
	g.Call("net_connect", "ws://a")
	g.Call("net_http", "q", "http://game.test/scores")
	g.until(func() bool { return len(g.net.Shared().Responses) == 1 })
	g.mocks[0].Receive("kept")
	g.Frames(1)
	e := g.Spawn(net.Bag{})
	g.Frames(1)
	lists(t, "the first bag's inbox", g.net.Of(e).Inbox, "kept")
	same(t, "its response", g.net.Of(e).Responses[0].Body, "/scores")

	g.Call("net_send", "bye a")
	g.Call("net_connect", "ws://b")
	g.Call("net_send", "hello b")
	g.Frames(2)
	g.Call("net_send", "bye b")
	g.Call("net_disconnect")
	g.Frames(1)
	lists(t, "a", texts(g.mocks[0].Sent), "early", "bye a")
	lists(t, "b", texts(g.mocks[1].Sent), "hello b", "bye b")
	same(t, "both closed", g.mocks[0].Closed && g.mocks[1].Closed, true)
}

func TestConnectionEndsWithTheLastBag(t *testing.T) {
	g := startMocked(t, nil)
	a, b := g.Spawn(net.Bag{URL: "ws://a"}), g.Spawn(net.Bag{})
	g.Frames(2)
	g.Destroy(a)
	g.Frames(1)
	same(t, "closed", g.mocks[0].Closed, false)
	g.set(b, "outbox", []string{"bye"})
	g.Destroy(b)
	g.Frames(1)
	lists(t, "sent", texts(g.mocks[0].Sent), "bye")
	same(t, "closed", g.mocks[0].Closed, true)
}

func TestFailureLastsUntilTheURLChanges(t *testing.T) {
	g := startMocked(t, nil)
	e := g.Spawn(net.Bag{URL: "ws://a"})
	g.Frames(2)
	g.net.Disconnect()
	g.net.Connect("ws://a")
	g.Frames(1)
	lists(t, "a live connection is kept", g.dialed(), "ws://a")

	g.mocks[0].Emit(net.Event{Kind: net.EventError, Err: errors.New("cable cut")})
	for range 3 {
		g.Frames(1)
		g.set(e, "url", "ws://a")
		g.Call("net_send", "lost")
	}
	g.Frames(1)
	bag := g.net.Of(e)
	same(t, "state", bag.State, net.Failed)
	same(t, "error", bag.Error, "cable cut")
	same(t, "unsent", bag.Unsent, 3)
	lists(t, "dialed", g.dialed(), "ws://a")

	g.set(e, "url", "")
	g.set(e, "url", "ws://a")
	g.Frames(2)
	same(t, "state", bag.State, net.Connected)
	same(t, "error", bag.Error, "")
	lists(t, "nothing is replayed", texts(g.mocks[1].Sent))
}

func TestEveryLossIsCounted(t *testing.T) {
	g := startMocked(t, nil, net.WithLimits(net.Limits{QueueMessages: 2}))
	tidy, lazy := g.Spawn(net.Bag{URL: "ws://a"}), g.Spawn(net.Bag{})
	g.Frames(2)
	g.mocks[0].Receive("1", "2")
	g.Frames(1)
	g.set(tidy, "inbox", nil)
	g.mocks[0].Receive("3")
	g.mocks[0].Emit(net.Event{Kind: net.EventMessage, Message: net.Message{Binary: true}})
	g.Frames(1)
	lists(t, "the full inbox", g.net.Of(lazy).Inbox, "1", "2")
	same(t, "dropped", [2]int{g.net.Of(tidy).Dropped, g.net.Of(lazy).Dropped}, [2]int{1, 2})

	for range 3 {
		g.Call("net_send", "x")
	}
	same(t, "unsent from a full outbox", g.net.Of(lazy).Unsent, 1)
	g.mocks[0].SendErr = net.ErrQueueFull
	g.Frames(2)
	same(t, "unsent from a full queue", g.net.Of(lazy).Unsent, 3)

	for _, id := range []string{"1", "2", "3"} {
		g.set(tidy, "requests", []net.Request{{ID: id}})
		g.Frames(2)
	}
	same(t, "the oldest response left", g.net.Of(tidy).Responses[0].ID, "2")
	same(t, "dropped", g.net.Of(tidy).Dropped, 2)
}

func TestResponsesGoToWhoAsked(t *testing.T) {
	g := startMocked(t, nil)
	a, b, own, doomed := g.Spawn(net.Bag{}), g.Spawn(net.Bag{}), g.Spawn(net.Bag{Own: true}), g.Spawn(net.Bag{})
	for e, path := range map[ecs.Entity]string{a: "/a", b: "/b", own: "/own", doomed: "/doomed"} {
		g.set(e, "requests", []net.Request{{ID: "same", URL: "http://game.test" + path}})
	}
	g.Destroy(doomed)
	g.Call("net_http", "all", "http://game.test/all")
	bodies := func(e ecs.Entity) (all [2]string) {
		for _, r := range g.net.Of(e).Responses {
			all[len(r.ID)%2] += r.Body
		}
		return all
	}
	g.until(func() bool {
		return bodies(a) == [2]string{"/a", "/all"} && bodies(b) == [2]string{"/b", "/all"} && bodies(own) == [2]string{"/own"}
	})
	same(t, "requests left", len(g.net.Of(a).Requests), 0)
}

func TestBadWrites(t *testing.T) {
	g := startMocked(t, nil, net.WithLimits(net.Limits{QueueMessages: 2}))
	e := g.Spawn(net.Bag{Outbox: []string{"kept"}})
	for _, row := range []struct {
		field string
		value any
		want  string
	}{
		{"state", "connected", "only package jengine-net writes"},
		{"url", 5, "want a string"},
		{"outbox", []any{"a", map[string]any{"x": 1}}, "want a string"},
		{"outbox", []string{"a", "\xff"}, "message 2 of 2"},
		{"requests", []any{map[string]any{"urll": ""}}, `"url"`},
		{"requests", make([]net.Request, 3), "at most 2 requests"},
	} {
		enginetest.Contains(t, g.SetCustom(e, "Net", row.field, row.value), row.field, row.want)
	}
	lists(t, "outbox", g.net.Of(e).Outbox, "kept")

	_, err := jengine.New(jengine.WithPackages(net.New(net.WithAllowedHosts("a b"))))
	enginetest.Contains(t, err, net.Name, `"a b" is not a host`)
}

func TestScriptsAgainstRealServers(t *testing.T) {
	for path, source := range map[string]string{
		"game.lua": `
			function init(e)
			  Net.connect(Scene.args().ws)
			  Entity.set_custom(e, "Net", "outbox", { "one" })
			  net_send("two")
			  Entity.set_custom(e, "Net", "requests", { { id = "a", url = Scene.args().http .. "/404", headers = { ["X-Name"] = "Ada" } } })
			  Net.http("b", "nowhere", "GET", "")
			end
			function update(e)
			  for _, text in ipairs(Entity.get_custom(e, "Net", "inbox")) do print(text, Entity.get_custom(e, "Net", "state")) end
			  for _, r in ipairs(Entity.get_custom(e, "Net", "responses")) do print(r.id, r.ok, r.status, r.body, r.error == nil) end
			  Entity.set_custom(e, "Net", "inbox", {})
			  Entity.set_custom(e, "Net", "responses", {})
			end`,
		"game.js": `
			function init(e) {
			  Net.connect(Scene.args().ws);
			  Entity.set_custom(e, "Net", "outbox", ["one"]);
			  net_send("two");
			  Entity.set_custom(e, "Net", "requests", [{ id: "a", url: Scene.args().http + "/404", headers: { "X-Name": "Ada" } }]);
			  Net.http("b", "nowhere", "GET", "");
			}
			function update(e) {
			  const bag = Entity.get_custom(e, "Net");
			  for (const text of bag.inbox) print(text, bag.state);
			  for (const r of bag.responses) print(r.id, r.ok, r.status, r.body, !r.error);
			  Entity.set_custom(e, "Net", "inbox", []);
			  Entity.set_custom(e, "Net", "responses", []);
			}`,
	} {
		t.Run(path, func(t *testing.T) {
			urls := map[string]string{"ws": serve(t, echo), "http": site(t, false, mirror).URL}
			g := start(t, map[string]string{path: source})
			g.AddScene("play", func(h *pack.Host) error { h.Spawn(pack.Script{Path: pack.Asset(path)}); return nil })
			must(t, pack.GoWith(g.Host, "play", urls))
			want := []string{"one\tconnected\n", "two\tconnected\n", "a\tfalse\t404\tGET|Ada|\ttrue\n", "b\tfalse\t0\t\tfalse\n"}
			g.until(func() bool { return bytes.Count(g.Output.Bytes(), []byte("\n")) >= len(want) || g.Err() != nil })
			for _, line := range want {
				holds(t, g.Output.String(), line)
			}
		})
	}
}
