package window

import (
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
)

// monitorShare is the most of the monitor's width or height that a window takes by default. The rest leaves room for
// its title bar and the desktop's panels.
const monitorShare = 0.85

// driver is the engine's [pack.Driver].
type driver struct{ *Window }

// Drive opens the window and runs one frame for each that the monitor shows.
func (d driver) Drive(ctx context.Context, step func(dt float64) bool) error {
	d.applyOptions()
	ebiten.SetTPS(ebiten.SyncWithFPS)
	stopSound := d.playSound(ctx)
	defer stopSound()

	var pace pacer
	var closing closeRequests
	started := false
	stepByClock := func() bool { return step(pace.next(time.Now())) }
	runFrame := func() bool {
		started = true
		if fullscreenShortcutPressed() {
			d.SetFullscreen(!d.Fullscreen())
		}
		if ctx.Err() != nil {
			return false
		}
		defer d.applyLook()
		if closing.follow(input.Closing.HasListeners(d.host), ebiten.IsWindowBeingClosed()) {
			return d.stepToClose(stepByClock)
		}
		return stepByClock()
	}
	d.open = true
	err := ebiten.RunGame(&game{window: d.Window, fullscreenShortcuts: true, step: runFrame})
	d.open = false
	switch {
	case err == nil || errors.Is(err, ebiten.Termination):
		return nil
	case !started:
		return explainNoWindow(err)
	}
	return fmt.Errorf("the window failed: %w", err)
}

// applyOptions gives Ebitengine the size, title and mode of the window that it is about to open.
func (d driver) applyOptions() {
	size := d.host.Size()
	scale := d.scale
	if scale <= 0 || math.IsNaN(scale) {
		scale = fittingScale(size)
	}
	ebiten.SetWindowSize(max(int(size.X*scale), 1), max(int(size.Y*scale), 1))
	ebiten.SetWindowTitle(d.shownTitle())
	ebiten.SetFullscreen(d.fullscreen)
	d.applyLook()
	if !d.fixedSize {
		ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	}
}

// fittingScale returns the largest whole scale at which the game fits in monitorShare of the monitor, and at least 1.
func fittingScale(gameSize pack.Vec) float64 {
	monitor := ebiten.Monitor()
	if monitor == nil {
		return 1
	}
	width, height := monitor.Size()
	fullScale := min(float64(width)/gameSize.X, float64(height)/gameSize.Y)
	return max(math.Floor(monitorShare*fullScale), 1)
}

// maxJitter is how far, in seconds, a frame's time may be from one fixed step and still count as exactly one.
const maxJitter = pack.FixedStep / 4

// pacer measures the time between frames. On a 60 Hz monitor that jitters around one fixed step, so some frames would
// run no step and others two. The pacer rounds such a time to exactly one step, and carries the difference forward.
type pacer struct {
	last    time.Time
	carried float64 // seconds
}

// next returns the length in seconds of the frame that starts now.
func (p *pacer) next(now time.Time) float64 {
	dt := pack.FixedStep
	if !p.last.IsZero() {
		dt = now.Sub(p.last).Seconds() + p.carried
	}
	p.last = now
	if jitter := dt - pack.FixedStep; math.Abs(jitter) < maxJitter {
		p.carried = jitter
		return pack.FixedStep
	}
	p.carried = 0
	return dt
}
