// Package soak plays an example for 100,000 frames, nearly half an hour of play, and reports whether its memory grows.
package soak

import (
	"io"
	"log/slog"
	"math"
	"runtime"
	"testing"

	"github.com/jengine-go/jengine"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/storage"
)

const (
	framesPerSample = 1000
	// framesPerPicture is how often the picture is composed, as a window would in every frame.
	framesPerPicture = 10
)

// Run plays a game, and fails if that reports an error. A game that quits plays on.
//
// What a game holds rises and falls with its scenes, but a leak raises the least that it ever holds. So the metric "growth" is the
// least live heap of the last 20,000 frames, as a multiple of the least from frame 10,000 to 30,000. The metric "KiB" is the latter.
func Run(b *testing.B, opts ...jengine.Option) {
	quiet := []jengine.Option{
		jengine.WithOutput(io.Discard), jengine.WithLogger(slog.New(slog.DiscardHandler)), jengine.WithPackages(storage.Use(storage.Memory())),
	}
	for b.Loop() {
		eng, err := jengine.New(append(quiet, opts...)...)
		if err != nil {
			b.Fatal(err)
		}
		h := eng.Host()
		h.Report(h.WaitForLoads(b.Context()))
		play(h, 10_000)
		early := leastHeapOver(h, 20_000)
		play(h, 50_000)
		late := leastHeapOver(h, 20_000)
		b.ReportMetric(early/1024, "KiB")
		b.ReportMetric(late/early, "growth")
		if err := h.Err(); err != nil {
			b.Error(err)
		}
		eng.Close()
	}
}

func play(h *pack.Host, frames int) {
	for frame := range frames {
		h.Step(pack.FixedStep)
		if frame%framesPerPicture == 0 {
			render.From(h).Picture()
		}
	}
}

// leastHeapOver plays some frames, and returns the least of its samples of the live heap.
func leastHeapOver(h *pack.Host, frames int) float64 {
	least := math.Inf(1)
	for range frames / framesPerSample {
		play(h, framesPerSample)
		least = min(least, LiveHeap())
	}
	return least
}

// LiveHeap returns the bytes that the process is using, without its garbage.
func LiveHeap() float64 {
	runtime.GC()
	runtime.GC() // what pools and weak pointers held goes in the second
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}
