// Platformer is Fox Trot, a game of four levels in plain Go: it has no scene files and links no script VM.
//
// Run with the arrows, A and D or a gamepad, jump with Space or the pad's A, drop through a plank with Down, and
// pause with Escape or Start. Hold R, Backspace or the pad's X to rewind up to five seconds.
// A touch screen has a stick, and buttons to jump, rewind and pause. Each level's best time is saved.
//
// The levels and the sprites are text, under assets. The scenery and the sounds are made by code.
package main

import (
	"embed"

	"github.com/jengine-go/jengine"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/text"
	"github.com/jengine-go/jengine/package/ui"
	"github.com/jengine-go/jengine/package/window"
)

//go:embed project.jengine assets
var files embed.FS

func main() { jengine.Main(options()...) }

// options puts the game together: its art and sounds, the title scene, and a scene for each course.
func options() []jengine.Option {
	opts := []jengine.Option{
		jengine.WithProject(files),
		jengine.WithPackages(pack.Func(loadSprites), pack.Func(loadSounds), text.New(), ui.New(), window.New()),
		jengine.WithScene("title", title),
	}
	for i, c := range courses() {
		opts = append(opts, jengine.WithScene(c.scene, func(h *pack.Host) error { return play(h, i) }))
	}
	return opts
}
