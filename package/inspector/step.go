package inspector

import pack "github.com/jengine-go/jengine/package"

// minSteppedFrame is the shortest frame, in seconds, that the host's greatest time scale can stretch to a fixed step.
const minSteppedFrame = pack.FixedStep / 1000

// stepper lets single frames through a pause.
type stepper struct{ pendingSteps int }

// step pauses the game, and lets one frame through.
func (in *Inspector) step(struct{}) (struct{}, error) {
	in.host.SetPaused(true)
	in.pendingSteps++
	return struct{}{}, nil
}

// installStepper lifts the pause for one frame for each pending step. It sets the time scale so that the frame lasts
// 1/60 s, and so holds exactly one fixed step on any display.
func (in *Inspector) installStepper() {
	h := in.host
	var stepping bool     // this frame is being let through
	var gameScale float64 // the time scale to go back to
	var stepScale float64 // the time scale for this frame
	pack.FrameStart.On(h, func(dt float64) {
		if !h.Rerunning() { // or else the frame's first run has decided
			stepping = in.takeStep(dt)
		}
		if !stepping {
			return
		}
		gameScale = h.TimeScale()
		h.SetTimeScale(pack.FixedStep / dt)
		stepScale = h.TimeScale()
		h.SetPaused(false)
	})
	pack.FrameEnd.On(h, func(float64) {
		if !stepping {
			return
		}
		h.SetPaused(true)
		if h.TimeScale() == stepScale { // otherwise the game has just chosen a new one
			h.SetTimeScale(gameScale)
		}
	})
}

// takeStep reports whether a frame of dt seconds is to be let through, and counts it if so.
func (in *Inspector) takeStep(dt float64) bool {
	if !in.host.Paused() {
		in.pendingSteps = 0
	}
	if in.pendingSteps == 0 || dt < minSteppedFrame {
		return false
	}
	in.pendingSteps--
	return true
}
