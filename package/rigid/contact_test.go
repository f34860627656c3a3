package rigid_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/physics"
	"github.com/jengine-go/jengine/package/rigid"
	"github.com/jengine-go/jengine/package/tilemap"
)

// hear notes an entity's Enter and Exit events, as "+other" and "-other".
func (g *game) hear(e ecs.Entity) *[]string {
	heard := &[]string{}
	physics.Enter.OnEntity(g.Host, e, func(c physics.Contact) { *heard = append(*heard, "+"+g.Name(c.Other)) })
	physics.Exit.OnEntity(g.Host, e, func(c physics.Contact) { *heard = append(*heard, "-"+g.Name(c.Other)) })
	return heard
}

func (g *game) wantHeard(heard *[]string, want string) {
	g.t.Helper()
	if got := strings.Join(*heard, " "); got != want {
		g.t.Errorf("it heard %q, want %q", got, want)
	}
}

func TestAHitIsReportedWithItsPointAndImpulse(t *testing.T) {
	for _, speed := range []float64{50, 133, 400, 9000} {
		g := weightless(t)
		floor := g.floor()
		var hits []physics.Contact
		ball := g.put(30, -37, rigid.Body{Mass: 2, Velocity: pack.V(0, speed)}, made(rigid.Circle(10), 0, 0.5),
			physics.OnEnter("", func(c physics.Contact) { hits = append(hits, c) }))
		g.ticks(60)
		if len(hits) != 1 || hits[0].Entity != ball || hits[0].Other != floor || !hits[0].Solid {
			t.Fatalf("at %v the hits are %+v", speed, hits)
		}
		g.nearVec("the normal", hits[0].Normal, pack.V(0, -1), 1e-9)
		g.nearVec("the point", hits[0].Point, pack.V(30, 0), 3)
		g.near("the speed", hits[0].Speed, speed, 1e-6)
		g.near("the impulse", hits[0].Impulse, 2*1.5*speed, speed/100)
	}
}

func TestABodyOfSeveralShapesHasOneContactThatBearsItsWeight(t *testing.T) {
	g := start(t)
	g.SetName(g.floor(), "floor")
	table := g.put(0, -21, rigid.Body{}, rigid.Box(60, 4))
	legs := []ecs.Entity{g.adopt(table, g.put(-25, 10, rigid.Box(4, 20))), g.adopt(table, g.put(25, 10, rigid.Box(4, 20)))}
	heard := g.hear(table)
	g.ticks(90)
	contacts := physics.From(g.Host).Contacts(table)
	if len(contacts) != 1 || !g.body(table).Asleep {
		t.Fatalf("the contacts are %+v", contacts)
	}
	g.near("the impulse", contacts[0].Impulse, 0.4*gravity/60, 0.01)
	g.nearVec("the point", contacts[0].Point, pack.Vec{}, 0.2)
	g.wantHeard(heard, "+floor")
	g.Destroy(legs[1])
	if g.ticks(60); g.place(table).Rotation < 15 {
		t.Errorf("on one leg it stands at %v degrees", g.place(table).Rotation)
	}
}

func TestSensorsAndLayers(t *testing.T) {
	for _, speed := range []float64{300, 60000} {
		g := weightless(t)
		g.put(50, 0, pack.Name("gate"), rigid.Collider{Size: pack.V(2, 100), Sensor: true})
		g.put(100, 0, pack.Name("ignored"), rigid.Collider{Size: pack.V(10, 100), Layer: "ghosts"})
		g.put(150, 0, pack.Name("ignoring"), rigid.Collider{Size: pack.V(10, 100), Ignore: []string{"balls"}})
		g.put(200, 0, pack.Name("wall"), rigid.Box(10, 100))
		g.put(250, 0, pack.Name("behind"), rigid.Collider{Size: pack.V(2, 100), Sensor: true})
		ball := g.put(0, 0, rigid.Body{Velocity: pack.V(speed, 0)}, rigid.Collider{Radius: 5, Layer: "balls", Ignore: []string{"ghosts"}})
		heard := g.hear(ball)
		g.ticks(60)
		g.wantHeard(heard, "+gate -gate +wall")
	}
}

func TestAOneWayPlatformBlocksOnlyFromAbove(t *testing.T) {
	for name, platform := range map[string]func(g *game){
		"collider": func(g *game) { g.put(0, 4, rigid.Collider{Size: pack.V(200, 8), OneWay: true}) },
		"tiles":    func(g *game) { g.put(-64, 0, level("--------")) },
		"arcade": func(g *game) {
			g.put(0, 4, physics.Area{Size: pack.V(200, 8)}, physics.Body{Kind: physics.Static, OneWay: true})
		},
	} {
		g := start(t)
		platform(g)
		high := g.put(0, 60, rigid.Body{Velocity: pack.V(0, -700)}, rigid.Box(20, 20))
		short := g.put(40, 60, rigid.Body{Velocity: pack.V(0, -350)}, rigid.Box(20, 20))
		g.ticks(150)
		g.near("the high jumper over "+name, g.at(high).Y, -10, 0.2)
		g.Call("Rigid.drop", high)
		if g.ticks(40); g.at(high).Y < 100 || g.at(short).Y < 100 {
			t.Errorf("under %s they are at %v and %v", name, g.at(high), g.at(short))
		}
	}
}

func TestNothingCatchesOnASeam(t *testing.T) {
	var points []pack.Vec
	for x := range 100 {
		points = append(points, pack.V(float64(16*x-100), 0))
	}
	row := strings.Repeat("#", 100)
	for name, ground := range map[string][]pack.Part{
		"tiles": {level(row, row)}, "a chain": {rigid.Collider{Points: points, Chain: true}},
	} {
		for _, shape := range []rigid.Collider{{Size: pack.V(20, 20)}, {Radius: 10}, {Size: pack.V(40, 20), Radius: 10}} {
			for _, speed := range []float64{40, 1200} {
				g := start(t)
				g.put(0, 0, ground...)
				e := g.put(110, -10, rigid.Body{Velocity: pack.V(speed, 0), GravityScale: 10}, shape)
				g.ticks(60)
				g.nearVec(fmt.Sprintf("%v at %v on %s", shape.Size, speed, name), g.at(e), pack.V(110+speed, -10), 0.3)
				g.near("its rotation", g.place(e).Rotation, 0, 0.2)
			}
		}
	}
}

func TestABallRollsDownASlopeOfTiles(t *testing.T) {
	g := start(t)
	hill := level()
	for y := range 30 {
		hill.Rows = append(hill.Rows, strings.Repeat("#", y)+`\`+strings.Repeat(" ", 30-y))
	}
	hill.Legend[`\`] = tilemap.Symbol{Tile: 3, Solid: true, Points: []pack.Vec{{}, {X: 1, Y: 1}, {Y: 1}}}
	tiles := g.put(0, 0, hill)
	ball := g.put(20, 20-8*math.Sqrt2, rigid.Body{}, rigid.Circle(8))
	g.SetName(tiles, "hill")
	heard := g.hear(ball)
	g.ticks(60)
	g.nearVec("its velocity", g.body(ball).Velocity, pack.V(1, 1).Scale(gravity/3.0), 3)
	g.wantHeard(heard, "+hill")
}

func TestASleeperWakesWhenItsWorldChanges(t *testing.T) {
	for name, change := range map[string]func(g *game, tiles, lower ecs.Entity){
		"a tile goes":      func(g *game, tiles, _ ecs.Entity) { g.Call("Tilemap.set_tile", tiles, "main", 1, 0, 0) },
		"the map moves":    func(g *game, tiles, _ ecs.Entity) { g.place(tiles).Position.Y += 50 },
		"the map goes":     func(g *game, tiles, _ ecs.Entity) { g.Destroy(tiles) },
		"a crate goes":     func(g *game, _, lower ecs.Entity) { g.Destroy(lower) },
		"a crate is moved": func(g *game, _, lower ecs.Entity) { g.place(lower).Position.X += 16 },
		"a crate shrinks":  func(g *game, _, lower ecs.Entity) { g.place(lower).Scale.Y = 0.2 },
		"a push":           func(g *game, _, lower ecs.Entity) { g.must(g.Push(lower, pack.V(300, 0))) },
		"gravity":          func(g *game, _, _ ecs.Entity) { physics.From(g.Host).SetGravity(pack.V(0, -100)) },
		"a hit":            func(g *game, _, _ ecs.Entity) { g.put(0, -20, rigid.Body{Velocity: pack.V(300, 0)}, rigid.Circle(6)) },
		"a bullet": func(g *game, _, _ ecs.Entity) {
			g.put(-20, -18, rigid.Body{Velocity: pack.V(9000, 0), Bullet: true}, rigid.Circle(2))
		},
	} {
		g := start(t)
		tiles := g.put(0, 0, level("###"))
		lower, upper := g.crate(24, -6, 12), g.crate(24, -18, 12)
		if g.ticks(60); !g.body(upper).Asleep {
			t.Fatal("it is awake")
		}
		change(g, tiles, lower)
		if g.ticks(30); g.at(upper).Distance(pack.V(24, -18)) < 5 {
			t.Errorf("after %s it is still at %v", name, g.at(upper))
		}
	}
}

func TestAKinematicBodyCarries(t *testing.T) {
	for _, how := range []string{"velocity", "writes", "arcade"} {
		g := start(t)
		lift := g.put(0, 5, rigid.Body{Kind: physics.Kinematic}, rigid.Box(200, 10))
		if how == "arcade" {
			g.Destroy(lift)
			lift = g.put(0, 5, physics.Area{Size: pack.V(200, 10)}, physics.Body{Kind: physics.Kinematic})
		}
		crate := g.crate(0, -10, 20)
		g.ticks(60)
		for range 60 {
			switch how {
			case "velocity":
				g.body(lift).Velocity = pack.V(60, -30)
			case "writes":
				g.place(lift).Position = g.at(lift).Add(pack.V(1, -0.5))
			default:
				ecs.Get[physics.Body](g.World(), lift).Velocity = pack.V(60, -30)
			}
			g.Tick()
		}
		g.nearVec("the lift moved by "+how, g.at(lift), pack.V(60, -25), 1e-6)
		g.nearVec("the crate", g.at(crate), pack.V(58, -40), 1.5)
	}
}

func TestACharacterStandsOnAndPushesBodies(t *testing.T) {
	g := start(t)
	g.floor()
	crate := g.crate(60, -16, 32)
	hero := g.put(0, -12, physics.Area{Size: pack.V(16, 24)}, physics.Character{Steer: pack.V(1, 0)})
	seesaw := g.put(-500, -40, rigid.Body{}, rigid.Box(200, 8))
	g.join(rigid.Joint{Min: -10, Max: 10}, 0, seesaw)
	rider := g.put(-430, -60, physics.Area{Size: pack.V(16, 24)}, physics.Character{})
	g.ticks(120)
	if gap := g.at(crate).X - g.at(hero).X; g.at(crate).X < 120 || gap < 22 || gap > 30 {
		t.Errorf("the hero is at %v, and the crate at %v", g.at(hero), g.at(crate))
	}
	g.near("the seesaw's tilt", g.place(seesaw).Rotation, 10, 0.5)
	if floor := ecs.Get[physics.Body](g.World(), rider).Floor; floor != seesaw {
		t.Errorf("the rider stands on %v, at %v", floor, g.at(rider))
	}
}

func TestQueries(t *testing.T) {
	g := start(t)
	g.Tick()
	diamond := g.Spawn(turned(100, 0, 45), rigid.Body{}, rigid.Box(20, 20))
	ball := g.put(200, 0, rigid.Collider{Radius: 10, Layer: "balls"})
	sensor := g.put(50, 0, rigid.Collider{Radius: 5, Sensor: true})
	g.put(20, 0, rigid.Collider{Points: []pack.Vec{{Y: -50}, {Y: 50}}, Chain: true}) // it blocks from the right
	tiles := g.put(3000, -8, level("##"))
	far := pack.V(5000, 0)
	for name, c := range map[string]struct {
		ray  physics.Ray
		want ecs.Entity
		x    float64
	}{
		"plain":       {physics.Ray{To: far}, diamond, 100 - 10*math.Sqrt2},
		"areas":       {physics.Ray{To: far, Areas: true}, sensor, 45},
		"skip":        {physics.Ray{To: far, Skip: diamond}, ball, 190},
		"from inside": {physics.Ray{From: pack.V(100, 0), To: far}, ball, 190},
		"layers":      {physics.Ray{To: far, Layers: []string{"tiles"}}, tiles, 3000},
		"short":       {physics.Ray{To: pack.V(80, 0)}, 0, 0},
		"not a place": {physics.Ray{To: pack.V(math.NaN(), 0)}, 0, 0},
	} {
		hit, _ := g.Raycast(c.ray)
		if hit.Entity != c.want {
			t.Errorf("the ray %q hits %+v", name, hit)
		}
		g.nearVec(name+"'s point", hit.Point, pack.V(c.x, 0), 1e-6)
		g.near(name+"'s distance", hit.Distance, c.x-c.ray.From.X, 1e-6)
	}
	hit, _ := g.Raycast(physics.Ray{From: pack.V(206, -100), To: pack.V(206, 100)})
	g.nearVec("the normal on a circle", hit.Normal, pack.V(0.6, -0.8), 1e-4)

	hit, _, err := g.Cast(rigid.Shape{Size: pack.V(10, 40), Rotation: 90}, physics.Ray{From: pack.V(200, -100), To: pack.V(200, 100)})
	g.must(err)
	g.near("the cast's distance", hit.Distance, 85, 1e-6)
	g.nearVec("its point", hit.Point, pack.V(200, -10), 1e-6)

	found, err := g.Overlap(rigid.Shape{Points: []pack.Vec{{}, {X: 2950}}, Radius: 1}, pack.V(52, 0), rigid.Filter{})
	if want := []ecs.Entity{diamond, ball, tiles}; err != nil || !slices.Equal(found, want) {
		t.Errorf("it overlaps %v, want %v: %v", found, want, err)
	}
	for point, want := range map[pack.Vec][]ecs.Entity{{X: 100}: {diamond}, {X: 109, Y: 9}: nil, {X: 50}: {sensor}} {
		if got := g.Within(pack.Rect{X: point.X, Y: point.Y}); !slices.Equal(got, want) {
			t.Errorf("at %v are %v, want %v", point, got, want)
		}
	}
	g.Destroy(diamond)
	if hit, _ := g.Raycast(physics.Ray{To: far}); hit.Entity != ball {
		t.Errorf("with the diamond gone, the ray hits %+v", hit)
	}
}

func TestAStackStandsStillUnderACharacter(t *testing.T) {
	for _, side := range []float64{16, 32} {
		g := start(t)
		g.floor()
		g.crate(0, -side/2, side)
		upper := g.crate(0, -side*1.5, side)
		hero := g.put(3, -100, physics.Area{Size: pack.V(16, 24)}, physics.Character{})
		g.ticks(120)
		from := g.at(hero)
		g.ticks(600)
		g.nearVec("the hero, ten seconds later", g.at(hero), from, 0.1)
		g.near("its height", from.Y, -2*side-12, 0.6)
		g.near("the speed of the crate under it", g.body(upper).Velocity.Len(), 0, 1)
	}
}

func TestACharacterWalksOverAChain(t *testing.T) {
	g := start(t)
	g.put(0, 0, rigid.Collider{Points: []pack.Vec{{X: -50}, {X: 40}, {X: 80}, {X: 160, Y: -40}, {X: 900, Y: -40}}, Chain: true})
	hero := g.put(0, -12, physics.Area{Size: pack.V(16, 24)}, physics.Character{Steer: pack.V(1, 0)})
	g.ticks(120)
	g.nearVec("the hero", g.at(hero), pack.V(310, -52), 3)
}

func TestAFastKinematicBodyPassesNothing(t *testing.T) {
	for _, speed := range []float64{300, 900, 6000, 60000} {
		for _, oncoming := range []float64{0, 20000} {
			g := weightless(t)
			bat := g.put(0, 0, rigid.Body{Kind: physics.Kinematic}, rigid.Box(8, 200))
			var balls []ecs.Entity
			for i := range 10 {
				balls = append(balls, g.put(float64(100+37*i), float64(18*i-85), rigid.Body{}, rigid.Circle(6)))
			}
			g.ticks(40) // the balls fall asleep
			g.body(bat).Velocity.X = speed
			for _, ball := range balls {
				g.body(ball).Velocity.X = -oncoming
			}
			g.ticks(100)
			for i, ball := range balls {
				if g.at(ball).X < g.at(bat).X {
					t.Errorf("at %v against %v, the bat has passed ball %d", speed, oncoming, i)
				}
			}
		}
	}
}

func TestAFlipperHitsABallAtRest(t *testing.T) {
	for from := -80.0; from < -40; from += 3 {
		g := weightless(t)
		g.Spawn(turned(0, 0, from), rigid.Body{Kind: physics.Kinematic, Spin: 1800}, rigid.Collider{Size: pack.V(100, 4), Offset: pack.V(50, 0)})
		ball := g.put(80, 0, rigid.Body{}, rigid.Circle(4))
		g.ticks(5)
		if speed := g.body(ball).Velocity.Len(); speed < 2000 {
			t.Errorf("from %v degrees it sends the ball off at %v", from, speed)
		}
	}
}

func TestABodyThatBecomesStaticKeepsNoMotion(t *testing.T) {
	g := weightless(t)
	wall := g.put(100, 0, rigid.Body{Velocity: pack.V(-300, 0)}, rigid.Box(20, 100))
	g.Tick()
	g.body(wall).Kind = physics.Static
	ball := g.put(0, 0, rigid.Body{Velocity: pack.V(200, 0)}, made(rigid.Circle(5), 0, 1))
	g.ticks(40)
	g.near("the ball's velocity", g.body(ball).Velocity.X, -200, 1)
}
