package match

import (
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	"github.com/jengine-go/jengine/net"
	"github.com/jengine-go/jengine/net/online"
	"github.com/jengine-go/jengine/net/server"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script/js"
)

// seat starts a server, and gives it a client on a slow line for each of players. It returns the newest room, and a function
// that plays some ticks.
func seat(t *testing.T, fill int, players ...any) (room *pack.Host, play func(ticks int)) {
	spy := jengine.WithPackages(pack.Func(func(h *pack.Host) error { room = h; return nil }))
	rooms, err := server.Start(jengine.Factory(append(roomOptions(fill), spy)...), withArenas(), server.WithManualClock())
	if err != nil {
		t.Fatal(err)
	}
	var clients []*enginetest.Game
	for _, player := range players {
		line := net.New(net.WithDialer(rooms.Dial), net.WithBadLine(net.BadLine{Delay: 100 * time.Millisecond}))
		g := enginetest.Start(t, jengine.WithProject(os.DirFS("..")), jengine.WithScripts(js.New()),
			jengine.WithPackages(line, online.New(), Components()))
		g.Report(online.From(g.Host).Join("local:", Kind, online.Options{Player: player}))
		clients = append(clients, g)
	}
	play = func(ticks int) {
		for range ticks {
			rooms.Step()
			for _, g := range clients {
				g.Frames(1)
			}
		}
	}
	play(60)
	return room, play
}

func TestBotsPlayARoundInsideTheFieldAndInSync(t *testing.T) {
	options := append(roomOptions(maxShips), jengine.WithPackages(server.New()))
	jengine.SyncTest(t, 600, options...)
	g := enginetest.Start(t, options...)
	scored := func(e ecs.Entity) bool { return shipOf(g.Host, e).Score > 2 }
	for range roundTicks + restTicks {
		g.Frames(1)
		for _, e := range g.Tagged("ship") {
			if s := shipOf(g.Host, e); !field().Contains(s.Position) {
				t.Fatalf("%s is at %v", s.Name, s.Position)
			}
		}
	}
	if !slices.ContainsFunc(g.Tagged("ship"), scored) {
		t.Error("nobody scored")
	}
	g.Frames(1)
	if slices.ContainsFunc(g.Tagged("ship"), scored) {
		t.Error("the scores carried over")
	}
}

func TestBotsGiveWayToPlayersWithCleanNames(t *testing.T) {
	room, play := seat(t, 5, " a very\nlong name", 42, "\u202e\x00", strings.Repeat("é", 1000))
	var names []string
	for _, e := range room.Tagged("ship") {
		names = append(names, shipOf(room, e).Name)
	}
	if want := []string{"a verylong", "Rose", "Lime", "éééééééééé", "Ember"}; !slices.Equal(names, want) {
		t.Errorf("the ships are %q, not %q", names, want)
	}
	room.Report(server.From(room).Kick(1, ""))
	play(2)
	if shipOwnedBy(room, 1) != 0 || len(room.Tagged("ship")) != 5 {
		t.Error("no bot took the place of a player who left")
	}
}

func TestADashSpillsTheGemsOfAShipWhereThePlayerSawIt(t *testing.T) {
	room, play := seat(t, 0, "Rammer", "Victim")
	rammer, victim := shipOwnedBy(room, 1), shipOwnedBy(room, 2)
	shipOf(room, victim).Position = pack.V(125, 23)
	play(60)
	shipOf(room, victim).Position, shipOf(room, victim).Score = pack.V(300, 23), 5
	shipOf(room, rammer).Position, shipOf(room, rammer).DashLeft = pack.V(110, 23), dashTicks
	play(2)
	if s, gems := shipOf(room, victim), len(room.Tagged("gem")); s.Score != 2 || s.DazeLeft == 0 || gems != gemsInPlay+spilledGems {
		t.Errorf("after the hit: %+v, with %d gems", s.Ship, gems)
	}
}
