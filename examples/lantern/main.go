// Lantern is a game for two on a split screen, in plain Go. Light the crypt's four braziers by standing at them, and
// then meet at the seal in its middle. Shades rise from the graves: a lantern's beam burns them, and so does a flare.
// A keeper who falls gets up again at the other's touch.
//
// One keeper walks with WASD and flares with Space, and the other has the arrows and Enter. Each can use a gamepad
// instead: the left stick walks, the right one aims, and A flares. With -autopilot the game plays itself.
//
// It shows most of the manual's page on drawing. The cameras are in views.go, the shader in ripple.go, the minimap in
// minimap.go and the panels in hud.go. The level and the sprites are text, under assets.
package main

import (
	"embed"
	"flag"

	"github.com/jengine-go/jengine"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/light"
	"github.com/jengine-go/jengine/package/window"
)

//go:embed project.jengine assets
var files embed.FS

func main() {
	autopilot := flag.Bool("autopilot", false, "skip the title and let the autopilot play both keepers")
	flags := jengine.ParseFlags()
	start, control := "title", readControls
	if *autopilot {
		start, control = "play", pilot
	}
	flags.Main(options(start, control)...)
}

// options puts the game together, to begin in the scene start. control says what each keeper does.
func options(start string, control controller) []jengine.Option {
	return []jengine.Option{
		jengine.WithProject(files),
		jengine.WithPackages(light.New(), pack.Func(loadArt), pack.Func(loadSounds), pack.Func(addRipple), window.New()),
		jengine.WithScene("title", title),
		jengine.WithScene("play", func(h *pack.Host) error { return play(h, control) }),
		jengine.WithStartScene(start),
	}
}
