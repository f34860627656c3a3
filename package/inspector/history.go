package inspector

import (
	"time"

	pack "github.com/jengine-go/jengine/package"
)

const (
	keptFrames = 180
	keptErrors = 100
)

// history is what has happened lately.
type history struct {
	frames []frameView
	errors []errorView
}

// frameView is in milliseconds.
type frameView struct {
	Length float64 `json:"length"`
	Work   float64 `json:"work"` // from FrameStart to FrameEnd
}

type errorView struct {
	Frame int    `json:"frame"`
	Text  string `json:"text"`
}

func (in *Inspector) installHistory() {
	h := in.host
	var start time.Time
	pack.FrameStart.On(h, func(float64) { start = time.Now() })
	pack.FrameEnd.On(h, func(dt float64) {
		in.frames = keep(in.frames, frameView{dt * 1000, time.Since(start).Seconds() * 1000}, keptFrames)
	})
	pack.Failed.On(h, func(err error) { in.errors = keep(in.errors, errorView{h.Frame(), err.Error()}, keptErrors) })
}

// keep appends an item, and drops the oldest beyond a limit.
func keep[T any](list []T, item T, limit int) []T {
	if len(list) == limit {
		list = list[:copy(list, list[1:])]
	}
	return append(list, item)
}
