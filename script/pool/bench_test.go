package pool_test

import (
	"context"
	"errors"
	"testing"
	"testing/fstest"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/js"
	"github.com/jengine-go/jengine/script/lua"
	"github.com/jengine-go/jengine/script/pool"
)

// BenchmarkPoolCall sets a call through a pool beside a bare script.CallContext of a function that Go already holds.
// The function does next to nothing, so the difference is all that the pool costs.
func BenchmarkPoolCall(b *testing.B) {
	for _, language := range []struct {
		name, source string
		backend      script.Backend
	}{
		{"lua", "function add(a, b) return a + b end", lua.New()},
		{"js", "function add(a, b) { return a + b }", js.New()},
	} {
		file := "add." + language.name
		config := pool.Config{Backend: language.backend, Registry: script.NewRegistry()}
		p, err := pool.New(b.Context(), config, fstest.MapFS{file: {Data: []byte(language.source)}}, file)
		if err != nil {
			b.Fatal(err)
		}
		b.Cleanup(p.Close)
		throughPool := func(ctx context.Context) (float64, error) { return pool.Call[float64](ctx, p, "add", 1.0, 2.0) }

		b.Run(language.name+"/bare", func(b *testing.B) {
			err := p.Use(b.Context(), func(vm script.VM) error {
				add := vm.Global("add")
				for b.Loop() {
					wantThree(b)(script.CallContext[float64](b.Context(), add, 1.0, 2.0))
				}
				return nil
			})
			if err != nil {
				b.Fatal(err)
			}
		})
		b.Run(language.name+"/pool", func(b *testing.B) {
			for b.Loop() {
				wantThree(b)(throughPool(b.Context()))
			}
		})
		b.Run(language.name+"/parallel", func(b *testing.B) {
			b.RunParallel(func(pb *testing.PB) {
				ctx, cancel := context.WithCancel(b.Context()) // each request has its own
				defer cancel()
				for pb.Next() {
					wantThree(b)(throughPool(ctx))
				}
			})
		})
	}
}

func wantThree(b *testing.B) func(float64, error) {
	return func(sum float64, err error) {
		if sum != 3 || err != nil {
			b.Errorf("got %v, %v", sum, err)
		}
	}
}

// BenchmarkPoolReplace is a call that is stopped, and the next call, which has to wait for a new VM.
func BenchmarkPoolReplace(b *testing.B) {
	for name, backend := range map[string]script.Backend{"lua": lua.New(), "js": js.New()} {
		b.Run(name, func(b *testing.B) {
			config := pool.Config{Backend: backend, Registry: script.NewRegistry(), Size: 1}
			p, err := pool.New(b.Context(), config, nil)
			if err != nil {
				b.Fatal(err)
			}
			defer p.Close()
			for b.Loop() {
				if err := p.Use(b.Context(), func(script.VM) error { return script.ErrTimeout }); !errors.Is(err, script.ErrTimeout) {
					b.Fatal(err)
				}
			}
		})
	}
}
