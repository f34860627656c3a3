package window

import (
	"image"
	"math"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
)

// Game returns the engine as an [ebiten.Game], for a program that calls ebiten.RunGame itself or nests the engine
// in a game of its own. Update reads input and steps one tick, and returns [ebiten.Termination] once the game has
// quit. The window's options, its cursor, icon and vsync, its fullscreen keys, sound, a request to close the window, and
// closing the engine are left to the caller.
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

// Layout is given the window's size in device-independent pixels.
func (g *game) Layout(outsideWidth, outsideHeight int) (width, height int) {
	density := 1.0
	if monitor := ebiten.Monitor(); monitor != nil {
		density = monitor.DeviceScaleFactor()
	}
	pixels := image.Pt(int(math.Ceil(float64(outsideWidth)*density)), int(math.Ceil(float64(outsideHeight)*density)))
	size := g.window.painter.renderer.FitWindow(pixels)
	return size.X, size.Y
}
