package pack_test

import (
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/js"
	"github.com/jengine-go/jengine/script/lua"
)

// editable is a game whose scripts a test can save. Each source is given in Lua, then in JavaScript.
type editable struct {
	*enginetest.Game
	t     *testing.T
	ext   string
	files fstest.MapFS
}

func inBothLanguages(t *testing.T, test func(t *testing.T, g *editable), opts ...script.Option) {
	t.Parallel()
	for _, ext := range []string{".lua", ".js"} {
		t.Run(ext, func(t *testing.T) {
			t.Parallel()
			files := fstest.MapFS{}
			g := enginetest.Start(t, jengine.WithAssets(files), jengine.WithScripts(lua.New(), js.New()), jengine.WithScriptOptions(opts...))
			test(t, &editable{g, t, ext, files})
		})
	}
}

func (g *editable) save(name, inLua, inJS string) error {
	g.files[name+g.ext] = &fstest.MapFile{Data: []byte(map[string]string{".lua": inLua, ".js": inJS}[g.ext])}
	return g.Reload(name + g.ext)
}

func (g *editable) write(name, inLua, inJS string) {
	g.t.Helper()
	if err := g.save(name, inLua, inJS); err != nil {
		g.t.Fatal(err)
	}
}

func (g *editable) script(name string) pack.Script {
	return pack.Script{Path: pack.Asset(name + g.ext)}
}

// after runs frames, and checks the words printed since it was last called.
func (g *editable) after(frames int, want string) {
	g.t.Helper()
	g.Frames(frames)
	if got := strings.Join(strings.Fields(g.Output.String()), " "); got != want {
		g.t.Fatalf("printed %q, want %q", got, want)
	}
	g.Output.Reset()
}

func TestReloadSwapsCodeAndKeepsState(t *testing.T) {
	inBothLanguages(t, func(t *testing.T, g *editable) {
		g.write("a", `Game.on("ping", function() print("old") end) function init() state.n = 0 end function update() state.n = state.n + 1 end`,
			`Game.on("ping", () => print("old")); function init() { state.n = 0 } function update() { state.n++ }`)
		g.Spawn(g.script("a"))
		g.after(2, "")
		g.Spawn(g.script("a"))
		g.after(1, "")
		g.write("a", `Game.on("ping", function() print("new") end) function init() print("init") end function on_reload() print("again") end function update() print(state.n) end`,
			`Game.on("ping", () => print("new")); function init() { print("init") } function on_reload() { print("again") } function update() { print(state.n) }`)
		g.Call("Game.emit", "ping")
		g.after(1, "again again new new 3 1")

		enginetest.Contains(t, g.save("a", "\nfunction update( end", "\nfunction update( }"), "a"+g.ext+":2:", "the old code goes on")
		enginetest.Contains(t, g.save("a", `Game.on("ping", print) error("half")`, `Game.on("ping", print); throw "half"`), "a"+g.ext+":1: half")
		g.Call("Game.emit", "ping", "leaked")
		g.after(1, "new new 3 1")
		g.Spawn(g.script("a"))
		g.after(0, "init")
	})
}

func TestReloadingAModuleReloadsItsUsers(t *testing.T) {
	inBothLanguages(t, func(t *testing.T, g *editable) {
		g.write("lib/word", `return "one"`, `module.exports = "one"`)
		g.write("lib/middle", `return require("./word")`, `module.exports = require("./word")`)
		g.write("a", `local word = require("lib/middle") state.runs = (state.runs or 0) + 1 function update() print(word, state.runs) end`,
			`const word = require("lib/middle"); state.runs = (state.runs ?? 0) + 1; function update() { print(word, state.runs) }`)
		g.write("other", `print("other")`, `print("other")`)
		g.Spawn(g.script("a"))
		g.Spawn(g.script("other"))
		g.after(1, "other one 1")
		g.write("lib/word", `return "two"`, `module.exports = "two"`)
		g.after(1, "two 2")
		enginetest.Contains(t, g.save("lib/word", `return {`, `module.exports = {`), "lib/word"+g.ext+":1:")
		g.Spawn(g.script("a"))
		g.after(1, "two 2 two 1")
	})
}

func TestReloadRestartsAStoppedScript(t *testing.T) {
	inBothLanguages(t, func(_ *testing.T, g *editable) {
		g.write("a", `function init() state.n = 7 end function update() error("oops") end`, `function init() { state.n = 7 } function update() { throw "oops" }`)
		g.Spawn(g.script("a"))
		gone := g.Spawn(g.script("a"))
		g.after(2, "")
		g.WantError("oops")
		g.Destroy(gone)
		g.write("a", `function init() print("init") end function update() print(state.n) end`, `function init() { print("init") } function update() { print(state.n) }`)
		g.after(1, "7")
	})
}

func TestReloadWarnsOfLostListeners(t *testing.T) {
	inBothLanguages(t, func(t *testing.T, g *editable) {
		g.write("a", `function init() Game.on("ping", print) end`, `function init() { Game.on("ping", print) }`)
		g.Spawn(g.script("a"))
		if g.write("a", "", ""); !strings.Contains(g.Logged.String(), "on_reload") {
			t.Errorf("logged %q", &g.Logged)
		}
	})
}

func TestWaitFollowsGameTimeAndEndsWithItsScript(t *testing.T) {
	inBothLanguages(t, func(_ *testing.T, g *editable) {
		g.write("a", `function init() coroutine.wrap(function() wait(0.05) print("a") wait() print("b") wait(0.05) error("late") end)() end`,
			`async function init() { await wait(0.05); print("a"); await wait(); print("b"); await wait(0.05); throw new Error("late") }`)
		g.Spawn(pack.Name("Stays"), g.script("a"))
		g.Destroy(g.Spawn(g.script("a")))
		g.after(2, "")
		g.SetPaused(true)
		g.after(5, "")
		g.SetPaused(false)
		g.after(1, "a")
		g.after(1, "b")
		g.after(3, "")
		g.WantError("a"+g.ext+":1: late", "Stays")
	})
}

func TestARunawayScriptStopsAlone(t *testing.T) {
	inBothLanguages(t, func(t *testing.T, g *editable) {
		g.write("loop", `function update() while true do end end`, `function update() { for (;;) {} }`)
		g.write("listener", `Game.on("ping", function() while true do end end)`, `Game.on("ping", () => { for (;;) {} })`)
		g.write("async", `function update() coroutine.wrap(function() while true do end end)() end`, `async function update() { await null; for (;;) {} }`)
		g.write("good", `function update() Game.emit("ping") print("on") end`, `function update() { Game.emit("ping"); print("on") }`)
		for _, name := range []string{"loop", "listener", "async", "good"} {
			g.Spawn(pack.Name(name), g.script(name))
		}
		g.after(3, "on on on")
		failures := g.Errors()
		if len(failures) != 3 {
			t.Fatalf("want three errors, got %v", failures)
		}
		for _, err := range failures {
			enginetest.Contains(t, err, script.ErrTimeout.Error(), "has been stopped")
		}
	}, script.WithTimeout(100*time.Millisecond))
}

func TestFunctionsCrossBetweenLanguages(t *testing.T) {
	t.Parallel()
	g := scripted(t, map[string]string{
		"a.js":  `Game.on("ask", (m) => m.reply(m.twice(21), (name) => "hello " + name))`,
		"b.lua": `Game.emit("ask", {twice = function(n) return n * 2 end, reply = function(n, greet) print(n, greet("Lua")) end})`,
	})
	g.Spawn(pack.Script{Path: "a.js"})
	g.Spawn(pack.Script{Path: "b.lua"})
	if got := g.Output.String(); got != "42\thello Lua\n" {
		t.Errorf("printed %q", got)
	}
}
