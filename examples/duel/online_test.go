package main

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	"github.com/jengine-go/jengine/net"
	"github.com/jengine-go/jengine/net/online"
	"github.com/jengine-go/jengine/net/rollback"
	"github.com/jengine-go/jengine/net/server"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
)

// table is a server and two clients, with no socket and no real time.
type table struct {
	rooms   *server.Server
	clients [2]*enginetest.Game
}

// sitDown has two clients ask for a match, each on a line like this one with a seed of its own.
func sitDown(t testing.TB, s settings, line net.BadLine) *table {
	t.Helper()
	rooms, err := server.Start(jengine.Factory(options()...), server.WithManualClock())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = rooms.Shutdown(t.Context()) }) // its error says only that a room was still open
	s.join = "local:"
	tb := &table{rooms: rooms}
	for i := range tb.clients {
		line.Seed = uint64(i)
		tb.clients[i] = enginetest.Start(t, clientOptions(s, net.WithDialer(rooms.Dial), net.WithBadLine(line))...)
	}
	return tb
}

func (tb *table) step() {
	tb.rooms.Step()
	for _, client := range tb.clients {
		if !client.Quitting() {
			client.Step(pack.FixedStep)
		}
	}
}

func (tb *table) playUntil(t testing.TB, what string, done func(client *enginetest.Game) bool) {
	t.Helper()
	for range longestMatch {
		if done(tb.clients[0]) && done(tb.clients[1]) {
			return
		}
		tb.step()
	}
	t.Fatalf("gave up waiting for %s: %+v and %+v", what, stats(tb.clients[0]), stats(tb.clients[1]))
}

func stats(client *enginetest.Game) rollback.Stats { return rollback.From(client.Host).Stats() }

func TestTwoClientsOnABadLineFinishAMatchWithEqualHashes(t *testing.T) {
	t.Parallel()
	line := net.BadLine{Delay: 40 * time.Millisecond, Jitter: 30 * time.Millisecond, CutEvery: 3 * time.Second, CutFor: 200 * time.Millisecond}
	tb := sitDown(t, settings{bot: true, once: true, goals: 1, seconds: 90}, line)
	winner, results, seats := 0, 0, [2]int{}
	for i, client := range tb.clients {
		rollback.On(client.Host, "result", func(data any) {
			result, _ := data.(map[string]any)
			seat, _ := result["winner"].(float64)
			winner, results = int(seat), results+1
			seats[i] = online.From(client.Host).Seat()
		})
	}
	tb.playUntil(t, "the end", (*enginetest.Game).Quitting)

	if winner == 0 || results != 2 {
		t.Errorf("the winner is seat %d, and the clients heard %d results in all", winner, results)
	}
	first := stats(tb.clients[0])
	want := fmt.Sprintf("The match ended after %d ticks with the hash %s", first.Confirmed, first.Hash)
	for i, client := range tb.clients {
		if got := strings.TrimSpace(client.Output.String()); got != want || first.Hash == "" {
			t.Errorf("client %d printed %q, want %q", i, got, want)
		}
		if rewinds := stats(client).Rewinds; rewinds < 10 {
			t.Errorf("client %d had only %d rewinds", i, rewinds)
		}
		if wins := client.Call("Storage.load", "wins", 0.0); (wins == 1.0) != (seats[i] == winner) {
			t.Errorf("seat %d has %v wins, and seat %d won", seats[i], wins, winner)
		}
	}
}

func TestAClientPassesTheSyncTestInAMatch(t *testing.T) {
	t.Parallel()
	tb := sitDown(t, settings{bot: true, once: true, goals: 1, seconds: 1}, net.BadLine{Delay: 30 * time.Millisecond})
	tb.clients[0].StartSyncTest()
	tb.playUntil(t, "the end", (*enginetest.Game).Quitting)
	checked, other := stats(tb.clients[0]), stats(tb.clients[1])
	if frames := tb.clients[0].SyncTested(); frames < 200 || checked.State != rollback.Over || checked.Hash != other.Hash {
		t.Errorf("%d frames were checked, and the match ended as %+v and %+v", frames, checked, other)
	}
}

func TestAPersonPlaysTheirSeatWithEitherSetOfKeys(t *testing.T) {
	t.Parallel()
	tb := sitDown(t, settings{goals: 5, seconds: 90}, net.BadLine{})
	tb.playUntil(t, "the kick-off", func(client *enginetest.Game) bool { return stats(client).Confirmed > 60 })
	input.From(tb.clients[0].Host).Press(input.Left)
	input.From(tb.clients[1].Host).Press("d")
	tb.playUntil(t, "a run", func(client *enginetest.Game) bool { return stats(client).Confirmed > 90 })
	for i, client := range tb.clients {
		match := rollback.From(client.Host).Match()
		if ember, frost := place(match, "Ember").X, place(match, "Frost").X; ember > 60 || frost < 580 {
			t.Errorf("client %d has Ember at %v and Frost at %v", i, ember, frost)
		}
	}
}

func TestTheBotTakesTheSideOfAPlayerWhoLeaves(t *testing.T) {
	t.Parallel()
	tb := sitDown(t, settings{goals: 5, seconds: 90}, net.BadLine{})
	tb.playUntil(t, "the start", func(client *enginetest.Game) bool { return stats(client).Confirmed > 10 })
	online.From(tb.clients[1].Host).Leave()
	for range 100 {
		tb.step()
	}
	if x := place(rollback.From(tb.clients[0].Host).Match(), "Frost").X; x > 500 {
		t.Error("Frost has not gone for the ball")
	}
}
