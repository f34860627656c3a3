package inspector

import (
	"slices"
	"time"

	pack "github.com/jengine-go/jengine/package"
)

const (
	keptFrames = 180 // three seconds at 60 Hz
	keptErrors = 100

	millisecondsPerSecond = 1000
)

// history is the latest frames and errors, oldest first.
type history struct {
	frames []frameView
	errors []errorView
}

// frameView is the times of one frame, in milliseconds.
type frameView struct {
	Length float64 `json:"length"` // as the engine counted it
	Work   float64 `json:"work"`   // the real time from FrameStart to FrameEnd
}

// errorView is an error that the engine has reported.
type errorView struct {
	Frame int    `json:"frame"` // as stateView.Frame
	Text  string `json:"text"`
}

// installHistory adds each frame and each error to the history.
func (in *Inspector) installHistory() {
	h := in.host
	var start time.Time
	pack.FrameStart.On(h, func(float64) { start = time.Now() })
	pack.FrameEnd.On(h, func(dt float64) {
		if h.Rerunning() {
			return
		}
		frame := frameView{Length: dt * millisecondsPerSecond, Work: time.Since(start).Seconds() * millisecondsPerSecond}
		in.frames = appendBounded(in.frames, frame, keptFrames)
	})
	pack.Failed.On(h, func(err error) {
		in.errors = appendBounded(in.errors, errorView{Frame: h.FramesPlayed(), Text: err.Error()}, keptErrors)
	})
}

// appendBounded appends an item. If the list has reached its limit, it first drops the oldest.
func appendBounded[T any](list []T, item T, limit int) []T {
	if len(list) == limit {
		list = slices.Delete(list, 0, 1)
	}
	return append(list, item)
}
