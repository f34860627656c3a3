package rigid_test

import (
	"math"
	"testing"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/physics"
	"github.com/jengine-go/jengine/package/rigid"
)

func TestAHingeHasLimitsAMotorAndASpring(t *testing.T) {
	g := start(t)
	arm := g.put(50, 0, rigid.Body{Mass: 2}, rigid.Box(100, 10))
	hinge := g.join(rigid.Joint{Anchor: &pack.Vec{}, Min: -45, Max: 30}, 0, arm)
	g.ticks(90)
	g.nearVec("the arm at its limit", g.at(arm), pack.V(50, 0).Rotate(30), 0.1)
	g.near("the travel", g.joint(hinge).Travel, 30, 0.1)
	g.near("the force", g.joint(hinge).Force, 2*gravity, 2)
	g.near("the torque", g.joint(hinge).Torque, -2*gravity*50*math.Cos(30*radians), 100)

	g.joint(hinge).MotorSpeed, g.joint(hinge).MotorForce = -60, 80_000 // too weak: it needs 84,870
	g.ticks(30)
	g.near("the travel under a weak motor", g.joint(hinge).Travel, 30, 0.1)
	g.joint(hinge).MotorForce = 200_000
	g.ticks(30)
	g.near("the spin", g.body(arm).Spin, -60, 0.1)
	g.ticks(60)
	g.near("the travel at the other limit", g.joint(hinge).Travel, -45, 0.1)

	physics.From(g.Host).SetGravity(pack.Vec{})
	j := g.joint(hinge)
	j.MotorSpeed, j.MotorForce, j.Hertz = 0, 0, 3
	g.ticks(240)
	g.near("the travel under a spring", g.joint(hinge).Travel, 0, 0.5)
}

func TestASliderSlidesOnlyAlongItsAxis(t *testing.T) {
	g := start(t)
	lift := g.put(0, 0, rigid.Body{Spin: 300}, rigid.Box(20, 20))
	slider := g.join(rigid.Joint{Kind: rigid.Slider, Axis: pack.V(3, 4), Min: -10, Max: 50}, lift, 0)
	g.ticks(90)
	g.nearVec("the lift", g.at(lift), pack.V(30, 40), 0.1)
	g.near("its rotation", g.place(lift).Rotation, 0, 0.01)
	g.joint(slider).MotorSpeed = -40
	g.ticks(60)
	g.near("the travel", g.joint(slider).Travel, 10, 0.2)
}

func TestRodsRopesAndSprings(t *testing.T) {
	g := start(t)
	hang := func(x float64, j rigid.Joint) (bob, joint ecs.Entity) {
		j.Anchor = new(pack.V(x, 0))
		bob = g.put(x, 50, rigid.Body{Velocity: pack.V(0, -100)}, rigid.Circle(5))
		return bob, g.join(j, 0, bob)
	}
	rod, winch := hang(0, rigid.Joint{Kind: rigid.Distance})
	rope, _ := hang(100, rigid.Joint{Kind: rigid.Rope, Length: 80})
	spring, _ := hang(200, rigid.Joint{Kind: rigid.Spring, Hertz: 1, Damping: 1})
	stopped, _ := hang(300, rigid.Joint{Kind: rigid.Spring, Hertz: 1, Min: 10, Max: 60})
	g.ticks(6)
	g.near("the rod", g.at(rod).Y, 50, 0.1)
	g.near("the slack rope", g.at(rope).Y, 45, 0.5)
	g.ticks(200)
	g.near("the taut rope", g.at(rope).Y, 80, 0.1)
	g.near("the spring", g.at(spring).Y, 50+gravity/(4*math.Pi*math.Pi), 0.3) // Hooke's law
	g.near("the spring at its limit", g.at(stopped).Y, 60, 0.1)
	g.joint(winch).Length = 40
	g.ticks(30)
	g.near("the shortened rod", g.at(rod).Y, 40, 0.1)
}

func TestAWeldHoldsAndAMouseDrags(t *testing.T) {
	g := start(t)
	a, b := g.crate(0, 0, 20), g.Spawn(turned(30, 0, 15), rigid.Body{}, rigid.Box(20, 20))
	g.join(rigid.Joint{Kind: rigid.Weld}, a, b)
	mouse := g.join(rigid.Joint{Kind: rigid.Mouse}, 0, a)
	g.ticks(20)
	g.must(g.SetField(mouse, "joint", "target", []any{200.0, -100.0}))
	g.ticks(100)
	g.nearVec("the dragged body", g.at(a), pack.V(200, -100), 8)
	g.nearVec("the welded one", g.at(b), g.place(a).Apply(pack.V(30, 0)), 0.2)
	g.near("their angle", g.place(b).Rotation-g.place(a).Rotation, 15, 0.2)
}

// car is built as a prefab would be: wheels and joints under the chassis, and linked by name.
func (g *game) car(x, y float64) (chassis ecs.Entity, axles []ecs.Entity) {
	chassis = g.put(x, y, pack.Name("chassis"), rigid.Body{}, rigid.Box(80, 16))
	for i, name := range []string{"back", "front"} {
		g.adopt(chassis, g.put(float64(60*i-30), 16, pack.Name(name), rigid.Body{}, made(rigid.Circle(12), 1.5, 0)))
		axles = append(axles, g.adopt(chassis, g.Spawn(rigid.Joint{Kind: rigid.Wheel, A: pack.Ref{Name: "chassis"}, B: pack.Ref{Name: name}})))
	}
	return chassis, axles
}

func TestEachCarFindsItsOwnWheelsAndDrives(t *testing.T) {
	g := start(t)
	g.floor()
	parked, _ := g.car(-300, -30)
	driven, axles := g.car(0, -30)
	g.ticks(120)
	if !g.body(driven).Asleep {
		t.Error("it is still awake")
	}
	for _, axle := range axles {
		g.joint(axle).MotorSpeed, g.joint(axle).MotorForce = 1000, 8000
	}
	g.ticks(120)
	g.near("its speed", g.body(driven).Velocity.X, 1000*radians*12, 1)
	g.near("its pitch", g.place(driven).Rotation, 0, 1)
	if sag := -g.joint(axles[0]).Travel; sag < 2 || sag > 6 {
		t.Errorf("the suspension sags by %v", sag)
	}
	g.near("the parked car", g.at(parked).X, -300, 0.1)
}

func TestAJointBreaksAboveItsForce(t *testing.T) {
	g := start(t)
	load := g.put(0, 50, rigid.Body{Mass: 1}, rigid.Circle(5))
	joint := g.join(rigid.Joint{Kind: rigid.Distance, Anchor: &pack.Vec{}, BreakForce: 1.5 * gravity}, 0, load)
	beam := g.put(550, 0, rigid.Body{Mass: 1}, rigid.Box(100, 5))
	weld := g.join(rigid.Joint{Kind: rigid.Weld, Anchor: new(pack.V(500, 0)), BreakTorque: 90 * gravity}, 0, beam)
	var broken []rigid.Break
	rigid.Broke.On(g.Host, func(b rigid.Break) { broken = append(broken, b) })
	if g.ticks(120); len(broken) > 0 {
		t.Fatalf("they broke under their own weight: %+v", broken)
	}
	g.body(load).Mass, g.body(beam).Mass = 2, 2
	g.ticks(30)
	if len(broken) != 2 || broken[0].B != load || broken[0].Force <= 1.5*gravity || g.World().Alive(joint) || g.World().Alive(weld) {
		t.Fatalf("the breaks are %+v", broken)
	}
	g.nearVec("the place of the break", broken[0].Point, pack.V(0, 50), 0.1)
	if g.at(load).Y < 100 {
		t.Errorf("the load hangs at %v", g.at(load))
	}
}

func TestASleeperFallsWhenItsJointOrItsPartnerGoes(t *testing.T) {
	for _, gone := range []string{"joint", "post"} {
		g := start(t)
		post, sign := g.put(0, 0, rigid.Box(10, 10)), g.crate(0, 30, 20)
		parts := map[string]ecs.Entity{"post": post, "joint": g.join(rigid.Joint{Anchor: &pack.Vec{}}, post, sign)}
		if g.ticks(60); !g.body(sign).Asleep {
			t.Fatal("it is awake")
		}
		g.Destroy(parts[gone])
		if g.ticks(30); g.at(sign).Y < 100 || g.World().Alive(parts["joint"]) {
			t.Errorf("without the %s it is at %v", gone, g.at(sign))
		}
	}
}

func TestJoinedBodiesCollideOnlyIfAsked(t *testing.T) {
	for collide, want := range map[bool]float64{false: 60, true: -20} {
		g := start(t)
		ledge, crate := g.put(0, 0, rigid.Box(100, 20)), g.crate(0, -30, 20)
		g.join(rigid.Joint{Kind: rigid.Rope, Length: 60, Collide: collide}, ledge, crate)
		g.ticks(120)
		g.near("the crate", g.at(crate).Y, want, 0.2)
	}
}

func TestEqualLimitsLockAJoint(t *testing.T) {
	g := start(t)
	arm := g.put(50, 0, rigid.Body{}, rigid.Box(100, 10))
	g.join(rigid.Joint{Anchor: &pack.Vec{}, Min: -20, Max: -20}, 0, arm)
	g.ticks(60)
	g.near("the arm's rotation", g.place(arm).Rotation, -20, 0.1)
}

func TestAWheelAndAWeldHaveLimits(t *testing.T) {
	g := start(t)
	wheel := g.put(0, 0, rigid.Body{}, rigid.Circle(10))
	g.join(rigid.Joint{Kind: rigid.Wheel, Hertz: 0.5, Min: -5, Max: 8, MotorSpeed: 200}, 0, wheel)
	beam := g.put(550, 0, rigid.Body{}, rigid.Box(100, 5))
	g.join(rigid.Joint{Kind: rigid.Weld, Anchor: new(pack.V(500, 0)), Hertz: 0.5, Max: 12}, 0, beam)
	g.ticks(120)
	g.nearVec("the wheel", g.at(wheel), pack.V(0, 8), 0.1)
	g.near("its spin", g.body(wheel).Spin, 200, 1e-6)
	g.near("the beam's droop", g.place(beam).Rotation, 12, 0.1)
}

func TestEveryKindOfJointBearsAWeightAndBreaksUnderMore(t *testing.T) {
	for _, kind := range rigid.Hinge.Enum() {
		g := start(t)
		load := g.put(0, 50, rigid.Body{Mass: 1}, rigid.Circle(5))
		joint := g.join(rigid.Joint{Kind: rigid.JointKind(kind), Anchor: &pack.Vec{}, BreakForce: 2.5 * gravity}, 0, load)
		g.ticks(90)
		g.near(kind+"'s force", g.joint(joint).Force, gravity, 5)
		g.body(load).Mass = 3
		g.ticks(40)
		if g.World().Alive(joint) || g.at(load).Y < 100 {
			t.Errorf("the %s joint holds three times the load, at %v", kind, g.at(load))
		}
	}
}
