// Party shows packages that are written as scripts: assets/plugins/party.lua and assets/plugins/score.ts.
// An entity's script in the other language uses each. Click the balloons.
package main

import (
	"embed"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/package/window"
	"github.com/jengine-go/jengine/script/lua"
	"github.com/jengine-go/jengine/script/ts"
)

//go:embed project.jengine assets
var files embed.FS

// options is the whole game but for its window, so that tests can start it too.
func options() []jengine.Option {
	return []jengine.Option{
		jengine.WithProject(files),
		jengine.WithScripts(lua.New(), ts.New()),
	}
}

func main() { jengine.Main(append(options(), jengine.WithPackages(window.New()))...) }
