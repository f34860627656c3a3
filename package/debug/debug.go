// Package debug is an overlay for looking into a running game.
//
//	F1  shows or hides the overlay
//	F2  pauses or resumes, while it is shown
//	F3  runs one frame, of exactly one fixed step, and pauses again
//	F4  pauses, and goes back one frame
//
// The overlay has the frame rate and a graph of frame times, the entity count, the time that each system takes,
// watched values, and the end of the log, where scripts' errors and warnings are. While it is shown, packages draw
// their own marks, such as colliders, through [pack.DebugInspect] and [pack.DebugDraw].
//
// The frame's number is [pack.Host.FramesPlayed], which stands still in a pause.
//
// The dearest systems are listed, as many as fit in the top half of the screen. Times are means over half a second,
// and a system's includes the hooks that it emits. They are only drawn: nothing that a game can read depends on them.
//
// While the overlay is shown it keeps a [History] of the last ten seconds, and the time for that is listed as its own.
// F4 goes back through it, and playing goes on from there. Only what [pack.Host.Snapshot] holds goes back. A frame that
// cannot be captured is skipped, and the overlay says why.
//
// The keys work in every game. For a release, turn them off with the project's setting "debug_keys": false, or in Go
// by clearing [Overlay].Keys. The pause is the game's own, so scripts get paused_update in it.
// Without the packages render and hud nothing is drawn, and the rest works.
package debug

import (
	"slices"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/hud"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/render"
)

// Name is the package's name.
const Name = "jengine-debug"

const (
	// drawPriority puts the overlay late in PhasePostRender, after the game's own drawing.
	drawPriority = 1000

	// maxWatched is the most labels that Watch keeps.
	maxWatched = 16
)

// Overlay is the package's Go API.
type Overlay struct {
	// Keys says whether F1 to F4 work. The setting "debug_keys" gives its first value.
	Keys bool

	host    *pack.Host
	meter   meter
	history *History
	watches watches

	controls
	latestControls controls // as they were last set, for after a restore
	pendingBack    int      // steps back that wait for the frame to end
}

// controls is how the overlay has been set. Snapshots hold it only so that a frame can be run again: it does not go back
// with the game.
type controls struct {
	shown        bool `keep:"memory"`
	pendingSteps int  `keep:"memory"` // asked for and not yet begun
	ownsPause    bool `keep:"memory"` // the overlay, rather than the game, has paused
}

// watches is the watched values. They go back with the game, but the sync test ignores them, as they may be real times.
type watches struct {
	list [maxWatched]watch `keep:"-"` // a free place has no value
}

type watch struct{ label, value string }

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
	o := &Overlay{Keys: true, host: h}
	o.history = newHistory(h, o)
	o.installRewinding()
	if err := pack.Setting(h, "debug_keys", &o.Keys); err != nil {
		return err
	}
	buttons := input.From(h)
	pack.FrameStart.On(h, func(dt float64) {
		if buttons != nil && o.Keys {
			o.readKeys(buttons)
		}
		if o.shown && !h.Rerunning() {
			o.meter.sample(h, dt)
		}
		if o.pendingSteps > 0 && dt > 0 {
			o.beginStep(dt)
		}
		o.latestControls = o.controls
	})
	pack.SceneLeave.On(h, func(string) { o.watches = watches{} })
	renderer := render.From(h)
	text := hud.From(h)
	if renderer != nil && text != nil {
		h.System("overlay", pack.PhasePostRender, drawPriority, func(float64) {
			if o.shown {
				o.draw(renderer, text)
			}
		})
	}
	o.registerCommands()
	pack.Provide(h, o)
	return nil
}

func (o *Overlay) readKeys(buttons *input.State) {
	if buttons.Pressed("f1") {
		o.SetShown(!o.shown)
	}
	if o.shown && buttons.Pressed("f2") {
		o.ownsPause = !o.host.Paused()
		o.host.SetPaused(o.ownsPause)
	}
	if o.shown && buttons.Pressed("f3") {
		o.Step()
	}
	// In a recording of the first rules F4 was only the game's key.
	if o.shown && buttons.Pressed("f4") && o.host.Rules() > pack.RulesPlatform {
		o.StepBack()
	}
}

// installRewinding declares the overlay's state, and carries out steps back.
func (o *Overlay) installRewinding() {
	h := o.host
	pack.Keep(h, "controls", &o.controls)
	pack.Keep(h, "watches", &o.watches)
	pack.Restored.On(h, func(struct{}) {
		if !h.Rerunning() {
			o.controls = o.latestControls
		}
	})
	pack.BetweenFrames.On(h, func(struct{}) {
		for ; o.pendingBack > 0; o.pendingBack-- {
			h.Report(o.history.stepBack())
		}
	})
}

// Shown reports whether the overlay is on.
func (o *Overlay) Shown() bool { return o.shown }

// SetShown turns the overlay on or off. Turning it off ends a pause that it began.
func (o *Overlay) SetShown(on bool) {
	if on == o.shown {
		return
	}
	o.shown = on
	o.meter = meter{}
	if !on && o.ownsPause {
		o.pendingSteps = 0
		o.ownsPause = false
		o.host.SetPaused(false)
	}
	o.latestControls = o.controls
	pack.DebugInspect.Emit(o.host, on)
}

// Step makes the next frame exactly one fixed step long, and leaves the game paused after it.
func (o *Overlay) Step() {
	o.pendingSteps++
	o.ownsPause = o.ownsPause || !o.host.Paused()
	o.latestControls = o.controls
}

// StepBack pauses the game, and as the next frame ends puts it one frame back, if the [History] reaches so far.
func (o *Overlay) StepBack() {
	o.ownsPause = o.ownsPause || !o.host.Paused()
	o.latestControls = o.controls
	o.host.SetPaused(true)
	if !o.host.Rerunning() {
		o.pendingBack++
	}
}

// beginStep runs as a frame of dt real seconds starts. It resumes the game, scales time so that the frame is exactly
// one fixed step long, and arranges to pause again at the frame's end.
func (o *Overlay) beginStep(dt float64) {
	h := o.host
	gameTimeScale := h.TimeScale()
	o.pendingSteps--
	h.SetPaused(false)
	h.SetTimeScale(pack.FixedStep / dt)

	// The frame has worked out its length before its first fixed step. The time scale is put back then, so that the
	// game sees its own, or at the frame's end if no step ran.
	var beforeStep, atFrameEnd *pack.Listener
	restoreTimeScale := func(float64) {
		beforeStep.Cancel()
		atFrameEnd.Cancel()
		h.SetTimeScale(gameTimeScale)
	}
	beforeStep = pack.BeforeFixedUpdate.On(h, restoreTimeScale)
	atFrameEnd = pack.FrameEnd.On(h, restoreTimeScale)

	var pause *pack.Listener
	pause = pack.FrameEnd.On(h, func(float64) {
		pause.Cancel()
		h.SetPaused(true)
	})
}

// Watch shows a value on the overlay under a label, until the scene ends. An empty value removes it.
// The first 16 labels are kept.
func (o *Overlay) Watch(label, value string) {
	list := o.watches.list[:]
	place := slices.IndexFunc(list, func(w watch) bool { return w.label == label && w.value != "" })
	if place < 0 {
		place = slices.IndexFunc(list, func(w watch) bool { return w.value == "" })
	}
	if place >= 0 {
		list[place] = watch{label: label, value: value}
	}
}
