package scaffold

import (
	"bytes"
	"go/format"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/script/lua"
	"github.com/jengine-go/jengine/script/ts"
	"golang.org/x/mod/modfile"
)

func wantGo(t *testing.T, dir, module string) {
	t.Helper()
	sources, _ := filepath.Glob(filepath.Join(dir, "*.go"))
	for _, name := range sources {
		text, _ := os.ReadFile(name)
		if formatted, err := format.Source(text); err != nil || !bytes.Equal(text, formatted) {
			t.Errorf("%s is not formatted Go: %v", name, err)
		}
	}
	text, _ := os.ReadFile(filepath.Join(dir, "go.mod"))
	if mod, err := modfile.Parse("go.mod", text, nil); err != nil || len(sources) == 0 || mod.Module.Mod.Path != module || mod.Require[0].Mod.Version != "v0.1.0" {
		t.Errorf("%d sources, %v:\n%s", len(sources), err, text)
	}
}

func TestGamesPlay(t *testing.T) {
	t.Parallel()
	const name = "Zoë's {{Game}} & co"
	for _, lang := range []string{"go", "lua", "js", "ts"} {
		dir := filepath.Join(t.TempDir(), name)
		if err := Game(dir, lang, Module{Require: "v0.1.0"}); err != nil {
			t.Fatal(err)
		}
		wantGo(t, dir, "example.com/zo-s-game-co")
		g := enginetest.Start(t, jengine.WithProject(os.DirFS(dir)), jengine.WithScripts(lua.New(), ts.New()))
		input.From(g.Host).Press(input.Right)
		if g.Frames(30); g.GameName() != name || lang != "go" && g.Output.String() != "coins: 1\n" {
			t.Errorf("%s: %q printed %q", lang, g.GameName(), &g.Output)
		}
	}
}

func TestGoPackageIsNamedForItsFolder(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(t.TempDir(), "jengine-cool_fx")
	if err := Package(dir, "go", Module{Path: "example.org/fx", Require: "v0.1.0"}); err != nil {
		t.Fatal(err)
	}
	wantGo(t, dir, "example.org/fx")
	if text, _ := os.ReadFile(filepath.Join(dir, "package.go")); !strings.Contains(string(text), `Namespace("CoolFx", "coolfx_")`) {
		t.Errorf("%s", text)
	}
}

func TestRefusalsWriteNothing(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "main.go"), []byte("mine"), 0o666); err != nil {
		t.Fatal(err)
	}
	for want, err := range map[string]error{
		"main.go is there already": Game(dir, "go", Module{}),
		"use go, lua, js or ts":    Game(dir, "rust", Module{}),
		"malformed import path":    Game(filepath.Join(dir, "a"), "go", Module{Path: "a\nb"}),
		"use go, script or asset":  Package(filepath.Join(dir, "a"), "full", Module{}),
		"not a package name":       Package(filepath.Join(dir, "a b"), "script", Module{}),
		`Go package "3d"`:          Package(filepath.Join(dir, "3d"), "go", Module{}),
		`Go package "map"`:         Package(filepath.Join(dir, "map"), "go", Module{}),
	} {
		enginetest.Contains(t, err, want)
	}
	entries, _ := os.ReadDir(dir)
	if text, _ := os.ReadFile(filepath.Join(dir, "main.go")); len(entries) != 1 || string(text) != "mine" {
		t.Errorf("the folder holds %v", entries)
	}
}

func TestGitIgnoresTheProgramThatGoBuilds(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	if err := Game(dir, "go", Module{Path: "example.org/race/v2"}); err != nil {
		t.Fatal(err)
	}
	if text, _ := os.ReadFile(filepath.Join(dir, ".gitignore")); !strings.HasPrefix(string(text), "/race\n") {
		t.Errorf("%s", text)
	}
}
