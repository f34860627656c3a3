// Package gameplay holds the small rules that most games share.
//
//   - [Health], with a grace time after a hit, and the hooks [Hurt], [Healed] and [Died].
//   - [Machine], a state machine, with [OnState] and the hook [StateChanged].
//   - [Lifespan], which fades an entity out and destroys it.
//   - [Offscreen], which notices an entity leaving the screen.
//   - [Tween], which changes anything smoothly along an [Easing].
//   - Timers: Timer.after and Timer.every are the scripts' [pack.Host.After] and [pack.Host.Every].
//
// All of them run on game time, so they stop in a pause. A script's timers and callbacks end when the script
// does. The package needs no renderer: without one nothing fades, and the screen is the world from (0, 0).
//
// # Real time
//
// For a pause menu, a timer or a tween can ignore pause and time scale. In Go, use [pack.Host.AfterRealTime],
// [pack.Host.EveryRealTime] or a [Tween] with RealTime. In a script, give the option real_time:
//
//	Game.pause(true)
//	Tween.fade_to(menu, 1, 0.2, { real_time = true })
//	Timer.after(3, function() Game.pause(false) end, { real_time = true })
//
// Real time is the sum of the seconds that frames are stepped with, at most 0.25 for each. It is not the wall clock, so
// replays and snapshots hold. These timers and tweens run as a frame starts, before the fixed steps and any update.
//
// # Snapshots and saves
//
// A snapshot rewinds all of these. Offscreen reads the camera's view and the entity's shape, not the picture, so it is the
// same in a tick that draws nothing.
//
// A save keeps the components as they are, and no state is entered again. It keeps the progress of [System.MoveTo],
// [System.FadeTo] and the scripts' Tween.to, move_to and fade_to, with their ids. It holds no function, so timers,
// [Tween.Start], Tween.value, [OnState] and a tween's Done are lost, unless the scene's function or on_reload sets them up again.
// A MoveTo or FadeTo that the scene's function starts again, with the same timing, keeps its Done and goes on from the save.
package gameplay

import (
	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/transform"
)

// Name is the package's name.
const Name = "jengine-gameplay"

// timeTolerance, in seconds, absorbs rounding in sums of frame times, so that nothing ends a frame late.
const timeTolerance = 1e-9

// System is the package's Go API.
type System struct {
	host             *pack.Host
	transforms       *transform.System
	machines         *ecs.Store[Machine]
	stateChangeDepth int // how deeply state changes are nested
	tweens           runningTweens
	views            []pack.Rect // reused, so that looking for the screen does not allocate
}

// From returns the engine's gameplay system, or nil if it has none.
func From(h *pack.Host) *System { return pack.Get[*System](h) }

// New returns the package.
func New() pack.Package {
	return pack.New(pack.Meta{
		Name: Name, Version: pack.Version, Description: "Health, state machines, lifespans, timers, tweens and leaving the screen.",
		Dependencies: []string{transform.Name},
	}, install)
}

func install(h *pack.Host) error {
	s := &System{host: h, transforms: transform.From(h)}
	s.installHealth()
	s.installMachine()
	s.installLifespan()
	s.installOffscreen()
	s.registerTimerCommands()
	s.keepTweens()
	s.registerTweenCommands()
	pack.Provide(h, s)
	return nil
}
