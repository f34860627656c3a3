// Package debug is an overlay for looking into a running game.
//
//	F1  shows or hides the overlay
//	F2  pauses or resumes, while it is shown
//	F3  runs one frame, of exactly one fixed step, and pauses again
//
// The overlay has the frame rate and a graph of frame times, the entity count, the time that each system takes,
// watched values, and the end of the log, where scripts' errors and warnings are. While it is shown, packages draw
// their own marks, such as colliders, through [pack.DebugInspect] and [pack.DebugDraw].
//
// The dearest systems are listed, as many as fit in the top half of the screen. Times are means over half a second,
// and a system's includes the hooks that it emits. They are only drawn: nothing that a game can read depends on them.
//
// The keys work in every game. For a release, turn them off with the project's setting "debug_keys": false, or in Go
// by clearing [Overlay].Keys. The pause is the game's own, so scripts get paused_update in it.
// Without the packages render and hud nothing is drawn, and the rest works.
package debug

import (
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/hud"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/script"
)

// Name is the package's name.
const Name = "jengine-debug"

// Overlay is the package's Go API.
type Overlay struct {
	// Keys says whether F1, F2 and F3 work. The setting "debug_keys" gives its first value.
	Keys bool

	host    *pack.Host
	shown   bool
	watched map[string]string
	meter   meter

	steps    int  // asked for and not yet begun
	pausedBy bool // the overlay, rather than the game, has paused
}

// From returns the engine's overlay, or nil if it has none.
func From(h *pack.Host) *Overlay { return pack.Get[*Overlay](h) }

// New returns the package.
func New() pack.Package {
	return pack.New(pack.Meta{
		Name: Name, Version: pack.Version, Description: "An overlay on F1: timings, the log, colliders, pause and single step.",
		Optional: []string{input.Name, render.Name, hud.Name},
	}, install)
}

func install(h *pack.Host) error {
	o := &Overlay{Keys: true, host: h, watched: map[string]string{}}
	if err := pack.Setting(h, "debug_keys", &o.Keys); err != nil {
		return err
	}
	in := input.From(h)
	pack.FrameStart.On(h, func(dt float64) {
		if in != nil && o.Keys {
			o.readKeys(in)
		}
		if o.shown {
			o.meter.sample(h, dt)
		}
		if o.steps > 0 && dt > 0 {
			o.beginStep(dt)
		}
	})
	pack.SceneLeave.On(h, func(string) { clear(o.watched) })
	if renderer, text := render.From(h), hud.From(h); renderer != nil && text != nil {
		h.System("overlay", pack.PhasePostRender, 1000, func(float64) {
			if o.shown {
				o.draw(renderer, text)
			}
		})
	}
	o.registerCommands()
	pack.Provide(h, o)
	return nil
}

func (o *Overlay) readKeys(in *input.State) {
	if in.Pressed("f1") {
		o.SetShown(!o.shown)
	}
	if o.shown && in.Pressed("f2") {
		o.pausedBy = !o.host.Paused()
		o.host.SetPaused(o.pausedBy)
	}
	if o.shown && in.Pressed("f3") {
		o.Step()
	}
}

// Shown reports whether the overlay is on.
func (o *Overlay) Shown() bool { return o.shown }

// SetShown turns the overlay on or off. Turning it off ends a pause that it began.
func (o *Overlay) SetShown(on bool) {
	if on == o.shown {
		return
	}
	if o.shown, o.meter = on, (meter{}); !on && o.pausedBy {
		o.steps, o.pausedBy = 0, false
		o.host.SetPaused(false)
	}
	pack.DebugInspect.Emit(o.host, on)
}

// Step makes the next frame exactly one fixed step long, and leaves the game paused after it.
func (o *Overlay) Step() {
	o.steps++
	o.pausedBy = o.pausedBy || !o.host.Paused()
}

func (o *Overlay) beginStep(dt float64) {
	h, usual := o.host, o.host.TimeScale()
	o.steps--
	h.SetPaused(false)
	h.SetTimeScale(pack.FixedStep / dt)
	// The frame has worked out its length by then, so the game sees its own time scale.
	var restore [2]*pack.Listener
	undo := func(float64) {
		restore[0].Cancel()
		restore[1].Cancel()
		h.SetTimeScale(usual)
	}
	restore = [2]*pack.Listener{pack.BeforeFixedUpdate.On(h, undo), pack.FrameEnd.On(h, undo)}
	var pause *pack.Listener
	pause = pack.FrameEnd.On(h, func(float64) {
		pause.Cancel()
		h.SetPaused(true)
	})
}

// Watch shows a value on the overlay under a label, until the scene ends. An empty value removes it.
// The first 16 labels are kept.
func (o *Overlay) Watch(label, value string) {
	if value == "" {
		delete(o.watched, label)
	} else if _, known := o.watched[label]; known || len(o.watched) < maxWatched {
		o.watched[label] = value
	}
}

func (o *Overlay) registerCommands() {
	p := o.host.Commands().Namespace("Debug", "debug_")
	script.Command1(p, "set_shown(on)", "Turns the overlay on or off.", func(on bool) error { o.SetShown(on); return nil })
	script.Query0(p, "shown()", "Whether the overlay is on.", func() (bool, error) { return o.shown, nil })
	script.Command0(p, "step()", "Runs one frame of one fixed step, and then pauses.", func() error { o.Step(); return nil })
	script.Command1(p, "log(value)", "Writes a line to the log, which the overlay shows.", func(value any) error {
		o.host.Logger().Info(describe(value))
		return nil
	})
	script.Command2(p, "watch(label, value?)", "Shows a value on the overlay until the scene ends. nil removes it.", func(label string, value any) error {
		o.Watch(label, describe(value))
		return nil
	})
}
