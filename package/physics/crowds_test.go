package physics_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/physics"
)

func (g *game) area(e ecs.Entity) *physics.Area { return ecs.Get[physics.Area](g.Host.World(), e) }

func (g *game) rect(e ecs.Entity) pack.Rect { return pack.RectAround(g.at(e), g.area(e).Size) }

func TestFullLayersTouchAsLookingAtEveryPairSays(t *testing.T) {
	layers := []string{"", "bee", "wasp", "net"}
	for seed := range uint64(6) {
		g, random := start(t), rand.New(rand.NewPCG(seed, 2))
		ignores := map[string][]string{"bee": {"bee", "net"}, "wasp": {"bee"}}
		anyArea := func() physics.Area {
			area := physics.Area{Size: pack.V(12, 12), Layer: layers[random.IntN(len(layers))]}
			area.Ignore = ignores[area.Layer]
			if seed%2 == 1 && random.IntN(30) == 0 { // one that differs from the rest of its layer
				area.Ignore = []string{layers[random.IntN(len(layers))]}
			}
			return area
		}
		var all []ecs.Entity
		for range 200 {
			all = append(all, g.put(100*random.Float64(), 100*random.Float64(), anyArea()))
		}
		for range 3 {
			g.Frames(1)
			for _, e := range all {
				want := slices.DeleteFunc(slices.Clone(all), func(other ecs.Entity) bool {
					a, b := g.area(e), g.area(other)
					return e == other || !g.rect(e).Overlaps(g.rect(other)) || slices.Contains(a.Ignore, b.Layer) || slices.Contains(b.Ignore, a.Layer)
				})
				var got []ecs.Entity
				for _, c := range g.Contacts(e) {
					got = append(got, c.Other)
				}
				if slices.Sort(got); !slices.Equal(got, want) {
					t.Fatalf("seed %d: %v touches %v, want %v", seed, e, got, want)
				}
			}
			for _, e := range all[:60] {
				if g.Within(pack.Rect{}); random.IntN(2) == 0 {
					g.area(e).Layer = anyArea().Layer
				}
				g.Move(e, pack.V(40, 0).Rotate(360*random.Float64()))
				want := slices.DeleteFunc(slices.Clone(all), func(other ecs.Entity) bool { return !g.rect(e).Overlaps(g.rect(other)) })
				if got := g.Within(g.rect(e)); !slices.Equal(got, want) {
					t.Fatalf("seed %d: found %v, want %v", seed, got, want)
				}
			}
		}
	}
}
