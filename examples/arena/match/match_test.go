package match

import (
	"encoding/json"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/coder/websocket"

	pack "github.com/jengine-go/jengine/package"
)

func start(t *testing.T, fill int) *Match {
	m, err := New(fill, 1)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		m.engine.Close()
		if err := m.engine.Host().Err(); err != nil {
			t.Error(err)
		}
	})
	return m
}

func (m *Match) steps(n int) {
	for range n {
		m.Step()
	}
}

func TestBotsPlayARoundInsideTheField(t *testing.T) {
	m := start(t, maxShips)
	for range 61 * 60 {
		m.Step()
		for _, s := range m.rules.shipsByAge() {
			if !field().Contains(s.position) {
				t.Fatalf("%s is at %v", s.name, s.position)
			}
		}
	}
	scored := func(s *ship) bool { return s.score > 0 }
	if !slices.ContainsFunc(m.rules.shipsByAge(), scored) || m.rules.timeLeft > 0 {
		t.Fatalf("the round should be over, with gems taken: %+v", m.rules.snapshot())
	}
	for m.rules.timeLeft < 0 {
		m.Step()
	}
	if slices.ContainsFunc(m.rules.shipsByAge(), func(s *ship) bool { return s.score > 2 }) {
		t.Errorf("the scores carried over: %+v", m.rules.snapshot())
	}
}

func TestBotsGiveWayUntilItIsFull(t *testing.T) {
	m := start(t, 3)
	m.steps(1)
	var seats []*Seat
	for range maxShips + 1 {
		seats = append(seats, m.Join())
	}
	m.steps(30)
	var state snapshot
	if err := json.Unmarshal(<-seats[0].Snapshots(), &state); err != nil {
		t.Fatal(err)
	}
	if len(state.Ships) != maxShips || slices.ContainsFunc(state.Ships, func(s shipView) bool { return s.Bot }) || state.Clock > 59.6 {
		t.Errorf("want the latest snapshot, with only players: %+v", state)
	}
	if _, seated := <-seats[maxShips].Snapshots(); seated {
		t.Error("a ninth player was seated")
	}
	for _, seat := range seats {
		seat.Leave()
	}
	if m.steps(2); m.rules.ships.Len() != 3 {
		t.Errorf("%d ships are left", m.rules.ships.Len())
	}
}

func TestADashSpillsGems(t *testing.T) {
	m := start(t, 0)
	seat := m.Join()
	m.Join()
	m.steps(1)
	rammer, victim := m.rules.shipsByAge()[0], m.rules.shipsByAge()[1]
	rammer.position, victim.position, victim.score = pack.V(100, 23), pack.V(125, 23), 5
	for _, text := range []string{`{"x": 1, "dash": true}`, `{"x": 1}`} {
		if err := seat.Hear([]byte(text)); err != nil {
			t.Fatal(err)
		}
	}
	if m.steps(2); victim.score != 2 || victim.dazeLeft == 0 || m.rules.gems.Len() != gemsInPlay+spilledGems {
		t.Errorf("after the hit: %+v, with %d gems", victim, m.rules.gems.Len())
	}
}

func TestABadMessageEndsItsConnection(t *testing.T) {
	server := httptest.NewServer(start(t, 0))
	defer server.Close()
	for text, want := range map[string]websocket.StatusCode{
		`{"x": "far"}`:            websocket.StatusInvalidFramePayloadData,
		strings.Repeat(" ", 1000): websocket.StatusMessageTooBig,
	} {
		ws, _, err := websocket.Dial(t.Context(), server.URL, nil) //nolint:bodyclose // Dial closes it
		if err != nil {
			t.Fatal(err)
		}
		if err := ws.Write(t.Context(), websocket.MessageText, []byte(text)); err != nil {
			t.Fatal(err)
		}
		if _, _, err := ws.Read(t.Context()); websocket.CloseStatus(err) != want {
			t.Errorf("want %v, got %v", want, err)
		}
		_ = ws.CloseNow()
	}
}

func FuzzOrder(f *testing.F) {
	f.Add([]byte(`{"name": "a very\nlong name indeed", "x": 1e308, "y": -1e308}`))
	f.Add([]byte(`null`))
	f.Add([]byte(`[`))
	f.Fuzz(func(t *testing.T, text []byte) {
		var seat Seat
		_ = seat.Hear(text)
		o, _ := seat.takeOrder()
		if !(o.heading().Len() <= 1.001) || utf8.RuneCountInString(o.Name) > maxNameLength || strings.Contains(o.Name, "\n") {
			t.Errorf("%q gave %+v", text, o)
		}
	})
}
