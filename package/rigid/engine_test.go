package rigid_test

import (
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/light"
	"github.com/jengine-go/jengine/package/physics"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/rigid"
	"github.com/jengine-go/jengine/package/transform"
	"github.com/jengine-go/jengine/script/js"
	"github.com/jengine-go/jengine/script/lua"
)

// yard has a little of everything, and things that sleep, wake, break, come and go.
func yard(t *testing.T) enginetest.Story {
	scene := func(h *pack.Host) error {
		g := &game{Game: &enginetest.Game{Host: h}, System: rigid.From(h), t: t}
		pack.Update.On(h, func(float64) {
			switch h.Frame() {
			case 45:
				g.put(0, -40, rigid.Body{Velocity: pack.V(5000, 900), Bullet: true}, made(rigid.Circle(3), 0.3, 0.5))
			case 50:
				_, err := h.Registry().Call("Tilemap.set_tile", h.Find("tiles"), "main", 19, 0, 0)
				g.must(err)
			case 55:
				if hit, ok := g.Raycast(physics.Ray{From: pack.V(200, -200), To: pack.V(200, 0)}); ok {
					h.Destroy(hit.Entity)
				}
			}
		})
		if h.Resuming() {
			return nil
		}
		g.put(0, 0, pack.Name("tiles"), level(strings.Repeat("#", 26)+"--##"))
		g.crate(312, -6, 12)
		dice := rand.New(rand.NewPCG(4, 4))
		for i := range 6 {
			g.put(float64(190+10*i), float64(-20-30*i), rigid.Body{}, randomShape(dice))
		}
		_, axles := g.car(60, -28)
		g.joint(axles[0]).MotorSpeed, g.joint(axles[0]).MotorForce = 500, 5000
		g.join(rigid.Joint{Kind: rigid.Rope, Anchor: new(pack.V(400, -120)), BreakForce: 600}, 0, g.crate(460, -120, 20))
		g.put(130, -20, rigid.Collider{Radius: 20, Sensor: true})
		g.put(350, -12, physics.Area{Size: pack.V(10, 20)}, physics.Character{Steer: pack.V(0.3, 0)})
		g.crate(372, -8, 16)
		g.put(190, -200, rigid.Body{Kind: physics.Kinematic, Spin: 600}, rigid.Box(120, 4))
		g.put(500, 0, rigid.Box(60, 10))
		g.crate(500, -15, 20)
		g.put(504, -60, physics.Area{Size: pack.V(10, 20)}, physics.Character{})
		return nil
	}
	observe := func(h *pack.Host) string {
		var contacts [][]physics.Contact
		for _, e := range h.World().Entities() {
			contacts = append(contacts, physics.From(h).Contacts(e))
		}
		return fmt.Sprint(contacts)
	}
	return enginetest.Story{Scene: scene, Options: []jengine.Option{jengine.WithPackages(rigid.New())}, Frames: 70, Observe: observe}
}

func TestItPassesTheSyncTest(t *testing.T) { yard(t).CheckSync(t) }
func TestItRewinds(t *testing.T)           { yard(t).CheckRewinds(t) }
func TestItResumesFromASave(t *testing.T)  { yard(t).CheckResumes(t) }

func TestScriptsOfBothLanguages(t *testing.T) {
	files := map[string]string{
		"main.lua": `
local ball, joint
function init()
  ball = Entity.spawn({components = {transform = {position = {0, -50}}, rigid = {mass = 2}, collider = {radius = 10}}})
  joint = Entity.spawn({components = {joint = {kind = "rope", b = ball, anchor = {0, -100}, break_force = 100}}})
  Rigid.on_break(joint, function(info) print("broke", info.b == ball) end)
  Physics.on_enter(ball, function(other, c) print("hit", math.floor(c.point.y / 9 + 0.5), c.impulse > 100) end)
  Rigid.push(ball, 0, 20)
  print(Rigid.velocity(ball).y, Rigid.mass(ball), Rigid.raycast(0, -90, 0, 0).entity == ball, #Rigid.within(0, -50))
  print(math.floor(Rigid.cast({radius = 5}, 0, -90, 0, 0).distance + 0.5), #Rigid.overlap({size = {10, 200}}, 0, 0, {skip = ball}))
end`,
		"main.js": `
function init() {
  const ball = Entity.spawn({components: {transform: {position: [0, -50]}, rigid: {mass: 2}, collider: {radius: 10}}});
  const joint = Entity.spawn({components: {joint: {kind: "rope", b: ball, anchor: [0, -100], break_force: 100}}});
  Rigid.on_break(joint, (info) => print("broke", info.b === ball));
  Physics.on_enter(ball, (other, c) => print("hit", Math.floor(c.point.y / 9 + 0.5), c.impulse > 100));
  Rigid.push(ball, 0, 20);
  print(Rigid.velocity(ball).y, Rigid.mass(ball), Rigid.raycast(0, -90, 0, 0).entity === ball, Rigid.within(0, -50).length);
  print(Math.round(Rigid.cast({radius: 5}, 0, -90, 0, 0).distance), Rigid.overlap({size: [10, 200]}, 0, 0, {skip: ball}).length);
}`,
	}
	for file := range files {
		g := start(t, enginetest.Assets(files), jengine.WithScripts(lua.New(), js.New()))
		g.floor()
		g.Spawn(pack.Script{Path: pack.Asset(file)})
		g.ticks(60)
		if got, want := strings.Join(strings.Fields(g.Output.String()), " "), "10 2 true 1 25 1 broke true hit 0 true"; got != want {
			t.Errorf("%s printed %q, want %q", file, got, want)
		}
	}
}

func TestABodyIsDrawnBetweenItsSteps(t *testing.T) {
	g := weightless(t)
	e := g.put(0, 0, rigid.Body{Velocity: pack.V(600, 0), Spin: 600}, rigid.Box(10, 10))
	child := g.adopt(e, g.put(100, 0))
	g.Step(2.5 * pack.FixedStep)
	at, childAt := transform.From(g.Host).World(e), transform.From(g.Host).World(child)
	g.nearVec("the position", at.Drawn(), pack.V(15, 0), 1e-6)
	g.near("the rotation", at.DrawnRotation(), 15, 1e-4)
	g.nearVec("the child", childAt.Drawn(), pack.V(100, 0).Rotate(15).Add(pack.V(15, 0)), 1e-4)
}

func TestABodyTakesTheShapeThatItDrawsAndItsScale(t *testing.T) {
	g := start(t)
	g.floor()
	drawn := g.put(0, -50, render.Rect{Size: pack.V(40, 20)}, rigid.Body{})
	mirrored := g.put(100, -50, rigid.Body{}, rigid.Polygon(pack.V(0, -10), pack.V(20, 5), pack.V(-10, 5)))
	g.place(mirrored).Scale = pack.V(-1, 2)
	g.ticks(90)
	g.nearVec("the drawn box", g.at(drawn), pack.V(0, -10), 0.2)
	g.nearVec("the mirrored triangle", g.at(mirrored), pack.V(100, -10), 0.2)
	g.near("its mass", g.mass(mirrored), 0.45, 1e-9)
}

func TestTheOverlayOutlinesCollidersAndJoints(t *testing.T) {
	g := weightless(t)
	box := g.Spawn(turned(100, 100, 90), rigid.Body{}, rigid.Box(40, 20))
	g.join(rigid.Joint{Kind: rigid.Rope, Anchor: new(pack.V(100, 20))}, 0, box)
	g.put(-5000, 0, rigid.Circle(10))
	g.Frames(1)
	var lines []string
	pack.DebugDraw.Emit(g.Host, func(from, to pack.Vec, _ pack.Color) {
		lines = append(lines, fmt.Sprintf("%.0f,%.0f-%.0f,%.0f", from.X, from.Y, to.X, to.Y))
	})
	if want := "110,80-110,120 110,120-90,120 90,120-90,80 90,80-110,80 100,20-100,100 "; len(lines) != 9 || !strings.HasPrefix(strings.Join(lines, " "), want) {
		t.Errorf("it drew %v", lines)
	}
}

func TestStaticCollidersCastShadows(t *testing.T) {
	g := start(t, jengine.WithSize(100, 100), jengine.WithPackages(light.New()))
	render.From(g.Host).Background = pack.RGB(0xffffff)
	g.Call("Light.set_ambient", "#000")
	g.put(50, 50, light.Light{Radius: 200, Shadows: true})
	g.Spawn(turned(70, 50, 45), rigid.Box(10, 10))
	g.put(30, 50, rigid.Body{Weightless: true}, rigid.Box(10, 10))
	g.Frames(1)
	picture := render.From(g.Host).Screenshot()
	for at, lit := range map[image.Point]bool{{95, 50}: false, {5, 50}: true} {
		if got := picture.RGBAAt(at.X, at.Y); (got.R > 0) != lit {
			t.Errorf("%v is %v", at, got)
		}
	}
}

func TestAListenerMayDestroyAnything(t *testing.T) {
	g := start(t)
	floor := g.floor()
	var crates []ecs.Entity
	for i := range 3 {
		crates = append(crates, g.crate(0, float64(-12-21*i), 20))
	}
	g.Add(floor, physics.OnEnter("", func(c physics.Contact) { g.Destroy(c.Other) }))
	if g.ticks(90); g.World().Alive(crates[2]) {
		t.Errorf("the last crate is left at %v", g.at(crates[2]))
	}
}

// BenchmarkLargeMap rolls the same balls over a small map, and over one with 400 times its cells.
func BenchmarkLargeMap(b *testing.B) {
	for name, side := range map[string]int{"baseline": 50, "jengine": 1000} {
		b.Run(name, func(b *testing.B) {
			g := start(b)
			rows := make([]string, side)
			for i := range rows {
				rows[i] = strings.Repeat("#", side)
			}
			g.put(0, 0, level(rows...))
			for i := range 30 {
				g.put(float64(20+25*i), -10, rigid.Body{AlwaysAwake: true}, rigid.Circle(10))
			}
			for b.Loop() {
				g.Tick()
			}
		})
	}
}

func TestAScriptGetsAContactsPointAtTheOrigin(t *testing.T) {
	g := start(t, jengine.WithScripts(lua.New()), enginetest.Assets(map[string]string{"main.lua": `
function init()
  local ball = Entity.spawn({components = {transform = {}, rigid = {}, collider = {radius = 5}}})
  Physics.on_enter(ball, function(_, c) print(math.floor(c.point.x), math.floor(c.point.y)) end)
end`}))
	g.put(0, 0, rigid.Collider{Radius: 20, Sensor: true})
	g.Spawn(pack.Script{Path: "main.lua"})
	g.ticks(2)
	if got := strings.Fields(g.Output.String()); !slices.Equal(got, []string{"0", "0"}) {
		t.Errorf("it printed %q", got)
	}
}

// The player gives the package to every game. One that has only arcade bodies must not have them built again and again.
func TestArcadeWallsAreNotBuiltInEachStep(t *testing.T) {
	for name, setUp := range map[string]func(g *game){
		"no use of the package": func(*game) {},
		"a static collider":     func(g *game) { g.floor() },
	} {
		g := start(t)
		setUp(g)
		for i := range 100 {
			g.put(float64(20*i), 0, physics.Area{Size: pack.V(16, 16)}, physics.Body{Kind: physics.Static})
		}
		g.put(0, -20, physics.Area{Size: pack.V(16, 24)}, physics.Character{})
		g.ticks(30)
		if allocations := testing.AllocsPerRun(10, g.Tick); allocations > 0 {
			t.Errorf("with %s, a step allocates %v times", name, allocations)
		}
	}
}
