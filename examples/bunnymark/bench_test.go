package main

import (
	"testing"

	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	"github.com/jengine-go/jengine/package/render"
)

// BenchmarkFrame is the engine's share of the work, from entities to the sorted list, with no window.
func BenchmarkFrame(b *testing.B) {
	g := enginetest.Start(b)
	populate(g.Host, 50_000)
	frame := func() {
		g.Frames(1)
		render.From(g.Host).List()
	}
	frame()
	frame()
	b.ReportAllocs()
	for b.Loop() {
		frame()
	}
}
