package directory

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/jengine-go/jengine/net"
	"github.com/jengine-go/jengine/net/internal/lobby"
)

// hear tells a directory a node's status, as if for the first time.
func hear(d *Directory, id string, status lobby.Status) {
	reporter := NewReporter(id, "ws://"+id)
	for _, report := range append(reporter.Changes(status), reporter.Beat()) {
		d.Hear(report)
	}
}

// beat lets some of a directory's time pass, and returns the nodes that died in it.
func beat(d *Directory, beats int) (died []string) {
	for range beats {
		_, urls := d.Hear(NewReporter(d.self, "ws://self").Beat())
		died = append(died, urls...)
	}
	return died
}

func duel(code string, players int) net.RoomInfo {
	return net.RoomInfo{Code: code, Kind: "duel", Seats: 4, Players: players}
}

func sorted(rooms []net.RoomInfo) []net.RoomInfo {
	return slices.SortedFunc(slices.Values(rooms), func(a, b net.RoomInfo) int { return strings.Compare(a.Code, b.Code) })
}

func randomStatus(random *rand.Rand) (status lobby.Status) {
	for i := range []int{0, 3, 3, 700}[random.IntN(4)] {
		if random.IntN(8) > 0 {
			room := duel(fmt.Sprint(i), random.IntN(2))
			room.Locked = random.IntN(8) == 0
			room.Spectators = random.IntN(2)
			status.Rooms = append(status.Rooms, room)
		}
	}
	return status
}

func TestAnAnswerMeansTheListIsRightWhateverWasLostOrRepeated(t *testing.T) {
	t.Parallel()
	for seed := range uint64(20) {
		random := rand.New(rand.NewPCG(seed, 0))
		d, reporter := New("A"), NewReporter("B", "ws://b")
		var deliver func(reports ...Report)
		deliver = func(reports ...Report) {
			var asked bool
			for _, report := range reports {
				for range []int{0, 1, 1, 1, 2}[random.IntN(5)] {
					wantsWhole, _ := d.Hear(report)
					asked = asked || wantsWhole
				}
			}
			if asked {
				deliver(reporter.Answer(Question{WantsWhole: true})...)
			}
		}
		for number := uint64(1); number <= 15; number++ {
			deliver(reporter.Changes(randomStatus(random))...)
			status := randomStatus(random)
			deliver(reporter.Changes(status)...)
			for tries := 0; !d.HasAnswers(number) || !d.IsAlive("B"); tries++ {
				if tries == 1000 {
					t.Fatalf("seed %d: it never catches up", seed)
				}
				d.Hear(Report{Node: "A", IsBeat: true, Answers: number})
				deliver(reporter.Answer(Question{Number: number})...)
			}
			if got := sorted(d.Rooms()); !reflect.DeepEqual(got, sorted(status.Rooms)) {
				t.Fatalf("seed %d, question %d: it has %d rooms, which are not the node's %d", seed, number, len(got), len(status.Rooms))
			}
		}
	}
}

func TestReportsAreSmall(t *testing.T) {
	t.Parallel()
	var status lobby.Status
	for i := range 1000 {
		room := duel(fmt.Sprintf("%08d", i), 4)
		room.Match = map[string]any{"m": strings.Repeat("x", lobby.MaxKeyBytes-len(`duel {"m":""}`))}
		status.Rooms = append(status.Rooms, room)
	}
	reporter := NewReporter("A", "ws://a")
	for _, report := range append(reporter.Changes(status), reporter.Answer(Question{WantsWhole: true})...) {
		if data, _ := json.Marshal(report); len(data) > 200<<10 || report.Check() != nil {
			t.Errorf("a report has %d bytes: %v", len(data), report.Check())
		}
	}
	if again := reporter.Changes(status); len(again) != 0 {
		t.Errorf("with no change there are %d reports", len(again))
	}
	status.Rooms[7].Players--
	if reports := reporter.Changes(status); len(reports) != 1 || len(reports[0].Rooms) != 1 {
		t.Errorf("one change takes %d reports", len(reports))
	}
}

func TestASilentNodeDiesAndIsForgottenUnlessItReturns(t *testing.T) {
	t.Parallel()
	d := New("A")
	status := lobby.Status{Rooms: []net.RoomInfo{duel("R", 1)}, Accepting: true}
	hear(d, "B", status)
	if died := beat(d, deadBeats-1); died != nil || d.OwnerOf("R") != (Owner{ID: "B", URL: "ws://B", IsAlive: true}) {
		t.Fatalf("too soon, %v died and the owner is %v", died, d.OwnerOf("R"))
	}
	d.Resume()
	if died := beat(d, settleBeats-1); died != nil || d.IsSettled() {
		t.Fatalf("too soon after an outage, %v died or it has settled", died)
	}
	if died := beat(d, 1); !slices.Equal(died, []string{"ws://B"}) || d.OwnerOf("R") != (Owner{ID: "B", URL: "ws://B"}) || !d.IsSettled() {
		t.Fatalf("%v died, and the owner is %v", died, d.OwnerOf("R"))
	}
	if len(d.Rooms())+len(d.Others())+len(d.Accepting())+len(d.WithSeatFor(lobby.Request{Kind: "duel"})) != 0 {
		t.Error("a dead node still counts")
	}
	hear(d, "B", status)
	if !d.OwnerOf("R").IsAlive {
		t.Error("it has not come back")
	}
	beat(d, deadBeats+rememberBeats)
	if len(d.nodes) != 1 {
		t.Errorf("it still knows %d nodes", len(d.nodes))
	}
}

func TestTheChoiceOfANode(t *testing.T) {
	t.Parallel()
	locked, private := duel("L", 3), duel("P", 3)
	locked.Locked, private.Private = true, true
	d := New("SELF")
	hear(d, "A", lobby.Status{Accepting: true, Clients: 9, Rooms: []net.RoomInfo{duel("A1", 1), duel("A2", 4)}})
	hear(d, "B", lobby.Status{Accepting: true, Clients: 9, Rooms: []net.RoomInfo{duel("B1", 2)}})
	hear(d, "C", lobby.Status{Accepting: true, Clients: 3, Rooms: []net.RoomInfo{private}})
	hear(d, "D", lobby.Status{Rooms: []net.RoomInfo{locked}})
	for want, got := range map[string][]string{
		"C B A": d.Accepting(),
		"B A":   d.WithSeatFor(lobby.Request{Kind: "duel"}),
		"A D B": d.WithSeatFor(lobby.Request{Kind: "duel", Spectate: true}),
		"":      append(d.WithSeatFor(lobby.Request{Kind: "duel", Private: true}), d.WithSeatFor(lobby.Request{Kind: "party"})...),
	} {
		if strings.Join(got, " ") != want {
			t.Errorf("the nodes are %v, not %s", got, want)
		}
	}
}

func TestNodesAgreeOnArbitersAndADeathMovesOnlyItsOwnKeys(t *testing.T) {
	t.Parallel()
	a, b, afterDeath := New("A"), New("B"), New("A")
	for _, id := range []string{"A", "B", "C"} {
		for _, d := range []*Directory{a, b, afterDeath} {
			hear(d, id, lobby.Status{})
		}
	}
	afterDeath.Hear(NewReporter("C", "ws://C").Goodbye())
	shares := map[string]int{}
	for i := range 300 {
		key := fmt.Sprint("duel ", i)
		arbiter, next := a.Arbiter(key), afterDeath.Arbiter(key)
		shares[arbiter]++
		if b.Arbiter(key) != arbiter || next == "C" || arbiter != "C" && next != arbiter {
			t.Fatalf("%s goes to %s or %s, and then to %s", key, arbiter, b.Arbiter(key), next)
		}
	}
	if min(shares["A"], shares["B"], shares["C"]) < 70 {
		t.Errorf("the shares are %v", shares)
	}
}

func FuzzHear(f *testing.F) {
	f.Add([]byte(`[{"Node":"B","URL":"ws://b","Version":1,"RoomCount":1,"Rooms":[{"code":"R","kind":"duel","seats":2,"match":{"a":1}}]},
		{"Node":"B","URL":"ws://b","Base":3,"Version":4,"Gone":["R",""],"Page":2},{"Node":"A","URL":"ws://a","IsBeat":true,"IsGoodbye":false}]`))
	f.Fuzz(func(t *testing.T, data []byte) {
		var reports []Report
		if json.Unmarshal(data, &reports) != nil {
			return
		}
		d := New("A")
		for _, report := range reports {
			if report.Check() == nil {
				d.Hear(report)
			}
		}
		for _, room := range d.Rooms() {
			if d.OwnerOf(room.Code).ID == "" || checkRoom(room) != nil {
				t.Errorf("it lists %+v", room)
			}
		}
	})
}

// BenchmarkHear is what a node pays to hear that 100 of another's rooms have changed.
func BenchmarkHear(b *testing.B) {
	var status lobby.Status
	for i := range 100 {
		status.Rooms = append(status.Rooms, net.RoomInfo{Code: fmt.Sprint(i), Kind: "duel", Match: map[string]any{"map": "forest"}, Seats: 2})
	}
	data, _ := json.Marshal(NewReporter("B", "ws://b").Changes(status)[0])
	d := New("A")
	for b.Loop() {
		var report Report
		if json.Unmarshal(data, &report) != nil || report.Check() != nil {
			b.Fatal("the report is malformed")
		}
		d.Hear(report)
	}
}
