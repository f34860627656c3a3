package main

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script/js"
	"github.com/jengine-go/jengine/script/lua"
)

// wantRun runs the tool, and checks its status and that it said something.
func wantRun(t *testing.T, status int, said string, args ...string) {
	t.Helper()
	var out strings.Builder
	if got := run(t.Context(), args, &out, &out); got != status || !strings.Contains(out.String(), said) {
		t.Fatalf("jengine %q: want status %d and %q, got %d and:\n%s", args, status, said, got, &out)
	}
}

func writeText(t *testing.T, path, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

func wantText(t *testing.T, path, part string) {
	t.Helper()
	if text, err := os.ReadFile(path); err != nil || !strings.Contains(string(text), part) {
		t.Errorf("no %q in %s: %v", part, path, err)
	}
}

func TestTypingsOfAProjectWithNoGo(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	wantRun(t, 0, "Wrote", "typings", dir)
	for _, flatName := range []string{"entity_spawn", "window_set_title", "net_", "realm_"} {
		wantText(t, filepath.Join(dir, "typings", typeScriptFile), flatName)
		wantText(t, filepath.Join(dir, "typings", luaFile), flatName)
	}
	wantRun(t, 1, "missing", "typings", filepath.Join(dir, "missing"))
}

func TestCommandLine(t *testing.T) {
	t.Parallel()
	wantRun(t, 2, "package resolve [PROJECT]")
	wantRun(t, 0, "package resolve [PROJECT]", "help")
	wantRun(t, 0, "package resolve [PROJECT]", "package", "--help")
	wantRun(t, 0, "-lang language", "help", "new")
	wantRun(t, 2, `did you mean "package resolve"`, "package", "resolv")
	wantRun(t, 2, "DIR is missing", "new", "-lang", "lua")
	wantRun(t, 2, `unexpected argument "b"`, "new", "a", "b")
	wantRun(t, 2, "not defined: -language", "new", "a", "-language", "lua")
	wantRun(t, 2, "use go, lua, js or ts", "new", t.TempDir(), "--lang=c")
	wantRun(t, 2, "use lua, js or ts", "repl", "-lang", "go")
	wantRun(t, 1, "project.jengine: file does not exist", "package", "resolve", t.TempDir())
	wantRun(t, 1, "not a loopback address", "web", "-serve", "-addr", "0.0.0.0:0")
	wantRun(t, 0, "package resolve [PROJECT]", "help", "package")
	wantRun(t, 2, `did you mean "check"`, "help", "chek")
	wantRun(t, 2, "DIR is empty", "new", "")
	wantRun(t, 2, "use go, script or asset", "package", "new", "a", "-type", "lua")
	wantRun(t, 2, "only for a Go package", "package", "new", "a", "-type", "script", "-module", "example.com/a")
	wantRun(t, 2, "-addr needs -serve", "web", "-addr", "127.0.0.1:0")
	wantRun(t, 2, "-budget must be", "check", "-budget", "-1")
	wantRun(t, 0, "jengine "+pack.Version, "version")
	wantRun(t, 2, `unexpected argument "a"`, "version", "a")
}

func TestCheckFindsItsProject(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	writeText(t, filepath.Join(dir, "a/project.jengine"), "{}")
	writeText(t, filepath.Join(dir, "b/project.jengine"), "{}")
	writeText(t, filepath.Join(dir, "bare/assets/a.lua"), "x += 1")
	wantRun(t, 0, "no faults", "check", filepath.Join(dir, "a/project.jengine"))
	wantRun(t, 1, "fault: a.lua:1", "check", filepath.Join(dir, "bare"))
	wantRun(t, 1, "several projects", "check", dir)
	wantRun(t, 1, "gone", "check", filepath.Join(dir, "gone"))
}

func TestCheckFailsForWhatANewGameWouldNotEmbed(t *testing.T) {
	t.Parallel()
	game := filepath.Join(t.TempDir(), "game")
	wantRun(t, 0, "Made a game", "new", game, "-lang", "lua")
	wantRun(t, 0, "no faults", "check", game)
	writeText(t, filepath.Join(game, "assets/bob's art/hero.png"), "")
	wantRun(t, 1, "fault: assets/bob's art: //go:embed", "check", game)
}

func TestAnInterruptEndsACheck(t *testing.T) {
	t.Parallel()
	ctx, interrupt := context.WithCancel(t.Context())
	interrupt()
	var out strings.Builder
	if status := run(ctx, []string{"check", "../../examples/orrery"}, &out, &out); status != 1 || !strings.Contains(out.String(), "canceled") {
		t.Errorf("status %d: %s", status, &out)
	}
}

func TestScaffoldedPackagesReachAGame(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	game := filepath.Join(dir, "game")
	wantRun(t, 0, "Made a package", "package", "new", filepath.Join(dir, "my-lib"), "--type", "script")
	wantRun(t, 0, "Made a package", "package", "new", "--type", "asset", filepath.Join(dir, "my-art"))
	writeText(t, filepath.Join(game, "project.jengine"), `{"packages": [
		{"name": "my-lib", "source": {"type": "path", "path": "../my-lib"}},
		{"name": "my-art", "source": {"type": "path", "path": "../my-art"}}]}`)
	const use = `print(require("packages/my-lib/scripts/numbers").approach(0, 10, 3),
		Assets.size(Entity.get(Entity.spawn("packages/my-art/prefabs/gem.prefab"), "sprite", "image")).x)`
	writeText(t, filepath.Join(game, "assets/use.lua"), use)
	writeText(t, filepath.Join(game, "assets/use.js"), use)
	writeText(t, filepath.Join(game, "assets/scenes/main.scene"), `{"version": 2, "entities": [
		{"components": {"script": {"path": "use.lua"}}}, {"components": {"script": {"path": "use.js"}}}]}`)
	wantRun(t, 0, "my-art: 0.1.0, 3 files in assets/packages/my-art", "package", "resolve", game)

	g := enginetest.Start(t, jengine.WithProject(os.DirFS(game)), jengine.WithScripts(lua.New(), js.New()))
	if g.Frames(1); g.Output.String() != "3\t9\n3\t9\n" {
		t.Errorf("the scripts printed %q", &g.Output)
	}
}
