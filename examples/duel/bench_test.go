package main

import (
	"testing"
	"time"

	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	"github.com/jengine-go/jengine/net"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
)

// eightTicksLate is the delay, each way, at which the rival's input comes eight ticks after it was guessed.
const eightTicksLate = 60 * time.Millisecond

// BenchmarkFrame times one client's frame in a match, up to the picture's triangles, against a frame on the sofa in the same run.
// The rival rests, so that every guess is right, or wiggles a stick, so that every frame rewinds.
func BenchmarkFrame(b *testing.B) {
	for _, rival := range []struct {
		name   string
		wiggle float64
	}{{"plain", 0}, {"rewind", 0.05}} {
		b.Run(rival.name, func(b *testing.B) {
			sofa := enginetest.Start(b, options()...)
			tb := sitDown(b, settings{goals: 1000, seconds: 10_000}, net.BadLine{Delay: eightTicksLate})
			tb.playUntil(b, "play", func(client *enginetest.Game) bool { return stats(client).Confirmed > 120 })
			sofa.Frames(120)

			var online, local time.Duration
			before := stats(tb.clients[0])
			for frame := 0; b.Loop(); frame++ {
				if err := input.From(tb.clients[1].Host).Drive("east", rival.wiggle*float64(1+frame%12)); err != nil {
					b.Fatal(err)
				}
				tb.rooms.Step()
				tb.clients[1].Step(pack.FixedStep)
				online += timeFrame(tb.clients[0])
				local += timeFrame(sofa)
			}
			frames := float64(b.N)
			b.ReportMetric(float64(online)/frames, "ns/op")
			b.ReportMetric(float64(online)/float64(local), "sofa-frames/op")
			b.ReportMetric(float64(stats(tb.clients[0]).Rerun-before.Rerun)/frames, "ticks-undone/op")
			b.ReportMetric(float64(stats(tb.clients[0]).Rewinds-before.Rewinds)/frames, "rewinds/op")
		})
	}
}

func timeFrame(g *enginetest.Game) time.Duration {
	began := time.Now()
	g.Step(pack.FixedStep)
	return time.Since(began)
}
