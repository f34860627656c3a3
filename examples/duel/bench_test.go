package main

import (
	"testing"
	"time"

	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	"github.com/jengine-go/jengine/net"
	"github.com/jengine-go/jengine/net/rollback"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
)

// With these, the rival's input comes eight ticks after it was guessed. The metric ticks-undone/op shows that it does.
const (
	benchLag        = 70 * time.Millisecond
	benchInputDelay = 3
)

// BenchmarkFrame times one client's frame in a match, up to the picture's triangles, against a frame on the sofa in the same run.
// The rival rests, so that every guess is right, or wiggles a stick, so that every frame rewinds.
func BenchmarkFrame(b *testing.B) {
	b.Run("plain", func(b *testing.B) { benchmarkFrame(b, 0) })
	b.Run("rewind", func(b *testing.B) { benchmarkFrame(b, 0.05) })
}

func benchmarkFrame(b *testing.B, wiggle float64) {
	sofa := enginetest.Start(b, options()...)
	tb := sitDown(b, settings{goals: 1000, seconds: 10_000}, net.BadLine{Delay: benchLag})
	timed, rival := tb.clients[0], tb.clients[1]
	for _, client := range tb.clients {
		client.Report(rollback.From(client.Host).SetInputDelay(benchInputDelay))
	}
	tb.step() // in which the clients bind their actions
	var online, local time.Duration
	frame := func() {
		rival.Report(input.From(rival.Host).Drive("east", wiggle*float64(1+rival.Frame()%12)))
		tb.rooms.Step()
		rival.Step(pack.FixedStep)
		online += timeFrame(timed)
		local += timeFrame(sofa)
	}
	for range 120 { // until the kick-off has passed
		frame()
	}

	online, local = 0, 0
	undone := stats(timed).Rerun
	for b.Loop() {
		frame()
	}
	b.ReportMetric(float64(online)/float64(b.N), "ns/op")
	b.ReportMetric(float64(online)/float64(local), "sofa-frames/op")
	b.ReportMetric(float64(stats(timed).Rerun-undone)/float64(b.N), "ticks-undone/op")
}

func timeFrame(g *enginetest.Game) time.Duration {
	began := time.Now()
	g.Step(pack.FixedStep)
	return time.Since(began)
}
