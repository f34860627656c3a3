// Breakout is a small finished game. Its paddle and ball are a Go package, court, and its rules are a script:
// the same rules exist in Lua and in JavaScript, and -lang picks one.
// On a touch screen the paddle follows a finger, and a tap serves.
package main

import (
	"embed"
	"flag"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/examples/breakout/court"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/text"
	"github.com/jengine-go/jengine/package/ui"
	"github.com/jengine-go/jengine/package/window"
	"github.com/jengine-go/jengine/script/js"
	"github.com/jengine-go/jengine/script/lua"
)

//go:embed project.jengine assets
var files embed.FS

func main() {
	lang := flag.String("lang", "lua", "the language of the rules: lua or js")
	flags := jengine.ParseFlags()
	flags.Main(options(*lang)...)
}

// options puts the game together, with the rules script of a language: "lua" or "js".
func options(lang string) []jengine.Option {
	return []jengine.Option{
		jengine.WithProject(files),
		jengine.WithScripts(lua.New(), js.New()),
		jengine.WithPackages(court.New(), text.New(), ui.New(), window.New()),
		jengine.WithScene("game", func(h *pack.Host) error {
			_, err := h.SpawnPrefab("prefabs/game.prefab", pack.Script{Path: pack.Asset("scripts/rules." + lang)})
			return err
		}),
	}
}
