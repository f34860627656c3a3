package main

import (
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/cmd/jengine/internal/check"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	"github.com/jengine-go/jengine/package/transform"
	"github.com/jengine-go/jengine/script/js"
	"github.com/jengine-go/jengine/script/lua"
)

func TestANewScriptPackageWorksWithEveryCommand(t *testing.T) {
	t.Parallel()
	for _, p := range []struct{ name, plugin, namespace, component string }{
		{"cool-fx", "cool-fx", "CoolFx", "cool_fx_spin"},
		{"3d", "package-3d", "Package3d", "package_3d_spin"},
	} {
		dir := t.TempDir()
		source, game := filepath.Join(dir, p.name), filepath.Join(dir, "game")
		wantRun(t, 0, "Made a package", "package", "new", source, "-type", "script")
		writeText(t, filepath.Join(game, "project.jengine"), `{"settings": {"`+p.plugin+`": {"speed": 60}},
			"packages": [{"name": "`+p.name+`", "source": {"type": "path", "path": "../`+p.name+`"}}]}`)
		writeText(t, filepath.Join(game, "assets/top.js"), `function init(e) { `+p.namespace+`.reverse(e) }`)
		writeText(t, filepath.Join(game, "assets/scenes/main.scene"), `{"entities": [
			{"name": "Top", "components": {"transform": {}, "`+p.component+`": {}, "script": {"path": "top.js"}}}]}`)
		wantRun(t, 0, "4 files", "package", "resolve", game)
		wantRun(t, 0, "no faults", "check", game)

		g := enginetest.Start(t, jengine.WithProject(os.DirFS(game)), jengine.WithScripts(lua.New(), js.New()))
		g.Frames(30)
		if turned := transform.From(g.Host).Of(g.Find("Top")).Rotation; math.Abs(turned+30) > 1e-9 {
			t.Errorf("%s: it has turned by %v", p.name, turned)
		}

		for _, folder := range []string{game, source} {
			wantRun(t, 0, "Wrote", "typings", folder)
			wantText(t, filepath.Join(folder, "typings", typeScriptFile), "declare const "+p.namespace+": {")
			wantText(t, filepath.Join(folder, "typings", luaFile), "---@field "+p.component+" jengine.")
			wantRun(t, 0, "up to date", "docs", folder)
			wantRun(t, 0, "up to date", "docs", "-check", folder)
			wantText(t, filepath.Join(folder, "docs/packages", p.plugin+".md"), "### `"+p.component+"`")
		}
	}
}

func TestTypingsKnowAScriptPackageThatGoNames(t *testing.T) {
	t.Parallel()
	game := t.TempDir()
	writeText(t, filepath.Join(game, "project.jengine"), `{"packages": [{"name": "own"}], "settings": {"start_scene": "in-go"}}`)
	writeText(t, filepath.Join(game, "main.go"), "package main\n\nvar wind = pack.ScriptPackage(\"wind.js\")\n")
	writeText(t, filepath.Join(game, "assets/wind.js"), `module.exports = { dependencies: ["own"], install: () => ({ blow() {} }) }`)
	wantRun(t, 0, "Wrote", "typings", game)
	wantText(t, filepath.Join(game, "typings", typeScriptFile), "declare function wind_blow(")

	writeText(t, filepath.Join(game, "assets/wind.js"), "\nmodule.exports = k => k.hock()")
	wantRun(t, 1, "wind.js:2", "typings", game)
	wantRun(t, 1, "is not the root of a Go module", "docs", t.TempDir())
}

func TestAScriptPackageMayUseAWindowThatIsNotListed(t *testing.T) {
	t.Parallel()
	game := t.TempDir()
	writeText(t, filepath.Join(game, "project.jengine"), `{"settings": {"plugins": ["title.lua"]}}`)
	writeText(t, filepath.Join(game, "assets/title.lua"),
		`return { dependencies = { "jengine-window" }, install = function() Window.set_title("Kites") end }`)
	wantRun(t, 0, "no faults", "check", game)
}

func TestAScriptPackageThatDependsOnAnotherIsDescribedInItsOwnFolder(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	writeText(t, filepath.Join(dir, "package.toml"), `[package]
		name = "kites"
		version = "1.0.0"
		package_type = "script"
		dependencies = ["jengine-transform", "high-wind"]
		[scripts]
		plugins = ["kites.lua"]`)
	installing := func(body string) {
		writeText(t, filepath.Join(dir, "kites.lua"), `return { dependencies = { "high-wind" }, install = function() `+body+` end }`)
	}
	installing("return { fly = function() HighWind.blow() end }")
	wantRun(t, 0, "Wrote", "typings", dir)
	wantText(t, filepath.Join(dir, "typings", typeScriptFile), "declare function kites_fly(")
	wantRun(t, 0, "up to date", "docs", dir)
	if exists(filepath.Join(dir, "docs/packages/high-wind.md")) {
		t.Error("the dependency has a page")
	}

	installing("HighWind.blow()")
	wantRun(t, 1, "The package high-wind is not here", "typings", dir)
}

func TestCheckSaysWhenAPackageNeedsResolvingAgain(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	source, game := filepath.Join(dir, "wind"), filepath.Join(dir, "game")
	wantRun(t, 0, "Made a package", "package", "new", source, "-type", "script")
	writeText(t, filepath.Join(game, "project.jengine"), `{"packages": [{"name": "wind", "source": {"path": "../wind"}}]}`)
	wantNoFindings := func() {
		t.Helper()
		if findings := check.Project(os.DirFS(game), check.Options{Dir: game}); len(findings) > 0 {
			t.Errorf("got %v", findings)
		}
	}
	wantRun(t, 0, "4 files", "package", "resolve", game)
	wantNoFindings()

	writeText(t, filepath.Join(source, "scripts/numbers.lua"), "return {}")
	wantRun(t, 0, `project.jengine:1:15: the package "wind" has changed in ../wind since it was copied`, "check", game)
	wantRun(t, 0, "4 files", "package", "resolve", game)
	wantNoFindings()

	wantRun(t, 1, "is a package: list it in a game", "check", source)
	if err := os.RemoveAll(source); err != nil { // as on a machine that has only the game
		t.Fatal(err)
	}
	wantNoFindings()

	writeText(t, filepath.Join(game, "project.jengine"), `{"packages": [{"name": "wind", "source": {"path": "assets/packages/wind"}}]}`)
	writeText(t, filepath.Join(game, "assets/packages/wind/scripts/numbers.lua"), "return { edited = true }")
	wantNoFindings()
}
