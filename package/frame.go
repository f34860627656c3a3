package pack

import "errors"

// Step runs one frame of dt real seconds, of which at most 0.25 count. While loads hold back the first scene,
// it only draws. It does nothing once the host is closed. Do not call it inside a query loop.
func (h *Host) Step(dt float64) {
	if h.closed {
		return
	}
	if h.clock.isInFrame() {
		h.Report(errors.New("a frame was stepped from inside a frame"))
		return
	}
	dt = limited(dt, maxFrame)
	h.world.Unwind(0) // a command that was called between frames may have panicked in a loop
	h.runPosted()
	if h.closed {
		return
	}
	h.clock.setInFrame(true)
	defer h.leaveFrame()
	if !h.finishLoading() {
		Loading.Emit(h, h.loads.progress())
		h.draw(0)
		return
	}

	h.scenes.switchIfAsked(h.sceneHandle)
	FrameStart.Emit(h, dt)
	h.RunPhase(PhasePreUpdate, h.clock.gameSeconds(dt))
	elapsed := h.clock.gameSeconds(dt) // again, since a system may have paused the game or changed its speed
	if h.Paused() {
		PausedUpdate.Emit(h, dt)
	} else {
		h.clock.runFixedSteps(elapsed, h.fixedStep)
		h.update(elapsed)
	}
	h.draw(elapsed)
	FrameEnd.Emit(h, dt)
	h.clock.countFrame()
}

func (h *Host) fixedStep() {
	BeforeFixedUpdate.Emit(h, FixedStep)
	FixedUpdate.Emit(h, FixedStep)
	AfterFixedUpdate.Emit(h, FixedStep)
}

func (h *Host) update(dt float64) {
	h.clock.advance(dt)
	BeforeUpdate.Emit(h, dt)
	Update.Emit(h, dt)
	h.listeners.runTimers(dt)
	h.RunPhase(PhaseScriptExec, dt)
	h.RunPhase(PhasePhysics, dt)
	h.RunPhase(PhasePostPhysics, dt)
	AfterUpdate.Emit(h, dt)
	h.RunPhase(PhaseAnimation, dt)
}

func (h *Host) draw(dt float64) {
	h.RunPhase(PhasePreRender, dt)
	Render.Emit(h, h.Alpha())
	h.RunPhase(PhaseRender, dt)
	h.RunPhase(PhasePostRender, dt)
}

// leaveFrame carries out a Close that was called during the frame.
func (h *Host) leaveFrame() {
	h.clock.setInFrame(false)
	if h.closeAfterFrame {
		h.Close()
	}
}

// Quit asks whatever runs the frames to stop after this one.
func (h *Host) Quit() { h.quit = true }

// Quitting reports whether Quit or Close has been called.
func (h *Host) Quitting() bool { return h.quit || h.loads.failed() }
