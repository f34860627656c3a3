package js_test

import (
	"bytes"
	"errors"
	"fmt"
	"testing"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/js"
)

// testVM is a VM with no time limit, whose scripts can call attempt(fn), which calls fn from Go and prints its error.
type testVM struct {
	script.VM
	out     bytes.Buffer
	handled []error
	kept    []script.Func // given to keep(fn)
}

func openTestVM(tb testing.TB, backend script.Backend, opts ...script.Option) *testVM {
	vm := &testVM{}
	reg := script.NewRegistry()
	script.Command1(reg.Package("host"), "attempt(fn)", "", func(fn script.Func) error {
		if err := fn.Invoke(nil, nil); err != nil {
			fmt.Fprintln(&vm.out, err)
		}
		return nil
	})
	script.Command1(reg.Package("host"), "keep(fn)", "", func(fn script.Func) error {
		vm.kept = append(vm.kept, fn)
		return nil
	})
	handle := func(_ script.Instance, err error) { vm.handled = append(vm.handled, err) }
	defaults := []script.Option{script.WithTimeout(0), script.WithOutput(&vm.out), script.WithErrorHandler(handle)}
	var err error
	vm.VM, err = backend.Open(reg, append(defaults, opts...)...)
	must(tb, err)
	tb.Cleanup(vm.Close)
	return vm
}

// outcome loads a source into a new VM, and returns what it prints, followed by its error and that error's stack.
func outcome(t *testing.T, src string, opts ...script.Option) string {
	vm := openTestVM(t, js.New(), opts...)
	if failure, ok := errors.AsType[*script.Error](vm.Load("t.js", []byte(src))); ok {
		fmt.Fprint(&vm.out, failure, "\n", failure.Stack)
	}
	return vm.out.String()
}

func TestBudgetStopsEveryKindOfRunaway(t *testing.T) {
	t.Parallel()
	for _, src := range []string{
		`for (;;);`,
		`while (true) continue`,
		`do {} while (true)`,
		`outer: for (;;) for (const key in {a: 1}) continue outer`,
		`const a = [1]; for (const item of a) a.push(item)`,
		`for (;;) try { for (;;); } catch {} finally { continue }`,
		`try { for (;;); } finally { print("outlasted") }`,
		`const f = (n) => n && f(n - 1) + f(n - 1); f(100)`,
		`(async () => { for (;;) try { await null } catch {} })()`,
		`(function again() { Promise.resolve().then(again).catch(again) })()`,
		`new Promise(() => { for (;;); }).catch(() => print("outlasted"))`,
		`[...(function* () { for (;;) yield 1 })()]`,
		`class A { static { for (;;); } }`,
		`({ get x() { for (;;); } }).x`,
		`for (;;) attempt(() => {})`,
	} {
		vm := openTestVM(t, js.New(), script.WithBudget(1000))
		err := vm.Load("t.js", []byte("\n"+src))
		failure, ok := errors.AsType[*script.Error](err)
		if !ok || !errors.Is(err, script.ErrBudget) || failure.File != "t.js" || failure.Line != 2 {
			t.Errorf("%s\n gave %v", src, err)
		}
		if bytes.Contains(vm.out.Bytes(), []byte("outlasted")) {
			t.Errorf("%s\n ran on after the stop", src)
		}
		must(t, vm.Load("next.js", []byte(`for (let i = 0; i < 1000; i++);`)))
	}
}

func TestBudgetCountsTurnsAndEntries(t *testing.T) {
	t.Parallel()
	for src, want := range map[string]string{
		`for (;;) n++`:                             "100\n",
		`const f = () => n++; for (;;) f()`:        "50\n",
		`for (;;) attempt(() => n++)`:              "50\n",
		`for (;;) { n++; [1, 2, 3].join() }`:       "100\n",
		`attempt(() => { for (;;) n++ }); n += .5`: "99.5\n", // the callback alone is stopped
		`for (;;) attempt(() => { for (;;) n++ })`: "196\n",  // but only once
	} {
		vm := openTestVM(t, js.New(), script.WithBudget(100))
		_ = vm.Load("t.js", []byte("var n = 0;"+src))
		vm.out.Reset()
		must(t, vm.Load("next.js", []byte(`print(n)`)))
		if got := vm.out.String(); got != want {
			t.Errorf("%s\n counted to %s, want %s", src, got, want)
		}
	}
}

func TestEachCallOfABatchHasABudget(t *testing.T) {
	t.Parallel()
	vm := openTestVM(t, js.New(), script.WithBudget(100))
	must(t, vm.Load("t.js", []byte(`
		function spin() { for (;;); }
		function work() { for (let i = 0; i < 90; i++); }
		async function later() { await null; for (;;) await null }`)))
	vm.Batch(func() {
		must(t, script.Do(vm.Global("later")))
		for range 2 {
			must(t, script.Do(vm.Global("work")))
			if err := script.Do(vm.Global("spin")); !errors.Is(err, script.ErrBudget) {
				t.Errorf("spin gave %v", err)
			}
		}
	})
	if len(vm.handled) != 1 || !errors.Is(vm.handled[0], script.ErrBudget) {
		t.Errorf("the jobs gave %v", vm.handled)
	}
	vm.Batch(func() { must(t, script.Do(vm.Global("work"))) })
}

func TestScriptsDoNotNoticeABudget(t *testing.T) {
	t.Parallel()
	for _, src := range []string{
		`const f = (a, b) => a + b, o = { m() { for (;;) break } }; print(f.name, f.length, String(f), String(o.m))`,
		`function f() { "use strict"; return this }; print(f())`,
		`print((() => "use strict")(), Object.getOwnPropertyNames(globalThis))`,
		`a: for (let i = 0; i < 3; i++) b: do { print(i); continue a } while (true)`,
		`const fs = []; for (let i = 0; i < 3; i++) fs.push(() => i); print(fs.map((f) => f()))`,
		`print(eval("for (let i = 0; i < 3; i++) i"))`,
		"function f() {\n for (;;) {\n null.x } }\nconst g = () =>\n f()\ng()",
		"function f(n) {\n if (n) \n f(n - 1) }\nfor (let n = 40; ; n++) { print(n); f(n) }",
		`while (false) function f() {}`,
	} {
		depth := script.WithMaxDepth(50)
		if got, want := outcome(t, src, depth, script.WithBudget(1000)), outcome(t, src, depth); got != want {
			t.Errorf("%s\n gave %s\n want %s", src, got, want)
		}
	}
}

func TestAProxyInAWithCannotShadowHiddenVariables(t *testing.T) {
	t.Parallel()
	got := outcome(t, `const all = new Proxy({a: 2}, {has: (_, name) => name !== "print"}), plain = {self() { return this }}
		for (const scope of [all, Object.create(all)]) with (scope) for (let i = 0; i < 1; i++) print((() => a **= 2)(), missing)
		with (plain) with ("text") print(all.a, self() === plain, length)`, script.WithBudget(100))
	if want := "4\tundefined\n16\tundefined\n4\ttrue\t4\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func BenchmarkBudgetJS(b *testing.B) {
	for _, work := range []struct{ name, src string }{
		{"empty loop", `function run() { for (let i = 0; i < 1000; i++); }`},
		{"arithmetic", `function run() { const p = {x: 0, v: 1.5}; for (let i = 0; i < 1000; i++) p.x += p.v * Math.sqrt(i) }`},
		{"calls", `function run() { const fib = (n) => n < 2 ? n : fib(n - 1) + fib(n - 2); fib(14) }`},
	} {
		for _, steps := range []int64{0, 1e6} {
			b.Run(fmt.Sprint(work.name, "/budget=", steps), func(b *testing.B) {
				vm := openTestVM(b, js.New(), script.WithBudget(steps))
				must(b, vm.Load("t.js", []byte(work.src)))
				run := vm.Global("run")
				for b.Loop() {
					must(b, run.Invoke(nil, nil))
				}
			})
		}
	}
}
