package js_test

import (
	"runtime"
	"testing"

	"github.com/dop251/goja"
	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/js"
)

const (
	commandLoop = `function run() { for (let i = 1; i <= 1000; i++) Body.move(i, 1.5, 2.5) }`
	updateOnce  = `let age = 0; function update(e, dt) { age += dt }`
	instances   = 10_000
)

func must(tb testing.TB, err error) {
	if err != nil {
		tb.Fatal(err)
	}
}

func commandLoopOf(tb testing.TB, sum *float64, src string) script.Func {
	reg := script.NewRegistry()
	script.Command3(reg.Package("body"), "body_move(e, x, y)", "", func(e, x, y float64) error { *sum += e + x + y; return nil })
	vm, err := js.New().Open(reg)
	must(tb, err)
	must(tb, vm.Load("loop.js", []byte(src)))
	return vm.Global("run")
}

func BenchmarkCommandJS(b *testing.B) {
	var sum float64
	b.Run("baseline", func(b *testing.B) {
		rt := goja.New()
		body := rt.NewObject()
		must(b, body.Set("move", func(call goja.FunctionCall) goja.Value {
			sum += call.Argument(0).ToFloat() + call.Argument(1).ToFloat() + call.Argument(2).ToFloat()
			return goja.Undefined()
		}))
		must(b, rt.Set("Body", body))
		_, err := rt.RunString(commandLoop)
		must(b, err)
		run, _ := goja.AssertFunction(rt.Get("run"))
		for b.Loop() {
			_, err := run(goja.Undefined())
			must(b, err)
		}
	})
	b.Run("jengine", func(b *testing.B) {
		run := commandLoopOf(b, &sum, commandLoop)
		for b.Loop() {
			must(b, run.Invoke(nil, nil))
		}
	})
}

func crowd(tb testing.TB, count int, src string) *enginetest.Game {
	g := enginetest.Start(tb, enginetest.Assets(map[string]string{"a.js": src}), jengine.WithScripts(js.New()))
	g.Frames(1)
	for range count {
		g.Spawn(pack.Script{Path: "a.js"})
	}
	return g
}

func BenchmarkUpdateJS(b *testing.B) {
	b.Run("baseline", func(b *testing.B) {
		rt := goja.New()
		program := goja.MustCompile("a.js", "(function() {"+updateOnce+"; return update })()", true)
		updates, ids := make([]goja.Callable, instances), make([]goja.Value, instances)
		for i := range updates {
			update, err := rt.RunProgram(program)
			must(b, err)
			updates[i], _ = goja.AssertFunction(update)
			ids[i] = rt.ToValue(i)
		}
		args := []goja.Value{nil, rt.ToValue(pack.FixedStep)}
		runtime.GC()
		for b.Loop() {
			for i, update := range updates {
				args[0] = ids[i]
				_, err := update(goja.Undefined(), args...)
				must(b, err)
			}
		}
	})
	b.Run("jengine", func(b *testing.B) {
		g := crowd(b, instances, updateOnce)
		runtime.GC()
		for b.Loop() {
			g.Frames(1)
		}
	})
}

func TestCallsDoNotAllocate(t *testing.T) {
	src := `function run() { for (var i = 0; i < 100; i++) Body.move(1000.5, 1.5, 2.5) }`
	run := commandLoopOf(t, new(float64), src)
	if got := testing.AllocsPerRun(5, func() { _ = run.Invoke(nil, nil) }); got > 10 {
		t.Errorf("100 commands made %v allocations", got)
	}
	g := crowd(t, 500, `function update(e, dt) {}`)
	if got := testing.AllocsPerRun(5, func() { g.Frames(1) }); got > 50 {
		t.Errorf("500 updates made %v allocations", got)
	}
}
