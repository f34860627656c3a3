package hud_test

import (
	"fmt"
	"runtime"
	"testing"

	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	"github.com/jengine-go/jengine/package/hud"
	"github.com/jengine-go/jengine/package/render"
)

// showSizes starts an engine that draws a word at n sizes.
func showSizes(t testing.TB, n int) *enginetest.Game {
	g := startWithFont(t)
	for size := range n {
		g.Spawn(hud.Text{Text: "Score", Font: "go.ttf", Size: float64(1 + size), Anchor: render.TopLeft})
	}
	g.Frames(2)
	return g
}

func liveMegabytes() float64 {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc) / (1 << 20)
}

func TestEverySizeOnTheScreenStaysCached(t *testing.T) {
	g := showSizes(t, 100)
	if allocations := testing.AllocsPerRun(1, func() { g.Frames(100) }); allocations > 100 {
		t.Errorf("100 frames allocate %v times", allocations)
	}
}

func TestSizesThatAreNoLongerShownAreLetGo(t *testing.T) {
	g := startWithFont(t)
	before := liveMegabytes()
	e := g.Spawn()
	for size := 256.0; size > 150; size-- {
		g.Add(e, hud.Text{Text: "Score", Font: "go.ttf", Size: size, Anchor: render.TopLeft})
		g.Frames(1)
	}
	g.Frames(100)
	// All those sizes take about 35 MB.
	if held := liveMegabytes() - before; held > 25 {
		t.Errorf("%.0f MB are held", held)
	}
	runtime.KeepAlive(g)
}

func TestMeasuringDrawsNoLetters(t *testing.T) {
	g := startWithFont(t)
	before := liveMegabytes()
	for size := range 256 { // as a game does to find the size that fits
		if _, err := hud.From(g.Host).Measure(hud.Text{Text: "Game over", Font: "go.ttf", Size: float64(1 + size)}); err != nil {
			t.Fatal(err)
		}
	}
	if held := liveMegabytes() - before; held > 5 {
		t.Errorf("%.0f MB are held", held)
	}
	runtime.KeepAlive(g)
}

// BenchmarkScaleFontSizes draws a frame with text of many sizes. Work that is linear costs each size the same.
func BenchmarkScaleFontSizes(b *testing.B) {
	for _, n := range []int{20, 200} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			g := showSizes(b, n)
			b.ReportAllocs()
			for b.Loop() {
				g.Frames(1)
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*n), "ns/size")
		})
	}
}
