// Virtue is Ashen Virtue, a role-playing game of eight virtues, a shrine, companions, a shop and a dungeon. It has
// no Go of its own: its world and story are the tables in assets/data, and its screens are JavaScript.
package main

import (
	"embed"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/package/light"
	"github.com/jengine-go/jengine/package/text"
	"github.com/jengine-go/jengine/package/ui"
	"github.com/jengine-go/jengine/package/window"
	"github.com/jengine-go/jengine/realm"
	"github.com/jengine-go/jengine/script/js"
)

//go:generate go run ../internal/realmart

//go:embed project.jengine assets
var files embed.FS

func main() { jengine.Main(options()...) }

func options() []jengine.Option {
	return []jengine.Option{
		jengine.WithProject(files),
		jengine.WithScripts(js.New()),
		jengine.WithPackages(light.New(), realm.New(), text.New(), ui.New(), window.New()),
	}
}
