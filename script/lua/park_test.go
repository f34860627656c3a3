package lua_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/lua"
	"go.uber.org/goleak"
)

// openWithAsync opens a VM that prints to out, errors that no call returns too. Db.get(value, seconds?) is async, and fails for
// "bad". Db.ping() is an async command. Db.apply(fn) calls fn.
func openWithAsync(t *testing.T, out *bytes.Buffer, opts ...script.Option) script.VM {
	reg := script.NewRegistry()
	db := reg.Package("db")
	script.Query3(db, "async db_get(value, seconds?)", "", func(ctx context.Context, value string, seconds int) (string, error) {
		select {
		case <-time.After(time.Duration(seconds) * time.Second):
		case <-ctx.Done():
		}
		if value == "bad" {
			return "", errors.New("no such row")
		}
		return value, nil
	})
	script.Command0(db, "async db_ping()", "", func() error { return nil })
	script.Command1(db, "db_apply(fn)", "", func(fn script.Func) error { return script.Do(fn) })
	report := func(_ script.Instance, err error) { fmt.Fprintln(out, err) }
	vm, err := lua.New().Open(reg, append(opts, script.WithOutput(out), script.WithErrorHandler(report), script.WithTimeout(0), script.WithBudget(1e5))...)
	must(t, err)
	t.Cleanup(vm.Close)
	return vm
}

// printedBy runs a source, under a context if awaited, and lets a minute pass. It returns what was printed, with any error.
func printedBy(t *testing.T, src string, awaited bool) (printed string) {
	synctest.Test(t, func(t *testing.T) {
		var out bytes.Buffer
		vm := openWithAsync(t, &out)
		var err error
		if awaited {
			err = script.LoadContext(t.Context(), vm, "t.lua", []byte(src))
		} else {
			err = vm.Load("t.lua", []byte(src))
		}
		if err != nil {
			fmt.Fprintln(&out, err)
		}
		for range 60 {
			time.Sleep(time.Second)
			synctest.Wait()
			vm.Advance(1)
		}
		if _, err := vm.(script.Snapshotter).Snapshot(); err != nil {
			t.Errorf("%s\n left something behind: %v", src, err)
		}
		printed = strings.NewReplacer("\t", " ", "\n", "|").Replace(strings.TrimSpace(out.String()))
	})
	return printed
}

// A script cannot tell whether it blocked, or parked its coroutine, or parked as a function of coroutine.all.
func TestEveryWayOfWaitingGivesTheSame(t *testing.T) {
	defer goleak.VerifyNone(t, goleak.IgnoreCurrent())
	const failure = "t.lua:1: Db.get: no such row"
	for body, want := range map[string]string{
		`local a, b, c = Db.get("x") print(a, b, c)`:                                                                      "x nil nil",
		`Db.get("x") local a = 1 print(a, Db.get("y"), Db.get("z"))`:                                                      "1 y z",
		`print(select("#", Db.ping()), (Db.ping()))`:                                                                      "0 nil",
		`local function f() return Db.get("x") end local a, b = f() print(a, b, f())`:                                     "x nil x",
		`local function f() return Db.get("bad") end print(pcall(f))`:                                                     "false " + failure,
		`print(pcall(Db.get, "x")) print(pcall(Db.get, "bad"))`:                                                           "true x|false " + failure,
		`print(pcall(pcall, pcall, Db.get, "bad"))`:                                                                       "true true false " + failure,
		`local function f() return pcall(Db.get, "x") end print(pcall(f))`:                                                "true true x",
		`local a, b, c, d = pcall(function() Db.ping() return 1, 2 end) print(a, b, c, d)`:                                "true 1 2 nil",
		`print(pcall(function() Db.ping() print(pcall(Db.get, "y")) error("e", 0) end))`:                                  "true y|false e",
		`print(xpcall(function() Db.get("bad") end, function(e) return "<" .. e .. ">" end))`:                             "false <" + failure + ">",
		`print(xpcall(function() Db.ping() error("e") end, error))`:                                                       "false error in error handling",
		`local n, f = 1 pcall(function() local m = 5 f = function() return n + m end Db.get("bad") end) n = 2 print(f())`: "7",
		`local co = coroutine.running() pcall(function() Db.ping() print(co == coroutine.running()) end)`:                 "true",
		`local function f() return 1 + f() end print(pcall(function() Db.ping() f() end))`:                                "false t.lua:1: stack overflow",
		`local failed = 0 for i = 1, 9 do if not pcall(Db.get, "bad") then failed = failed + 1 end end print(failed)`:     "9",
		`Db.get("bad") print("unreached")`:                                                                                failure,
		`return Db.get("bad")`:                                                                                            failure,
		`return pcall(Db.get, "bad")`:                                                                                     "",
		`pcall(function() Db.ping() while true do end end) print("caught")`:                                               "t.lua:1: " + script.ErrBudget.Error(),

		`print(coroutine.all())`:                            "",
		`print(coroutine.all(Db.ping, math.random) == nil)`: "true",
		`print(coroutine.all(function() return 1, 2 end, function() end, function() return Db.get("x") end))`:      "1 nil x",
		`local function f(s) return function() Db.get("x", s) print(s) end end coroutine.all(f(5), f(1), f(3))`:    "1|3|5",
		`local function f(s) return function() pcall(Db.get, "bad", s) print(s) end end coroutine.all(f(5), f(1))`: "1|5",
		`local function f(s) return function() Db.get("x", s) print(s) return s end end
		 print(coroutine.all(function() return select(2, coroutine.all(f(9), f(1))) end, f(4)))`: "1|4|9|1 4",
		`print(pcall(coroutine.all, function() Db.get("x", 9) print("late") end, function() Db.get("bad") end)) Db.get("x", 20)`:                               "false " + failure,
		`print(pcall(coroutine.all, function() coroutine.all(function() Db.get("x", 9) print("late") end) end, function() Db.get("bad") end)) Db.get("x", 20)`: "false " + failure,
		`print(pcall(coroutine.all, function() error("first", 0) end, function() print("unstarted") end))`:                                                     "false first",
		`local e = {} print(select(2, pcall(coroutine.all, function() Db.ping() error(e) end)) == e)`:                                                          "true",
		`coroutine.all(function() coroutine.yield() end)`:                                                                                                      "t.lua:1: a function of coroutine.all cannot yield",
		`coroutine.all(function() Db.get("x", 9) print("late") end, function() Db.ping() while true do end end)`:                                               "t.lua:1: " + script.ErrBudget.Error(),
		`local function f() coroutine.all(f) end f()`:                                                                                                          "t.lua:1: stack overflow",
	} {
		ways := []struct {
			form    string
			awaited bool
		}{
			{"%s", true},
			{"coroutine.wrap(function() %s end)()", true},
			{"coroutine.all(function() %s end)", true},
			{"coroutine.wrap(function() %s end)()", false},
			{"coroutine.wrap(function() coroutine.all(function() %s end) end)()", false},
		}
		for _, way := range ways {
			src := fmt.Sprintf(way.form, body)
			if got := printedBy(t, src, way.awaited); got != want {
				t.Errorf("%s\n awaited: %v, gave %q, want %q", src, way.awaited, got, want)
			}
		}
	}
}

func TestWhereOnlyAnAwaitedCallCanWait(t *testing.T) {
	t.Parallel()
	for _, body := range []string{
		`print(setmetatable({}, {__index = function(_, key) return Db.get(key) end}).x)`,
		`print(setmetatable({}, {__index = function(_, key) local _, x = assert(pcall(Db.get, key)) return x end}).x)`,
		`for x in function() return Db.get("x") end do print(x) break end`,
		`print((("x"):gsub(".", Db.get)))`,
		`Db.apply(function() print(Db.get("x")) end)`,
	} {
		for _, form := range []string{"%s", "coroutine.all(function() %s end, Db.ping)"} {
			if got := printedBy(t, fmt.Sprintf(form, body), true); got != "x" {
				t.Errorf("%s in %s gave %q", body, form, got)
			}
		}
		if got := printedBy(t, "coroutine.wrap(function() "+body+" end)()", false); !strings.Contains(got, "Db.get has to wait") {
			t.Errorf("%s gave %q where nobody awaits", body, got)
		}
	}
	for _, src := range []string{`Db.get("x")`, `coroutine.all(print)`} {
		if got := printedBy(t, src, false); !strings.Contains(got, "works only in a coroutine") || !strings.Contains(got, "CallContext") {
			t.Errorf("%s gave %q outside a coroutine", src, got)
		}
	}
}

func TestWaitInPcall(t *testing.T) {
	t.Parallel()
	for body, want := range map[string]string{
		`print(pcall(wait, 2))`: "true 2",
		`print(pcall(function() wait(1) wait(1) error("e") end)) print(wait(3))`:                                               "false t.lua:1: e|3",
		`print(coroutine.all(function() return wait(3) end, function() return wait(1) end))`:                                   "3 1",
		`pcall(coroutine.all, function() wait(1) error() end, function() wait(1) print("late") end, function() wait(999) end)`: "",
		`pcall(wait) print(pcall(coroutine.yield))`:                                                                            "false t.lua:1: attempt to yield across metamethod/C-call boundary",
		`table.sort({1, 2}, function() wait() end)`:                                                                            "t.lua:1: attempt to yield across metamethod/C-call boundary",
		`print(xpcall(error, function() wait() end))`:                                                                          "false error in error handling",
		`co = coroutine.running() coroutine.wrap(function() wait(1) print(coroutine.resume(co)) end)() pcall(wait, 5)`:         "false cannot resume a coroutine that is in wait",
	} {
		if got := printedBy(t, "coroutine.wrap(function() "+body+" end)()", false); got != want {
			t.Errorf("%s gave %q, want %q", body, got, want)
		}
	}
}

func TestAGrowingStackOverflowsAsAFixedOneDoes(t *testing.T) {
	t.Parallel()
	const deep = `local depth, get = 0 local function f() depth = depth + 1 local n = depth get = function() return n end return 1 + f() end `
	for src, want := range map[string]string{
		`print(coroutine.resume(coroutine.create(f))) print(depth, get())`:     "false t.lua:1: stack overflow|2000 2000",
		`coroutine.wrap(function() print(pcall(f)) end)() print(depth, get())`: "false t.lua:1: stack overflow|2000 2000",
		`print(pcall(f)) print(depth, get())`:                                  "false t.lua:1: stack overflow|2000 2000",
	} {
		if got := printedBy(t, deep+src, false); got != want {
			t.Errorf("%s gave %q, want %q", src, got, want)
		}
	}
}
