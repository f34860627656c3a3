package lua_test

import (
	"context"
	"runtime"
	"testing"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/lua"
)

func loaded(b *testing.B, src string) script.VM {
	vm, err := lua.New().Open(script.NewRegistry())
	must(b, err)
	b.Cleanup(vm.Close)
	must(b, vm.Load("t.lua", []byte(src)))
	return vm
}

func BenchmarkCallContext(b *testing.B) {
	const src = `function total(price, count) return price * count end`
	b.Run("baseline", func(b *testing.B) {
		total := loaded(b, src).Global("total")
		for b.Loop() {
			_, err := script.Call[float64](total, 2.5, 4.0)
			must(b, err)
		}
	})
	b.Run("jengine", func(b *testing.B) {
		total := loaded(b, src).Global("total")
		ctx, cancel := context.WithCancel(b.Context())
		defer cancel()
		for b.Loop() {
			_, err := script.CallContext[float64](ctx, total, 2.5, 4.0)
			must(b, err)
		}
	})
}

// BenchmarkWaitingCoroutine reports the memory that a coroutine holds while it waits.
func BenchmarkWaitingCoroutine(b *testing.B) {
	const count = 2000
	for _, place := range []struct{ name, body string }{{"plain", "wait(1)"}, {"pcall", "pcall(wait, 1)"}} {
		b.Run(place.name, func(b *testing.B) {
			vm := loaded(b, `function start(count) for i = 1, count do coroutine.wrap(function() `+place.body+` end)() end end`)
			var held int64
			for b.Loop() {
				before := liveBytes()
				must(b, script.Do(vm.Global("start"), count))
				held = liveBytes() - before
				vm.Advance(1)
			}
			b.ReportMetric(float64(held)/count, "B/coroutine")
		})
	}
}

func liveBytes() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}
