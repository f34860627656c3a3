package pack

// After calls fn once, when that much game time has passed.
func (h *Host) After(seconds float64, fn func()) *Listener {
	var timer *Listener
	timer = h.Every(seconds, func() {
		timer.Cancel()
		fn()
	})
	return timer
}

// Every calls fn each time that much game time has passed. It keeps its rate when frames are longer than
// that, up to 100 calls a frame. With zero seconds it calls once a frame.
func (h *Host) Every(seconds float64, fn func()) *Listener {
	var timer *Listener
	due := h.time + seconds
	timer = h.listen(&h.timers, "timer", 0, func(float64) {
		for calls := 0; h.time+slack >= due && !timer.ended(); calls++ {
			if calls == 100 || calls == 1 && seconds <= 0 {
				due = h.time + seconds
				return
			}
			due += seconds
			fn()
		}
	})
	return timer
}
