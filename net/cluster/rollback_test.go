package cluster

import (
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	"github.com/jengine-go/jengine/net"
	"github.com/jengine-go/jengine/net/online"
	"github.com/jengine-go/jengine/net/rollback"
	"github.com/jengine-go/jengine/net/server"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
)

// taps is a match that ends once two players have each pressed a key five times.
func taps(h *pack.Host) error {
	var counts [2]int
	pack.Keep(h, "counts", &counts)
	pack.Update.On(h, func(float64) {
		for i := range counts {
			if input.From(h).Player(i + 1).Pressed("tap") {
				counts[i]++
			}
		}
		if min(counts[0], counts[1]) >= 5 {
			h.Quit()
		}
	})
	return input.From(h).Bind("tap", input.Space)
}

func TestPlayersWhoAskTwoNodesFinishOneRollbackMatch(t *testing.T) {
	t.Parallel()
	w := newWorld(t, 2, server.WithRoom("taps", server.Kind{Scene: "echo", Seats: 2, Mode: server.Rollback})) // a server runs none of the scene
	for _, node := range w.hosts {
		game := enginetest.Start(t, jengine.WithPackages(net.New(), online.New(), rollback.New()),
			jengine.WithScene("join", rollback.JoinScene(node.url, "taps", online.Options{})), jengine.WithScene("echo", taps))
		c := &client{Game: game, System: online.From(game.Host)}
		w.clients = append(w.clients, c)
		w.wantJoined(c)
	}
	a, b := w.clients[0], w.clients[1]
	w.until("the end", func() bool {
		for _, c := range w.clients {
			if c.Frame()%10 == 0 {
				input.From(c.Host).Tap(input.Space)
			}
		}
		return a.Quitting() && b.Quitting()
	})
	first, second := rollback.From(a.Host).Stats(), rollback.From(b.Host).Stats()
	if first.Hash != second.Hash || first.Confirmed != second.Confirmed || first.Confirmed < 10 {
		t.Errorf("they end with %+v and %+v", first, second)
	}
}
