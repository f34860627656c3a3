package net_test

import (
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	"github.com/jengine-go/jengine/net"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script"
)

// startRewindable is startMocked with no scripts, and real HTTP.
func startRewindable(t *testing.T) *game {
	t.Helper()
	g := &game{t: t}
	dialer := net.WithDialer(func(url string) net.Transport {
		mock := &net.MockTransport{}
		mock.Open()
		g.mocks = append(g.mocks, mock)
		return mock.Dial(url)
	})
	g.Game = enginetest.Start(t, jengine.WithCore(), jengine.WithPackages(net.New(dialer)))
	g.net = net.From(g.Host)
	return g
}

func TestAFrameThatIsRunAgainSendsNothingTwice(t *testing.T) {
	t.Parallel()
	var requests atomic.Int32
	server := site(t, false, func(http.ResponseWriter, *http.Request) { requests.Add(1) })
	g := startRewindable(t)
	own := g.net.NewConn(g.Host)
	pack.Update.On(g.Host, func(float64) {
		switch g.Frame() {
		case 1:
			g.Spawn(net.Bag{URL: "ws://shared", Outbox: []string{"hello"}, Requests: []net.Request{{ID: "one", URL: server.URL}}})
			own.Connect("ws://own")
		case 5:
			own.Close()
		}
		for _, m := range own.Drain() {
			must(t, own.Send("got "+m.String()))
		}
	})
	g.Frames(1)
	g.StartSyncTest()
	g.Frames(2)
	g.mocks[0].Receive("ping")
	g.mocks[1].Receive("welcome")
	g.Frames(4)
	g.until(func() bool { return len(g.net.Shared().Responses) > 0 })

	lists(t, "dialed", g.dialed(), "ws://own", "ws://shared")
	lists(t, "sent on the own connection", texts(g.mocks[0].Sent), "got ping")
	lists(t, "sent on the shared connection", texts(g.mocks[1].Sent), "hello")
	lists(t, "the inbox", g.net.Shared().Inbox, "welcome")
	same(t, "requests", requests.Load(), 1)
	same(t, "frames checked", g.SyncTested(), g.FramesRun()-1)
}

func TestConnectionsAreNotRewound(t *testing.T) {
	t.Parallel()
	g := startRewindable(t)
	e := g.Spawn(net.Bag{URL: "ws://first"})
	g.Frames(1)
	must(t, g.net.Send("once"))
	var connecting pack.Snapshot
	must(t, g.Snapshot(&connecting))
	same(t, "the state in the snapshot", g.net.Of(e).State, net.Connecting)
	g.Spawn(net.Bag{URL: "ws://later", Own: true})
	g.Frames(2)

	must(t, g.Restore(&connecting))
	g.Frames(1)
	same(t, "the state", g.net.Of(e).State, net.Connected)
	lists(t, "sent", texts(g.mocks[0].Sent), "once")
	same(t, "the first connection is closed", g.mocks[0].Closed, false)
	same(t, "the later one is closed", g.mocks[1].Closed, true)

	g.Destroy(e)
	g.Frames(1)
	must(t, g.Restore(&connecting))
	g.Frames(2)
	same(t, "the state of a bag that came back", g.net.Of(e).State, net.Connected)
	same(t, "dialed", strings.Join(g.dialed(), " "), "ws://first ws://later ws://first")
}

func TestASceneThatResumesSendsNothing(t *testing.T) {
	t.Parallel()
	mock := &net.MockTransport{}
	mock.Open()
	g := enginetest.Start(t, jengine.WithCore(), jengine.WithPackages(net.New(net.WithDialer(mock.Dial))),
		jengine.WithScene("lobby", func(h *pack.Host) error {
			net.From(h).Connect("ws://lobby")
			return net.From(h).Send("hello")
		}))
	g.Frames(2)
	save, err := pack.SaveGame(g.Host)
	must(t, err)
	must(t, pack.LoadGame(g.Host, save, script.DecodeOptions{}))
	g.Frames(2)
	lists(t, "sent", texts(mock.Sent), "hello")
	lists(t, "dialed", mock.Dialed, "ws://lobby")
}
