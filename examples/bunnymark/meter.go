package main

import (
	"fmt"
	"runtime"
	"slices"
	"time"
)

// framesKept is how many of the latest frames the medians are taken over. It is odd, so that one sample is in the middle.
const framesKept = 61

// meter records the time and the allocations between start and stop, once a frame.
type meter struct {
	began time.Time
	stats runtime.MemStats

	milliseconds, allocations []float64 // one for each of the latest frames
}

func (m *meter) start() {
	runtime.ReadMemStats(&m.stats)
	m.began = time.Now()
}

func (m *meter) stop() {
	elapsed := time.Since(m.began)
	mallocsBefore := m.stats.Mallocs
	runtime.ReadMemStats(&m.stats)
	m.milliseconds = appendSample(m.milliseconds, elapsed.Seconds()*1000)
	m.allocations = appendSample(m.allocations, float64(m.stats.Mallocs-mallocsBefore))
}

// String gives the medians.
func (m *meter) String() string {
	return fmt.Sprintf("%6.2f ms, %g allocations", median(m.milliseconds), median(m.allocations))
}

// appendSample adds a sample, and keeps only the latest framesKept.
func appendSample(samples []float64, sample float64) []float64 {
	samples = append(samples, sample)
	oldest := max(len(samples)-framesKept, 0)
	return samples[oldest:]
}

func median(samples []float64) float64 {
	sorted := slices.Sorted(slices.Values(samples))
	return sorted[len(sorted)/2]
}
