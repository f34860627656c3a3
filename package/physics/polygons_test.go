package physics_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/physics"
	"github.com/jengine-go/jengine/package/transform"
)

func plank() physics.Area {
	return physics.Area{Points: []pack.Vec{{X: -100, Y: -5}, {X: 100, Y: -5}, {X: 100, Y: 5}, {X: -100, Y: 5}}}
}

func TestABallRestsOnATiltedPlank(t *testing.T) {
	for _, scale := range []pack.Vec{{X: 1, Y: 1}, {X: -1, Y: 1}, {X: 2, Y: -3}} {
		g := start(t)
		g.Spawn(transform.Transform{Rotation: 20, Scale: scale}, plank(), physics.Body{Kind: physics.Static})
		ball := g.put(50, -30, physics.Area{Radius: 6}, physics.Body{Friction: 1})
		g.Frames(60)
		onPlank := g.at(ball).Rotate(-20)
		if g.near("the ball", onPlank, onPlank.X, -6-5*math.Abs(scale.Y)); !g.body(ball).OnFloor || g.Logged.Len() > 0 {
			t.Errorf("the ball is %+v, and the log says %q", g.body(ball), g.Logged.String())
		}
	}
}

func TestTheFirstRotatedBoxOfEachKindIsWarnedOf(t *testing.T) {
	g := start(t)
	g.Spawn(transform.Transform{Rotation: 33}, physics.Area{Radius: 5})
	g.Spawn(transform.Transform{Rotation: -90}, box(8, 8))
	g.Spawn(transform.Transform{Rotation: 180}, box(20, 8))
	if g.Frames(2); g.Logged.Len() > 0 {
		t.Fatalf("shapes that look upright were warned of: %s", &g.Logged)
	}
	g.Spawn(pack.Name("coin"), transform.Transform{Rotation: 90}, box(20, 8))
	g.Spawn(pack.Name("gem"), transform.Transform{Rotation: 10}, box(8, 8))
	g.Spawn(pack.Name("plank"), transform.Transform{Rotation: 20}, box(200, 10), physics.Body{Kind: physics.Static})
	g.Frames(5)
	log := g.Logged.String()
	if strings.Count(log, "WARN") != 2 || !strings.Contains(log, "coin") || !strings.Contains(log, "plank") || !strings.Contains(log, "points") {
		t.Errorf("the log says %q", log)
	}
}

func TestBadPointsAreRefusedByCause(t *testing.T) {
	var star, many []pack.Vec
	for i := range 17 {
		star = append(star, pack.V(9, 0).Rotate(float64(144*i)))
		many = append(many, pack.V(9, 0).Rotate(float64(20*i)))
	}
	for cause, points := range map[string][]pack.Vec{
		"no area":         {{}, {X: 1}, {X: 2}},
		"three points":    {{}, {X: 1}},
		"not convex":      {{}, {X: 9}, {X: 2, Y: 2}, {Y: 9}},
		"meets the one":   star[:5],
		"the limit is 16": many,
		"not a place":     {{}, {X: 9}, {Y: math.NaN()}},
	} {
		g := start(t)
		g.put(0, 0, physics.Area{Points: points})
		g.WantError("points", cause)
		written := g.put(0, 0, ramp())
		g.area(written).Points = points
		g.Within(pack.Rect{})
		g.WantError("area", cause)
	}
}

func TestScriptsGivePointsAsListsOrMaps(t *testing.T) {
	g := start(t)
	e := g.put(0, 0, box(4, 4), physics.Body{Kind: physics.Static})
	corners := []any{[]any{0, 0}, []any{0, 0}, map[string]any{"x": 40, "y": 0}, []any{40, -20}, []any{40, -40}}
	g.Call("Entity.set", e, "area", "points", corners)
	g.Frames(1)
	hit, _ := g.Raycast(physics.Ray{From: pack.V(10, -99), To: pack.V(10, 99)})
	g.near("the hit", hit.Point, 10, -10)
}

func TestRaysAndSearchesFollowSlopes(t *testing.T) {
	g := start(t)
	g.terrain(false, 0, 16, 32, 48, 64)
	for x := 1.0; x < 64; x++ {
		hit, _ := g.Raycast(physics.Ray{From: pack.V(x, -300), To: pack.V(x, 99)})
		g.near("the hit", hit.Point, x, -x)
		g.near("its normal", hit.Normal, -math.Sqrt2/2, -math.Sqrt2/2)
	}
	e := g.put(200, 0, ramp())
	if above, in := g.Within(pack.Rect{X: 190, Y: -15, W: 9, H: 9}), g.Within(pack.Rect{X: 201, Y: 1}); len(above) > 0 || len(in) != 1 {
		t.Errorf("above the ramp is %v, and in it %v", above, in)
	}
	outside, inside := g.put(180, -10, box(4, 4)), g.put(220, 0, box(4, 4))
	if g.Frames(1); len(g.Contacts(outside)) > 0 || len(g.Contacts(inside)) != 1 || g.Contacts(inside)[0].Other != e {
		t.Errorf("the ramp touches %v", g.Contacts(e))
	}
}

func TestOutlinesFollowPolygons(t *testing.T) {
	g := start(t)
	g.terrain(false, 0, 16)
	g.put(100, 100, ramp(), physics.Body{Kind: physics.Static})
	var drawn, walls [][2]pack.Vec
	pack.DebugDraw.Emit(g.Host, func(from, to pack.Vec, _ pack.Color) { drawn = append(drawn, [2]pack.Vec{from, to}) })
	pack.Get[pack.StaticBodies](g.Host).OutlineStatic(pack.Rect{W: 200, H: 200}, func(from, to pack.Vec) {
		walls = append(walls, [2]pack.Vec{from, to})
	})
	ofTile, ofRamp := [2]pack.Vec{{}, {X: 16, Y: -16}}, [2]pack.Vec{{X: 60, Y: 120}, {X: 140, Y: 80}}
	if !slices.Contains(drawn, ofTile) || !slices.Contains(drawn, ofRamp) || len(walls) != 3 || !slices.Contains(walls, ofRamp) {
		t.Errorf("the overlay has %v, and the walls are %v", drawn, walls)
	}
}

// anyPolygon returns from 3 to 8 corners on an ellipse.
func anyPolygon(random *rand.Rand, size float64) (corners []pack.Vec) {
	count, squash := 3+random.IntN(6), pack.V(1, 0.05+random.Float64())
	for i := range count {
		corners = append(corners, pack.V(size, 0).Rotate(360*(float64(i)+0.8*random.Float64())/float64(count)).Mul(squash))
	}
	return corners
}

// gapBetween returns how far apart the cores of two polygons are, by looking at every corner and side. It is 0 if sides cross.
func (g *game) gapBetween(a, b ecs.Entity) float64 {
	var all [2][]pack.Vec
	for i, e := range []ecs.Entity{a, b} {
		for _, point := range g.area(e).Points {
			all[i] = append(all[i], transform.From(g.Host).Of(e).Apply(point))
		}
	}
	toSide := func(point, from, to pack.Vec) float64 {
		along := to.Sub(from)
		return point.Distance(from.Lerp(to, min(max(point.Sub(from).Dot(along)/along.Dot(along), 0), 1)))
	}
	straddle := func(p, q, r, s pack.Vec) bool { return q.Sub(p).Cross(r.Sub(p))*q.Sub(p).Cross(s.Sub(p)) < 0 }
	gap := math.Inf(1)
	for i, p := range all[0] {
		for j, r := range all[1] {
			q, s := all[0][(i+1)%len(all[0])], all[1][(j+1)%len(all[1])]
			if straddle(p, q, r, s) && straddle(r, s, p, q) {
				return 0
			}
			gap = min(gap, toSide(p, r, s), toSide(r, p, q))
		}
	}
	return gap
}

func TestAFastPolygonStopsExactlyWhereItMeetsAnother(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	g := start(t)
	g.SetGravity(pack.Vec{})
	for trial := range 600 {
		wallArea := physics.Area{Points: anyPolygon(random, 30), Radius: float64(trial % 2 * 3)}
		shotArea := physics.Area{Points: anyPolygon(random, 8), Radius: float64(trial % 3)}
		wall := g.Spawn(transform.Transform{Rotation: 360 * random.Float64()}, wallArea, physics.Body{Kind: physics.Static})
		from := pack.V(300, 0).Rotate(360 * random.Float64())
		// It is aimed so that a corner of each would meet, and has so much friction that it sticks.
		target := transform.From(g.Host).Of(wall).Apply(wallArea.Points[0].Lerp(wallArea.Points[2], 0.3)).Sub(shotArea.Points[0].Lerp(shotArea.Points[2], 0.5))
		shot := g.put(from.X, from.Y, shotArea, physics.Body{Velocity: target.Sub(from).Scale(600), Friction: 1e9})
		g.Frames(1)
		if gap := g.gapBetween(wall, shot) - wallArea.Radius - shotArea.Radius; math.Abs(gap) > 1e-5 || len(g.Contacts(shot)) != 1 {
			t.Fatalf("trial %d: it stopped %v away, with the contacts %v", trial, gap, g.Contacts(shot))
		}
		g.Destroy(wall)
		g.Destroy(shot)
	}
}

func TestABodyThatIsPutInAHillComesOutOnItsSurface(t *testing.T) {
	g := start(t)
	g.terrain(false, 0, 16, 32, 48, 64, 80)
	g.lay(0, 16, 16, 5, 3, false)
	hero := g.put(40, -36, box(12, 12), physics.Character{})
	g.Frames(1)
	g.near("the hero", g.at(hero), g.at(hero).X, -g.at(hero).X-12)
}

func TestASteadyStepOnSlopesAndObstaclesAllocatesNothing(t *testing.T) {
	g := start(t)
	g.terrain(false, hills()...)
	g.put(-100, 0, ramp(), physics.Body{Kind: physics.Static})
	g.drift(slab(-300, 0, 100, 10))
	g.put(-100, -30, feet()["hexagon"], physics.Character{})
	g.put(-300, -30, box(12, 12), physics.Character{})
	g.put(40, -30, box(12, 12), physics.Character{Steer: pack.V(0.2, 0), StepHeight: 3})
	g.Frames(60)
	if allocations := testing.AllocsPerRun(30, g.Tick); allocations > 0 {
		t.Errorf("a step allocates %v times", allocations)
	}
}
