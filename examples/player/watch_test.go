package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	"github.com/jengine-go/jengine/script/lua"
	"github.com/jengine-go/jengine/script/ts"
)

func TestWatchReloadsASavedScript(t *testing.T) {
	t.Parallel()
	for _, path := range []string{".", "project.jengine", "assets/say.lua"} {
		folder := t.TempDir()
		write := func(name, text string) {
			if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		if err := os.MkdirAll(filepath.Join(folder, "assets", "scenes"), 0o755); err != nil {
			t.Fatal(err)
		}
		write("project.jengine", `{"name": "demo"}`)
		write("assets/scenes/main.scene", `{"entities": [{"components": {"script": {"path": "say.lua"}}}]}`)
		write("assets/say.lua", `function init() state.word = "kept" end`)
		opts, err := open(filepath.Join(folder, path))
		if err != nil {
			t.Fatal(err)
		}
		g := enginetest.Start(t, append(opts, jengine.WithScripts(lua.New()), jengine.WithWatch(assetsFolder(filepath.Join(folder, path))))...)
		g.Frames(1)
		write("assets/say.lua", `function update() print("new", state.word) end`)
		for deadline := time.Now().Add(20 * time.Second); !strings.Contains(g.Output.String(), "new\tkept\n"); g.Frames(1) {
			if time.Sleep(5 * time.Millisecond); time.Now().After(deadline) {
				t.Fatalf("%s: the script was not reloaded: it printed %q", path, &g.Output)
			}
		}
	}
}

func TestWatchReloadsASavedPackage(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	if err := os.CopyFS(folder, os.DirFS("../party")); err != nil {
		t.Fatal(err)
	}
	opts, err := open(folder)
	if err != nil {
		t.Fatal(err)
	}
	g := enginetest.Start(t, append(opts, jengine.WithScripts(lua.New(), ts.New()), jengine.WithWatch(assetsFolder(folder)))...)
	g.Frames(1)
	g.Call("Score.add", 3)

	file := filepath.Join(folder, "assets", "plugins", "score.ts")
	source, err := os.ReadFile(file)
	if err == nil {
		err = os.WriteFile(file, []byte(strings.Replace(string(source), "=> state.points", "=> 100 * state.points", 1)), 0o644)
	}
	if err != nil {
		t.Fatal(err)
	}
	for deadline := time.Now().Add(20 * time.Second); g.Call("Score.points") != 300.0; g.Frames(1) {
		if time.Sleep(5 * time.Millisecond); time.Now().After(deadline) {
			t.Fatalf("the package was not reloaded with its state: the log has %q", &g.Logged)
		}
	}
}
