// Sunset Coast is an arcade racer on the scaler package, scripted in Lua: fifteen stages in a pyramid of forks,
// with five goals. Steer with the arrows or a stick; up is the throttle, down the brake, and shift changes gear.
// On a touch screen a tap starts it, and the scene has a stick and pedals.
package main

import (
	"embed"
	"flag"

	"github.com/jengine-go/jengine"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/text"
	"github.com/jengine-go/jengine/package/ui"
	"github.com/jengine-go/jengine/package/window"
	"github.com/jengine-go/jengine/scaler"
	"github.com/jengine-go/jengine/script/lua"
)

//go:generate go run ../internal/racerart sunset
//go:embed project.jengine assets
var files embed.FS

func main() {
	autopilot := flag.Bool("autopilot", false, "skip the title and let the autopilot drive")
	route := flag.String("route", "LRRL", "the autopilot's `branches`, as the letters L and R")
	flags := jengine.ParseFlags()
	flags.Main(options(*autopilot, *route)...)
}

func options(autopilot bool, route string) []jengine.Option {
	opts := []jengine.Option{
		jengine.WithProject(files),
		jengine.WithScripts(lua.New()),
		jengine.WithPackages(scaler.New(), text.New(), ui.New(), window.New()),
	}
	if !autopilot {
		return opts
	}
	// The game's scene learns of the autopilot from its scene argument, so start in a scene that only passes one on.
	startAutopilot := func(h *pack.Host) error {
		return pack.GoWith(h, "scenes/sunset.scene", scaler.Autopilot{Route: route})
	}
	return append(opts, jengine.WithStartScene("autopilot"), jengine.WithScene("autopilot", startAutopilot))
}
