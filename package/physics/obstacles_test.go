package physics_test

import (
	"math"
	"testing"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/physics"
)

// drifter is an obstacle source with one obstacle, which keeps its velocity and adds up the impulses that it is given.
type drifter struct {
	physics.Obstacle
	pinned         bool // impulses do not move it
	impulse, point pack.Vec
}

func (g *game) drift(o physics.Obstacle) *drifter {
	d := &drifter{Obstacle: o}
	d.Entity = g.Spawn()
	pack.Provide[physics.ObstacleSource](g.Host, d)
	return d
}

func (d *drifter) StepObstacles(dt float64, _ pack.Vec, contacts []physics.Contact) []physics.Contact {
	center := d.Center.Add(d.Velocity.Scale(dt))
	for i, point := range d.Points {
		d.Points[i] = center.Add(point.Sub(d.Center).Rotate(d.Spin * dt))
	}
	d.Center = center
	return contacts
}

func (d *drifter) AppendObstacles(into []physics.Obstacle, _ pack.Rect) []physics.Obstacle {
	return append(into, d.Obstacle)
}

func (d *drifter) PushObstacle(_ physics.Obstacle, point, impulse pack.Vec) {
	d.impulse, d.point = d.impulse.Add(impulse), point
	if !d.pinned {
		d.Velocity = d.Velocity.Add(impulse.Scale(1 / d.Mass))
	}
}

func slab(x, y, w, h float64) physics.Obstacle {
	bounds := pack.RectAround(pack.V(x, y), pack.V(w, h))
	return physics.Obstacle{Points: pack.Solid{Bounds: bounds}.AppendCorners(nil), Center: pack.V(x, y)}
}

func TestBodiesStandOnAndRideAnObstacle(t *testing.T) {
	for _, velocity := range []pack.Vec{{}, {X: 90}, {X: -30, Y: -120}, {X: 20, Y: 60}} {
		for _, rider := range []pack.Part{physics.Character{}, physics.Body{}} {
			for _, oneWay := range []bool{false, true} {
				g := start(t)
				raft := g.drift(physics.Obstacle{Points: []pack.Vec{{X: -90}, {X: 90}}, Radius: 2, Velocity: velocity, OneWay: oneWay})
				e := g.put(0, -20, box(12, 12), rider)
				g.Frames(30)
				before := g.at(e)
				for range 60 {
					if g.Frames(1); g.body(e).Floor != raft.Entity {
						t.Fatalf("at %v the %T came off", velocity, rider)
					}
				}
				g.near("the ride", g.at(e).Sub(before), velocity.X, velocity.Y)
				g.near("the rider", g.at(e), g.at(e).X, raft.Center.Y-8)
				g.body(e).Drop = true
				if g.Frames(5); g.body(e).OnFloor == oneWay {
					t.Errorf("at %v, one-way: %v, the %T has the floor %v after a drop", velocity, oneWay, rider, g.body(e).Floor)
				}
			}
		}
	}
}

func TestARiderTurnsWithAnObstacleAndWeighsOnIt(t *testing.T) {
	g := start(t)
	seesaw := g.drift(slab(0, 0, 200, 8))
	seesaw.Mass, seesaw.pinned = 10, true
	hero := g.put(60, -10, physics.Area{Radius: 6}, physics.Body{Mass: 3}, physics.Character{})
	g.Frames(5)
	seesaw.impulse = pack.Vec{}
	g.Frames(60)
	g.near("a second's weight", seesaw.impulse, 0, 3*980)
	g.near("its point", seesaw.point, 60, -4)
	seesaw.Spin = 20
	for range 60 {
		if g.Frames(1); !g.body(hero).OnFloor {
			t.Fatalf("it came off at %v", g.at(hero))
		}
	}
	if want := pack.V(60, -4).Rotate(20); seesaw.point.Distance(want) > 2.5 { // a round foot rolls a little
		t.Errorf("it stands at %v, want about %v", seesaw.point, want)
	}
}

func TestAHitSharesMomentumWithAnObstacle(t *testing.T) {
	g := start(t)
	g.SetGravity(pack.Vec{})
	ball := g.drift(physics.Obstacle{Points: []pack.Vec{{X: 50}}, Center: pack.V(50, 0), Radius: 10, Mass: 3})
	puck := g.put(1, 0, box(12, 12), physics.Body{Velocity: pack.V(120, 0)})
	var entered physics.Contact
	physics.Enter.OnEntity(g.Host, puck, func(c physics.Contact) { entered = c })
	g.Frames(30)
	g.near("the ball's velocity", ball.Velocity, 30, 0)
	g.near("the puck's velocity", g.body(puck).Velocity, 30, 0)
	if want := (physics.Contact{Entity: puck, Other: ball.Entity, Normal: pack.V(-1, 0), Speed: 120, Solid: true}); entered != want {
		t.Errorf("the contact is %+v, want %+v", entered, want)
	}
}

func TestACharacterPushesOnlyWhatHasMass(t *testing.T) {
	for _, mass := range []float64{0, 2} {
		g := start(t)
		g.lay(0, 0, 16, 30, 1, false)
		crate := g.drift(slab(60, -10, 20, 20))
		crate.Mass = mass
		hero := g.put(10, -6, box(12, 12), physics.Character{Steer: pack.V(1, 0)})
		g.Frames(90)
		if gap := crate.Center.X - 16 - g.at(hero).X; gap < -1e-4 || gap > 3 || math.Abs(crate.Velocity.X-80*mass) > 1 {
			t.Errorf("with mass %v the hero is at %v, and the crate at %v going %v", mass, g.at(hero), crate.Center, crate.Velocity)
		}
	}
}

func TestAnObstacleShovesABodyAndStopsWhenThatIsAgainstAWall(t *testing.T) {
	g := start(t)
	g.lay(0, 0, 16, 8, 1, false)
	g.lay(96, -32, 16, 1, 2, false)
	ram := g.drift(slab(20, -10, 20, 18))
	ram.Mass, ram.Velocity = 20, pack.V(120, 0)
	hero := g.put(60, -6, box(12, 12), physics.Character{})
	for range 60 {
		if g.Frames(1); ram.Center.X > 74+2.01 {
			t.Fatalf("the ram went on to %v", ram.Center)
		}
	}
	g.near("the hero", g.at(hero), 90, -6)
}

func TestLayersRaysAndAreasKnowObstacles(t *testing.T) {
	g := start(t)
	wall := g.drift(slab(0, 50, 200, 10))
	wall.Layer, wall.Ignore = "wood", []string{"ghost"}
	through := []ecs.Entity{
		g.put(-50, 0, physics.Area{Radius: 4, Layer: "ghost"}, physics.Body{}),
		g.put(50, 0, physics.Area{Radius: 4, Ignore: []string{"wood"}}, physics.Body{}),
	}
	sensor := g.put(0, 50, box(4, 4))
	g.Frames(40)
	for _, e := range through {
		if g.at(e).Y < 100 {
			t.Errorf("one that ignores it stopped at %v", g.at(e))
		}
	}
	if got := g.Contacts(sensor); len(got) != 1 || got[0].Other != wall.Entity || got[0].Solid || got[0].Tile {
		t.Errorf("the area has the contacts %+v", got)
	}
	hit, _ := g.Raycast(physics.Ray{From: pack.V(20, 0), To: pack.V(20, 99), Layers: []string{"wood"}})
	g.near("the hit", hit.Point, 20, 45)
	wall.Velocity.X = math.NaN()
	g.Frames(1)
	g.WantError("its obstacle is not a convex shape")
}
