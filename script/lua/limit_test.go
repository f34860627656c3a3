package lua_test

import (
	"errors"
	"testing"
	"time"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/lua"
)

// openWithHost opens a VM in which Host.apply(fn) calls fn, Host.shield(fn) does so and ignores its error, and
// Host.nap() takes a millisecond.
func openWithHost(t *testing.T, opts ...script.Option) script.VM {
	reg := script.NewRegistry()
	host := reg.Package("host")
	script.Command1(host, "host_apply(fn)", "", func(fn script.Func) error { return script.Do(fn) })
	script.Command1(host, "host_shield(fn)", "", func(fn script.Func) error {
		_ = script.Do(fn)
		return nil
	})
	script.Command0(host, "host_nap()", "", func() error {
		time.Sleep(time.Millisecond)
		return nil
	})
	vm, err := lua.New().Open(reg, opts...)
	must(t, err)
	t.Cleanup(vm.Close)
	must(t, vm.Load("lib.lua", []byte(`
		turns = 0
		function count() return turns end
		function spin() while true do turns = turns + 1 end end
		function burn(n) for i = 1, n do end end`)))
	return vm
}

func TestABudgetStopsAtOnePointWhateverTheClockDoes(t *testing.T) {
	t.Parallel()
	for src, want := range map[string]struct {
		place string
		turns int
	}{
		`spin()`:                                   {"lib.lua", 1599},
		`while true do pcall(spin) end`:            {"lib.lua", 1599},
		`xpcall(spin, function() end)`:             {"lib.lua", 1599},
		`coroutine.resume(coroutine.create(spin))`: {"lib.lua", 1596},
		`while true do Host.shield(spin) end`:      {"t.lua", 3200},
		`while true do turns = turns + 1 Host.apply(function() burn(500) end) Host.nap() end`: {"t.lua", 16},
		`local step = coroutine.wrap(function() while true do turns = turns + 1 coroutine.yield() end end)
		 while true do step() end`: {"t.lua", 470},
		`("a"):rep(60):find(("a*"):rep(30) .. "b")`: {"t.lua", 0},
		`local s = ("a"):rep(1e6)`:                  {"t.lua", 0},
	} {
		for _, timeout := range []time.Duration{0, time.Hour} {
			vm := openWithHost(t, script.WithTimeout(timeout), script.WithBudget(1000))
			err := vm.Load("t.lua", []byte(src))
			failure, ok := errors.AsType[*script.Error](err)
			if !ok || !errors.Is(err, script.ErrBudget) || failure.File != want.place || failure.Line == 0 {
				t.Errorf("%s gave %v, want ErrBudget at a line of %s", src, err, want.place)
			}
			turns, err := script.Call[int](vm.Global("count"))
			must(t, err)
			if turns != want.turns {
				t.Errorf("%s\n with a timeout of %v stopped after %d turns, want %d", src, timeout, turns, want.turns)
			}
		}
	}
}

func TestWhatABudgetCounts(t *testing.T) {
	t.Parallel()
	for src, stopped := range map[string]bool{
		`burn(7900)`: false, // each turn of burn is one instruction, of the 8,000 allowed
		`burn(8000)`: true,
		`burn(5000) return Host.apply(function() burn(2000) end)`:             false,
		`burn(5000) return Host.apply(function() burn(5000) end)`:             true,
		`Host.shield(spin) burn(7000)`:                                        false,
		`Host.shield(spin) Host.shield(spin) burn(1)`:                         true,
		`local s = ("a"):rep(2e5) for i = 1, 100 do s:find("a", i, true) end`: false,
		`local s = ("a"):rep(2e5) for i = 1, 100 do s:find("b", i, true) end`: true,
	} {
		err := openWithHost(t, script.WithTimeout(0), script.WithBudget(1000)).Load("t.lua", []byte(src))
		if errors.Is(err, script.ErrBudget) != stopped || !stopped && err != nil {
			t.Errorf("%s gave %v; want it stopped: %v", src, err, stopped)
		}
	}
}

func TestTheTimeLimitStaysUnderABudget(t *testing.T) {
	t.Parallel()
	vm := openWithHost(t, script.WithTimeout(20*time.Millisecond), script.WithBudget(1<<62))
	err := vm.Load("t.lua", []byte(`spin()`))
	if !errors.Is(err, script.ErrTimeout) || errors.Is(err, script.ErrBudget) {
		t.Errorf("got %v, want ErrTimeout and not ErrBudget", err)
	}
}
