package window

import (
	"time"

	"github.com/hajimehoshi/ebiten/v2"
)

// Game returns the engine as an [ebiten.Game], for a program that calls ebiten.RunGame itself or nests the engine
// in a game of its own. Update reads input and steps one tick, and returns [ebiten.Termination] once the game has
// quit. The window's options, its fullscreen keys, sound and closing the engine are left to the caller.
func (w *Window) Game() ebiten.Game {
	var pace pacer
	return &game{window: w, step: func() bool {
		if tps := ebiten.TPS(); tps > 0 {
			w.host.Step(1 / float64(tps))
		} else {
			w.host.Step(pace.next(time.Now()))
		}
		return !w.host.Quitting()
	}}
}

// game is the engine as an [ebiten.Game].
type game struct {
	window              *Window
	step                func() bool // runs one frame, and reports whether to go on
	fullscreenShortcuts bool        // the window handles Alt+Enter, so the game must not see that Enter
}

func (g *game) Update() error {
	if devices := g.window.devices; devices != nil {
		enterIsShortcut := g.fullscreenShortcuts && ebiten.IsKeyPressed(ebiten.KeyAlt)
		devices.poll(enterIsShortcut)
	}
	if !g.step() {
		return ebiten.Termination
	}
	return nil
}

func (g *game) Draw(screen *ebiten.Image) {
	g.window.painter.paint(screen)
	Drawn.Emit(g.window.host, screen)
}

func (g *game) Layout(int, int) (width, height int) {
	size := g.window.host.Size()
	return int(size.X), int(size.Y)
}
