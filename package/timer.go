package pack

// After calls fn once, when that much game time has passed.
func (h *Host) After(seconds float64, fn func()) *Listener {
	return h.listeners.gameTimers().after(h.owner, h.Time(), seconds, fn)
}

// Every calls fn each time that much game time has passed. It keeps its rate when frames are longer than
// that, up to 100 calls a frame. With zero seconds it calls once a frame.
func (h *Host) Every(seconds float64, fn func()) *Listener {
	return h.listeners.gameTimers().every(h.owner, h.Time(), seconds, fn)
}

// AfterRealTime is [Host.After] for a pause menu: it ignores pause and time scale. It counts the seconds that frames are
// stepped with, and not the wall clock, so replays and snapshots hold. fn is called just after [FrameStart].
func (h *Host) AfterRealTime(seconds float64, fn func()) *Listener {
	return h.listeners.realTimers().after(h.owner, h.listeners.realNow(), seconds, fn)
}

// EveryRealTime is [Host.Every] in real time, as [Host.AfterRealTime] counts that.
func (h *Host) EveryRealTime(seconds float64, fn func()) *Listener {
	return h.listeners.realTimers().every(h.owner, h.listeners.realNow(), seconds, fn)
}
