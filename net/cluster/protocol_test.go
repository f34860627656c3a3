package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/nats-io/nats.go"

	"github.com/jengine-go/jengine/net"
	"github.com/jengine-go/jengine/net/internal/lobby"
	"github.com/jengine-go/jengine/net/internal/roomtest"
	"github.com/jengine-go/jengine/net/internal/wire"
	"github.com/jengine-go/jengine/net/online"
	"github.com/jengine-go/jengine/net/server"
)

// shelf is a server whose rooms are only entries, so that there can be thousands.
type shelf struct {
	*member
	game   string
	cable  cable
	logged roomtest.Log

	mu    sync.Mutex
	rooms []net.RoomInfo
}

var roomsShelved atomic.Int64

func newShelf(game string) *shelf { return &shelf{game: game} }

func (s *shelf) connect(b *broker, url string) *shelf {
	s.cable.broker = b
	node, err := Connect(b.url(), url, nats.SetCustomDialer(&s.cable))
	if err != nil {
		b.t.Fatal(err)
	}
	b.t.Cleanup(node.Close)
	s.member = node.member
	if err := s.Start(s, slog.New(slog.NewTextHandler(&s.logged, nil))); err != nil {
		b.t.Fatal(err)
	}
	return s
}

// stock adds rooms with one player each. Their match keys are of a length.
func (s *shelf) stock(rooms, keyBytes int) *shelf {
	for i := range rooms {
		s.open(lobby.Request{Kind: "duel", Match: map[string]any{"m": fmt.Sprintf("%0*d", keyBytes-len(`duel {"m":""}`), i)}})
	}
	return s
}

func (s *shelf) open(r lobby.Request) string {
	code := fmt.Sprintf("%08d", roomsShelved.Add(1))
	s.rooms = append(s.rooms, net.RoomInfo{Code: code, Kind: r.Kind, Match: r.Match, Seats: 1 << 30, Players: 1, Private: r.Private})
	return code
}

func (s *shelf) Game() string { return s.game }

func (s *shelf) Status() lobby.Status {
	s.mu.Lock()
	defer s.mu.Unlock()
	return lobby.Status{Rooms: slices.Clone(s.rooms), Clients: len(s.rooms), Accepting: true}
}

// Seat seats a request with no code in the newest room, since only the arbiter's choice of a node is under test.
func (s *shelf) Seat(r lobby.Request) (string, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	i := len(s.rooms) - 1
	if r.Code != "" {
		i = slices.IndexFunc(s.rooms, func(room net.RoomInfo) bool { return room.Code == r.Code })
	}
	if i < 0 {
		return "", wire.Byef(wire.NoRoom, "no such room")
	}
	s.rooms[i].Players++
	s.Changed()
	return s.rooms[i].Code, nil
}

func (s *shelf) SeatOrOpen(r lobby.Request) (string, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	defer s.Changed()
	return s.open(r), nil
}

func untilMet(t testing.TB, shelves ...*shelf) {
	t.Helper()
	until(t, "the nodes to meet", func() bool {
		return !slices.ContainsFunc(shelves, func(s *shelf) bool { return !s.knows(len(shelves) - 1) })
	})
}

func TestOtherGamesAndVersionsNeverMix(t *testing.T) {
	t.Parallel()
	b := startBroker(t)
	ours := newShelf(`"maze" "1"`).stock(1, 20).connect(b, "ws://a")
	newer := newShelf(`"maze" "2"`).stock(2, 20).connect(b, "ws://b")
	other := newShelf(`"* >" "1"`).stock(3, 20).connect(b, "ws://c")
	twin := newShelf(`"maze" "1"`).stock(4, 20).connect(b, "ws://d")
	untilMet(t, ours, twin)
	untilMet(t, newer)
	untilMet(t, other)
	for s, want := range map[*shelf]int{ours: 4, twin: 1, newer: 0, other: 0} {
		if got := len(s.Rooms()); got != want {
			t.Errorf("%s sees %d rooms on other nodes, not %d", s.url, got, want)
		}
	}
}

func TestThousandsOfRoomsWithTheLongestKeysReachOldNodesAndNew(t *testing.T) {
	t.Parallel()
	b := startBroker(t)
	old := newShelf("").connect(b, "ws://old")
	full := newShelf("").stock(2500, lobby.MaxKeyBytes).connect(b, "ws://full") // 1.5 MiB in all
	untilMet(t, old, full)
	late := newShelf("").connect(b, "ws://late")
	until(t, "every room", func() bool { return len(old.Rooms()) == 2500 && len(late.Rooms()) == 2500 })
}

func TestARoomIsNotGoneWhileItsNodeMayStillComeBack(t *testing.T) {
	t.Parallel()
	b := startBroker(t)
	asker, slow := newShelf("").connect(b, "ws://asker"), newShelf("").connect(b, "ws://slow")
	untilMet(t, asker, slow)

	// NATS hangs, which only silence shows.
	asker.cable.isCut.Store(true)
	slow.cable.isCut.Store(true)
	code, _ := slow.SeatOrOpen(lobby.Request{Kind: "duel"})
	if _, err := asker.Locate(t.Context(), code); !errors.Is(err, errCutOff) {
		t.Fatalf("with no NATS, the answer is %v", err)
	}
	asker.cable.isCut.Store(false)
	until(t, "NATS", func() bool { return !asker.view.now().isCutOff })
	slow.cable.isCut.Store(false)
	if url, err := asker.Locate(t.Context(), code); url != slow.url {
		t.Errorf("the room is at %q: %v", url, err)
	}
	if _, err := asker.Locate(t.Context(), "NEVERWAS"); !isNoRoom(err) {
		t.Errorf("for a room that never was, the answer is %v", err)
	}
}

func TestNodesWithOneURLSaySoAndSendNoClientInCircles(t *testing.T) {
	t.Parallel()
	b := startBroker(t)
	a, twin := newShelf("").connect(b, "ws://same"), newShelf("").stock(1, 20).connect(b, "ws://same")
	until(t, "a warning", func() bool { return strings.Contains(a.logged.String(), "each needs its own") })
	if url, err := a.Locate(t.Context(), twin.Status().Rooms[0].Code); url != "" || err == nil || isNoRoom(err) {
		t.Errorf("the room is at %q: %v", url, err)
	}
}

// outsider is a plain connection to a test's NATS.
func outsider(t *testing.T, b *broker) *nats.Conn {
	conn, err := nats.Connect(b.url())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(conn.Close)
	return conn
}

func callFrom(t *testing.T, conn *nats.Conn, to *member, data []byte) reply {
	t.Helper()
	message, err := conn.Request(to.subjects.of(calls, to.id), data, patience)
	if err != nil {
		t.Fatal(err)
	}
	answer, err := decode[reply](message)
	if err != nil {
		t.Fatal(err)
	}
	return answer
}

func TestMalformedMessagesChangeNothing(t *testing.T) {
	t.Parallel()
	w := newWorld(t, 1)
	h, conn := w.hosts[0], outsider(t, w.broker)
	for _, text := range []string{
		``, `null`, `[]`, `{}`, "\xff", strings.Repeat("[", 100_000), `{"Node": 5}`, `{"Node": "A.>", "URL": "ws://a"}`,
		`{"Node": "A", "URL": "javascript:alert(1)"}`,
		`{"Node": "A", "URL": "ws://a", "Clients": -1}`,
		`{"Node": "A", "URL": "ws://a", "Rooms": [null]}`,
		`{"Node": "A", "URL": "ws://a", "Rooms": [{"code": "B", "seats": 1, "players": 2}]}`,
		`{"Node": "A", "URL": "ws://a", "Rooms": [{"code": "B", "kind": "` + strings.Repeat("k", 513) + `"}]}`,
		`{"Action": "burn", "Request": {"Kind": "duel"}}`,
		`{"Action": "open", "Request": {"Kind": "chess"}}`,
		`{"Action": "open", "Request": {"Kind": "duel", "Match": {"m": "` + strings.Repeat("k", 513) + `"}}}`,
		`{"Action": "open", "Request": {"Kind": "duel", "Player": ` + strings.Repeat("[", 5000) + strings.Repeat("]", 5000) + `}}`,
	} {
		for _, topic := range []string{reports, questions} {
			if err := conn.Publish(h.member.subjects.of(topic, everyone), []byte(text)); err != nil {
				t.Fatal(err)
			}
		}
		if answer := callFrom(t, conn, h.member, []byte(text)); answer.err() == nil {
			t.Errorf("%.80s got %+v", text, answer)
		}
	}
	if rooms, others := h.Rooms(), h.member.Others(); len(rooms)+len(others) != 0 {
		t.Errorf("it knows the rooms %v and the nodes %v", rooms, others)
	}
	if !strings.Contains(h.logged.String(), "is malformed") {
		t.Error("nothing was logged")
	}
	w.wantPlaying(w.join(h, "duel", online.Options{}))
}

func TestSeatsThatNobodyComesForAreGivenUp(t *testing.T) {
	t.Parallel()
	w := newWorld(t, 2, server.WithManualClock())
	conn := outsider(t, w.broker)
	data, _ := json.Marshal(call{Action: arbitrate, Request: lobby.Request{Kind: "duel"}})
	for range 3 { // one call and its copies, whose replies reach no client
		if err := callFrom(t, conn, w.hosts[0].member, data).err(); err != nil {
			t.Fatal(err)
		}
	}
	if rooms := w.hosts[1].Rooms(); len(rooms) != 2 {
		t.Fatalf("three seats are in the rooms %v", rooms)
	}
	for range 11 * wire.TicksPerSecond {
		w.hosts[0].Step()
		w.hosts[1].Step()
	}
	if rooms := append(w.hosts[0].Rooms(), w.hosts[1].Rooms()...); len(rooms) != 0 {
		t.Errorf("after eleven seconds there are the rooms %v", rooms)
	}
}

func TestATurnThatIsGivenUpBlocksNoOther(t *testing.T) {
	t.Parallel()
	var all turns
	endFirst, _ := all.take(t.Context(), "a")
	endOther, _ := all.take(t.Context(), "b")
	ended, end := context.WithCancel(t.Context())
	end()
	if _, err := all.take(ended, "a"); err == nil {
		t.Fatal("two have the turn")
	}
	endFirst()
	endLast, _ := all.take(t.Context(), "a")
	endLast()
	endOther()
	if len(all.queues) != 0 {
		t.Errorf("it still keeps %v", all.queues)
	}
}

// BenchmarkPlace gives the work of a whole cluster for one join, NATS's too: run it with -cpu 1. Each node has 100 rooms.
func BenchmarkPlace(b *testing.B) {
	for _, nodes := range []int{2, 8, 32, 64} {
		b.Run(fmt.Sprint("nodes=", nodes), func(b *testing.B) {
			broker := startBroker(b)
			var shelves []*shelf
			for i := range nodes {
				shelves = append(shelves, newShelf("").stock(100, 30).connect(broker, fmt.Sprint("ws://node", i)))
			}
			untilMet(b, shelves...)
			for _, s := range shelves {
				if err := s.refresh(b.Context(), nil); err != nil {
					b.Fatal(err)
				}
			}
			for _, isNew := range []bool{false, true} {
				b.Run(fmt.Sprint("new_room=", isNew), func(b *testing.B) {
					for i := 0; b.Loop(); i++ {
						if _, err := shelves[i%nodes].Place(b.Context(), lobby.Request{Kind: "duel", Private: isNew}); err != nil {
							b.Fatal(err)
						}
					}
				})
			}
		})
	}
}
