package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	"github.com/jengine-go/jengine/script/js"
	"github.com/jengine-go/jengine/script/lua"
)

func TestOpensAProjectOrALoneScript(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	if err := os.MkdirAll(filepath.Join(folder, "assets", "scenes"), 0o755); err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{
		"project.jengine":          `{"name": "demo"}`,
		"assets/scenes/main.scene": `{"entities": [{"name": "Scene", "components": {"script": {"path": "say.js"}}}]}`,
		"assets/say.js":            `function init(e) { print(Entity.name(e)) }`,
		"assets/say.lua":           `function init(e) print(Entity.name(e)) end`,
	} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	for path, want := range map[string]string{".": "Scene\n", "project.jengine": "Scene\n", "assets/say.js": "Main\n", "assets/say.lua": "Main\n"} {
		opts, err := open(filepath.Join(folder, path))
		if err != nil {
			t.Fatal(err)
		}
		g := enginetest.Start(t, append(opts, jengine.WithScripts(lua.New(), js.New()))...)
		if g.Frames(1); g.Output.String() != want {
			t.Errorf("%s printed %q, want %q", path, &g.Output, want)
		}
	}
	_, err := open(filepath.Join(folder, "gone.lua"))
	enginetest.Contains(t, err, "gone.lua")
}
