// Contraption is a game of rigid bodies, all in Lua and scene files. Drive a truck over a seesaw and a bridge that breaks,
// set off the wrecking ball, and get through the tower to the flag. The arrow keys drive, and the pointer drags loose things.
//
// Start reading at assets/scenes/main.scene. Each part of the course has a short script or a prefab of its own.
package main

import (
	"embed"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/package/rigid"
	"github.com/jengine-go/jengine/package/text"
	"github.com/jengine-go/jengine/package/ui"
	"github.com/jengine-go/jengine/package/window"
	"github.com/jengine-go/jengine/script/lua"
)

//go:embed project.jengine assets
var files embed.FS

// options is the whole game but for its window, so that tests can start it too.
func options() []jengine.Option {
	return []jengine.Option{
		jengine.WithProject(files),
		jengine.WithScripts(lua.New()),
		jengine.WithPackages(rigid.New(), text.New(), ui.New()),
	}
}

func main() { jengine.Main(append(options(), jengine.WithPackages(window.New()))...) }
