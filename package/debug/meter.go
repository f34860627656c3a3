package debug

import (
	"sort"
	"strings"
	"time"

	pack "github.com/jengine-go/jengine/package"
)

const (
	graphFrames   = 120 // how many of the latest frames the graph shows
	periodSeconds = 0.5 // times are means over a period this long, so that they hold still enough to read
)

// meter turns the host's running totals into times for one frame.
type meter struct {
	frameTimes []float64    // in seconds, oldest first
	fps        float64      // over the last period
	systems    []systemCost // over the last period, slowest first

	// The period that is being measured.
	startTotals map[string]time.Duration // each system's total when it began; nil before the first sample
	frames      int
	seconds     float64
}

// systemCost is the mean time that a system or a hook's listeners take in a frame.
type systemCost struct {
	name     string
	perFrame time.Duration
}

// sample counts a frame of dt seconds, and works out new means when a period is up.
func (m *meter) sample(h *pack.Host, dt float64) {
	dropped := max(len(m.frameTimes)+1-graphFrames, 0)
	m.frameTimes = append(m.frameTimes[dropped:], dt)
	if m.startTotals != nil {
		m.frames++
		m.seconds += dt
	}
	// While there is nothing to show, as when the overlay has just opened, a period ends at once.
	if m.seconds < periodSeconds && m.systems != nil {
		return
	}
	m.endPeriod(h.Profile())
}

// endPeriod works out the means of the period from the host's totals, and starts the next one.
func (m *meter) endPeriod(profile []pack.Timing) {
	totals := map[string]time.Duration{}
	m.systems = nil
	for _, timing := range profile {
		name := systemName(timing)
		totals[name] += timing.Spent
		if spent := timing.Spent - m.startTotals[name]; m.startTotals != nil && spent > 0 {
			m.systems = append(m.systems, systemCost{name: name, perFrame: spent / time.Duration(m.frames)})
		}
	}
	sort.SliceStable(m.systems, func(i, j int) bool { return m.systems[i].perFrame > m.systems[j].perFrame })
	if m.seconds > 0 {
		m.fps = float64(m.frames) / m.seconds
	}
	m.startTotals = totals
	m.frames = 0
	m.seconds = 0
}

// systemName gives a short name for a row, such as "transform follow", or "camera" where the owner's is the same.
func systemName(t pack.Timing) string {
	owner := strings.TrimPrefix(strings.TrimPrefix(t.Owner, "package "), "jengine-")
	if owner == t.Name {
		return owner
	}
	return owner + " " + t.Name
}
