package inspector

import pack "github.com/jengine-go/jengine/package"

// minFrame is the shortest frame that the host's greatest time scale can stretch to a fixed step.
const minFrame = pack.FixedStep / 1000

// stepper lets single frames through a pause.
type stepper struct{ stepsOwed int }

// step pauses the game, and lets one frame through.
func (in *Inspector) step(struct{}) (struct{}, error) {
	in.host.SetPaused(true)
	in.stepsOwed++
	return struct{}{}, nil
}

// installStepper scales a stepped frame to 1/60 s, so that it holds exactly one fixed step on any display.
func (in *Inspector) installStepper() {
	h := in.host
	var stepping bool
	var usual, scaled float64
	pack.FrameStart.On(h, func(dt float64) {
		if !h.Paused() {
			in.stepsOwed = 0
		}
		if stepping = in.stepsOwed > 0 && dt >= minFrame; stepping {
			in.stepsOwed--
			usual = h.TimeScale()
			h.SetTimeScale(pack.FixedStep / dt)
			scaled = h.TimeScale()
			h.SetPaused(false)
		}
	})
	pack.FrameEnd.On(h, func(float64) {
		if !stepping {
			return
		}
		h.SetPaused(true)
		if h.TimeScale() == scaled { // otherwise the game has just chosen a new one
			h.SetTimeScale(usual)
		}
	})
}
