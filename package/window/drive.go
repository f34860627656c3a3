package window

import (
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	pack "github.com/jengine-go/jengine/package"
)

// driver is the engine's [pack.Driver].
type driver struct{ *Window }

// Drive opens the window and runs one frame for each that the monitor shows.
func (w driver) Drive(ctx context.Context, step func(dt float64) bool) error {
	size := w.host.Size()
	scale := w.scale
	if !(scale > 0) {
		scale = fittingScale(size)
	}
	ebiten.SetWindowSize(max(int(size.X*scale), 1), max(int(size.Y*scale), 1))
	ebiten.SetWindowTitle(w.shownTitle())
	ebiten.SetFullscreen(w.fullscreen)
	if !w.fixed {
		ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	}
	ebiten.SetTPS(ebiten.SyncWithFPS)

	var pace pacer
	defer w.playSound(ctx)()
	started := false
	w.open = true
	err := ebiten.RunGame(&game{window: w.Window, shortcuts: true, step: func() bool {
		started = true
		if fullscreenKey() {
			w.SetFullscreen(!w.Fullscreen())
		}
		return ctx.Err() == nil && step(pace.next(time.Now()))
	}})
	w.open = false
	switch {
	case err == nil || errors.Is(err, ebiten.Termination):
		return nil
	case !started:
		return fmt.Errorf("no window could be opened: is there a display? Run with -headless to go without one (%w)", err)
	}
	return fmt.Errorf("the window failed: %w", err)
}

func fittingScale(game pack.Vec) float64 {
	monitor := ebiten.Monitor()
	if monitor == nil {
		return 1
	}
	width, height := monitor.Size()
	return max(math.Floor(0.85*min(float64(width)/game.X, float64(height)/game.Y)), 1)
}

// pacer measures frames. On a 60 Hz monitor they jitter around one fixed step, and would run now none and now
// two; so a time close to a step is taken as exactly one, and the difference is carried forward.
type pacer struct {
	last    time.Time
	carried float64
}

func (p *pacer) next(now time.Time) float64 {
	dt := pack.FixedStep
	if !p.last.IsZero() {
		dt = now.Sub(p.last).Seconds() + p.carried
	}
	p.last, p.carried = now, 0
	if math.Abs(dt-pack.FixedStep) < pack.FixedStep/4 {
		p.carried, dt = dt-pack.FixedStep, pack.FixedStep
	}
	return dt
}
