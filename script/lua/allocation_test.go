package lua_test

import (
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/lua"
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

func crowd(tb testing.TB, count int, src string) *enginetest.Game {
	g := enginetest.Start(tb, enginetest.Assets(map[string]string{"a.lua": src}), jengine.WithScripts(lua.New()))
	g.Frames(1)
	for range count {
		g.Spawn(pack.Script{Path: "a.lua"})
	}
	return g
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
