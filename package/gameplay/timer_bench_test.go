package gameplay_test

import (
	"fmt"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	"github.com/jengine-go/jengine/script/lua"
)

// BenchmarkScaleTimers runs a second of frames over the timers of a script. Work that is linear costs each timer the same.
func BenchmarkScaleTimers(b *testing.B) {
	for _, load := range []struct{ name, start string }{
		{"waiting", `Timer.after(1e9, function() end)`},
		{"repeating", `Timer.every(1 + i % 500 / 50, function() end)`},
		{"chained", `local function again() Timer.after(1 + i % 500 / 50, again) end again()`},
	} {
		for _, n := range []int{1000, 10_000, 100_000} {
			b.Run(fmt.Sprint(load.name, "/", n), func(b *testing.B) {
				source := fmt.Sprintf("function init() for i = 1, %d do %s end end", n, load.start)
				g := enginetest.Start(b, enginetest.Assets(map[string]string{"a.lua": source}), jengine.WithScripts(lua.New()))
				g.Call("entity_spawn", map[string]any{"components": map[string]any{"script": map[string]any{"path": "a.lua"}}})
				g.Frames(11 * 60) // until every timer has fired once, and the same share of them fires in each second
				for b.Loop() {
					g.Frames(60)
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*n), "ns/timer")
			})
		}
	}
}
