package main

import (
	"fmt"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/storage"
)

// record is what is saved for each course.
type record struct{ Seconds float64 }

// bestTime returns a course's saved time, if it has one. A save that cannot be read is reported, and counts as none.
func bestTime(h *pack.Host, c course) (seconds float64, ok bool) {
	var best record
	found, err := storage.Load(h, "best-"+c.scene, &best)
	h.Report(err)
	return best.Seconds, found
}

func saveBestTime(h *pack.Host, c course, seconds float64) {
	h.Report(storage.Save(h, "best-"+c.scene, record{Seconds: seconds}))
}

// formatTime writes a time in minutes, seconds and tenths, as in 1:02.3.
func formatTime(seconds float64) string {
	tenths := int(seconds * 10)
	return fmt.Sprintf("%d:%02d.%d", tenths/600, tenths/10%60, tenths%10)
}
