package js_test

import (
	"bytes"
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/js"
	"go.uber.org/goleak"
)

// openWithAsync loads a source in a VM with a budget. Db.get(value) is async, and so is Db.fail(), which always fails.
// Db.within(fn) calls fn under the context.
func openWithAsync(t *testing.T, src string) (script.VM, *bytes.Buffer) {
	reg := script.NewRegistry()
	db := reg.Package("db")
	script.Query1(db, "async db_get(value)", "", func(value string) (string, error) { return value, nil })
	script.Command0(db, "async db_fail()", "", func() error { return errors.New("no such row") })
	script.Query2(db, "db_within(fn)", "", func(ctx context.Context, fn script.Func) (any, error) { return script.CallContext[any](ctx, fn) })
	var out bytes.Buffer
	vm, err := js.New().Open(reg, script.WithOutput(&out), script.WithTimeout(0), script.WithBudget(10_000))
	must(t, err)
	t.Cleanup(vm.Close)
	must(t, vm.Load("t.js", []byte(src)))
	return vm, &out
}

func TestWhatAnAwaitedCallGives(t *testing.T) {
	defer goleak.VerifyNone(t, goleak.IgnoreCurrent())
	for body, want := range map[string]string{
		`await null; return "plain"`:                                                                   "plain",
		`return await { then(resolve) { resolve("able") } }`:                                           "able",
		`return (await { text: "object" }).text`:                                                       "object",
		`return await Promise.race([new Promise(() => {}), Db.get("won")])`:                            "won",
		`return Db.get("a").then(new Proxy((a) => a + "b", {})).finally(() => {})`:                     "ab",
		`const early = Promise.reject(1); await Db.get("a"); return early.catch(() => "handled late")`: "handled late",
		`return Db.within(async () => "settled")`:                                                      "settled",
		`await Db.get("a"); throw new TypeError("bad")`:                                                "t.js:1: TypeError: bad",
		`const p = Promise.reject(new Error("bad")); p.catch(() => {}); return p`:                      "t.js:1: bad",
		`await Db.get("a"); (function f() { f() })()`:                                                  "t.js:1: stack overflow",
		`try { await Db.fail() } catch (e) { e.message += ", in run"; throw e }`:                       "t.js:1: Db.fail: no such row, in run",
		`await new Promise(() => {})`:                                                                  "t.js:1: " + script.ErrStuck.Error(),
		`await Db.get(() => {})`:                                                                       "cannot take a script's function",
		`return Db.within(async () => { await null; print("late") })`:                                  "while the script that called Go is still running",
	} {
		vm, out := openWithAsync(t, "async function run() { "+body+" }")
		got, err := script.CallContext[string](t.Context(), vm.Global("run"))
		if err != nil {
			got = err.Error()
		}
		if !strings.HasSuffix(got, want) || out.Len() > 0 {
			t.Errorf("%s gave %q and printed %q, want %q", body, got, out, want)
		}
	}
}

func TestALaterCallDoesNotResumeAStoppedOne(t *testing.T) {
	t.Parallel()
	vm, out := openWithAsync(t, `
		var open, gate = new Promise((resolve) => { open = resolve })
		function finished() { gate.then(() => print("finished")) }
		async function stopped() { gate.then(() => print("then")); try { await gate } finally { print("await") } }`)
	must(t, script.DoContext(t.Context(), vm.Global("finished")))
	if err := script.DoContext(t.Context(), vm.Global("stopped")); !errors.Is(err, script.ErrStuck) {
		t.Fatalf("got %v, want ErrStuck", err)
	}
	must(t, script.DoContext(t.Context(), vm.Global("open")))
	if out.String() != "finished\n" {
		t.Errorf("printed %q", out)
	}
}

func TestAGetterLeavesNoJobForTheNextCall(t *testing.T) {
	t.Parallel()
	for _, body := range []string{
		`return { get total() { later(); return 1 } }`,
		`return Db.get("a").then(() => ({ get total() { later(); return 1 } }))`,
		`return { get total() { later(); for (;;) {} } }`,
		`return { get total() { Promise.resolve({ then: print }); return 1 } }`,
		`throw { get message() { later(); return "failed" } }`,
		`Promise.reject({ get message() { later(); return "failed" } })`,
	} {
		vm, out := openWithAsync(t, `
			async function later() { await null; print("late") }
			function next() { return 1 }
			function run() { `+body+` }`)
		_, _ = script.CallContext[any](t.Context(), vm.Global("run")) // some fail, and some do not
		must(t, script.DoContext(t.Context(), vm.Global("next")))
		if _, err := vm.(script.Snapshotter).Snapshot(); err != nil || out.Len() > 0 {
			t.Errorf("%s printed %q, and then a snapshot gave %v", body, out, err)
		}
	}
}

func TestJobsThatAStopDropsRefuseNoSnapshot(t *testing.T) {
	t.Parallel()
	for _, body := range []string{
		`Promise.resolve().then(print); for (;;) {}`,
		`(async () => { await (async () => { await null; for (;;) {} })() })()`,
		`(async () => { await (async () => { await wait(1); for (;;) {} })() })().catch(print)`,
		`Promise.resolve().then(function f() { f() }); Promise.resolve().then(print)`,
	} {
		vm, out := openWithAsync(t, "function run() { "+body+" }")
		_ = script.Do(vm.Global("run")) // the stop comes now, or after the wait
		vm.Advance(1)
		if _, err := vm.(script.Snapshotter).Snapshot(); err != nil || out.Len() > 0 {
			t.Errorf("%s printed %q, and then a snapshot gave %v", body, out, err)
		}
	}
}

// The end of a context comes from another goroutine, at any instruction. Many tries make it meet the rare ones.
func TestAStopNamesTheLineWhereverItComes(t *testing.T) {
	t.Parallel()
	var cancel context.CancelFunc
	reg := script.NewRegistry()
	script.Command0(reg.Package("job"), "job_cancel_soon()", "", func() error {
		time.AfterFunc(50*time.Microsecond, cancel)
		return nil
	})
	vm, err := js.New().Open(reg, script.WithTimeout(0))
	must(t, err)
	t.Cleanup(vm.Close)
	must(t, vm.Load("t.js", []byte(`// Nothing runs on this line.
		async function awaiting() { Job.cancel_soon(); for (;;) await null }
		function yielding() { Job.cancel_soon(); for (const _ of (function* () { for (;;) yield })()) {} }
		function calling() { Job.cancel_soon(); for (const nothing = () => {}; ; ) nothing() }`)))
	for name, line := range map[string]int{"awaiting": 2, "yielding": 3, "calling": 4} {
		for range 200 {
			var ctx context.Context
			ctx, cancel = context.WithCancel(t.Context())
			err := script.DoContext(ctx, vm.Global(name))
			cancel()
			if failure, ok := errors.AsType[*script.Error](err); !ok || failure.Line != line {
				t.Errorf("%s gave %v, want a stop at line %d", name, err, line)
				break
			}
		}
	}
}
