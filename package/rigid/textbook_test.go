package rigid_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/physics"
	"github.com/jengine-go/jengine/package/rigid"
)

const radians = math.Pi / 180

func TestFreeFall(t *testing.T) {
	g := start(t)
	e := g.put(0, 0, rigid.Body{Velocity: pack.V(100, 0), Spin: 90}, rigid.Box(20, 10))
	slowed := g.put(0, 500, rigid.Body{Velocity: pack.V(100, 0), Spin: 90, Drag: 1, SpinDrag: 2, Weightless: true}, rigid.Circle(5))
	g.ticks(60)
	g.nearVec("the velocity", g.body(e).Velocity, pack.V(100, gravity), 1e-6)
	g.nearVec("the position", g.at(e), pack.V(100, gravity/2), 2.1) // Euler's error is half a substep's travel
	g.near("the rotation", g.place(e).Rotation, 90, 1e-6)
	g.near("the speed under drag", g.body(slowed).Velocity.X, 100/math.E, 1e-6)
	g.near("the spin under drag", g.body(slowed).Spin, 90/math.E/math.E, 1e-6)
}

func TestACollisionKeepsMomentum(t *testing.T) {
	for _, bounce := range []float64{0, 0.5, 1} {
		for _, shape := range []rigid.Collider{rigid.Circle(10), rigid.Box(20, 20)} {
			g := weightless(t)
			light := g.put(0, 0, rigid.Body{Mass: 1, Velocity: pack.V(200, 0)}, made(shape, 0, bounce))
			heavy := g.put(61, 0, rigid.Body{Mass: 3}, made(shape, 0, 0))
			g.ticks(30)
			a, b := g.body(light).Velocity, g.body(heavy).Velocity
			g.nearVec("the momentum", a.Add(b.Scale(3)), pack.V(200, 0), 1e-6)
			g.near("the parting speed", b.X-a.X, 200*bounce, 2)
			g.near("the spin", g.body(light).Spin, 0, 3)
		}
	}
}

func TestABoxSlidesOrSticksOnASlope(t *testing.T) {
	const friction = 0.4 // the root of 0.2 times 0.8, which holds up to 21.8 degrees
	for _, angle := range []float64{10, 21, 23, 40} {
		g := start(t)
		g.Spawn(turned(0, 0, angle), made(rigid.Box(4000, 20), 0.2, 0))
		from := pack.V(0, -20).Rotate(angle)
		e := g.Spawn(turned(from.X, from.Y, angle), rigid.Body{}, made(rigid.Box(40, 20), 0.8, 0))
		g.ticks(60)
		want := max(gravity*(math.Sin(angle*radians)-friction*math.Cos(angle*radians)), 0)
		g.near("the speed after a second", g.body(e).Velocity.Len(), want, 0.5)
		g.near("the way that it slid", g.at(e).Distance(from), want/2, 0.3+want/100)
	}
}

func TestADiscRolls(t *testing.T) {
	g := start(t)
	g.Spawn(turned(0, 0, 20), rigid.Box(4000, 20))
	from := pack.V(0, -30).Rotate(20)
	e := g.put(from.X, from.Y, rigid.Body{}, rigid.Circle(20))
	g.ticks(60)
	want := gravity * math.Sin(20*radians) * 2 / 3
	g.near("the speed", g.body(e).Velocity.Len(), want, want/200)
	g.near("the speed of its rim", g.body(e).Spin*radians*20, want, want/200)
}

func TestAPendulumKeepsTime(t *testing.T) {
	const length, radius = 200.0, 20.0
	for kind, inertia := range map[rigid.JointKind]float64{rigid.Hinge: length*length + radius*radius/2, rigid.Distance: length * length, rigid.Rope: length * length} {
		g := start(t)
		from := pack.V(0, length).Rotate(-5)
		bob := g.put(from.X, from.Y, rigid.Body{}, rigid.Circle(radius))
		g.join(rigid.Joint{Kind: kind, Anchor: &pack.Vec{}}, 0, bob)
		var crossings []float64
		for step := 0.0; len(crossings) < 4 && step < 1000; step++ {
			before := g.at(bob).X
			g.Tick()
			if after := g.at(bob).X; before > 0 && after <= 0 {
				crossings = append(crossings, (step+before/(before-after))/60)
			}
		}
		want := 2 * math.Pi * math.Sqrt(inertia/(gravity*length))
		g.near(string(kind)+"'s period", (crossings[3]-crossings[0])/3, want, want/500)
	}
}

func TestMassComesFromTheShape(t *testing.T) {
	ell := []pack.Vec{{}, {X: 10}, {X: 10, Y: 30}, {X: 40, Y: 30}, {X: 40, Y: 40}, {Y: 40}}
	for name, c := range map[string]struct {
		shape         rigid.Collider
		area, inertia float64 // the inertia is for a mass of 1
		center        pack.Vec
	}{
		"circle":  {rigid.Circle(10), 100 * math.Pi, 50, pack.Vec{}},
		"box":     {rigid.Collider{Size: pack.V(30, 40), Offset: pack.V(5, 0), Density: 2}, 2400, 2500.0 / 12, pack.V(5, 0)},
		"capsule": {rigid.Collider{Size: pack.V(20, 60), Radius: 10}, 800 + 100*math.Pi, (800*2000.0/12 + 100*math.Pi*(450+1600/(3*math.Pi))) / (800 + 100*math.Pi), pack.Vec{}},
		"concave": {rigid.Polygon(ell...), 700, (400*1700.0/12 + 300*1000.0/12 + 400*300.0/700*625) / 700, pack.V(95.0/7, 185.0/7)},
	} {
		g := weightless(t)
		e := g.put(0, 0, rigid.Body{}, c.shape)
		center, _ := g.Center(e)
		g.near(name+"'s mass", g.mass(e), c.area/1000, 1e-9)
		g.nearVec(name+"'s centre", center, c.center, 1e-9)
		g.must(g.PushAt(e, pack.V(0, g.mass(e)), center.Add(pack.V(10, 0))))
		g.near(name+"'s spin", g.body(e).Spin*radians, 10/c.inertia, 1e-9)
		g.body(e).Spin = 180
		g.body(e).Velocity = pack.Vec{}
		g.ticks(60)
		g.nearVec(name+"'s origin after half a turn", g.at(e), c.center.Scale(2), 1e-6)
	}
}

func TestAForceLastsOneStep(t *testing.T) {
	g := weightless(t)
	e := g.put(0, 0, rigid.Body{Mass: 2}, rigid.Circle(10))
	g.must(g.Force(e, pack.V(120, 0)))
	g.must(g.ForceAt(e, pack.V(0, 240), pack.V(5, 0)))
	g.must(g.Torque(e, 4800))
	g.ticks(5)
	g.nearVec("the velocity", g.body(e).Velocity, pack.V(1, 2), 1e-9)
	g.near("the spin", g.body(e).Spin*radians, 1, 1e-9)
}

// The whole pyramid, with a base of 100, is BenchmarkStanding in internal/testkit/peers.
func TestAPyramidStands(t *testing.T) {
	for _, side := range []float64{16, 100} {
		const base = 14
		g := start(t)
		g.floor()
		var top ecs.Entity
		for row := range base {
			for column := range base - row {
				top = g.put((float64(column)-float64(base-row-1)/2)*side, -(0.5+float64(row))*side, rigid.Body{AlwaysAwake: true}, rigid.Box(side, side))
			}
		}
		from := g.at(top)
		g.ticks(1000)
		g.near("the top box's drift", g.at(top).X, from.X, side/50)
		g.near("its height", g.at(top).Y, from.Y, 2)
	}
}

func TestATowerStandsAndSleeps(t *testing.T) {
	for side, height := range map[float64]int{16: 10, 32: 12, 64: 15} {
		g := start(t)
		g.floor()
		var top ecs.Entity
		for row := range height {
			top = g.crate(float64(row%2)*side/50, -(0.5+float64(row))*side, side)
		}
		g.ticks(600)
		g.nearVec("the top box", g.at(top), pack.V(0, -(float64(height)-0.5)*side), side/4)
		if !g.body(top).Asleep {
			t.Errorf("%d boxes of %v are awake, at %v", height, side, g.body(top).Velocity)
		}
	}
}

func TestNoBulletPassesAThinWall(t *testing.T) {
	chain := rigid.Collider{Points: []pack.Vec{{Y: 5000}, {Y: -5000}}, Chain: true}
	column := make([]string, 600)
	for i := range column {
		column[i] = "#"
	}
	walls := map[string]func(g *game){
		"static": func(g *game) { g.put(0, 0, rigid.Box(1, 10000)) },
		"chain":  func(g *game) { g.put(0, 0, chain) },
		"kinematic": func(g *game) {
			g.put(0, 0, rigid.Body{Kind: physics.Kinematic, Velocity: pack.V(-60, 0)}, rigid.Box(1, 10000))
		},
		"dynamic": func(g *game) { g.put(0, 0, rigid.Body{Mass: 1e6}, rigid.Box(1, 10000)) },
		"arcade":  func(g *game) { g.put(0, 0, physics.Area{Size: pack.V(1, 10000)}, physics.Body{Kind: physics.Static}) },
		"tiles":   func(g *game) { g.put(0, -4800, level(column...)) },
	}
	shapes := []rigid.Collider{rigid.Circle(0.5), rigid.Circle(6), rigid.Box(2, 2), rigid.Box(30, 2), {Size: pack.V(12, 3), Radius: 2}}
	for name, build := range walls {
		g := weightless(t)
		build(g)
		dice := rand.New(rand.NewPCG(1, 2))
		var bullets []ecs.Entity
		for i := range 200 {
			shape := made(shapes[i%len(shapes)], dice.Float64(), dice.Float64())
			shape.Layer, shape.Ignore = "shots", []string{"shots"}
			velocity := pack.V(math.Pow(10, 3+2.9*dice.Float64()), 0).Rotate(60*dice.Float64() - 30)
			body := rigid.Body{Velocity: velocity, Spin: 4000 * (dice.Float64() - 0.5), Bullet: name == "dynamic"}
			bullets = append(bullets, g.Spawn(turned(-30-100*dice.Float64(), 400*dice.Float64(), 360*dice.Float64()), body, shape))
		}
		for step := range 20 {
			g.Tick()
			for i, e := range bullets {
				if at := g.at(e); at.X > 1 && math.Abs(at.Y) < 4000 {
					t.Fatalf("bullet %d is past the %s wall at step %d: %v", i, name, step, at)
				} else if math.Abs(at.Y) >= 4000 { // it could go round the end
					g.body(e).Velocity = pack.Vec{}
				}
			}
		}
	}
}

func TestFastBodiesStayInASpinningDrum(t *testing.T) {
	walls := rigid.Collider{Points: []pack.Vec{{X: -160, Y: 160}, {X: 160, Y: 160}, {X: 160, Y: -160}, {X: -160, Y: -160}, {X: -160, Y: 160}}, Chain: true, Friction: 0.5}
	for _, spin := range []float64{0, 360} {
		g := start(t)
		drum := g.put(0, 0, walls, rigid.Body{Kind: physics.Kinematic, Spin: spin})
		dice := rand.New(rand.NewPCG(5, 1))
		var bodies []ecs.Entity
		for i := range 25 {
			body := rigid.Body{Velocity: pack.V(math.Pow(10, 3+2*dice.Float64()), 0).Rotate(360 * dice.Float64()), Spin: 3000 * dice.Float64()}
			bodies = append(bodies, g.put(float64(i%5*50-100), float64(i/5*50-100), body, randomShape(dice)))
		}
		g.ticks(150)
		for i, e := range bodies {
			if at := g.at(e).Rotate(-g.place(drum).Rotation); max(math.Abs(at.X), math.Abs(at.Y)) > 160 {
				t.Errorf("at a spin of %v, body %d is outside, at %v", spin, i, at)
			}
		}
	}
}

// randomShape returns one of every kind, none wider than 40 pixels.
func randomShape(dice *rand.Rand) rigid.Collider {
	size := func() float64 { return 8 + 18*dice.Float64() }
	shapes := []rigid.Collider{
		rigid.Circle(size() / 2), rigid.Box(size(), size()), {Size: pack.V(size(), size()), Radius: size() / 3},
		rigid.Polygon(pack.V(-size()/2, 8), pack.V(0, -size()/2), pack.V(size()/2, 8), pack.V(0, 3)),
	}
	shape := made(shapes[dice.IntN(len(shapes))], dice.Float64(), 0.7*dice.Float64())
	shape.Density = 0.5 + 3*dice.Float64()
	return shape
}

// inertia finds a body's by seeing how it turns when it is pushed.
func (g *game) inertia(e ecs.Entity) float64 {
	before := *g.body(e)
	center, _ := g.Center(e)
	g.must(g.PushAt(e, pack.V(0, 1), center.Add(pack.V(1, 0))))
	gained := (g.body(e).Spin - before.Spin) * radians
	*g.body(e) = before
	return 1 / gained
}

func TestRandomHeapsGainNoEnergy(t *testing.T) {
	for seed := range uint64(30) {
		g := start(t)
		dice := rand.New(rand.NewPCG(seed, 7))
		g.put(0, 0, rigid.Collider{Points: []pack.Vec{{}, {X: 300}, {X: 300, Y: -2000}, {Y: -2000}, {}}, Chain: true, Friction: 0.5})
		var bodies []ecs.Entity
		inertias := map[ecs.Entity]float64{}
		for i := range 24 {
			body := rigid.Body{Velocity: pack.V(500*dice.Float64(), 0).Rotate(360 * dice.Float64()), Spin: 720 * (dice.Float64() - 0.5)}
			e := g.Spawn(turned(float64(25+i%6*50), float64(-30-i/6*50), 360*dice.Float64()), body, randomShape(dice))
			inertias[e] = g.inertia(e)
			if kinds := []rigid.JointKind{rigid.Hinge, rigid.Rope, rigid.Weld, rigid.Distance}; i%6 > 0 && dice.IntN(4) == 0 {
				g.join(rigid.Joint{Kind: kinds[dice.IntN(len(kinds))]}, bodies[i-1], e)
			}
			bodies = append(bodies, e)
		}
		energy := func() (sum float64) {
			for _, e := range bodies {
				b := g.body(e)
				center, _ := g.Center(e)
				spin := b.Spin * radians
				sum += g.mass(e)*(b.Velocity.Dot(b.Velocity)/2-gravity*center.Y) + inertias[e]*spin*spin/2
				if !(center.X > 0 && center.X < 300 && center.Y < 0) {
					t.Fatalf("seed %d: a body is out of the box, at %v", seed, center)
				}
			}
			return sum
		}
		first := energy()
		least := first
		for step := range 200 {
			g.Tick()
			// Pushing bodies out of each other lifts them a little, so a later step may have slightly more than an earlier.
			if now := energy(); !(now <= first && now <= least+first/100) {
				t.Errorf("seed %d, step %d: the energy is %.0f, from %.0f at first and %.0f at least", seed, step, now, first, least)
			} else {
				least = min(least, now)
			}
		}
	}
}

func TestABouncyBallGainsNoHeight(t *testing.T) {
	for _, height := range []float64{30, 100, 400} {
		g := start(t)
		g.floor()
		ball := g.put(0, -10-height, rigid.Body{}, made(rigid.Circle(10), 0, 1))
		highest := 0.0
		for range 600 {
			if g.Tick(); g.body(ball).Velocity.Y < 0 {
				highest = max(highest, -10-g.at(ball).Y)
			}
		}
		if highest > height*1.01 || highest < height*0.9 {
			t.Errorf("dropped from %v, it rises to %v", height, highest)
		}
	}
}

func TestASteadyStepAllocatesNothing(t *testing.T) {
	g := start(t)
	g.put(-64, 0, level("########"))
	drum := g.put(500, 0, rigid.Body{Kind: physics.Kinematic, Spin: 120},
		rigid.Collider{Points: []pack.Vec{{X: -99, Y: 99}, {X: 99, Y: 99}, {X: 99, Y: -99}, {X: -99, Y: -99}, {X: -99, Y: 99}}, Chain: true, Friction: 1})
	g.adopt(drum, g.put(50, 0, rigid.Collider{Radius: 20, Sensor: true}))
	dice := rand.New(rand.NewPCG(1, 1))
	for i := range 16 {
		g.put(float64(440+i%4*40), float64(-60+i/4*40), rigid.Body{}, randomShape(dice))
	}
	g.join(rigid.Joint{Kind: rigid.Wheel, MotorSpeed: 90}, 0, g.put(0, -10, rigid.Body{}, rigid.Circle(10)))
	g.put(-40, -10, rigid.Body{AlwaysAwake: true}, rigid.Box(20, 20))
	g.ticks(900)
	if allocations := testing.AllocsPerRun(1, func() { g.ticks(100) }); allocations > 0 {
		t.Errorf("100 steps allocate %v times", allocations)
	}
}
