// Menus is the menus of a little game, Firefly Hill, in English, French, Japanese and Arabic. It shows every widget of
// package ui, and each works by mouse, touch, keyboard and gamepad.
//
//   - The home screen and the bag are scene files with Lua scripts, under assets.
//   - The settings screen is in settings_screen.go, and what it keeps between runs in settings.go.
//   - The journal, in journal.go, has a long list and a scroll area.
//   - The walk, in walk.go, has a HUD, touch controls and a dialogue.
//
// The words are in assets/translations. They were written and translated by a model.
package main

import (
	"embed"

	arabic "eliasnaur.com/font/noto/sans/arabic/regular"
	"github.com/hajimehoshi/ebiten/v2/examples/resources/fonts"

	"github.com/jengine-go/jengine"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/text"
	"github.com/jengine-go/jengine/package/ui"
	"github.com/jengine-go/jengine/package/window"
	"github.com/jengine-go/jengine/script/lua"
)

//go:embed project.jengine assets
var files embed.FS

func main() { jengine.Main(options()...) }

// options puts the game together.
func options() []jengine.Option {
	var chosen settings
	return []jengine.Option{
		jengine.WithProject(files),
		jengine.WithScripts(lua.New()),
		jengine.WithPackages(
			// Each character is drawn from the first font that has it. M+ has Latin letters too.
			text.New(text.WithFont("japanese", fonts.MPlus1pRegular_ttf), text.WithFont("arabic", arabic.TTF)),
			ui.New(),
			window.New(),
			pack.Func(loadArt),
			pack.Func(addNight),
			pack.Func(chosen.load),
		),
		jengine.WithScene("settings", func(h *pack.Host) error { return showSettings(h, &chosen) }),
		jengine.WithScene("journal", showJournal),
		jengine.WithScene("walk", func(h *pack.Host) error { return walk(h, &chosen) }),
		jengine.WithStartScene("home"),
	}
}
