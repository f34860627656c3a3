package physics_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/physics"
	"github.com/jengine-go/jengine/script/js"
	"github.com/jengine-go/jengine/script/lua"
)

// diary writes E, s and X for each entry, stay and exit.
func diary(g *game, e ecs.Entity, tag string) *strings.Builder {
	var log strings.Builder
	write := func(letter string) func(physics.Contact) { return func(physics.Contact) { log.WriteString(letter) } }
	g.Add(e, physics.OnEnter(tag, write("E")), physics.OnStay(tag, write("s")), physics.OnExit(tag, write("X")))
	return &log
}

func TestBothSidesHearEnterStayAndExit(t *testing.T) {
	g := start(t)
	zone := g.put(20, 0, box(20, 10))
	mover := g.put(0, 0, box(10, 10), physics.Body{Weightless: true, Velocity: pack.V(600, 0)})
	a, b, other := diary(g, zone, ""), diary(g, mover, ""), diary(g, mover, "lava")
	if g.Frames(10); a.String() != "EssX" || b.String() != "EssX" || other.Len() > 0 {
		t.Errorf("the zone heard %q, the mover %q and, of lava, %q", a, b, other)
	}
}

func TestPendingContactsOfTheDestroyedAreSkipped(t *testing.T) {
	g := start(t)
	var bullets []ecs.Entity
	hits := 0
	for range 3 {
		bullets = append(bullets, g.put(0, 0, physics.Area{Radius: 2, Layer: "shot", Ignore: []string{"shot"}},
			physics.OnEnter("enemy", func(c physics.Contact) { hits++; g.Destroy(c.Other) }),
			physics.OnEnter("", func(physics.Contact) { t.Error("a second listener heard of the dead enemy") })))
	}
	enemy := g.put(0, 0, box(10, 10), pack.Tags("enemy"))
	heard, events := diary(g, enemy, ""), 0
	physics.Enter.On(g.Host, func(physics.Contact) { events++ })
	if g.Frames(1); hits != 1 || events != 1 || heard.Len() > 0 || len(g.Contacts(bullets[2])) > 0 {
		t.Errorf("%d hits and %d events, and the enemy heard %q", hits, events, heard)
	}
}

func TestTheSurvivorHearsTheExit(t *testing.T) {
	g := start(t)
	log := diary(g, g.put(0, 0, box(10, 10)), "crate")
	crate := g.put(0, 0, box(10, 10), pack.Tags("crate"))
	g.Frames(2)
	g.Destroy(crate)
	if g.Frames(2); log.String() != "EsX" {
		t.Errorf("the plate heard %q", log)
	}
}

func TestAMapsFloorAndWallAreAContactEach(t *testing.T) {
	g := start(t)
	g.lay(-16, 5, 16, 8, 1, false)
	g.lay(80, -27, 16, 1, 2, false)
	var normals []pack.Vec
	g.put(0, 0, box(10, 10), physics.Character{Steer: pack.V(1, 0)}, physics.OnEnter("", func(c physics.Contact) { normals = append(normals, c.Normal) }))
	if g.Frames(90); !slices.Equal(normals, []pack.Vec{{Y: -1}, {X: -1}}) {
		t.Errorf("it met %v", normals)
	}
}

func TestLayersAndPassableBodies(t *testing.T) {
	g := start(t)
	g.lay(-500, 100, 1000, 1, 1, false)
	g.put(0, 55, physics.Area{Size: pack.V(40, 10), Layer: "glass"}, physics.Body{Kind: physics.Static})
	stopped := g.put(-10, 0, box(10, 10), physics.Body{})
	light := g.put(10, 0, physics.Area{Size: pack.V(10, 10), Ignore: []string{"glass"}}, physics.Body{})
	mole := g.put(100, 0, physics.Area{Radius: 5, Ignore: []string{physics.TileLayer}}, physics.Body{})
	ghost := g.put(200, 95, box(10, 10), physics.Body{Passable: true}, pack.Tags("ghost"))
	faller := g.put(200, 0, box(10, 10), physics.Body{})
	log := diary(g, faller, "ghost")
	g.Frames(60)
	g.near("the body on the glass", g.at(stopped), -10, 45)
	g.near("the body that ignores glass", g.at(light), 10, 95)
	g.near("the ghost", g.at(ghost), 200, 95)
	if g.near("the body in the ghost", g.at(faller), 200, 95); g.at(mole).Y < 200 || !strings.HasPrefix(log.String(), "Es") {
		t.Errorf("the mole is at %v, and the faller heard %q", g.at(mole), log)
	}
}

func TestAChildAreaGoesWithItsParent(t *testing.T) {
	g := start(t)
	hero := g.put(0, 0, box(10, 10), physics.Body{Weightless: true, Velocity: pack.V(600, 0)})
	sword := g.put(8, 0, box(10, 2), pack.Under(hero))
	foe := g.put(25, 0, box(10, 10))
	if g.Frames(1); len(g.Contacts(sword)) != 1 || g.Contacts(sword)[0].Other != foe {
		t.Errorf("the sword touches %v", g.Contacts(sword))
	}
}

func TestScriptsUsePhysics(t *testing.T) {
	files := map[string]string{"a.lua": `
function init(e)
  Physics.on_enter(e, function(other, c) print(Entity.name(other), c.normal.y, Physics.on_floor(e)) end, "ground")
  Character.on_land(e, function() Character.steer(e, 1) end)
  print(Physics.raycast(0, 0, 0, 500).distance, Physics.raycast(0, 0, 0, -500) == nil, #Physics.within(0, 100))
end`, "a.js": `
function init(e) {
  Physics.on_enter(e, (other, c) => print(Entity.name(other), c.normal.y, Physics.on_floor(e)), "ground")
  Character.on_land(e, () => Character.steer(e, 1))
  print(Physics.raycast(0, 0, 0, 500).distance, Physics.raycast(0, 0, 0, -500) === null, Physics.within(0, 100).length)
}`}
	for _, file := range []string{"a.lua", "a.js"} {
		files["scenes/main.scene"] = `{"version": 2, "entities": [
  {"name": "Floor", "tags": ["ground"], "components": {"transform": {"position": [0, 100]}, "rect": {"size": [900, 20]}, "body": {"kind": "static"}}},
  {"name": "Hero", "components": {"transform": {}, "character": {"speed": 50}, "rect": {}, "script": {"path": "` + file + `"}}}]}`
		g := enginetest.Start(t, enginetest.Assets(files), jengine.WithScripts(lua.New(), js.New()), jengine.WithStartScene("main"))
		g.Frames(60)
		speed, _ := g.Field(g.Find("Hero"), "body", "velocity.x")
		if g.Output.String() != "90\ttrue\t1\nFloor\t-1\ttrue\n" || speed != 50.0 {
			t.Errorf("%s printed %q, and runs at %v", file, g.Output.String(), speed)
		}
	}
}
