package pack

import "errors"

// Step runs one frame of dt real seconds, of which at most 0.25 count. While loads hold back the first scene,
// it only draws. It does nothing once the host is closed. Do not call it inside a query loop.
func (h *Host) Step(dt float64) { h.runFrame(limited(dt, maxFrame), true) }

// Tick runs a frame of exactly [FixedStep] with no drawing: it leaves out [Render], [PhaseRender] and [PhasePostRender].
// A game that rewinds, or runs on a server, is driven in ticks. Call [Host.Draw] between them for a picture.
func (h *Host) Tick() { h.runFrame(FixedStep, false) }

// Draw runs what [Host.Tick] leaves out, for the game as it stands, with no time passing. Call it between frames.
func (h *Host) Draw() {
	if h.canRun() {
		h.inFrame(func() { h.draw(0) })
	}
}

// FramesRun returns the number of frames that have been run since [Loaded]. Unlike [Host.Frame] it is never rewound,
// so the game must not depend on it.
func (h *Host) FramesRun() int { return h.framesRun }

func (h *Host) canRun() bool {
	if h.clock.isInFrame() && !h.closed {
		h.Report(errors.New("a frame was stepped from inside a frame"))
		return false
	}
	return !h.closed
}

func (h *Host) runFrame(dt float64, drawn bool) {
	if !h.canRun() {
		return
	}
	h.world.Unwind(0) // a command that was called between frames may have panicked in a loop
	if h.syncTest.isCorrecting() {
		h.inFrame(func() { h.frame(dt, drawn) })
		return
	}
	h.runPosted()
	if h.closed {
		return
	}
	if !h.loads.hasGameStarted() || !h.syncTest.isOn() {
		h.inFrame(func() { h.frame(dt, drawn) })
	} else {
		h.runFrameTwice(dt, drawn)
	}
	if h.loads.hasGameStarted() && !h.closed {
		BetweenFrames.Emit(h, struct{}{})
	}
}

// frame is the order of a frame.
func (h *Host) frame(dt float64, drawn bool) {
	if !h.finishLoading() {
		Loading.Emit(h, h.loads.progress())
		h.prepareAndDraw(0, drawn)
		return
	}
	h.scenes.switchIfAsked(dt, h.sceneHandle)
	FrameStart.Emit(h, dt)
	h.finishAsync()
	h.listeners.runRealTimers(dt)
	h.RunPhase(PhasePreUpdate, h.clock.gameSeconds(dt))
	elapsed := h.clock.gameSeconds(dt) // again, since a system may have paused the game or changed its speed
	paused := h.Paused()
	if paused {
		PausedUpdate.Emit(h, dt)
	} else {
		h.clock.runFixedSteps(elapsed, h.fixedStep)
		h.update(elapsed)
	}
	h.prepareAndDraw(elapsed, drawn)
	FrameEnd.Emit(h, dt)
	h.clock.countFrame(paused)
	if !h.Rerunning() {
		h.framesRun++
	}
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
	h.listeners.runGameTimers(h.Time())
	h.RunPhase(PhaseScriptExec, dt)
	h.RunPhase(PhasePhysics, dt)
	h.RunPhase(PhasePostPhysics, dt)
	AfterUpdate.Emit(h, dt)
	h.RunPhase(PhaseAnimation, dt)
}

// prepareAndDraw runs PhasePreRender even in a tick: the camera moves there, and a game can depend on where it is.
func (h *Host) prepareAndDraw(dt float64, drawn bool) {
	h.RunPhase(PhasePreRender, dt)
	if drawn {
		h.draw(dt)
	}
}

func (h *Host) draw(dt float64) {
	Render.Emit(h, h.Alpha())
	h.RunPhase(PhaseRender, dt)
	h.RunPhase(PhasePostRender, dt)
}

// inFrame runs fn as a frame, and then carries out a Close that was called during it.
func (h *Host) inFrame(fn func()) {
	h.clock.setInFrame(true)
	defer func() {
		h.clock.setInFrame(false)
		if h.closeAfterFrame {
			h.Close()
		}
	}()
	fn()
}

// Quit asks whatever runs the frames to stop after this one.
func (h *Host) Quit() { h.quit = true }

// Quitting reports whether Quit or Close has been called.
func (h *Host) Quitting() bool { return h.quit || h.loads.failed() }
