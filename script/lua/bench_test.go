package lua_test

import (
	"runtime"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/lua"
	glua "github.com/yuin/gopher-lua"
)

const (
	commandLoop = `function run() for i = 1, 1000 do Body.move(i, 1.5, 2.5) end end`
	updateOnce  = `local age = 0 function update(e, dt) age = age + dt end`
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
	vm, err := lua.New().Open(reg)
	must(tb, err)
	must(tb, vm.Load("loop.lua", []byte(src)))
	return vm.Global("run")
}

func BenchmarkCommandLua(b *testing.B) {
	var sum float64
	b.Run("baseline", func(b *testing.B) {
		l := glua.NewState()
		defer l.Close()
		l.SetGlobal("Body", l.SetFuncs(l.NewTable(), map[string]glua.LGFunction{"move": func(l *glua.LState) int {
			sum += float64(l.CheckNumber(1) + l.CheckNumber(2) + l.CheckNumber(3))
			return 0
		}}))
		must(b, l.DoString(commandLoop))
		run := l.GetGlobal("run")
		for b.Loop() {
			l.Push(run)
			must(b, l.PCall(0, 0, nil))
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
	g := enginetest.Start(tb, enginetest.Assets(map[string]string{"a.lua": src}), jengine.WithScripts(lua.New()))
	g.Frames(1)
	for range count {
		g.Spawn(pack.Script{Path: "a.lua"})
	}
	return g
}

func BenchmarkUpdateLua(b *testing.B) {
	b.Run("baseline", func(b *testing.B) {
		l := glua.NewState()
		defer l.Close()
		top, err := l.LoadString(updateOnce)
		must(b, err)
		updates, ids := make([]glua.LValue, instances), make([]glua.LValue, instances)
		for i := range updates {
			l.Push(top)
			must(b, l.PCall(0, 0, nil))
			updates[i], ids[i] = l.GetGlobal("update"), glua.LNumber(i)
		}
		var dt glua.LValue = glua.LNumber(pack.FixedStep)
		runtime.GC()
		for b.Loop() {
			for i, update := range updates {
				l.Push(update)
				l.Push(ids[i])
				l.Push(dt)
				must(b, l.PCall(2, 0, nil))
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
	src := `function run() for i = 1, 100 do Body.move(1000.5, 1.5, 2.5) end end`
	run := commandLoopOf(t, new(float64), src)
	if got := testing.AllocsPerRun(5, func() { _ = run.Invoke(nil, nil) }); got > 10 {
		t.Errorf("100 commands made %v allocations", got)
	}
	g := crowd(t, 500, `function update(e, dt) end`)
	if got := testing.AllocsPerRun(5, func() { g.Frames(1) }); got > 50 {
		t.Errorf("500 updates made %v allocations", got)
	}
}
