package pack_test

import (
	"errors"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script"
)

// startPlugin starts a game whose one plugin, named p, has some code in its install. The code begins on line 1.
func startPlugin(t *testing.T, extension, body string, more ...jengine.Option) *enginetest.Game {
	t.Helper()
	source := "return function(k) " + body + "\nend"
	if extension != ".lua" {
		source = "module.exports = k => { " + body + "\n}"
	}
	files := projectOf(`{"plugins": ["p`+extension+`"]}`, map[string]string{"p" + extension: source})
	return enginetest.Start(t, withPlugins(files, more...)...)
}

// runIn evaluates some lines, as a console does.
func runIn(t *testing.T, g *enginetest.Game, extension, source string) {
	t.Helper()
	if _, err := g.Evaluate(t.Context(), "console"+extension, source, nil); err != nil {
		t.Fatal(err)
	}
}

func TestARefusedReplacementLeavesAPluginsComponentItsFields(t *testing.T) {
	t.Parallel()
	g := startPlugin(t, ".lua", `k.component("purse", { defaults = { gold = 0, items = {} },
		add = function(e, purse) assert(purse.gold >= 0, "no debts") end })`)
	runIn(t, g, ".lua", `
		local e = Entity.spawn{components = {purse = {gold = 7}}}
		Entity.set(e, "purse", "items", {[101] = "sword"})
		print((pcall(Entity.add, e, "purse", {gold = -1})))
		local purse = Entity.get(e, "purse")
		print(purse.gold, purse.items[101])`)
	wantPrinted(t, g, "false\n7\tsword\n")
}

func TestNumberKeysReachAPluginsComponent(t *testing.T) {
	t.Parallel()
	g := startPlugin(t, ".lua", `
		k.component("bag", { defaults = { items = {[5] = "rope"} }, add = function(e, bag) print(bag.items[5], bag.items[101]) end })
		return { NAMES = {[101] = "sword"} }`)
	runIn(t, g, ".lua", `
		print(P.NAMES[101])
		Entity.spawn{components = {bag = {}}}
		Entity.spawn{children = {{components = {bag = {items = {[101] = "bow"}}}}}}
		Entity.add(Entity.spawn{name = "A"}, "bag", {items = {[101] = "axe"}})`)
	wantPrinted(t, g, "sword\nrope\tnil\nnil\tbow\nnil\taxe\n")

	if err := g.SetField(g.Find("A"), "bag", "items", map[string]any{"101": "edited"}); err != nil { // as the inspector does
		t.Fatal(err)
	}
	runIn(t, g, ".lua", `print(Entity.get(Entity.find_by_name("A"), "bag", "items")[101])`)
	wantPrinted(t, g, "edited\n")
}

func TestNumberKeysReachAScriptsArgs(t *testing.T) {
	t.Parallel()
	g := scripted(t, map[string]string{"a.lua": `print(args[101], args["101"])`, "b.lua": `print("b", args[7])`})
	runIn(t, g, ".lua", `
		local e = Entity.spawn{name = "A", components = {script = {path = "a.lua", args = {[101] = "spawned"}}}}
		print(Entity.get(e, "script", "args")[101], Entity.get(e, "script").args[101])
		Entity.add(e, "script", {path = "a.lua", args = {["101"] = "text"}})
		Entity.set(e, "script", "", {path = "b.lua", args = {[7] = "set"}})`)
	wantPrinted(t, g, "spawned\tnil\nspawned\tspawned\nnil\ttext\nb\tset\n")
	if err := g.LoadJSON(g.SaveJSON()); err != nil {
		t.Fatal(err)
	}
	wantPrinted(t, g, "b\tset\n")
}

func TestArgsFromGoAreSaved(t *testing.T) {
	t.Parallel()
	g := scripted(t, map[string]string{"a.lua": `print(args.home.y)`})
	g.Spawn(pack.Script{Path: "a.lua", Args: struct{ Home pack.Vec }{pack.V(1, 2)}})
	if err := g.LoadJSON(g.SaveJSON()); err != nil {
		t.Fatal(err)
	}
	wantPrinted(t, g, "2\n2\n")
	g.Spawn(pack.Script{Path: "a.lua", Args: make(chan int)})
	g.WantError(`component "script": args`)
}

func TestAGlobalNamedArgsStillWorks(t *testing.T) {
	t.Parallel()
	g := scripted(t, map[string]string{
		"none.js":  `print(args?.n ?? "none")`,
		"sets.js":  `globalThis.args = {n: 1}; print(args.n); args = {n: 2}`,
		"reads.js": `print(args.n)`,
	})
	for _, path := range []pack.Asset{"none.js", "sets.js", "reads.js"} {
		g.Spawn(pack.Script{Path: path})
	}
	g.Spawn(pack.Script{Path: "reads.js", Args: map[string]int{"n": 3}})
	wantPrinted(t, g, "none\n1\n2\n3\n")
}

func TestAWriteInsideAFieldLeavesItsTablesInPlace(t *testing.T) {
	t.Parallel()
	for extension, body := range map[string]string{
		".lua": `local Point = {__index = {sum = function(p) return p.x + p.y end}}
			k.component("c", { defaults = { at = {x = 0, y = 1}, stats = {hp = 0, mp = 0, name = ""} }, add = function(e, c)
				local at, stats = setmetatable(c.at, Point), c.stats
				stats.owner = c
				Game.on("show", function() print(c.at:sum(), at.x, stats.hp) end)
			end })`,
		".js": `const Point = {sum() { return this.x + this.y }}
			k.component("c", { defaults: { at: {x: 0, y: 1}, stats: {hp: 0, mp: 0, name: ""} }, add(e, c) {
				const at = Object.setPrototypeOf(c.at, Point), stats = c.stats
				stats.owner = c
				Game.on("show", () => print(c.at.sum(), at.x, stats.hp))
			} })`,
	} {
		g := startPlugin(t, extension, body)
		e := g.Spawn()
		g.Call("Entity.add", e, "c")
		g.Call("Tween.to", e, "c", "at.x", 8, 0.05)
		g.Call("Tween.to", e, "c", "stats.hp", 50, 0.05)
		g.Frames(5)
		g.Call("Game.emit", "show")
		wantPrinted(t, g, "9\t8\t50\n")
		enginetest.Contains(t, g.SetField(e, "c", "at.x", "far"), "c.at.x: want a number")
		enginetest.Contains(t, g.SetField(e, "c", "at.z", 1), `unknown field "z"`)
		enginetest.Contains(t, g.SetField(e, "c", "stats.hp.most", 1), "c.stats", `there is no field "most"`)
		enginetest.Contains(t, g.SetField(e, "c", "stats.gone.most", 1), "c.stats", `there is no field "most"`)
	}
}

func TestADefaultThatOnlyLooksLikeAColourStaysText(t *testing.T) {
	t.Parallel()
	g := startPlugin(t, ".lua", `k.component("sign", { defaults = { rank = "#100", tint = "#ff0000" } })`)
	e := g.Spawn()
	g.Call("Entity.add", e, "sign")
	if rank := g.Call("Entity.get", e, "sign", "rank"); rank != "#100" {
		t.Errorf("the rank is %v", rank)
	}
	g.Call("Entity.set", e, "sign", "rank", "first")
	enginetest.Contains(t, g.SetField(e, "sign", "tint", "first"), "sign.tint")
}

func TestAFieldThatWasClearedStaysSoInASave(t *testing.T) {
	t.Parallel()
	for extension, body := range map[string]string{
		".lua": `k.component("c", { defaults = { target = 5, --[[more]] }, add = function(e, c) c.target = nil end })`,
		".js":  `k.component("c", { defaults: { target: 5, /*more*/ }, add(e, c) { c.target = null } })`,
	} {
		g := startPlugin(t, extension, body)
		e := g.Spawn()
		g.Call("Entity.add", e, "c")
		later := startPlugin(t, extension, strings.NewReplacer("--[[more]]", "speed = 2", "/*more*/", "speed: 2").Replace(body))
		if err := later.LoadJSON(g.SaveJSON()); err != nil {
			t.Fatal(err)
		}
		if target, speed := later.Call("Entity.get", e, "c", "target"), later.Call("Entity.get", e, "c", "speed"); target != nil || speed != 2.0 {
			t.Errorf("%s: the target is %v and the new field %v, want nothing and 2", extension, target, speed)
		}
	}
}

func TestWhatAComponentStartsEndsWithIt(t *testing.T) {
	t.Parallel()
	g := startPlugin(t, ".lua", `k.component("ear", { defaults = { n = 0 },
		add = function(e, ear) Game.on("ping", function() print(ear.n) end) end })`)
	e := g.Spawn()
	g.Call("Entity.add", e, "ear", map[string]int{"n": 1})
	g.Call("Entity.add", e, "ear", map[string]int{"n": 2})
	var listening pack.Snapshot
	if err := g.Snapshot(&listening); err != nil {
		t.Fatal(err)
	}
	g.Call("Game.emit", "ping")
	g.Call("Entity.remove", e, "ear")
	g.Call("Game.emit", "ping")
	wantPrinted(t, g, "2\n")

	for want, lose := range map[string]func() error{
		"the reload ended the listeners of its component ear": func() error { return g.Reload("p.lua") },
		"had listeners, which a save cannot hold":             func() error { return g.LoadJSON(g.SaveJSON()) },
	} {
		if err := g.Restore(&listening); err != nil {
			t.Fatal(err)
		}
		g.Call("Game.emit", "ping")
		if err := lose(); err != nil || !strings.Contains(g.Logged.String(), want) {
			t.Errorf("got %v, and logged %q; want %q", err, g.Logged.String(), want)
		}
		g.Call("Game.emit", "ping")
		wantPrinted(t, g, "2\n")
	}
}

func TestARefusedSaveLeavesAPluginAsItWas(t *testing.T) {
	t.Parallel()
	const body = `
		state.n = 0
		k.component("c", { defaults = { n = 0 }, requires = { "transform" }, destroy = function() state.n = -1 end,
			add = function(e, c) Game.on("show", function() print(state.n, c.n) end) end,
			update = function(e, c) state.n, c.n = state.n + 1, c.n + 10 end })`
	lax := startPlugin(t, ".lua", strings.Replace(body, `"transform"`, "", 1))
	runIn(t, lax, ".lua", `Entity.spawn{components = {c = {}}}`)
	g := startPlugin(t, ".lua", body)
	runIn(t, g, ".lua", `Entity.spawn{components = {c = {}, transform = {}}}`)
	g.Frames(2)
	enginetest.Contains(t, g.LoadJSON(lax.SaveJSON()), `requires the component "transform"`)
	g.Frames(1)
	g.Call("Game.emit", "show")
	wantPrinted(t, g, "3\t30\n")
}

func TestASnapshotOutlastsAPluginsReload(t *testing.T) {
	forEachCounter(t, func(t *testing.T, path string, files fstest.MapFS) {
		g := enginetest.Start(t, withPlugins(files)...)
		var start pack.Snapshot
		if err := g.Snapshot(&start); err != nil {
			t.Fatal(err)
		}
		for range 2 {
			g.Frames(2)
			if err := errors.Join(g.Reload(path), g.Restore(&start)); err != nil {
				t.Fatal(err)
			}
		}
		g.Frames(1)
		if count, total := g.Call("Entity.get", g.Find("A"), "tally", "count"), g.Call("Counter.total"); count != 12.0 || total != 1.0 {
			t.Errorf("the count is %v and the total %v, want 12 and 1", count, total)
		}
	})
}

func TestWhatAPluginStartsIsCleanedUpWithTheEngine(t *testing.T) {
	t.Parallel()
	cleaned := false
	lender := pack.New(pack.Meta{Name: "lender"}, func(h *pack.Host) error {
		script.Command1(h.Commands(), "lend(fn)", "", func(fn script.Func) error {
			owner, _ := h.Callback(fn)
			owner.Cleanup(func() { cleaned = true })
			return nil
		})
		return nil
	})
	startPlugin(t, ".lua", `lend(function() end)`, jengine.WithPackages(lender)).Close()
	if !cleaned {
		t.Error("the cleanup has not run")
	}
}

func TestAPluginsEndlessLoopIsNotRunAgain(t *testing.T) {
	t.Parallel()
	for _, body := range []string{
		`k.component("c", { update = function() print("ran") while true do end end })`,
		`k.component("c") k.hook("update", function() print("ran") while true do end end)`,
	} {
		g := startPlugin(t, ".lua", body, jengine.WithScriptOptions(script.WithBudget(10_000)))
		g.Call("Entity.add", g.Spawn(), "c")
		g.Call("Entity.add", g.Spawn(), "c")
		g.Frames(3)
		g.WantError("package p: p.lua:1", "not called again")
		wantPrinted(t, g, "ran\n")
	}
}

func TestAPluginsCallbacksMayChangeEachOther(t *testing.T) {
	t.Parallel()
	const body = `
		local function run(step) return function(e, c) print(step, c.id) if c[step] then Game.emit(c[step], e) end end end
		k.component("c", { defaults = { id = "", on_add = "", on_update = "", on_destroy = "" },
			add = run("on_add"), update = run("on_update"), destroy = run("on_destroy") })
		Game.on("destroy", Entity.destroy)
		Game.on("remove", function(e) Entity.remove(e, "c") end)
		Game.on("replace", function(e) Entity.add(e, "c", {id = "new"}) end)
		Game.on("clear", function() for _, e in ipairs(k.entities("c")) do Entity.destroy(e) end end)
		return { count = function() return #k.entities("c") end }`
	for _, c := range []struct{ step, action, want string }{
		{"on_add", "destroy", "on_add a,on_add b,on_update b,on_destroy b"},
		{"on_add", "remove", "on_add a,on_add b,on_update b,on_destroy b"},
		{"on_update", "clear", "on_add a,on_add b,on_update a,on_destroy a,on_destroy b"},
		{"on_update", "replace", "on_add a,on_add b,on_update a,on_destroy a,on_add new,on_update b,on_destroy new,on_destroy b"},
		{"on_destroy", "destroy", "on_add a,on_add b,on_update a,on_update b,on_destroy a,on_destroy b"},
		{"on_destroy", "replace", "on_add a,on_add b,on_update a,on_update b,on_destroy a,on_destroy b"},
	} {
		g := startPlugin(t, ".lua", body)
		a, b := g.Spawn(), g.Spawn()
		g.Call("Entity.add", a, "c", map[string]string{"id": "a", c.step: c.action})
		g.Call("Entity.add", b, "c", map[string]string{"id": "b"})
		g.Frames(1)
		if g.World().Alive(a) {
			g.Call("Entity.remove", a, "c")
		}
		g.Destroy(b)
		wantPrinted(t, g, strings.NewReplacer(" ", "\t", ",", "\n").Replace(c.want)+"\n")
		if left := g.Call("P.count"); left != 0.0 {
			t.Errorf("%s, %s: %v components are left", c.step, c.action, left)
		}
	}
}

func TestAHookThatAComponentStartsEndsWithIt(t *testing.T) {
	t.Parallel()
	g := startPlugin(t, ".lua", `k.component("c", { defaults = { id = "" }, add = function(e, c)
		k.hook("afterUpdate", function() print("hook", c.id) end)
		k.system("show", "PreUpdate", 0, function() print("system", c.id) end)
		k.hook("arm", function() Game.on("fire", function() print("fire", c.id) end) end)
	end })`)
	a, b := g.Spawn(), g.Spawn()
	g.Call("Entity.add", a, "c", map[string]string{"id": "a"})
	g.Call("Entity.add", b, "c", map[string]string{"id": "b"})
	g.Call("Game.emit", "arm")
	var both pack.Snapshot
	if err := g.Snapshot(&both); err != nil {
		t.Fatal(err)
	}
	g.Destroy(a)
	g.Frames(1)
	g.Call("Game.emit", "fire")
	wantPrinted(t, g, "system\tb\nhook\tb\nfire\tb\n")

	if err := g.Restore(&both); err != nil {
		t.Fatal(err)
	}
	g.Call("Entity.remove", b, "c")
	g.StartSyncTest()
	g.Frames(1)
	wantPrinted(t, g, "system\ta\nhook\ta\n")
}

func TestAChannelOfAPluginsColourCanBeReadAndTweened(t *testing.T) {
	t.Parallel()
	g := startPlugin(t, ".lua", `k.component("sign", { defaults = { tint = "#ff0000" } })`)
	e := g.Spawn()
	g.Call("Entity.add", e, "sign")
	if red := g.Call("Entity.get", e, "sign", "tint.r"); red != 1.0 {
		t.Errorf("the red is %v", red)
	}
	g.Call("Tween.to", e, "sign", "tint.a", 0, 0.05)
	g.Frames(5)
	if tint := g.Call("Entity.get", e, "sign", "tint"); tint != "#ff000000" {
		t.Errorf("the tint is %v", tint)
	}
}

func TestAGetterMayRemoveAComponentThatIsBeingReplaced(t *testing.T) {
	t.Parallel()
	g := startPlugin(t, ".js", `k.component("c", { defaults: { a: 0, b: 0, c: 0, d: 0, e: 0 }, add(e, c) {
		if (c.b) return
		for (const key in c) Object.defineProperty(c, key, { get() { Entity.remove(e, "c"); return 0 } })
	} })`)
	e := g.Spawn()
	g.Call("Entity.add", e, "c")
	g.Call("Entity.add", e, "c", map[string]int{"b": 2})
	if b := g.Call("Entity.get", e, "c", "b"); b != 2.0 {
		t.Errorf("b is %v", b)
	}
}
