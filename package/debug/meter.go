package debug

import (
	"cmp"
	"slices"
	"strings"
	"time"

	pack "github.com/jengine-go/jengine/package"
)

const (
	graphFrames = 120
	meanSeconds = 0.5
)

// meter turns the host's running totals into times for one frame.
type meter struct {
	recent  []float64 // frames' seconds, oldest first
	rate    float64
	systems []cost // dearest first

	totals  map[string]time.Duration // when the present span began
	frames  int
	seconds float64
}

type cost struct {
	name     string
	perFrame time.Duration
}

func (m *meter) sample(h *pack.Host, dt float64) {
	m.recent = append(m.recent[max(len(m.recent)+1-graphFrames, 0):], dt)
	if m.totals != nil {
		if m.frames, m.seconds = m.frames+1, m.seconds+dt; m.seconds < meanSeconds && m.systems != nil {
			return
		}
	}
	totals := map[string]time.Duration{}
	m.systems = nil
	for _, t := range h.Profile() {
		name := label(t)
		totals[name] += t.Spent
		if spent := t.Spent - m.totals[name]; m.totals != nil && spent > 0 {
			m.systems = append(m.systems, cost{name, spent / time.Duration(m.frames)})
		}
	}
	slices.SortStableFunc(m.systems, func(a, b cost) int { return cmp.Compare(b.perFrame, a.perFrame) })
	if m.seconds > 0 {
		m.rate = float64(m.frames) / m.seconds
	}
	m.totals, m.frames, m.seconds = totals, 0, 0
}

func label(t pack.Timing) string {
	owner := strings.TrimPrefix(strings.TrimPrefix(t.Owner, "package "), "jengine-")
	if owner == t.Name {
		return owner
	}
	return owner + " " + t.Name
}
