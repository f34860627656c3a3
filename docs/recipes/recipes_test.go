// Package recipes_test holds the code of docs/recipes.md. Each file has one recipe, and then its test.
// The recipes in Lua are in testdata, and must pass the same tests.
package recipes_test

import (
	"image"
	"os"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
	"github.com/jengine-go/jengine/script/lua"
)

// starter makes an engine that has a recipe as its first scene, and runs the frame that loads it.
type starter func(more ...jengine.Option) *enginetest.Game

// inGoAndLua runs one test on a recipe's Go scene, and again on a scene whose one entity has the recipe's script.
func inGoAndLua(t *testing.T, scene func(*pack.Host) error, script string, test func(*testing.T, starter)) {
	t.Helper()
	source, err := os.ReadFile("testdata/" + script)
	if err != nil {
		t.Fatal(err)
	}
	project := enginetest.Assets(map[string]string{
		"scenes/main.scene": `{"entities": [{"components": {"script": {"path": "recipe.lua"}}}]}`,
		"recipe.lua":        string(source),
	})
	for language, options := range map[string][]jengine.Option{
		"Go":  {jengine.WithScene("main", scene)},
		"Lua": {project, jengine.WithScripts(lua.New()), jengine.WithStartScene("main")},
	} {
		t.Run(language, func(t *testing.T) {
			t.Parallel()
			test(t, func(more ...jengine.Option) *enginetest.Game {
				g := enginetest.Start(t, append(options, more...)...)
				g.StartSyncTest() // a recipe must be fit to rewind
				g.Frames(1)
				return g
			})
		})
	}
}

// positionOf returns where the entity with a name is.
func positionOf(g *enginetest.Game, name string) pack.Vec {
	return transform.From(g.Host).Of(g.Find(name)).Position
}

// hold keeps some buttons down for a number of frames.
func hold(g *enginetest.Game, frames int, buttons ...input.Button) {
	input.From(g.Host).Press(buttons...)
	g.Frames(frames)
	input.From(g.Host).Release(buttons...)
}

// shows reports whether the last frame has a colour anywhere in an area of the screen.
func shows(g *enginetest.Game, want pack.Color, area image.Rectangle) bool {
	picture := render.From(g.Host).Screenshot()
	wanted := picture.ColorModel().Convert(want)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if picture.At(x, y) == wanted {
				return true
			}
		}
	}
	return false
}
