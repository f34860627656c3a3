package main

import (
	"embed"
	"errors"
	"flag"

	"github.com/jengine-go/jengine"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/light"
	"github.com/jengine-go/jengine/package/snapshot"
	"github.com/jengine-go/jengine/package/storage"
	"github.com/jengine-go/jengine/package/swarm"
	"github.com/jengine-go/jengine/package/text"
	"github.com/jengine-go/jengine/package/ui"
	"github.com/jengine-go/jengine/package/window"
)

//go:embed project.jengine assets
var files embed.FS

func main() {
	autopilot := flag.Bool("autopilot", false, "let the game play itself")
	flags := jengine.ParseFlags()
	if *autopilot {
		flags.Main(append(options(), jengine.WithPackages(pack.Func(addAutopilot), storage.Use(storage.Memory())))...)
		return
	}
	flags.Main(options()...)
}

// options puts the game together.
func options() []jengine.Option {
	return []jengine.Option{
		jengine.WithProject(files),
		jengine.WithPackages(light.New(), swarm.New(), text.New(), ui.New(), snapshot.New(), window.New()),
		jengine.WithPackages(pack.New(pack.Meta{Name: "delve"}, install)),
		jengine.WithScene("title", title),
		jengine.WithScene("play", play),
		jengine.WithScene("ending", ending),
	}
}

// install readies what every scene needs. A save holds the game's own components under the package's name and these.
func install(h *pack.Host) error {
	pack.KeepComponent[foe](h, "foe")
	pack.KeepComponent[brain](h, "brain")
	return errors.Join(loadArt(h), loadSounds(h), loadSettings(h))
}
