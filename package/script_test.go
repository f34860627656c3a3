package pack_test

import (
	"errors"
	"strconv"
	"strings"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/js"
	"github.com/jengine-go/jengine/script/lua"
)

func scripted(t *testing.T, files map[string]string) *enginetest.Game {
	t.Helper()
	return enginetest.Start(t, enginetest.Assets(files), jengine.WithScripts(lua.New(), js.New()))
}

func TestScriptsDriveEntities(t *testing.T) {
	t.Parallel()
	for path, source := range map[string]string{
		"a.lua": `local n = 0
			function init(e) print("init", Entity.name(e), Entity.find_by_name("B") ~= nil, Entity.find_by_name("C") == nil) end
			function update(e, dt)
				n = n + 1
				Entity.set(e, "transform", "position", {x = n, y = Entity.get_custom(e, "Stats", "y") or 0})
				if n == 2 then Entity.destroy(e) end
			end
			function on_destroy(e) print("end", Entity.get(e, "transform", "position.x"), Entity.get(e, "transform").position.y) end`,
		"a.js": `let n = 0
			function init(e) { print("init", Entity.name(e), Entity.find_by_name("B") !== null, Entity.find_by_name("C") === null) }
			function update(e, dt) {
				n++
				Entity.set(e, "transform", "position", {x: n, y: Entity.get_custom(e, "Stats", "y") ?? 0})
				if (n == 2) Entity.destroy(e)
			}
			function on_destroy(e) { print("end", Entity.get(e, "transform", "position.x"), Entity.get(e, "transform").position.y) }`,
	} {
		t.Run(path, func(t *testing.T) {
			t.Parallel()
			g := scripted(t, map[string]string{
				path:               source,
				"prefabs/p.prefab": `{"components": {"transform": {}, "script": {"path": "` + path + `"}}}`,
				"scenes/main.scene": `{"version": 2, "entities": [
					{"name": "A", "prefab": "prefabs/p.prefab", "custom": {"Stats": {"y": 7}}}, {"name": "B", "prefab": "prefabs/p"}]}`,
			})
			g.Frames(3)
			if got, want := g.Output.String(), "init\tA\ttrue\ttrue\ninit\tB\ttrue\ttrue\nend\t2\t7\nend\t2\t0\n"; got != want {
				t.Fatalf("printed %q, want %q", got, want)
			}
		})
	}
}

func TestAListenersResultIsIgnored(t *testing.T) {
	t.Parallel()
	for path, source := range map[string]string{
		"a.lua": `local seen = {} seen.self = seen Game.on("hit", function(n) print(n) return seen end)`,
		"a.js":  `const seen = new Set(); Game.on("hit", n => (print(n), seen.add(n)))`,
	} {
		g := scripted(t, map[string]string{path: source})
		g.Spawn(pack.Script{Path: pack.Asset(path)})
		g.Call("Game.emit", "hit", 1)
		g.Call("Game.emit", "hit", 2)
		if got := g.Output.String(); got != "1\n2\n" {
			t.Errorf("%s printed %q", path, got)
		}
	}
}

func TestABoundFunctionsResultCanBeIgnored(t *testing.T) {
	t.Parallel()
	for src, backend := range map[string]script.Backend{
		`function f() local t = {} t.t = t return t end`: lua.New(), `function f() { return new Map() }`: js.New(),
	} {
		vm, err := backend.Open(script.NewRegistry())
		if err != nil {
			t.Fatal(err)
		}
		if err := errors.Join(vm.Load("f", []byte(src)), script.Do(vm.Global("f").Bind(script.Number(1)).Bind(script.Number(2)))); err != nil {
			t.Errorf("%s: %v", src, err)
		}
		vm.Close()
	}
}

func TestAnErrorAfterAWaitHasItsPlace(t *testing.T) {
	t.Parallel()
	for statement, want := range map[string]string{
		`error({code = 1})`: `a.lua:3: {"code":1}`,
		`spwan()`:           "a.lua:3: attempt to call a non-function object (global 'spwan')",
		"coroutine.wrap(function()\nerror({}) end)()":                                        "a.lua:4: []",
		"local t = {} pcall(coroutine.wrap(function() error(t) end))\nerror(t)":              "a.lua:4: []",
		"local t = {} coroutine.resume(coroutine.create(function() error(t) end))\nerror(t)": "a.lua:4: []",
	} {
		g := scripted(t, map[string]string{"a.lua": "coroutine.wrap(function()\nwait()\n" + statement + "\nend)()"})
		g.Spawn(pack.Script{Path: "a.lua"})
		g.Frames(2)
		g.WantError(want)
	}
}

func TestARoundKeepsItsOrderAcrossLanguagesAndSharesVariables(t *testing.T) {
	t.Parallel()
	g := scripted(t, map[string]string{
		"a.lua": `local n = 0 function fixed_update() n = n + 10 end function update(e) n = n + 1 print(Entity.name(e), n) end`,
		"a.js":  `function update(e) { print(Entity.name(e)) }`,
	})
	g.Frames(1)
	var first, second string
	for i := range 200 {
		name := strconv.Itoa(i)
		if i%70 == 2 {
			g.Spawn(pack.Name(name), pack.Script{Path: "a.js"})
			first, second = first+name+"\n", second+name+"\n"
		} else {
			g.Spawn(pack.Name(name), pack.Script{Path: "a.lua"})
			first, second = first+name+"\t11\n", second+name+"\t22\n"
		}
	}
	if g.Frames(2); g.Output.String() != first+second {
		t.Errorf("printed\n%s", &g.Output)
	}
}

func TestSetfenvReachesAnUpdateThatIsAlreadyRunning(t *testing.T) {
	t.Parallel()
	g := scripted(t, map[string]string{"a.lua": `word = "old" function update() print(word) end
		Game.on("swap", function() loadstring("setfenv(..., {print = print, word = 'new'})")(update) end)`})
	g.Spawn(pack.Script{Path: "a.lua"})
	g.Frames(1)
	g.Call("Game.emit", "swap")
	if g.Frames(1); g.Output.String() != "old\nnew\n" {
		t.Errorf("printed %q", &g.Output)
	}
}

func TestCommonSlipsAreNamed(t *testing.T) {
	t.Parallel()
	for source, want := range map[string]string{
		`if Entity.fly then error("no") end Entity.spwan({})`: `Entity has no "spwan"; did you mean "spawn"?`,
		`Transform.move(Entity.find_by_name("Nobody"), 1, 1)`: `argument "e": want the entity's id, got nothing`,
	} {
		g := scripted(t, map[string]string{"a.lua": source})
		g.Spawn(pack.Script{Path: "a.lua"})
		g.WantError("a.lua:1", want)
	}
}

func TestAMisspeltEntryIsWarnedOf(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ path, source, want string }{
		{"a.js", `function fixedUpdate(e) {}`, "a.js: nothing calls fixedUpdate: the engine looks for fixed_update"},
		{"a.lua", `function Init(e) end`, "nothing calls Init: the engine looks for init"},
		{"a.lua", `function on_update(e) end`, "nothing calls on_update: the engine looks for update"},
		{"a.lua", `function onUpdate() end function update() onUpdate() end function destroy() end`, ""},
	} {
		g := scripted(t, map[string]string{c.path: c.source})
		g.Spawn(pack.Script{Path: pack.Asset(c.path)})
		g.Spawn(pack.Script{Path: pack.Asset(c.path)})
		if log := g.Logged.String(); strings.Count(log, "nothing calls") != min(len(c.want), 1) || !strings.Contains(log, c.want) {
			t.Errorf("%s logged %q, want %q", c.source, log, c.want)
		}
	}
}

func TestAFailingScriptStopsAlone(t *testing.T) {
	t.Parallel()
	for path, source := range map[string]string{
		"bad.lua": "function update(e)\n  Transform.move(e, 'far', 0)\nend",
		"bad.js":  "function update(e) {\n  Transform.move(e, 'far', 0)\n}",
	} {
		g := scripted(t, map[string]string{path: source, "good.lua": "function update() print('on') end"})
		g.Spawn(pack.Name("Broken"), pack.Script{Path: pack.Asset(path)})
		g.Spawn(pack.Script{Path: "good.lua"})
		g.Frames(3)
		g.WantError(path+`:2: Transform.move: argument "dx": want a number, got "far"`, `"Broken"`)
		if got := g.Output.String(); got != "on\non\non\n" {
			t.Errorf("the other script printed %q", got)
		}
	}
}
