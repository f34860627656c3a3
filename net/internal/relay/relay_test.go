package relay

import (
	"testing"

	"github.com/jengine-go/jengine/net/internal/wire"
)

func TestPlayersMayOutrunARoomThatLosesTime(t *testing.T) {
	r := New([]int{1, 2}, 60)
	for tick := 1; tick <= 1000; tick++ {
		for seat := 1; seat <= 2; seat++ {
			if err := r.Take(seat, wire.OwnMove{Tick: tick}); err != nil {
				t.Fatal(err)
			}
		}
		if tick%10 == 0 {
			_ = r.Tick()
		}
	}
	if r.Settled() != 1001 {
		t.Errorf("%d ticks are settled", r.Settled())
	}
}

func TestAPlayerCannotSkipTicksOrRunPastTheOthers(t *testing.T) {
	r := New([]int{1, 2}, 60)
	if r.Take(1, wire.OwnMove{Tick: 2}) == nil {
		t.Error("a tick was skipped")
	}
	tick := 1
	for r.Take(1, wire.OwnMove{Tick: tick}) == nil {
		tick++
	}
	if tick != 2+maxAhead {
		t.Errorf("the move for tick %d is the first to be refused", tick)
	}
}

func TestAQuietPlayerIsWaitedForAndThenPutAtRest(t *testing.T) {
	const patience = 10
	r := New([]int{1, 2}, patience)
	for seat, tick := range map[int]int{1: 5, 2: 1} {
		for sent := 1; sent <= tick; sent++ {
			_ = r.Take(seat, wire.OwnMove{Tick: sent, Pushes: "\x7f"})
		}
	}
	waited := 0
	for ; r.Settled() < 6 && waited < 100; waited++ {
		_ = r.Tick()
	}
	if rest := r.Tracks()[1].At(2); waited != patience+2 || rest != (wire.Move{Player: 2}) {
		t.Errorf("after %d ticks the quiet seat has %+v", waited, rest)
	}
}

func TestTheFirstHashThatDiffersIsFound(t *testing.T) {
	r := New([]int{1, 0}, 60)
	for tick := 1; tick < 4; tick++ {
		_ = r.Take(1, wire.OwnMove{Tick: tick})
	}
	_ = r.Tick()
	none, _ := r.Compare(2, wire.Hashes{Hashes: []uint32{1, 2, 3, 4}})
	found, _ := r.Compare(1, wire.Hashes{Tick: 1, Hashes: []uint32{2, 9, 9}})
	if none != nil || found == nil || *found != (wire.Desync{Tick: 2, Seats: [2]int{2, 1}}) {
		t.Errorf("it has found %v and %v", none, found)
	}
}
