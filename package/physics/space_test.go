package physics_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/physics"
	"github.com/jengine-go/jengine/package/transform"
)

func TestRaycast(t *testing.T) {
	g := start(t)
	g.lay(-160, 100, 16, 20, 1, false)
	g.lay(-16, 50, 16, 2, 1, true)
	self := g.put(0, 0, box(10, 10), physics.Body{})
	zone := g.put(50, 0, box(10, 10))
	ball := g.put(1000, 3, physics.Area{Radius: 5, Layer: "ball"}, physics.Body{Kind: physics.Static})
	for name, c := range map[string]struct {
		ray  physics.Ray
		want physics.Hit
	}{
		"a circle":        {physics.Ray{To: pack.V(1e9, 0)}, physics.Hit{Entity: ball, Point: pack.V(996, 0), Normal: pack.V(-0.8, -0.6)}},
		"an area":         {physics.Ray{To: pack.V(2000, 0), Areas: true}, physics.Hit{Entity: zone, Point: pack.V(45, 0), Normal: pack.V(-1, 0)}},
		"too short":       {physics.Ray{To: pack.V(995, 0)}, physics.Hit{}},
		"another layer":   {physics.Ray{To: pack.V(2000, 0), Layers: []string{physics.TileLayer}}, physics.Hit{}},
		"skipped":         {physics.Ray{To: pack.V(2000, 0), Skip: ball}, physics.Hit{}},
		"down a seam":     {physics.Ray{To: pack.V(0, 500)}, physics.Hit{Entity: g.level, Point: pack.V(0, 50), Normal: pack.V(0, -1)}},
		"from the floor":  {physics.Ray{From: pack.V(3, 100), To: pack.V(3, 101)}, physics.Hit{Entity: g.level, Point: pack.V(3, 100), Normal: pack.V(0, -1)}},
		"along the floor": {physics.Ray{From: pack.V(-200, 100), To: pack.V(200, 100)}, physics.Hit{}},
		"up a one-way":    {physics.Ray{From: pack.V(0, 100), To: pack.V(0, -50)}, physics.Hit{Entity: self, Point: pack.V(0, 5), Normal: pack.V(0, 1)}},
		"no length":       {physics.Ray{}, physics.Hit{}},
	} {
		got, ok := g.Raycast(c.ray)
		if ok != (c.want.Entity != 0) || got.Entity != c.want.Entity {
			t.Fatalf("%s: hit %+v, want %+v", name, got, c.want)
		}
		g.near(name+": the point", got.Point, c.want.Point.X, c.want.Point.Y)
		g.near(name+": the normal", got.Normal, c.want.Normal.X, c.want.Normal.Y)
	}
}

func TestWithinAgreesWithLookingAtEverything(t *testing.T) {
	g, random := start(t), rand.New(rand.NewPCG(7, 7))
	anywhere := func() pack.Rect {
		size := func() float64 { return math.Pow(10, 4*random.Float64()*random.Float64()) }
		return pack.Rect{X: 2000*random.Float64() - 1000, Y: 2000*random.Float64() - 1000, W: size(), H: size()}
	}
	var all []ecs.Entity
	rects := map[ecs.Entity]pack.Rect{}
	for round := range 1500 {
		r := anywhere()
		e := g.put(r.Center().X, r.Center().Y, box(r.W, r.H))
		all, rects[e] = append(all, e), r
		switch chosen := all[random.IntN(len(all))]; round % 5 {
		case 0:
			g.Destroy(chosen)
			delete(rects, chosen)
		case 1:
			if r, alive := rects[chosen]; alive {
				g.Move(chosen, pack.V(300, 0))
				r.X += 300
				rects[chosen] = r
			}
		}
		area := anywhere()
		want := slices.DeleteFunc(slices.Clone(all), func(e ecs.Entity) bool { r, alive := rects[e]; return !alive || !r.Overlaps(area) })
		if got := g.Within(area); !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) {
			t.Fatalf("round %d: found %v, want %v", round, got, want)
		}
	}
}

func TestSearchesInsideALoopSeeWhatItSpawned(t *testing.T) {
	g := start(t)
	g.put(100, 100)
	for range ecs.NewQuery1[transform.Transform](g.Host.World()).All() {
		if e := g.put(0, 0, box(5, 5)); !slices.Equal(g.Within(pack.Rect{}), []ecs.Entity{e}) {
			t.Error("the new area is not found")
		}
	}
}

func TestOutlinesFollowTheShapes(t *testing.T) {
	g := start(t)
	g.put(100, 100, physics.Area{Radius: 10})
	g.put(200, 100, box(30, 10), physics.Body{})
	g.put(-500, 0, box(30, 10))
	g.lay(0, 0, 16, 1, 1, false)
	lengths := map[pack.Color]float64{}
	pack.DebugDraw.Emit(g.Host, func(from, to pack.Vec, c pack.Color) { lengths[c] += to.Sub(from).Len() })
	var got []float64
	for _, length := range lengths {
		got = append(got, math.Round(length))
	}
	if slices.Sort(got); !slices.Equal(got, []float64{63, 64, 80}) {
		t.Errorf("the outlines are %v long", got)
	}
}
