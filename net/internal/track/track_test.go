package track

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/jengine-go/jengine/net/internal/wire"
)

func TestATrackReadsAsAPlainListOfMovesWould(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 0))
	var track Track
	var plain []wire.Move
	for range 300 {
		move, ticks := wire.Move{Player: dice.IntN(3)}, dice.IntN(5)-1
		track.Add(move, ticks)
		plain = append(plain, slices.Repeat([]wire.Move{move}, max(ticks, 0))...)
		if len(plain) == 0 {
			continue
		}
		from := dice.IntN(len(plain))
		to := from + dice.IntN(20)
		var read []wire.Move
		for _, run := range track.Runs(from, to) {
			read = append(read, slices.Repeat([]wire.Move{run.Move}, run.Ticks)...)
		}
		if !slices.Equal(read, plain[from:min(to, len(plain))]) || track.At(to) != plain[min(to, len(plain)-1)] {
			t.Fatalf("from %d to %d it reads %v, and then %v", from, to, read, track.At(to))
		}
	}
	if changes := Changes([]Track{track}); track.Len() != len(plain) || changes != len(slices.Compact(plain)) {
		t.Errorf("it has %d changes in %d ticks", changes, track.Len())
	}
}
