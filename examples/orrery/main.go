// Orrery shows how to write a package, and what the inspector makes of it. The package is in the folder orbit.
// Run it and open the address that it logs.
package main

import (
	"embed"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/examples/orrery/orbit"
	"github.com/jengine-go/jengine/package/inspector"
	"github.com/jengine-go/jengine/package/window"
)

//go:embed project.jengine assets
var files embed.FS

// options is the whole game but for its window, so that tests can start it too.
func options() []jengine.Option {
	return []jengine.Option{
		jengine.WithProject(files),
		jengine.WithPackages(orbit.New(), inspector.New()),
	}
}

func main() { jengine.Main(append(options(), jengine.WithPackages(window.New()))...) }
