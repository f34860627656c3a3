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

// press fills a funnel with 150 balls, which gravity packs together. A lift at the side carries a stack.
func press(t *testing.T) (*game, []ecs.Entity) {
	g := start(t)
	g.terrain(false, 200, 48, 32, 16, 0, 0, 16, 32, 48, 200)
	var balls []ecs.Entity
	for i := range 150 {
		balls = append(balls, g.put(24+9*float64(i%10)+float64(i/10%3), -70-9*float64(i/10), physics.Area{Radius: 4}, physics.Body{}))
	}
	g.put(300, 0, box(40, 8), physics.Body{Kind: physics.Kinematic, Velocity: pack.V(0, -1)})
	g.put(300, -10, box(8, 8), physics.Body{})
	g.put(300, -20, box(8, 8), physics.Body{})
	g.Frames(400)
	return g, balls
}

func TestAPressedCrowdComesToRestWithNoOverlap(t *testing.T) {
	g, balls := press(t)
	var before []pack.Vec
	for _, e := range balls {
		before = append(before, g.at(e))
	}
	g.Frames(30)
	for i, e := range balls {
		if moved := g.at(e).Distance(before[i]); moved > 2 || g.at(e).Y > -4+1e-4 || g.body(e).Velocity.Len() > 100 {
			t.Errorf("ball %d has moved %v to %v, and goes at %v", i, moved, g.at(e), g.body(e).Velocity)
		}
		for _, other := range balls[:i] {
			if distance := g.at(e).Distance(g.at(other)); distance < 8-1e-4 {
				t.Errorf("two balls are %v apart", distance)
			}
		}
	}
	if allocations := testing.AllocsPerRun(20, g.Tick); allocations > 0 {
		t.Errorf("a step allocates %v times", allocations)
	}
}

func TestContactsThatNobodyHeardGoOnForALateListener(t *testing.T) {
	g := start(t)
	a, b, c := g.put(0, 0, box(8, 8)), g.put(4, 0, box(8, 8)), g.put(-6, 0, box(8, 8))
	if g.Frames(3); len(g.Contacts(a)) != 2 || g.Contacts(b)[0].Other != a || g.Contacts(g.level) != nil {
		t.Fatalf("the contacts are %v and %v", g.Contacts(a), g.Contacts(b))
	}
	g.Destroy(c)
	log := diary(g, a, "")
	if g.Frames(2); log.String() != "Xss" {
		t.Errorf("it heard %q", log)
	}
}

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
