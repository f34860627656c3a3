package rollback

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/net"
	"github.com/jengine-go/jengine/net/internal/wire"
	"github.com/jengine-go/jengine/net/online"
	"github.com/jengine-go/jengine/net/server"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/transform"
)

// firstToFire ends when a player fires.
func firstToFire(h *pack.Host) error {
	bindKeys(h)
	pack.Update.On(h, func(float64) {
		if input.From(h).Pressed("fire") {
			pack.Messages.Emit(h, pack.Message{Name: "won"})
			h.Quit()
		}
	})
	return nil
}

func (c client) count(message string) *int {
	heard := 0
	pack.Keep(c.Host, message, &heard)
	On(c.Host, message, func(any) { heard++ })
	return &heard
}

func TestASpectatorSeesTheEnd(t *testing.T) {
	tb := start(t, server.Kind{Seats: 2, Spectators: 1}, firstToFire)
	a, _ := tb.pair(0)
	watcher := tb.join(lineOf(0), online.Options{Spectate: true})
	wins := watcher.count("won")
	tb.Steps(30)
	a.keys.Tap(input.Space)
	tb.Steps(60)
	if *wins != 1 || watcher.Stats().Hash != a.Stats().Hash {
		t.Errorf("it has heard of %d wins, and ends with %+v", *wins, watcher.Stats())
	}
}

func TestARematchIsNeverInTheRoomOfAMatchThatIsOver(t *testing.T) {
	tb := start(t, server.Kind{Seats: 2}, firstToFire)
	a, b := tb.pair(20)
	wins := a.count("won")
	a.keys.Tap(input.Space)
	tb.Steps(3)
	b.IsFrozen = true // so it keeps the room open
	tb.Until("the end", func() bool { return a.Online.Status() == online.Left })
	tb.Steps(5)
	tb.Ask(a.Client, "match", online.Options{})
	tb.Steps(60)
	if *wins != 1 || a.Stats().State != Gathering {
		t.Errorf("it has heard of %d wins, and has %+v", *wins, a.Stats())
	}
}

func TestThoseWhoComeAndGoBeforeTheStartCostNothing(t *testing.T) {
	tb := start(t, server.Kind{Seats: 3, StartWith: 2}, brawl)
	a := tb.join(lineOf(0), online.Options{})
	hello, _ := wire.Hello{Kind: "match"}.Encode()
	for visit := range 300 {
		raw := tb.Dial("")
		_ = raw.Send(net.Message{Data: hello, Binary: true})
		tb.Steps(1)
		if visit < 299 { // the last only drops, so its seat is held
			_ = raw.Send(net.Message{Data: []byte{byte(wire.TagLeave)}, Binary: true})
		}
		raw.Close()
		tb.Steps(1)
	}
	b := tb.join(lineOf(0), online.Options{})
	tb.Steps(60)
	wantAgreement(t, 50, a, b)
}

func TestPlayersDataIsBounded(t *testing.T) {
	tb := start(t, server.Kind{Seats: 3, StartWith: 2}, brawl)
	a, _ := tb.pair(0)
	hello, _ := wire.Hello{Kind: "match", Player: strings.Repeat("x", 8000)}.Encode()
	for range 140 {
		raw := tb.Dial("")
		for _, frame := range [][]byte{hello, {byte(wire.TagLeave)}} {
			_ = raw.Send(net.Message{Data: frame, Binary: true})
			tb.Steps(1)
		}
	}
	if players := len(a.peer.journal.Setup.Players); players != 2+132 {
		t.Errorf("the match has had %d players", players)
	}
}

func TestAClientUnderTheSyncTestKeepsItsSeatAndHearsEachMessageOnce(t *testing.T) {
	tb := start(t, server.Kind{Seats: 2}, firstToFire)
	a := tb.client(lineOf(20))
	a.StartSyncTest()
	wins := a.count("won")
	tb.Ask(a.Client, "match", online.Options{})
	tb.join(lineOf(20), online.Options{})
	tb.Steps(60)
	if a.Stats().State != Playing {
		t.Fatalf("it is %s: %s", a.Online.Status(), a.Online.Reason())
	}
	a.keys.Tap(input.Space)
	if tb.Steps(30); *wins != 1 {
		t.Errorf("it has heard of %d wins", *wins)
	}
}

func TestAPeerHearsOfADesyncThatWasFoundWhileItsLineWasCut(t *testing.T) {
	line := net.BadLine{Delay: 20 * time.Millisecond, CutEvery: 6 * time.Second, CutFor: 2 * time.Second}
	from := -1
	cheat := pack.Func(func(h *pack.Host) error {
		pack.Update.On(h, func(float64) {
			if From(h).InMatch() && h.Frame() == from {
				transform.From(h).Move(h.Find("Hero3"), pack.V(0, 1))
			}
		})
		return nil
	})
	tb := start(t, server.Kind{Seats: 3}, brawl)
	a := tb.join(lineOf(20), online.Options{}, jengine.WithPackages(cheat))
	b, c := tb.join(lineOf(20), online.Options{}), tb.join(line, online.Options{})
	tb.Until("the cut", func() bool { return b.Stats().Confirmed > c.Stats().Confirmed+20 })
	from = a.Stats().Tick + 1
	tb.Steps(400)
	for _, each := range []client{a, b, c} {
		if d := desyncOf(t, each); d.Tick != from {
			t.Errorf("it has %v", d)
		}
	}
}

func TestAMoveOnItsWayKeepsItsMeaningWhenMoreActionsAreBound(t *testing.T) {
	tb := start(t, server.Kind{Seats: 2}, func(h *pack.Host) error {
		bindKeys(h)
		keys := input.From(h)
		pack.Update.On(h, func(float64) {
			if h.Frame() == 100 {
				h.Report(keys.Bind("attack", "q"))
			}
			if h.Frame() >= 100 && (keys.Pressed("attack") || keys.Released("east")) {
				pack.Messages.Emit(h, pack.Message{Name: "edge"})
			}
		})
		return nil
	})
	a, _ := tb.pair(50)
	edges := a.count("edge")
	a.keys.Press(input.Right)
	tb.Steps(120)
	phantoms := *edges
	a.keys.Tap("q")
	if tb.Steps(30); phantoms != 0 || *edges != 1 {
		t.Errorf("there were %d edges with no key, and %d with one", phantoms, *edges)
	}
}

func TestActionsThatCannotReachTheMatchAreNamed(t *testing.T) {
	a, _ := start(t, server.Kind{Seats: 2, Actions: []string{"east", "q", "frie"}}, brawl).pair(0)
	if logged := a.Logged.String(); strings.Count(logged, "WARN") != 1 || !strings.Contains(logged, "frie") {
		t.Errorf("it has logged %s", logged)
	}
	a, b := start(t, server.Kind{Seats: 2}, func(h *pack.Host) error {
		for i := range wire.MaxActions + 1 {
			h.Report(input.From(h).Bind(input.Button(fmt.Sprintf("spell%02d", i)), input.Space))
		}
		return nil
	}).pair(0)
	a.WantError(`"spell64"`, "at most 64")
	b.WantError(`"spell64"`)
}
