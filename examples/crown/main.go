// Crown is Hollow Crown, a short quest on the realm package. Its world and story are the tables in assets/data,
// and its screens are Lua.
package main

import (
	"embed"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/package/light"
	"github.com/jengine-go/jengine/package/text"
	"github.com/jengine-go/jengine/package/ui"
	"github.com/jengine-go/jengine/package/window"
	"github.com/jengine-go/jengine/realm"
	"github.com/jengine-go/jengine/script/lua"
)

//go:generate go run ../internal/realmart -autumn

//go:embed project.jengine assets
var files embed.FS

func main() { jengine.Main(options()...) }

func options() []jengine.Option {
	return []jengine.Option{
		jengine.WithProject(files),
		jengine.WithScripts(lua.New()),
		jengine.WithPackages(light.New(), realm.New(), text.New(), ui.New(), window.New()),
	}
}
