package dungeon_test

import (
	"testing"

	"github.com/jengine-go/jengine/internal/testkit/dungeon"
)

// A baseline that let its crowd into the walls, or into one heap, would not be doing the work that it stands for.
func TestTheBaselineGathersItsCrowdAndKeepsItApart(t *testing.T) {
	level := dungeon.New()
	crowd := dungeon.NewBaseline(level).Positions
	var before, after float64
	touching := 0
	for i, p := range crowd {
		if level.Wall(p) {
			t.Fatalf("agent %d is in a wall at %v", i, p)
		}
		before += level.Starts[i].Distance(level.Goal)
		after += p.Distance(level.Goal)
		for _, other := range crowd[:i] {
			if away := p.Sub(other); away.Dot(away) < 4*dungeon.Radius*dungeon.Radius {
				touching += 2
			}
		}
	}
	if neighbours := float64(touching) / dungeon.Agents; after > 0.75*before || neighbours < 3 || neighbours > 7 {
		t.Errorf("the distance to the goal is %.2f of what it was, and an agent touches %.1f others", after/before, neighbours)
	}
}
