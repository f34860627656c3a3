package cluster

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	natsserver "github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"

	"github.com/jengine-go/jengine/net/online"
	"github.com/jengine-go/jengine/net/server"
)

func TestClientsWhoAskDifferentNodesAtOnceFillRooms(t *testing.T) {
	t.Parallel()
	w := newWorld(t, 3)
	for range 20 { // first, since that takes a while, and a server waits only five seconds for a hello
		w.addClient()
	}
	for i, c := range w.clients {
		c.Report(c.Join(w.hosts[i%3].url, "party", online.Options{}))
	}
	players := map[string]int{}
	for _, c := range w.clients {
		players[w.wantJoined(c).code()]++
	}
	if got := slices.Sorted(maps.Values(players)); !slices.Equal(got, []int{4, 8, 8}) {
		t.Errorf("the rooms have %v players", got)
	}
	for _, h := range w.hosts {
		if len(h.ownRooms()) != 1 {
			t.Errorf("%s has the rooms %v, and each node should have one", h.url, h.ownRooms())
		}
	}
	w.wantPlaying(w.clients[19])
}

func TestANewRoomIsFoundAtOnceFromEveryNode(t *testing.T) {
	t.Parallel()
	w := newWorld(t, 3)
	public := w.join(w.hosts[0], "duel", onMap("forest"))
	for _, h := range w.hosts {
		if rooms := h.Rooms(); len(rooms) != 1 || rooms[0].Code != public.code() || rooms[0].Players != 1 || rooms[0].Match["map"] != "forest" {
			t.Errorf("%s lists %v", h.url, rooms)
		}
	}
	private := w.join(w.hosts[0], "duel", online.Options{Private: true})
	elsewhere := w.otherThan(w.ownerOf(private), w.ownerOf(public))
	if friend := w.join(elsewhere, "duel", online.Options{Code: strings.ToLower(private.code())}); friend.code() != private.code() {
		t.Errorf("the friend is in %s, not %s", friend.code(), private.code())
	}
	if got := codesOf(elsewhere.Rooms()); !slices.Equal(got, []string{public.code()}) {
		t.Errorf("with a private room, the list is %v", got)
	}
	watching := onMap("forest")
	watching.Spectate = true
	if spectator := w.join(elsewhere, "duel", watching); spectator.code() != public.code() || spectator.Seat() != 0 {
		t.Errorf("the spectator has the seat %d in %s", spectator.Seat(), spectator.code())
	}
	w.wantFailed(w.ask(elsewhere, "duel", watching), "no_room", "with a place for a spectator")
	w.wantFailed(w.ask(elsewhere, "duel", online.Options{Code: private.code()}), "full", "the room is full")
	w.wantFailed(w.ask(elsewhere, "party", online.Options{Code: private.code()}), "no_room", "no room of the kind")
}

func TestANodeIsKilledAndNATSRestarts(t *testing.T) {
	t.Parallel()
	w := newWorld(t, 3)
	for i := range 3 {
		w.join(w.hosts[0], "duel", onMap(i))
	}
	doomed, first, second := w.clients[0], w.clients[1], w.clients[2]
	dead, a, b := w.ownerOf(doomed), w.ownerOf(first), w.ownerOf(second)
	if dead == a || a == b || b == dead {
		t.Fatal("three rooms are not on three nodes")
	}
	doomedCode := doomed.code()

	dead.kill()
	replacement := w.ask(a, "duel", onMap(0))
	w.wantFailed(doomed, "no_room", "its server has died")
	w.wantPlaying(replacement)
	w.untilAllHave(1)
	living := slices.Sorted(slices.Values([]string{first.code(), second.code(), replacement.code()}))
	if got := codesOf(b.Rooms()); !slices.Equal(got, living) {
		t.Errorf("after a death the list is %v, not %v", got, living)
	}
	w.wantFailed(w.ask(b, "duel", online.Options{Code: doomedCode}), "no_room", "no room of the kind")

	w.broker.stop()
	w.until("the nodes to miss NATS", func() bool { return a.isCutOff() && b.isCutOff() })
	w.wantPlaying(first)
	w.wantPlaying(second)
	alone := w.join(b, "duel", onMap("made in the dark"))
	if w.ownerOf(alone) != b || !slices.Equal(codesOf(b.Rooms()), codesOf(b.ownRooms())) {
		t.Errorf("with no NATS a node lists %v, and has %v", b.Rooms(), b.ownRooms())
	}
	w.wantFailed(w.ask(b, "duel", online.Options{Code: first.code()}), "unavailable", "cannot reach the others")

	// A client that cannot reach its node asks the others, of which none may say that the room is gone.
	a.door.shut()
	connections := func(h *host) int {
		h.door.mu.Lock()
		defer h.door.mu.Unlock()
		return len(h.door.conns)
	}
	before := connections(b)
	w.until("the client to ask another node twice", func() bool { return connections(b) >= before+2 || first.Status() == online.Failed })
	a.door.isShut.Store(false)
	w.wantPlaying(first)

	w.broker.start()
	w.untilAllHave(1)
	if got := codesOf(a.Rooms()); !slices.Contains(got, alone.code()) || !slices.Contains(got, second.code()) || slices.Contains(got, doomedCode) {
		t.Errorf("after the restart the list is %v", got)
	}
	if guest := w.join(a, "duel", onMap("made in the dark")); guest.code() != alone.code() {
		t.Errorf("after the restart a client is in %s, not %s", guest.code(), alone.code())
	}
	w.wantPlaying(w.join(b, "duel", online.Options{Code: first.code()}))
	for _, want := range []string{dead.url + " has gone silent", "NATS cannot be reached", "NATS is back"} {
		if !strings.Contains(a.logged.String(), want) {
			t.Errorf("the log lacks %q", want)
		}
	}
}

func TestADrainingNodeGetsNoRoomsAndThenLeaves(t *testing.T) {
	t.Parallel()
	w := newWorld(t, 2)
	stayer := w.join(w.hosts[0], "duel", online.Options{})
	draining := w.ownerOf(stayer)
	other := w.otherThan(draining)
	draining.drain()
	w.until("the drain", func() bool { return !draining.member.server.Status().Accepting })
	for i := range 5 {
		if c := w.join(w.hosts[i%2], "duel", online.Options{}); w.ownerOf(c) != other {
			t.Fatalf("client %d was seated on the draining node", i)
		}
	}
	w.wantPlaying(stayer)
	stayer.Leave()
	w.until("the node to leave", func() bool { return other.member.knows(0) })
	if text := other.logged.String(); strings.Contains(text, "gone silent") {
		t.Errorf("it left with no goodbye: %s", text)
	}
}

func TestAClusterIsFullOnlyWhenEveryNodeIs(t *testing.T) {
	t.Parallel()
	w := newWorld(t, 2, server.WithLimits(server.Limits{Rooms: 2}))
	for i := range 4 {
		w.ask(w.hosts[0], "duel", onMap(i))
	}
	for _, c := range w.clients {
		w.wantJoined(c)
	}
	w.wantFailed(w.ask(w.hosts[0], "duel", onMap(4)), "full", "all the rooms that it can take")
}

func TestConnect(t *testing.T) {
	t.Parallel()
	b := startBroker(t, func(o *natsserver.Options) { o.Username, o.Password = "game", "secret" })
	address := strings.TrimPrefix(b.url(), "nats://")
	for _, bad := range []struct{ nats, public, want string }{
		{b.url(), "", `the public URL is ""`},
		{b.url(), "a.example.com:2567", "such as wss://a.example.com/play"},
		{b.url(), "http://a.example.com", "such as wss://a.example.com/play"},
		{b.url(), "ws://0.0.0.0:2567", "clients cannot connect to 0.0.0.0"},
		{b.url(), "ws://[::]:2567", "clients cannot connect to ::"},
		{"nats://game:hunter2@" + address, "ws://a", "NATS at " + address + ": nats: Authorization Violation"},
		{"nats://game:hunter2@127.0.0.1:port", "ws://a", "not a URL such as"},
	} {
		_, err := Connect(bad.nats, bad.public)
		if text := fmt.Sprint(err); !strings.Contains(text, bad.want) || strings.Contains(text, "hunter2") {
			t.Errorf("%s and %s give %v, not %q", bad.nats, bad.public, err, bad.want)
		}
	}
	node, err := Connect(b.url(), "ws://a", nats.UserInfo("game", "secret"))
	if err != nil {
		t.Fatal(err)
	}
	node.Close()
	node.Close()
	if err := node.member.Start(newShelf("game"), nil); !strings.Contains(fmt.Sprint(err), "used or closed") {
		t.Errorf("a closed node starts: %v", err)
	}
}
