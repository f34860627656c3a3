package pack

// maxTimerCalls bounds how often one timer fires in a frame, so that a tiny interval cannot hang the game.
const maxTimerCalls = 100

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
	mostCalls := maxTimerCalls
	if seconds <= 0 {
		mostCalls = 1
	}
	var timer *Listener
	timer = h.listeners.ofTimers().add(h.owner, "timer", 0, func(float64) {
		for calls := 0; h.Time()+timeSlack >= timer.due && timer.Active(); calls++ {
			if calls == mostCalls { // the calls that are still owed are dropped
				timer.due = h.Time() + seconds
				return
			}
			timer.due += seconds
			fn()
		}
	})
	timer.due = h.Time() + seconds
	return timer
}
