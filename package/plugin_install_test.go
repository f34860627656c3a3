package pack_test

import (
	"strings"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script"
)

func TestAListOfOtherThingsNamedPluginsIsLeftToTheGame(t *testing.T) {
	t.Parallel()
	g := enginetest.Start(t, withPlugins(projectOf(`{"plugins": ["fog", "mods/rain.json"]}`, nil))...)
	var own []string
	if err := pack.Setting(g.Host, "plugins", &own); err != nil || len(own) != 2 {
		t.Errorf("read %v, %v", own, err)
	}
	if logged := g.Logged.String(); !strings.Contains(logged, "names no script file") {
		t.Errorf("logged %q", logged)
	}
}

func TestAListOfEntitiesScriptsNamedPluginsIsLeftToTheGame(t *testing.T) {
	t.Parallel()
	files := projectOf(`{"plugins": ["hello.lua", "fog.lua"]}`, map[string]string{
		"hello.lua": `print("hello")`,
		"fog.lua":   `print("top") function init(e) print("fog") end`,
	})
	g := enginetest.Start(t, withPlugins(files, jengine.WithScene("mods", func(h *pack.Host) error {
		var own []pack.Asset
		err := pack.Setting(h, "plugins", &own)
		for _, path := range own {
			h.Spawn(pack.Script{Path: path})
		}
		return err
	}), jengine.WithStartScene("mods"))...)
	g.Frames(1)
	wantPrinted(t, g, "hello\ntop\nfog\n")
	if logged := g.Logged.String(); !strings.Contains(logged, "fog.lua defines init") {
		t.Errorf("logged %q", logged)
	}
}

func TestAPackageWithAStrayEntryIsStillInstalled(t *testing.T) {
	t.Parallel()
	files := projectOf(`{"plugins": ["p.lua"]}`, map[string]string{"p.lua": "function update() end\nreturn function() return { N = 1 } end"})
	g := enginetest.Start(t, withPlugins(files)...)
	runIn(t, g, ".lua", "print(P.N)")
	wantPrinted(t, g, "1\n")
}

func TestAnOptionalScriptThatComesTooLateIsWarnedOf(t *testing.T) {
	t.Parallel()
	eager := pack.New(pack.Meta{Name: "eager", Optional: []string{"p"}}, func(*pack.Host) error { return nil })
	g := startPlugin(t, ".lua", "", jengine.WithPackages(eager))
	if logged := g.Logged.String(); !strings.Contains(logged, "package eager is installed before its optional package p") {
		t.Errorf("logged %q", logged)
	}
}

func TestAGoPackageThatWaitsForAScriptHasEveryKindOfName(t *testing.T) {
	t.Parallel()
	type chest struct{ gold int }
	type lock string
	late := pack.New(pack.Meta{Name: "vault", Dependencies: []string{"p"}}, func(h *pack.Host) error {
		group := h.Commands().Namespace("Vault", "vault_")
		script.Constant(group, "MOST", "", 3)
		script.Enum(group, "Lock", "", map[string]lock{"OPEN": "open"})
		chests := script.Object[chest](group, "Chest", "")
		script.Query1(chests, "gold()", "", func(c *chest) (int, error) { return c.gold, nil })
		script.Query0(group, "chest()", "", func() (*chest, error) { return &chest{gold: 9}, nil })
		return nil
	})
	g := startPlugin(t, ".js", "", jengine.WithPackages(late))
	g.StartSyncTest()
	g.Frames(2)
	runIn(t, g, ".lua", `print(Vault.MOST, Vault.Lock.OPEN, Vault.chest():gold())`)
	runIn(t, g, ".js", `print(Vault.MOST, Vault.Lock.OPEN, Vault.chest().gold())`)
	wantPrinted(t, g, "3\topen\t9\n3\topen\t9\n")
}

func TestAPluginTakesTheNamesThatGiveWay(t *testing.T) {
	t.Parallel()
	yielding := pack.New(pack.Meta{Name: "yielding"}, func(h *pack.Host) error {
		script.Query0(h.GivingWay().Commands().Namespace("P", "p_"), "who()", "", func() (string, error) { return "go", nil })
		return nil
	})
	g := startPlugin(t, ".lua", `return { who = function() return "script" end }`, jengine.WithPackages(yielding))
	for _, extension := range []string{".lua", ".js"} {
		runIn(t, g, extension, `print(P.who(), p_who(), yielding_p_who())`)
		wantPrinted(t, g, "script\tscript\tgo\n")
	}
}

func TestAReloadNamesWhatItCannotChange(t *testing.T) {
	t.Parallel()
	files := projectOf(`{"plugins": ["p.lua"]}`, map[string]string{
		"p.lua": `return function(k) k.component("old") return { SAME = {1}, MOST = 1 } end`,
	})
	g := enginetest.Start(t, withPlugins(files)...)
	files["assets/p.lua"].Data = []byte(`return function(k) return { SAME = {1}, MOST = 2 } end`)
	if err := g.Reload("p.lua"); err != nil {
		t.Fatal(err)
	}
	const want = `start the game again for the removal of the component old, and the new value of MOST"`
	if logged := g.Logged.String(); !strings.Contains(logged, want) {
		t.Errorf("logged %q", logged)
	}
}

func TestAPluginsNamesAreFrozenWithTheLibraries(t *testing.T) {
	t.Parallel()
	g := startPlugin(t, ".js", `globalThis.own = 1; return { who: () => "first" }`, jengine.WithScriptOptions(script.WithFrozenLibraries()))
	for _, extension := range []string{".lua", ".js"} {
		for _, change := range []string{"P.who = print", "P.more = 1", "P = {}", "p_who = print"} {
			if _, err := g.Evaluate(t.Context(), "console"+extension, change, nil); err == nil {
				t.Errorf("%s: %s was allowed", extension, change)
			}
		}
		runIn(t, g, extension, `own = 2; print(P.who(), p_who(), own)`)
		wantPrinted(t, g, "first\tfirst\t2\n")
	}
	g.StartSyncTest()
	g.Frames(2)
}

func TestAPluginCannotTakeAFrozenName(t *testing.T) {
	t.Parallel()
	files := projectOf(`{"plugins": ["render.lua"]}`, map[string]string{"render.lua": `return function() return { on_click_tag = print } end`})
	_, err := jengine.New(withPlugins(files, jengine.WithScriptOptions(script.WithFrozenLibraries()))...)
	enginetest.Contains(t, err, "package render: render_on_click_tag cannot be changed")
}

func TestANameOfAPackageThatWaitsForAScriptGivesWayToLuasOwn(t *testing.T) {
	t.Parallel()
	late := pack.New(pack.Meta{Name: "late", Dependencies: []string{"p"}}, func(h *pack.Host) error {
		script.Command0(h.GivingWay().Commands(), "late_news()", "", func() error { return nil })
		return nil
	})
	g := startPlugin(t, ".lua", "", jengine.WithPackages(late))
	runIn(t, g, ".lua", `late_news = late_news or "mine" print(late_news)`)
	wantPrinted(t, g, "mine\n")
}

func TestAnInstallThatWaitsIsRefused(t *testing.T) {
	t.Parallel()
	installing := func(body string) []jengine.Option {
		return withPlugins(projectOf(`{"plugins": ["p.js"]}`, map[string]string{"p.js": "module.exports = async k => { " + body + " }"}))
	}
	_, err := jengine.New(installing("await wait(1); return { N: 1 }")...)
	enginetest.Contains(t, err, "p.js: install returned a promise that is still pending")
	_, err = jengine.New(installing(`await null; throw new Error("no")`)...)
	enginetest.Contains(t, err, "p.js:1: no")

	g := enginetest.Start(t, installing("await null; return { N: 1 }")...)
	runIn(t, g, ".lua", "print(P.N)")
	wantPrinted(t, g, "1\n")
}

func TestAPackagesFileOnAnEntityIsWarnedOf(t *testing.T) {
	t.Parallel()
	files := map[string]string{
		"listed.lua":  "local function setup(k) end return setup",
		"table.lua":   "-- Wind.\nreturn {\n  install = function(k) end }",
		"named.lua":   "local function install(k) end\nlocal p = { install = install }\nreturn p",
		"bare.lua":    "return function(k) end",
		"bare.js":     "module.exports = (k) => {}",
		"default.ts":  "export default { install(k: any) {} }",
		"ok-top.lua":  "print('install')",
		"ok-flat.lua": "function update(e)\nreturn function() end\nend",
		"ok-shop.js":  "function init(e) {}\nmodule.exports = { install: 1 }",
	}
	g := enginetest.Start(t, withPlugins(projectOf(`{"plugins": ["listed.lua"]}`, files))...)
	for name := range files {
		g.Spawn(pack.Script{Path: pack.Asset(name)})
		g.Spawn(pack.Script{Path: pack.Asset(name)})
		want := 1
		if strings.HasPrefix(name, "ok-") {
			want = 0
		}
		if got := strings.Count(g.Logged.String(), name+": an entity's script is not installed as a package"); got != want {
			t.Errorf("%s was warned of %d times, want %d", name, got, want)
		}
	}
}
