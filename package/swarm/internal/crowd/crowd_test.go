package crowd

import (
	"math/rand/v2"
	"testing"

	pack "github.com/jengine-go/jengine/package"
)

func TestEveryOverlappingPairMeetsOnce(t *testing.T) {
	dice := rand.New(rand.NewPCG(4, 4))
	var s Separator
	for round := range 40 {
		circles := make([]Circle, 1+dice.IntN(12*round+1))
		for i := range circles {
			position := pack.V(dice.Float64()-0.5, dice.Float64()-0.5).Scale(float64(60 + 12*round))
			circles[i] = Circle{Position: position, Radius: []float64{0, 2, 4, 4, 4, 4, 5, 5, 5, 5, 5, 25}[dice.IntN(12)]}
		}
		walkers := make([]Walker, len(circles))
		for i := range walkers {
			walkers[i].Lightness = 1
		}
		s.Separate(circles, walkers)
		for i, c := range circles {
			var want pack.Vec
			for _, other := range circles {
				away := c.Position.Sub(other.Position)
				if overlap := c.Radius + other.Radius - away.Len(); overlap > 0 && c.Radius*other.Radius > 0 {
					want = want.Add(away.Unit().Scale(overlap * stiffness / 2))
				}
			}
			if want.Distance(walkers[i].Push) > 1e-9 {
				t.Fatalf("round %d: circle %d is pushed by %v, want %v", round, i, walkers[i].Push, want)
			}
		}
	}
}
