package swarm_test

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/physics"
	"github.com/jengine-go/jengine/package/swarm"
	"github.com/jengine-go/jengine/package/transform"
)

func TestSearchesFindWhatTryingEveryAgentDoes(t *testing.T) {
	g := start(t)
	dice := rand.New(rand.NewPCG(3, 3))
	anyPoint := func() pack.Vec { return pack.V(dice.Float64()-0.5, dice.Float64()-0.5).Scale(900) }
	var all []ecs.Entity
	for round := range 200 { // agents come and go between the searches, with no frame
		for i := range 3 {
			agent := swarm.Agent{Radius: []float64{3, 3, 3, 4, 6, 15, 70}[dice.IntN(7)], Ghost: i == 0}
			all = append(all, g.Spawn(transform.Transform{Position: anyPoint()}, agent, pack.Tags([]string{"rat", "bat"}[dice.IntN(2)])))
		}
		gone := dice.IntN(len(all))
		g.Destroy(all[gone])
		all = slices.Delete(all, gone, gone+1)
		p, q, size := anyPoint(), anyPoint(), []float64{0, 10, 80, 2000}[round%4]
		filter := swarm.Filter{Tag: []string{"", "rat", ""}[round%3], Skip: all[0]}
		check := func(name string, got []ecs.Entity, test func(center pack.Vec, radius float64) bool) {
			t.Helper()
			want := slices.DeleteFunc(slices.Clone(all[1:]), func(e ecs.Entity) bool {
				return !test(g.at(e), g.agent(e).Radius) || filter.Tag != "" && !g.HasTag(e, filter.Tag)
			})
			if !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) {
				t.Fatalf("round %d, %s: got %v, want %v", round, name, got, want)
			}
		}
		check("circle", g.AppendWithinCircle(nil, p, size, filter), func(c pack.Vec, r float64) bool { return c.Distance(p) <= size+r })
		check("rectangle", g.AppendWithin(nil, pack.RectAround(p, pack.V(size, 60)), filter), func(c pack.Vec, r float64) bool {
			return math.Hypot(max(math.Abs(c.X-p.X)-size/2, 0), max(math.Abs(c.Y-p.Y)-30, 0)) <= r
		})
		hits, err := g.AppendRaycastAll(nil, swarm.Ray{From: p, To: q, Filter: filter, Radius: 2})
		must(t, err)
		var onRay []ecs.Entity
		for _, hit := range hits {
			onRay = append(onRay, hit.Entity)
		}
		check("ray", onRay, func(c pack.Vec, r float64) bool {
			line := q.Sub(p)
			return p.Lerp(q, min(max(c.Sub(p).Dot(line)/line.Dot(line), 0), 1)).Distance(c) <= r+2
		})
		everyone := g.AppendWithinCircle(nil, p, math.Inf(1), filter)
		if !slices.IsSortedFunc(everyone, func(a, b ecs.Entity) int { return cmp.Compare(g.at(a).Distance(p), g.at(b).Distance(p)) }) {
			t.Fatalf("round %d: not nearest first", round)
		}
		if nearest := g.nearest(t, p, swarm.NearestOptions{Tag: filter.Tag, Skip: filter.Skip}); nearest != append(everyone, 0)[0] {
			t.Fatalf("round %d: the nearest is %v, of %v", round, nearest, everyone)
		}
	}
}

func TestRaysStopAtWallsAndNearestAtItsRange(t *testing.T) {
	g := start(t)
	g.Spawn(level("....#..."))
	near, far := g.Spawn(transform.At(25, 5), swarm.Agent{Radius: 3}), g.Spawn(transform.At(65, 5), swarm.Agent{Radius: 3})
	ray := swarm.Ray{From: pack.V(2, 5), To: pack.V(200, 5)}
	if hit, _, _ := g.Raycast(ray); hit != (physics.Hit{Entity: near, Point: pack.V(22, 5), Normal: pack.V(-1, 0), Distance: 20}) {
		t.Errorf("got %+v", hit)
	}
	ray.Skip = near
	_, found, _ := g.Raycast(ray)
	ray.ThroughWalls = true
	if hit, _, _ := g.Raycast(ray); found || hit.Entity != far {
		t.Errorf("found one behind the wall: %v; through it: %+v", found, hit)
	}
	if g.nearest(t, pack.V(9065, 5), swarm.NearestOptions{Range: 8999}) != 0 || g.nearest(t, pack.V(9065, 5), swarm.NearestOptions{Range: 9000}) != far {
		t.Error("the range is not kept")
	}
	ray.To.X = math.NaN()
	if _, _, err := g.Raycast(ray); err == nil || g.nearest(t, ray.To, swarm.NearestOptions{}) != 0 || g.AppendWithinCircle(nil, ray.From, ray.To.X, swarm.Filter{}) != nil {
		t.Error("NaN found something")
	}
}

func TestASearchSeesAgentsThatHaveBeenRearranged(t *testing.T) {
	g := start(t)
	e, far := g.Spawn(transform.At(0, 0), swarm.Agent{}), pack.V(500, 0)
	before := g.AppendWithinCircle(nil, far, 1, swarm.Filter{})
	transform.From(g.Host).Of(e).Position = far // as a server does to look back in time
	transform.Rearranged.Emit(g.Host, struct{}{})
	if after := g.AppendWithinCircle(nil, far, 1, swarm.Filter{}); len(before) != 0 || !slices.Equal(after, []ecs.Entity{e}) {
		t.Errorf("found %v, and then %v", before, after)
	}
}

func TestATowerLooksOutOfItsOwnCellButThroughNoOther(t *testing.T) {
	g := start(t)
	g.Spawn(level(".#......."))
	hidden, open := g.Spawn(transform.At(5, 5), swarm.Agent{Radius: 3}), g.Spawn(transform.At(85, 5), swarm.Agent{Radius: 3})
	tower := pack.V(25, 5)
	must(t, g.SetCost(tower, 0, 0))
	for e, want := range map[ecs.Entity]bool{hidden: false, open: true} {
		sees, err := g.Sees(tower, g.at(e), swarm.SightOptions{Radius: 2})
		must(t, err)
		_, hits, err := g.Raycast(swarm.Ray{From: tower, To: g.at(e)})
		must(t, err)
		if sees != want || hits != want {
			t.Errorf("toward %v it sees: %v, and hits: %v", g.at(e), sees, hits)
		}
	}
	visible := g.nearest(t, tower, swarm.NearestOptions{Visible: true})
	if nearest := g.nearest(t, tower, swarm.NearestOptions{}); nearest != hidden || visible != open {
		t.Errorf("the nearest is %v, and the nearest in sight %v", nearest, visible)
	}
	if got := g.Call("Swarm.nearest", 25, 5, map[string]any{"visible": true, "range": 50}); got != nil {
		t.Errorf("in range and in sight is %v", got)
	}
}
