package physics_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/gameplay"
	"github.com/jengine-go/jengine/package/physics"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
)

func TestNothingFallsThroughUnderHugeGravity(t *testing.T) {
	floors := map[string]func(*game){
		"tiles":   func(g *game) { g.lay(-32, 5000, 16, 4, 1, false) },
		"one-way": func(g *game) { g.lay(-32, 5000, 16, 4, 1, true) },
		"thin":    func(g *game) { g.put(0, 5000.05, box(100, 0.1), physics.Body{Kind: physics.Static}) },
	}
	for floor, lay := range floors {
		for name, shape := range shapes() {
			g := start(t)
			g.SetGravity(pack.V(0, 30000))
			lay(g)
			e := g.put(0, 0, shape, physics.Body{})
			g.Frames(90)
			if g.near(name+" on "+floor, g.at(e), 0, 4994); !g.body(e).OnFloor {
				t.Errorf("the %s is not standing on %s", name, floor)
			}
		}
	}
}

func TestABulletStopsAtAOneTileWallAndTripsWhatItCrosses(t *testing.T) {
	for name, shape := range shapes() {
		for _, speed := range []float64{6e4, 1e6, 1e300} {
			g := start(t)
			g.lay(800, -16, 16, 1, 2, false)
			var met []ecs.Entity
			wire := g.put(400, 0, box(1, 50))
			g.put(900, 0, box(1, 50))
			e := g.put(0, 0, shape, physics.Body{Velocity: pack.V(speed, 0), Weightless: true},
				physics.OnEnter("", func(c physics.Contact) { met = append(met, c.Other) }))
			g.Frames(1)
			if g.near(name, g.at(e), 794, 0); !slices.Equal(met, []ecs.Entity{wire, g.level}) {
				t.Errorf("the %s met %v, want the near wire and the wall", name, met)
			}
		}
	}
}

// crowd fills a closed room with bodies of every sort, and a piston that crushes them against its walls.
func crowd(g *game, seed uint64) []ecs.Entity {
	random := rand.New(rand.NewPCG(seed, 1))
	g.SetGravity(pack.V(0, []float64{0, 980, 30000}[seed%3]))
	g.lay(-16, -16, 16, 12, 1, false)
	g.lay(-16, 160, 16, 12, 1, false)
	g.lay(-16, 0, 16, 1, 10, false)
	g.lay(160, 0, 16, 1, 10, false)
	g.put(0, 130, box(30, 60), physics.Body{Kind: physics.Kinematic, Velocity: pack.V(150, 20)})
	var all []ecs.Entity
	for i := range 30 {
		all = append(all, g.put(10+140*random.Float64(), 10+140*random.Float64(), shapes()[[]string{"box", "circle", "rounded"}[i%3]], physics.Body{
			Velocity: pack.V(math.Pow(10, 5*random.Float64()), 0).Rotate(45 * float64(random.IntN(16)) * random.Float64()),
			Bounce:   float64(i%4) / 3, Friction: random.Float64(), Mass: 0.1 + 10*random.Float64(),
		}))
	}
	return all
}

func TestNoBodyLeavesAClosedRoom(t *testing.T) {
	for seed := range uint64(18) {
		g := start(t)
		all := crowd(g, seed)
		for frame := range 90 {
			g.Frames(1)
			for _, e := range all {
				if p := g.at(e); !(min(p.X, p.Y) > 5.999 && max(p.X, p.Y) < 154.001) {
					t.Fatalf("seed %d, frame %d: a body is at %v", seed, frame, p)
				}
			}
		}
	}
}

func TestTheSameStartGivesTheSameEnd(t *testing.T) {
	run := func() (log []physics.Contact) {
		g := start(t)
		crowd(g, 1)
		physics.Enter.On(g.Host, func(c physics.Contact) { log = append(log, c) })
		physics.Exit.On(g.Host, func(c physics.Contact) { log = append(log, c) })
		g.Frames(60)
		return log
	}
	if first := run(); len(first) == 0 || !slices.Equal(first, run()) {
		t.Error("two runs differ")
	}
}

func TestBounceFrictionDragAndMass(t *testing.T) {
	g := start(t)
	g.lay(-1000, 0, 1000, 3, 1, false)
	sled := g.put(0, -5, box(10, 10), physics.Body{Velocity: pack.V(196, 0), Friction: 0.2})
	ball := g.put(-100, -100, physics.Area{Radius: 5}, physics.Body{Bounce: 0.5})
	light := g.put(0, -500, physics.Area{Radius: 5}, physics.Body{Weightless: true, Bounce: 1, Velocity: pack.V(100, 0)})
	heavy := g.put(50, -500, physics.Area{Radius: 5}, physics.Body{Weightless: true, Mass: 3})
	feather := g.put(0, -900, box(4, 4), physics.Body{Weightless: true, Drag: 1, Velocity: pack.V(100, 0)})
	var hits []float64
	g.Add(ball, physics.OnEnter("", func(c physics.Contact) { hits = append(hits, c.Speed) }))
	g.Frames(30)
	g.near("the sled's velocity", g.body(sled).Velocity, 98, 0)
	g.near("the light ball's velocity", g.body(light).Velocity, -50, 0)
	g.near("the heavy ball's velocity", g.body(heavy).Velocity, 50, 0)
	g.near("the feather's velocity", g.body(feather).Velocity, 100*math.Exp(-0.5), 0)
	g.Frames(150)
	g.near("the sled's velocity", g.body(sled).Velocity, 0, 0)
	if g.near("the ball", g.at(ball), -100, -5); len(hits) < 3 || math.Abs(hits[1]/hits[0]-0.5) > 0.05 {
		t.Errorf("the ball hit the floor at %v", hits)
	}
}

func TestAStackComesToRest(t *testing.T) {
	g := start(t)
	g.lay(-50, 0, 100, 1, 1, false)
	crates := map[int]ecs.Entity{}
	for _, i := range []int{3, 7, 0, 5, 1, 6, 2, 4} {
		crates[i] = g.put(0, -10-15*float64(i), box(10, 10), physics.Body{})
	}
	g.Frames(120)
	for i, e := range crates {
		g.near("a crate", g.at(e), 0, -5-10*float64(i))
		g.near("its velocity", g.body(e).Velocity, 0, 0)
	}
}

func TestABodyPutInAWallLeavesByTheNearestSide(t *testing.T) {
	g := start(t)
	g.lay(0, 0, 16, 10, 10, false)
	e := g.put(80, 20, box(12, 12), physics.Body{})
	g.Frames(1)
	g.near("the body", g.at(e), 80, -6)
}

func TestOneWayPlatforms(t *testing.T) {
	for name, shape := range shapes() {
		for _, tiled := range []bool{true, false} {
			g := start(t)
			if tiled {
				g.lay(-32, 0, 16, 4, 1, true)
			} else {
				g.put(0, 8, box(64, 16), physics.Body{Kind: physics.Static, OneWay: true})
			}
			e := g.put(0, 40, shape, physics.Body{Velocity: pack.V(0, -400)})
			g.Frames(60)
			g.near(name, g.at(e), 0, -6)
			g.body(e).Drop = true
			if g.Frames(30); g.at(e).Y < 50 {
				t.Errorf("the %s did not drop through", name)
			}
		}
	}
}

func TestPlatformsCarryTheirRiders(t *testing.T) {
	for _, v := range []pack.Vec{{X: 60}, {Y: -120}, {Y: 300}, {X: -90, Y: 45}} {
		for _, how := range []string{"velocity", "tween", "move"} {
			g := start(t)
			platform := g.put(0, 5, box(60, 10), physics.Body{Kind: physics.Kinematic, OneWay: how == "move"})
			crate := g.put(0, -5, box(10, 10), physics.Body{Friction: 0.5})
			hero := g.put(0, -15, box(10, 10), physics.Character{})
			g.Frames(3)
			switch how {
			case "velocity":
				g.body(platform).Velocity = v
			case "tween":
				gameplay.From(g.Host).MoveTo(platform, v.Add(pack.V(0, 5)), gameplay.Tween{Seconds: 0.9})
			default:
				g.Add(platform, pack.OnFixedUpdate(func(e ecs.Entity, dt float64) { transform.From(g.Host).Move(e, v.Scale(dt)) }))
			}
			for range 60 {
				if g.Frames(1); g.body(crate).Floor != platform || g.body(hero).Floor != crate {
					t.Fatalf("by %s at %v, a rider lost its footing in frame %d", how, v, g.Frame())
				}
			}
			g.near("the crate, by "+how, g.at(crate), v.X, v.Y-5)
			g.near("the hero, by "+how, g.at(hero), v.X, v.Y-15)
		}
	}
}

func TestAKinematicPaddleHitsABall(t *testing.T) {
	g := start(t)
	g.SetGravity(pack.Vec{})
	g.put(0, 0, box(4, 40), physics.Body{Kind: physics.Kinematic, Velocity: pack.V(3000, 0)})
	ball := g.put(30, 0, physics.Area{Radius: 3}, physics.Body{Bounce: 1})
	g.Frames(1)
	g.near("the ball's velocity", g.body(ball).Velocity, 6000, 0)
}

func TestMoveSlidesAndAControllerCanTakeItOver(t *testing.T) {
	g := start(t)
	g.lay(100, -500, 1000, 1, 1, false)
	plain := g.put(0, 0, box(10, 10), physics.Body{})
	doubled := g.put(0, 200, box(10, 10), physics.Body{}, transform.Mover{Handle: func(e ecs.Entity, d pack.Vec) { g.Move(e, d.Scale(2)) }})
	for _, e := range []ecs.Entity{plain, doubled} {
		transform.From(g.Host).Move(e, pack.V(5000, 30))
	}
	g.near("the plain body", g.at(plain), 95, 30)
	g.near("the controlled body", g.at(doubled), 95, 260)
}

func TestBodiesAreDrawnBetweenSteps(t *testing.T) {
	g := start(t)
	e := g.put(0, 0, box(1, 1), physics.Body{Weightless: true, Velocity: pack.V(600, 0)})
	g.Frames(1)
	for i := range 8 {
		g.Step(pack.FixedStep / 4)
		g.near("the drawn position", transform.From(g.Host).Of(e).Drawn(), 2.5*float64(i+1), 0)
	}
}

func TestAreasTakeTheShapeThatIsDrawn(t *testing.T) {
	g := &game{Game: enginetest.Start(t), t: t}
	floor := g.put(0, 100, render.Rect{Size: pack.V(200, 20), Origin: render.TopLeft}, physics.Body{Kind: physics.Static})
	ball := g.Spawn(transform.Transform{Position: pack.V(50, 0), Scale: pack.V(-2, 2)}, render.Circle{Radius: 5}, physics.Body{})
	g.Frames(60)
	g.near("the ball", g.at(ball), 50, 90)
	ecs.Get[render.Rect](g.Host.World(), floor).Size.X = 10
	if g.Frames(10); g.body(ball).OnFloor {
		t.Error("the floor shrank, and the ball still stands on it")
	}
}

func TestMistakesAreNamed(t *testing.T) {
	g := start(t)
	g.put(0, 0, pack.Name("Ghost"), physics.Body{})
	g.WantError("Ghost", "a size or a radius")
	g.put(0, 0, box(1, 1), physics.Body{Mass: -1})
	g.WantError("mass must be above 0")
	g.put(0, 0, box(1, 1), physics.Body{Kind: physics.Static}, physics.Character{})
	g.WantError("needs a dynamic body")
	e := g.put(0, 0, pack.Name("Wild"), box(1, 1), physics.Body{Velocity: pack.V(math.NaN(), 0)})
	g.Frames(1)
	g.WantError("Wild", "velocity is not a finite number")
	g.near("the body", g.at(e), 0, 0)
	enginetest.Contains(t, g.SetField(e, "body", "kind", "statik"), "static")
	g.put(1e300, -1e300, box(1e200, 1), physics.Body{})
	g.put(0, 50, box(1e12, 10), physics.Body{Kind: physics.Static})
	g.Frames(60)
	g.near("the body on a vast floor", g.at(e), 0, 44.5)
}

func TestAHeapSettlesAndStoresNoSpeed(t *testing.T) {
	for _, body := range []physics.Body{{}, {Bounce: 0.3, Friction: 0.3}, {Friction: 0.5}} {
		g, random := start(t), rand.New(rand.NewPCG(1, 1))
		g.lay(-1000, -500, 1000, 1, 1, false)
		g.lay(100, -500, 1000, 1, 1, false)
		g.lay(0, 100, 100, 1, 1, false)
		var balls []ecs.Entity
		for i := range 50 {
			balls = append(balls, g.put(10+80*random.Float64(), 50-4*float64(i), physics.Area{Radius: 6}, body))
		}
		g.Frames(300)
		for _, e := range balls {
			if speed := g.body(e).Velocity.Len(); speed > 50 { // three steps of gravity
				t.Fatalf("%+v: a ball in the heap has a speed of %v", body, speed)
			}
		}
	}
}

func TestAPerfectBounceKeepsItsSpeedInATightSpace(t *testing.T) {
	g := start(t)
	g.lay(-110, -50, 100, 1, 1, false)
	g.lay(10, -50, 100, 1, 1, false)
	e := g.put(0, 0, physics.Area{Radius: 5}, physics.Body{Weightless: true, Bounce: 1, Velocity: pack.V(1200, 0)})
	g.Frames(100)
	g.near("the velocity", g.body(e).Velocity, 1200, 0)
}
