package pack_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/lua"
	"github.com/jengine-go/jengine/script/ts"
)

// counterPlugins is one package in each language. Its component counts its own updates, and gains a field and a timer.
var counterPlugins = map[string]string{
	"counter.lua": `return { name = "counter", dependencies = { "jengine-transform" }, install = function(k)
		local step = (k.opts or {}).step or 1
		state.total = state.total or 0
		k.component("tally", { defaults = { count = 0, at = { x = 0, y = 0 }, seen = {} }, requires = { "transform" },
			add = function(e, tally) tally.born = Game.frame() end,
			update = function(e, tally, dt)
				tally.count = tally.count + step
				tally.at.x = Entity.get(e, "tally", "count")
				state.total = state.total + 1
			end,
			destroy = function(e, tally) print("destroy", tally.count) end })
		return { LIMIT = 9, total = function(plus) return state.total + (plus or 0) end }
	end }`,
	"counter.js": `module.exports = { name: "counter", dependencies: ["jengine-transform"], install(k) {
		const step = k.opts?.step ?? 1
		state.total ??= 0
		k.component("tally", { defaults: { count: 0, at: { x: 0, y: 0 }, seen: [] }, requires: ["transform"],
			add(e, tally) { tally.born = Game.frame() },
			update(e, tally, dt) {
				tally.count += step
				tally.at.x = Entity.get(e, "tally", "count")
				state.total++
			},
			destroy(e, tally) { print("destroy", tally.count) } })
		return { LIMIT: 9, total: plus => state.total + (plus ?? 0) }
	} }`,
	"counter.ts": `export default { name: "counter", dependencies: ["jengine-transform"], install(k: any) {
		const step: number = k.opts?.step ?? 1
		state.total ??= 0
		k.component("tally", { defaults: { count: 0, at: { x: 0, y: 0 }, seen: [] }, requires: ["transform"],
			add(e: number, tally: any) { tally.born = Game.frame() },
			update(e: number, tally: any) {
				tally.count += step
				tally.at.x = Entity.get(e, "tally", "count")
				state.total++
			},
			destroy(e: number, tally: any) { print("destroy", tally.count) } })
		return { LIMIT: 9, total: (plus = 0) => state.total + (plus ?? 0) }
	} }`,
}

// projectOf returns a project with some settings, as JSON, and some assets.
func projectOf(settings string, assets map[string]string) fstest.MapFS {
	files := fstest.MapFS{"project.jengine": {Data: []byte(`{"settings": ` + settings + `}`)}}
	for name, text := range assets {
		files["assets/"+name] = &fstest.MapFile{Data: []byte(text)}
	}
	return files
}

func withPlugins(files fstest.MapFS, more ...jengine.Option) []jengine.Option {
	return append(more, jengine.WithProject(files), jengine.WithScripts(lua.New(), ts.New()))
}

func forEachCounter(t *testing.T, test func(t *testing.T, path string, files fstest.MapFS)) {
	t.Parallel()
	for path, source := range counterPlugins {
		t.Run(path, func(t *testing.T) {
			t.Parallel()
			test(t, path, projectOf(`{"plugins": ["`+path+`"], "counter": {"step": 2}}`, map[string]string{
				path:                source,
				"scenes/main.scene": `{"entities": [{"name": "A", "components": {"transform": {}, "tally": {"count": 10, "at": [0, 5]}}}]}`,
				"user.lua":          `print(Counter.total(100), Counter.LIMIT, counter_total())`,
				"user.js":           `print(Counter.total(100), Counter.LIMIT, counter_total())`,
			}))
		})
	}
}

func TestAPluginsComponentAndAPI(t *testing.T) {
	forEachCounter(t, func(t *testing.T, _ string, files fstest.MapFS) {
		g := enginetest.Start(t, withPlugins(files)...)
		g.Frames(3)
		a := g.Find("A")
		for field, want := range map[string]any{"count": 16.0, "at.x": 16.0, "at.y": 5.0, "born": 0.0, "other": nil} {
			if got := g.Call("Entity.get", a, "tally", field); got != want {
				t.Errorf("%s is %v, want %v", field, got, want)
			}
		}
		g.Spawn(pack.Script{Path: "user.lua"})
		g.Spawn(pack.Script{Path: "user.js"})
		wantPrinted(t, g, "103\t9\t3\n103\t9\t3\n")
		if got := g.Call("Counter.total", 1); got != 4.0 {
			t.Errorf("Go got %v", got)
		}

		g.Call("Entity.set", a, "tally", "count", 1)
		g.Call("Entity.set", a, "tally", "born", "anything")
		enginetest.Contains(t, g.SetField(a, "tally", "count", "x"), "tally.count: want a number")
		enginetest.Contains(t, g.SetField(a, "tally", "cuont", 1), `did you mean "count"?`)
		_, err := g.Registry().Call("Entity.remove", a, "transform")
		enginetest.Contains(t, err, `cannot go while "tally" requires it`)
		_, err = g.Registry().Call("Entity.add", g.Spawn(), "tally")
		enginetest.Contains(t, err, `requires the component "transform"`)
		g.Frames(1)
		g.Call("Entity.add", a, "tally")
		g.Destroy(a)
		wantPrinted(t, g, "destroy\t3\ndestroy\t0\n")

		form, err := g.Editor().Form("tally")
		if err != nil || len(form.Fields) != 3 || form.Fields[0].Kind != pack.FieldVec || form.Fields[1].Kind != pack.FieldNumber {
			t.Errorf("the form is %+v, %v", form, err)
		}
	})
}

func TestAPluginIsRewoundAndSaved(t *testing.T) {
	forEachCounter(t, func(t *testing.T, _ string, files fstest.MapFS) {
		story := enginetest.Story{
			Options: withPlugins(files),
			Frames:  12,
			Scene: func(h *pack.Host) error {
				pack.Update.On(h, func(float64) {
					if h.Frame()%3 == 0 {
						_, err := h.SpawnData(map[string]any{"name": "T", "components": map[string]any{"transform": nil, "tally": nil}})
						h.Report(err)
					}
					if h.Frame()%5 == 4 {
						h.Destroy(h.Find("T"))
					}
				})
				return nil
			},
			Observe: func(h *pack.Host) string {
				total, err := h.Registry().CallJSON("Counter.total", nil)
				h.Report(err)
				return string(total)
			},
		}
		story.CheckRewinds(t)
		story.CheckSync(t)
		story.CheckResumes(t)
	})
}

func TestAPluginReloads(t *testing.T) {
	forEachCounter(t, func(t *testing.T, path string, files fstest.MapFS) {
		g := enginetest.Start(t, withPlugins(files)...)
		g.Frames(1)
		file := files["assets/"+path]
		good := string(file.Data)

		file.Data = []byte(strings.Replace(good, "k.component(", "k.missing(", 1))
		enginetest.Contains(t, g.Reload(path), path+":4", "the old code goes on")
		g.Frames(1)

		edits := strings.NewReplacer("+ step", "+ 100", "+= step", "+= 100", "count: 0", "count: 1", "count = 0", "count = 1")
		file.Data = []byte(edits.Replace(good))
		if err := g.Reload(path); err != nil {
			t.Fatal(err)
		}
		g.Frames(1)
		if count, total := g.Call("Entity.get", g.Find("A"), "tally", "count"), g.Call("Counter.total"); count != 114.0 || total != 3.0 {
			t.Errorf("the count is %v and the total %v, want 114 and 3", count, total)
		}
		if !strings.Contains(g.Logged.String(), "start the game again for the new defaults or requirements of tally") {
			t.Errorf("logged %q", g.Logged.String())
		}
	})
}

func TestAPluginsHooksSystemsLoadsAndCleanup(t *testing.T) {
	t.Parallel()
	g := enginetest.Start(t, withPlugins(projectOf(`{"plugins": ["plugins/trace.lua"]}`, map[string]string{
		"plugins/words.json": `{"first": "hello"}`,
		"scenes/main.scene":  `{"entities": [{}]}`,
		"plugins/trace.lua": `return function(k)
			local function say(word) said = (said and said .. " " or "") .. word end
			for _, name in ipairs{"init", "loaded", "frameStart", "beforeFixedUpdate", "afterFixedUpdate", "beforeUpdate", "afterUpdate",
				"render", "frameEnd", "sceneEnter", "sceneLeave", "objectAdd", "objectDestroy"} do
				k.hook(name, function() say(name) end)
			end
			k.hook("update", function() say("never") end)()
			k.system("late", "PreUpdate", 5, function() say("second") end)
			k.system("early", "PreUpdate", -5, function() k.emit("burst", {[7] = "first"}) end)
			k.hook("burst", function(data) say(data[7]) end)
			k.load("./words.json", function(words) say(words.first) end)
			k.on_quit(function() print(said) end)
		end`,
	}))...)
	g.Frames(1)
	if meta := g.Packages()[len(g.Packages())-1]; meta.Name != "trace" {
		t.Errorf("the nameless package is %q", meta.Name)
	}
	g.Close()
	wantPrinted(t, g, "init hello loaded sceneEnter objectAdd frameStart first second beforeFixedUpdate afterFixedUpdate beforeUpdate "+
		"afterUpdate render frameEnd sceneLeave objectDestroy\n")
}

func TestWhatAComponentStartsEndsWithItsEntity(t *testing.T) {
	t.Parallel()
	g := enginetest.Start(t, withPlugins(projectOf(`{"plugins": ["p.lua"]}`, map[string]string{
		"scenes/main.scene": `{"entities": [{"name": "A", "components": {"ear": {}, "mouth": {}}}]}`,
		"p.lua": `return function(k)
			Game.on("ping", function() print("package") end)
			k.component("ear", { add = function(e, ear) Game.on("ping", function() ear.heard = {[3] = true} print("entity") end) end })
			k.component("mouth", { update = function(e) print(Entity.get(e, "ear", "heard.3"), #k.entities("ear")) error("oops") end })
		end`,
	}))...)
	g.Frames(1)
	g.Call("Game.emit", "ping")
	g.Frames(1)
	g.WantError("package p: p.lua:4: oops")
	g.Destroy(g.Find("A"))
	g.Call("Game.emit", "ping")
	wantPrinted(t, g, "nil\t1\npackage\nentity\ntrue\t1\npackage\n")
}

func TestGoAndScriptPackagesDependOnEachOther(t *testing.T) {
	t.Parallel()
	top := pack.New(pack.Meta{Name: "top", Dependencies: []string{"middle"}}, func(h *pack.Host) error {
		below, err := h.Registry().Call("Middle.word")
		script.Query0(h.Commands(), "top_word()", "", func() (any, error) { return below, nil })
		return err
	})
	files := projectOf(`{}`, map[string]string{
		"middle.js": `return { name: "middle", dependencies: ["bottom"],
			install() { const word = Bottom.word(); return { word: () => word } } }`,
		"bottom.lua": `local size = Game.size() return function() return { word = function() return "up " .. size.x end } end`,
		"user.lua":   `print(Top.word())`,
	})
	packages := jengine.WithPackages(top, pack.ScriptPackage("middle.js"), pack.ScriptPackage("bottom.lua"))
	g := enginetest.Start(t, withPlugins(files, packages)...)
	g.Spawn(pack.Script{Path: "user.lua"})
	wantPrinted(t, g, "up 640\n")
}

func TestABadPluginIsRefusedWithItsPlace(t *testing.T) {
	t.Parallel()
	install := func(body string) string { return "return function(k)\n" + body + "\nend" }
	for source, want := range map[string][]string{
		`return 5`: {"b.lua: its package: want a map, got 5"},
		``:         {"b.lua: a package's file returns"},
		`return {name = "a", install = function() end}`:                             {"two packages are named a", "a.lua", "b.lua"},
		`return {dependencies = {"c"}, install = function() end}`:                   {"package b needs package c"},
		`return {dependancies = {}, install = function() end}`:                      {"b.lua", `did you mean "dependencies"?`},
		`return {dependencies = {"Storage"}, install = function() end}`:             {"needs package Storage", `did you mean "jengine-storage"?`},
		`return {party = {install = function() end}}`:                               {"settings.plugins.1: b.lua: a package's file returns", `unknown field "party"`},
		install(`k:component("x", {})`):                                             {"b.lua:2", "k.component: call it with a dot"},
		install(`k:on_quit(print)`):                                                 {"b.lua:2", "k.on_quit: call it with a dot"},
		install(`k:emit("x")`):                                                      {"b.lua:2", "k.emit: call it with a dot"},
		install(`k.component("transform")`):                                         {"b.lua:2", "clashes", "package jengine-transform"},
		install(`k.component("mine")`):                                              {"b.lua:2", `"mine" (a.lua) of package a`},
		install(`k.component("x", {updat = print})`):                                {"b.lua:2", `did you mean "update"?`},
		install(`k.component("x", {defaults = {f = print}})`):                       {"b.lua:2", "x.defaults.f: a function cannot be a default"},
		install(`k.hook("after_update", print)`):                                    {"b.lua:2", `did you mean "afterUpdate"?`},
		install(`k.system("s", "PreUpdat", 0, print)`):                              {"b.lua:2", `did you mean "PreUpdate"?`},
		install(`k.component("")`):                                                  {"b.lua:2", "the key is empty"},
		install(`return {["a-b"] = print}`):                                         {"b.lua", `"a-b" cannot be a name`},
		install(`return 1`):                                                         {"b.lua: what install returns"},
		`return {name = "entity", install = function() return {spawn = print} end}`: {"entity_spawn is already registered by package jengine"},
	} {
		_, err := jengine.New(withPlugins(projectOf(`{"plugins": ["a.lua", "b.lua"]}`, map[string]string{
			"a.lua": install(`k.component("mine")`), "b.lua": source,
		}))...)
		enginetest.Contains(t, err, want...)
	}
	_, err := jengine.New(withPlugins(projectOf(`{"plugins": ["gone.lua"]}`, nil))...)
	enginetest.Contains(t, err, "project.jengine:1:27: settings.plugins.0: gone.lua")
	_, err = jengine.New(withPlugins(projectOf(`{"plugins": ["a.lua"]}`, map[string]string{
		"a.lua":             install(`k.component("mine", {defaults = {size = 1}})`),
		"scenes/main.scene": `{"entities": [{"components": {"mine": {"sise": 2}}}]}`,
	}))...)
	enginetest.Contains(t, err, "scenes/main.scene:1:40", `did you mean "size"?`)
}

func TestThePluginsSettingGivesWay(t *testing.T) {
	t.Parallel()
	var own []string
	reader := pack.New(pack.Meta{Name: "mods"}, func(h *pack.Host) error { return pack.Setting(h, "plugins", &own) })
	g := enginetest.Start(t, withPlugins(projectOf(`{"plugins": ["fog"]}`, nil), jengine.WithPackages(reader))...)
	if len(own) != 1 || !strings.Contains(g.Logged.String(), "gives way to that of package mods") {
		t.Errorf("read %v, and logged %q", own, g.Logged.String())
	}
}

func TestAResolvedPackageBringsItsPluginAndItsOwnPaths(t *testing.T) {
	t.Parallel()
	files := projectOf(`{}`, map[string]string{
		"packages/bees/package.toml":        "[scripts]\nplugins = ['hive.lua']",
		"packages/bees/hive.lua":            `return function(k) return { spawn = function() Entity.spawn(k.path("./prefabs/bee")) end } end`,
		"packages/bees/prefabs/bee.prefab":  `{"prefab": "./prefabs/base", "children": [{"components": {"script": {"path": "./outside.lua"}}}]}`,
		"packages/bees/prefabs/base.prefab": `{"components": {"script": {"path": "./bee.js", "args": {"speed": 3}}}}`,
		"packages/bees/bee.js":              `print("bee", args.speed)`,
		"outside.lua":                       `print("outside", args)`,
	})
	files["project.jengine"].Data = []byte(`{"packages": [{"name": "bees"}]}`)
	g := enginetest.Start(t, withPlugins(files)...)
	g.Call("Hive.spawn")
	wantPrinted(t, g, "bee\t3\noutside\tnil\n")
}

func TestAGameWithNoLanguageIsWarnedOfAPackagesPlugins(t *testing.T) {
	t.Parallel()
	for manifest, wantWarning := range map[string]bool{
		"[scripts]\r\nplugins = [ # ours\r\n  'hive.lua',\r\n]":          true,
		`scripts = { files = ['c#/*.lua'], "plugins" = ["hive.lua"] }`:   true,
		"  # scripts.plugins = ['old.lua']":                              false,
		"scripts.plugins = ['hive.lua']":                                 true,
		"[scripts]\nplugins = [\n# 'old.lua',\n]\n# plugins = ['a.lua']": false,
		`description = "Set plugins = ['tbin'] in Tiled"`:                false,
	} {
		files := projectOf(`{}`, map[string]string{"packages/bees/package.toml": manifest})
		files["project.jengine"].Data = []byte(`{"packages": [{"name": "bees"}]}`)
		logged := enginetest.Start(t, jengine.WithProject(files)).Logged.String()
		if strings.Contains(logged, "packages/bees/package.toml lists plugins, which are left out") != wantWarning {
			t.Errorf("for %q it logged %q", manifest, logged)
		}
	}
}

func TestAScriptHasItsOwnArgs(t *testing.T) {
	t.Parallel()
	for path, source := range map[string]string{
		"a.lua": `function update() args.n = args.n + 1 print(args.n) end`,
		"a.js":  `function update() { args = {n: args.n + 1}; print(args.n) }`,
	} {
		g := scripted(t, map[string]string{path: source})
		g.Spawn(pack.Script{Path: pack.Asset(path), Args: struct{ N int }{10}})
		g.Spawn(pack.Script{Path: pack.Asset(path), Args: map[string]int{"n": 20}})
		g.StartSyncTest()
		g.Frames(2)
		wantPrinted(t, g, "11\n21\n12\n22\n")
	}
}

func TestGameOnForAHookGetsAHint(t *testing.T) {
	t.Parallel()
	g := runLua(t, `Game.on("frameEnd", print) Game.on("frameEnd", print) Game.on("loaded", print) Game.on("won", print)`)
	if logged := g.Logged.String(); strings.Count(logged, "hears only what Game.emit sends") != 1 || !strings.Contains(logged, "frameEnd") {
		t.Errorf("logged %q", logged)
	}
}
