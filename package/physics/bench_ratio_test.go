//go:build unix

package physics_test

import (
	"slices"
	"syscall"
	"testing"
)

func processorTime(b *testing.B) float64 {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		b.Fatal(err)
	}
	return float64(usage.Utime.Nano() + usage.Stime.Nano())
}

// BenchmarkTenTimesTheBodies reports the processor time of a frame of 10,000 bodies over that of 1,000 at the same
// density. The two take turns, ten small frames to one large, and the median counts.
func BenchmarkTenTimesTheBodies(b *testing.B) {
	small, large := gas(b, 1000), gas(b, 10000)
	var ratios []float64
	for b.Loop() {
		begun := processorTime(b)
		small.Frames(10)
		middle := processorTime(b)
		large.Frames(1)
		ratios = append(ratios, 10*(processorTime(b)-middle)/(middle-begun))
	}
	slices.Sort(ratios)
	b.ReportMetric(ratios[len(ratios)/2], "10k/1k")
}
