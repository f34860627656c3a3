package main

import (
	"io"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/examples/internal/soak"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/replay"
)

// BenchmarkLiveHeap reports the memory in use after 100,000 frames, as a multiple of that after 10,000.
// Each way of playing is a round that ends at the title.
func BenchmarkLiveHeap(b *testing.B) {
	for _, way := range []struct {
		name  string
		round func(p *player)
	}{
		{"waiting", func(p *player) { p.Frames(1000) }},
		{"winning", func(p *player) {
			for _, route := range []func(){p.meadow, p.ridge, p.lake, p.downs} {
				p.tap(p.jump)
				route()
			}
			p.tap(p.jump)
		}},
		{"losing and restarting", func(p *player) {
			p.tap(p.down, p.jump)
			p.finish("Out of hearts")
			p.tap(p.jump, p.pause, p.down, p.jump, p.pause, p.down, p.down, p.jump)
		}},
	} {
		b.Run(way.name, func(b *testing.B) {
			for b.Loop() {
				p := start(b, keyboard())
				heapAt := func(frame int) float64 {
					for p.Frame() < frame {
						if way.round(p); p.Scene() != "title" {
							b.Fatalf("the round ended in %q", p.Scene())
						}
						render.From(p.Host).List()
					}
					return soak.LiveHeap()
				}
				early := heapAt(10_000)
				b.ReportMetric(early/1024, "KiB")
				b.ReportMetric(heapAt(100_000)/early, "growth")
			}
		})
	}
}

// BenchmarkRecord times frames of the first level, with the hero running to and fro.
func BenchmarkRecord(b *testing.B) {
	play := func(b *testing.B, opts ...jengine.Option) {
		p := start(b, keyboard(), opts...)
		p.tap(p.jump)
		for frame := 0; b.Loop(); frame++ {
			if frame%30 == 0 {
				p.hold(p.left, frame%60 != 0)
				p.hold(p.right, frame%60 == 0)
			}
			p.Frames(1)
		}
	}
	b.Run("baseline", func(b *testing.B) { play(b) })
	b.Run("jengine", func(b *testing.B) { play(b, jengine.WithPackages(replay.Record(io.Discard))) })
}
