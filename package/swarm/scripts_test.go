package swarm_test

import (
	"os"
	"strings"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/debug"
	"github.com/jengine-go/jengine/package/swarm"
	"github.com/jengine-go/jengine/package/transform"
	"github.com/jengine-go/jengine/script/js"
	"github.com/jengine-go/jengine/script/lua"
)

func startScript(t *testing.T, name, source string) game {
	g := start(t, jengine.WithScripts(lua.New(), js.New()), enginetest.Assets(map[string]string{name: source}))
	g.Spawn(pack.Script{Path: pack.Asset(name)})
	return g
}

func TestTheManualsGamePlays(t *testing.T) {
	manual, err := os.ReadFile("doc.go")
	must(t, err)
	_, source, _ := strings.Cut(string(manual), "that he can see:")
	source, _, _ = strings.Cut(source, "// # Agents")
	g := startScript(t, "game.lua", strings.ReplaceAll(source, "\n//", "\n"))
	g.Frames(590)
	g.StartSyncTest()
	g.Frames(10)
	if rats := len(g.Tagged("rat")); !strings.Contains(g.Output.String(), "bitten") || rats < 50 || rats > 90 {
		t.Errorf("of 100 rats %d are left, and it printed %q", rats, g.Output.String())
	}
}

func TestEveryCallFromBothLanguages(t *testing.T) {
	const want = "3 15 5 true|false true|0 4|1 2 true|1 1 true|true 17 2|true|true true"
	for name, source := range map[string]string{
		"a.lua": `function init()
			local grid = Entity.spawn{ components = { nav_grid = { cell_size = {10, 10}, rows = { ".4.#.", "...#." } } } }
			local way = Swarm.path(1, 1, 25, 5, { diagonal = false, grid = grid, smooth = true })
			print(#Swarm.path(5, 15, 25, 15), way[2].y, way[2].x, Swarm.path(1, 1, 45, 5) == nil)
			print(Swarm.sees(5, 5, 45, 5), Swarm.sees(5, 5, 25, 5, { radius = 2 }))
			Swarm.set_cost(15, 5, 0)
			local walled = Swarm.cost(15, 5)
			Swarm.reset_cost(15, 5)
			print(walled, Swarm.cost(15, 5, grid))
			local field = Entity.spawn{ components = { flow_field = { points = { {25, 15} } } } }
			print(Swarm.way(field, 5, 15).direction.x, Swarm.way(field, 5, 15).cost, Swarm.way(field, 45, 5) == nil)
			local a = Entity.spawn{ tags = { "a" }, components = { transform = { position = {5, 15} }, agent = { radius = 3 } } }
			local b = Entity.spawn{ components = { transform = { position = {25, 15} }, agent = { radius = 3, ghost = true } } }
			print(#Swarm.within_circle(0, 0, 99, { tag = "a" }), #Swarm.within(25, 15) + #Swarm.within(99, 0, 1, 1), Swarm.nearest(0, 0, { range = 1 }) == nil)
			print(Swarm.nearest(0, 0, { skip = a }) == b, Swarm.raycast(5, 15, 99, 15, { skip = a }).distance, #Swarm.raycast_all(0, 15, 99, 15))
			Swarm.push(a, 0, -5)
			Entity.set(b, "agent", "path", way)
			Swarm.on_arrive(function(e, goal) print(e == a, goal == nil) end, a)
			print(Swarm.go_to(a, 22, 4))
		end`,
		"a.js": `function init() {
			const grid = Entity.spawn({ components: { nav_grid: { cell_size: [10, 10], rows: [".4.#.", "...#."] } } });
			const way = Swarm.path(1, 1, 25, 5, { diagonal: false, grid, smooth: true });
			print(Swarm.path(5, 15, 25, 15).length, way[1].y, way[1].x, !Swarm.path(1, 1, 45, 5));
			print(Swarm.sees(5, 5, 45, 5), Swarm.sees(5, 5, 25, 5, { radius: 2 }));
			Swarm.set_cost(15, 5, 0);
			const walled = Swarm.cost(15, 5);
			Swarm.reset_cost(15, 5);
			print(walled, Swarm.cost(15, 5, grid));
			const field = Entity.spawn({ components: { flow_field: { points: [[25, 15]] } } });
			print(Swarm.way(field, 5, 15).direction.x, Swarm.way(field, 5, 15).cost, !Swarm.way(field, 45, 5));
			const a = Entity.spawn({ tags: ["a"], components: { transform: { position: [5, 15] }, agent: { radius: 3 } } });
			const b = Entity.spawn({ components: { transform: { position: [25, 15] }, agent: { radius: 3, ghost: true } } });
			print(Swarm.within_circle(0, 0, 99, { tag: "a" }).length, Swarm.within(20, 10, 5, 5).length + Swarm.within(99, 0, 1, 1).length, !Swarm.nearest(0, 0, { range: 1 }));
			print(Swarm.nearest(0, 0, { skip: a }) === b, Swarm.raycast(5, 15, 99, 15, { skip: a }).distance, Swarm.raycast_all(0, 15, 99, 15).length);
			Swarm.push(a, 0, -5);
			Entity.set(b, "agent", "path", way);
			Swarm.on_arrive((e, goal) => print(e === a, goal === undefined), a);
			print(Swarm.go_to(a, 22, 4));
		}`,
	} {
		g := startScript(t, name, source)
		g.Frames(90)
		if got := strings.NewReplacer("\t", " ", "\n", "|").Replace(strings.TrimSpace(g.Output.String())); got != want {
			t.Errorf("%s printed\n%s, want\n%s", name, got, want)
		}
	}
}

func TestTheOverlayShowsWallsFieldsAndAgents(t *testing.T) {
	g := start(t)
	g.Spawn(level("..#"))
	g.Spawn(transform.At(200, 50), swarm.Agent{Path: []pack.Vec{{X: 300, Y: 50}}})
	g.Spawn(transform.At(-900, 0), swarm.Agent{}) // out of view
	g.Spawn(transform.At(15, 5), swarm.FlowField{})
	debug.From(g.Host).SetShown(true)
	lines := map[pack.Color]int{}
	pack.DebugDraw.Emit(g.Host, func(_, _ pack.Vec, color pack.Color) { lines[color]++ })
	orange, turquoise, red := pack.RGB(0xff9d4d), pack.RGB(0x4dffd8), pack.RGB(0xff4d5e)
	for color, want := range map[pack.Color]int{orange: 9, orange.Fade(0.6): 1, turquoise: 8, turquoise.Fade(0.5): 6, red.Fade(0.6): 2} {
		if lines[color] != want {
			t.Errorf("%d lines of %v, want %d", lines[color], color, want)
		}
	}
}

func TestTheOverlayKeepsFieldsApart(t *testing.T) {
	g := start(t)
	g.Spawn(level(".."))
	for range 6 {
		g.Spawn(transform.At(15, 5), swarm.FlowField{})
	}
	shafts := map[pack.Color]pack.Vec{} // where the first arrow of each colour starts
	pack.DebugDraw.Emit(g.Host, func(from, _ pack.Vec, color pack.Color) {
		if _, seen := shafts[color]; !seen && color.A < pack.RGB(0).A {
			shafts[color] = from
		}
	})
	places := map[pack.Vec]bool{}
	for _, place := range shafts {
		places[place] = true
	}
	if len(places) != 4 {
		t.Errorf("the arrows start at %v", shafts)
	}
}
