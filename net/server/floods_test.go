package server_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/net"
	"github.com/jengine-go/jengine/net/internal/roomtest"
	"github.com/jengine-go/jengine/net/internal/wire"
	"github.com/jengine-go/jengine/net/online"
	"github.com/jengine-go/jengine/net/server"
	pack "github.com/jengine-go/jengine/package"
)

func textMessage(name, text string) []byte {
	return wire.Message{Name: name, Data: []byte(`"` + text + `"`)}.Encode()
}

func TestABurstThatTheRoomPassesOnCostsNobodyElseASeat(t *testing.T) {
	table := roomtest.Start(t, goRoom(func(h *pack.Host, room *server.System) {
		server.On(h, "say", func(_ int, text string) { h.Report(room.Broadcast("said", text)) })
	}), withKind(server.Kind{}))
	good := table.Join("duel", online.Options{})
	said := hear[string](good, "said")
	loud := dialRaw(table, wire.Hello{Kind: "duel"})
	for range 75 {
		loud.send(textMessage("say", strings.Repeat("a", 16000)))
	}
	table.Steps(5 * 60)
	wantEnding(t, good, online.Joined, "", "")
	if len(*said) != 75 {
		t.Errorf("it has heard %d", len(*said))
	}
}

func TestMessagesThatFillSeveralPatchesAllArrive(t *testing.T) {
	var room *server.System
	table := roomtest.Start(t, goRoom(func(_ *pack.Host, r *server.System) { room = r }), withKind(server.Kind{}))
	c := dialRaw(table, wire.Hello{Kind: "duel"})
	if err := room.Send(1, "map", strings.Repeat("a", 4<<20)); err == nil || !strings.Contains(err.Error(), "the limit is 4194304") {
		t.Errorf("a message past the limit gives %v", err)
	}
	for range 3 {
		if err := room.Send(1, "map", strings.Repeat("a", 3<<20)); err != nil {
			t.Fatal(err)
		}
	}
	room.Finish("")
	table.Steps(1)
	c.poll()
	if len(c.frames) != 3 || c.bye.Cause != wire.Ended {
		t.Errorf("it has %d patches, and was told %+v", len(c.frames), c.bye)
	}
}

func TestTextIsPassedOnAtItsOwnSize(t *testing.T) {
	if m, err := wire.NewMessage("say", "<&>"); err != nil || string(m.Data) != `"<&>"` {
		t.Errorf("got %s: %v", m.Data, err)
	}
}

func TestReconnectingRenewsNoAllowance(t *testing.T) {
	heard, returns := 0, 0
	table := roomtest.Start(t, goRoom(func(h *pack.Host, _ *server.System) {
		server.On(h, "say", func(int, string) { heard++ })
		server.Returned.On(h, func(int) { returns++ })
	}), withKind(server.Kind{}))
	c := dialRaw(table, wire.Hello{Kind: "duel"})
	for range 3 {
		for range 1000 {
			c.send(textMessage("say", ""))
		}
		c = dialRaw(table, wire.Hello{Token: c.welcome.Token})
	}
	if heard < 1200 || heard > 1250 {
		t.Errorf("the room has heard %d messages in three ticks", heard)
	}

	returns = 0
	hello, _ := wire.Hello{Token: dialRaw(table, wire.Hello{Kind: "duel"}).welcome.Token}.Encode()
	for range 500 {
		c = &rawClient{line: table.Dial("")}
		c.send(hello)
	}
	table.Steps(1)
	if c.poll(); returns > 100 || c.bye.Cause != wire.Unavailable {
		t.Errorf("it has returned %d times in one tick, and was told %+v", returns, c.bye)
	}
}

func TestAClientCannotFillTheLog(t *testing.T) {
	table := roomtest.Start(t, project("room.lua", `Room.on("buy", function(seat, item) error("there is no " .. item) end, "")`))
	c := dialRaw(table, wire.Hello{Game: "Duel", Kind: "duel"})
	for i := range 1000 {
		c.send(textMessage("buy", fmt.Sprint("item ", i)))
	}
	table.Steps(2 * 60)
	c.send(textMessage("buy", strings.Repeat("é", 8000)))
	table.Steps(1)
	log := table.Logged.Take()
	if lines := strings.Count(log, "\n"); lines != 101 || !strings.Contains(log, "lines_dropped=900") || strings.Count(log, "é") > 4096 {
		t.Errorf("the log has %d lines, and %d bytes", lines, len(log))
	}
}

// One broadcast should cost each seat the same in a room of any size.
func BenchmarkBroadcast(b *testing.B) {
	for _, seats := range []int{100, 1000} {
		b.Run(fmt.Sprint(seats, " seats"), func(b *testing.B) {
			var room *server.System
			game := append(goRoom(func(_ *pack.Host, r *server.System) { room = r }), jengine.WithLogger(quiet()))
			table := roomtest.Start(b, game, withKind(server.Kind{Seats: seats}), server.WithLimits(server.Limits{Idle: 1e15, BacklogBytes: 1e9}))
			for range seats {
				dialRaw(table, wire.Hello{Kind: "duel"})
			}
			for b.Loop() {
				_ = room.Broadcast("tick", nil) // it cannot fail
				table.Step()
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*seats), "ns/seat")
		})
	}
}

// spyLine notes the attempt in each hello that is sent on it.
type spyLine struct {
	net.Transport
	attempts *[]int
}

func (l spyLine) Send(m net.Message) error {
	if hello, bye := wire.DecodeHello(m.Data); bye == nil {
		*l.attempts = append(*l.attempts, hello.Attempt)
	}
	return l.Transport.Send(m)
}

func TestOurClientKeepsToItsRateAcrossConnections(t *testing.T) {
	table := roomtest.Start(t, goRoom(func(h *pack.Host, _ *server.System) { server.On(h, "say", func(int, struct{}) {}) }), withKind(server.Kind{}))
	var attempts []int
	var line net.Transport
	c := realClient(t, "local:", net.WithDialer(func(url string) net.Transport {
		line = table.Dial(url)
		return spyLine{Transport: line, attempts: &attempts}
	}))
	table.Clients = append(table.Clients, c)
	for range 20 {
		for range 200 {
			_ = c.Online.Send("say", nil) // its queue may be full
		}
		table.Steps(30)
		line.Close()
	}
	table.Steps(30)
	wantEnding(t, c, online.Joined, "", "")
	if len(attempts) != 21 || !slices.IsSorted(attempts) || len(slices.Compact(attempts)) != 21 {
		t.Errorf("its hellos have the attempts %v", attempts)
	}
}
