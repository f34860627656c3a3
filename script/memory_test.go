package script_test

import (
	"errors"
	"fmt"
	"io"
	"runtime"
	"runtime/metrics"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/js"
	"github.com/jengine-go/jengine/script/lua"
)

// runaway is a way to use up memory, in both languages. The scripts keep what they make in the global kept, and end by
// themselves at some hundreds of megabytes, so that a limit that fails does not take the machine.
type runaway struct{ name, lua, js string }

var runaways = []runaway{
	{"numbers", `for i = 1, 1e7 do kept[i] = i end`, `for (let i = 0; i < 1e7; i++) kept.push(i + 0.5)`},
	{"records", `for i = 1, 5e5 do kept[i] = { id = i, name = "n" .. i } end`, `for (let i = 0; i < 5e5; i++) kept.push({ id: i, name: "n" + i })`},
	{"keys", `for i = 1, 2e6 do kept["k" .. i] = true end`, `kept = new Map(); for (let i = 0; i < 2e6; i++) kept.set("k" + i, true)`},
	{"chain", `for i = 1, 2e6 do kept = { kept } end`, `for (let i = 0; i < 1e6; i++) kept = [kept]`},
	{"closures", `for i = 1, 2e6 do kept[i] = function() return i end end`, `for (let i = 0; i < 5e5; i++) kept.push(() => i)`},
	{"blocks", `for i = 1, 3000 do kept[i] = ("x"):rep(1e5) end`, `for (let i = 0; i < 3000; i++) kept.push("x".repeat(1e5))`},
	{"from_go", `for i = 1, 3000 do kept[i] = Db.read(1e5) end`, `for (let i = 0; i < 3000; i++) kept.push(Db.read(1e5))`},
	{"doubling", `kept = "x"; for i = 1, 26 do kept = kept .. kept end`, `kept = "x"; for (let i = 0; i < 28; i++) kept += kept; kept.at(1)`},
	{"appending", `local s = ("x"):rep(1e5); kept = ""; for i = 1, 600 do kept = kept .. s end`, `kept = ""; for (let i = 0; i < 5e6; i++) kept += i`},
	{"list_doubling", `kept = "1"; for i = 1, 24 do kept = table.concat({ kept, kept }, ",") end`, `kept = [1]; for (let i = 0; i < 24; i++) kept = [...kept, ...kept]`},
	{"at_once", `kept[1e7] = 1`, `kept = Array(1e7).fill(0)`},
	{"buffers", `kept = ("x"):rep(6e7)`, `for (let i = 0; i < 300; i++) kept.push(new Float64Array(1e5))`},
	{"suspended", `for i = 1, 5e4 do kept[i] = coroutine.wrap(function() coroutine.yield() end); kept[i]() end`, `function* g() { yield }; for (let i = 0; i < 3e5; i++) { kept.push(g()); kept[i].next() }`},
	{"waiting", `for i = 1, 5e4 do coroutine.wrap(function() wait(1) end)() end`, `async function f() { await wait(1) }; for (let i = 0; i < 2e5; i++) f()`},
	{"parsed", `local text = "[" .. ("{},"):rep(999) .. "1]"; for i = 1, 2000 do kept[i] = json.decode(text) end`, `const text = "[" + "{},".repeat(999) + "1]"; for (let i = 0; i < 1000; i++) kept.push(JSON.parse(text))`},
	{"pieces", `for i = 1, 2e4 do kept[i] = Db.read(1e4):sub(1, 900); kept[-i] = Db.read(1e4):match(("x"):rep(900)) end`, `for (let i = 0; i < 3e4; i++) kept.push("x".repeat(1e4).slice(0, 900))`},
}

// escapes get past the limit in JavaScript, and are in the benchmark to show by how much.
var escapes = []runaway{
	{name: "eval", js: `eval('for (let i = 0; i < 1e6; i++) kept.push([i])')`},
	{name: "split_pieces", js: `for (let i = 0; i < 1000; i++) kept.push(("id," + "x".repeat(1e5)).split(",")[0])`},
}

// language is a backend, with its side of a runaway.
type language struct {
	backend script.Backend
	file    string
	source  func(runaway) string
}

var tenantLanguages = []language{
	{lua.New(), "t.lua", func(r runaway) string { return "kept = {}; " + r.lua }},
	{js.New(), "t.js", func(r runaway) string { return "kept = []; " + r.js }},
}

func TestTheMemoryLimitStopsRunaways(t *testing.T) {
	t.Parallel()
	for _, l := range tenantLanguages {
		for _, r := range runaways {
			vm := openTenantVM(t, l.backend, script.WithMaxMemory(1<<20))
			if err := vm.Load(l.file, []byte(l.source(r))); !errors.Is(err, script.ErrMemory) || !strings.HasPrefix(err.Error(), l.file+":1: ") {
				t.Errorf("%s, %s: got %v", l.file, r.name, err)
			}
			vm.Close()
		}
	}
}

// Each of these keeps one block where the interpreter, or our own Go, holds it out of a script's sight.
func TestTheMemoryLimitCountsWhatOnlyTheVMHolds(t *testing.T) {
	t.Parallel()
	sources := map[string][]string{
		"t.lua": {
			`kept[i] = block:gmatch(".")`, `kept[i] = coroutine.wrap(function() return block end)`,
			`kept[i] = coroutine.create(function() coroutine.yield(); return block end); assert(coroutine.resume(kept[i]))`,
		},
		"t.js": {
			`never.then(() => block)`, `never.catch(() => block)`, `queueMicrotask(() => block)`,
			`Promise.reject(block)`, `console.time(block)`, `console.count(block)`, `setTimeout(print, 1, block)`,
			`for (let n = 0; n < 1000; n++) setTimeout(print)`, `kept.push(print.bind(null, block))`,
		},
	}
	loops := map[string]string{
		"t.lua": `kept = {}; for i = 1, 100 do local block = Db.read(1e5); %s end`,
		"t.js":  `kept = []; never = new Promise(() => {}); for (let i = 0; i < 100; i++) { const block = Db.read(1e5) + i; %s }`,
	}
	for _, l := range tenantLanguages {
		for _, src := range sources[l.file] {
			vm := openTenantVM(t, l.backend, script.WithMaxMemory(1<<20), script.WithOutput(io.Discard),
				script.WithErrorHandler(func(script.Instance, error) {}))
			if err := vm.Load(l.file, fmt.Appendf(nil, loops[l.file], src)); !errors.Is(err, script.ErrMemory) {
				t.Errorf("%s: got %.80v", src, err)
			}
			vm.Close()
		}
	}
}

func TestNothingCatchesTheMemoryStopInACallThatWaits(t *testing.T) {
	t.Parallel()
	sources := map[string][]string{
		"t.lua": {
			`Db.later(); pcall(grow)`, `xpcall(grow, function() Db.reached() end)`, `pcall(coroutine.wrap(grow))`,
			`pcall(coroutine.all, function() Db.later(); pcall(grow); Db.reached() end, Db.later)`,
			`pcall(table.sort, { 1, 2 }, grow)`, `pcall(string.rep, "x", 4e6)`,
		},
		"t.js": {
			`await Db.later(); try { grow() } catch {} finally { Db.reached() }`, `await Db.later().then(grow).catch(Db.reached)`,
			`await Promise.allSettled([Db.later().then(grow), Db.later()])`, `new Promise(grow).catch(Db.reached)`,
			`try { new ArrayBuffer(4e6) } catch {}`, `try { for (const _ of { [Symbol.iterator]: grow }); } catch {}`,
		},
	}
	functions := map[string]string{
		"t.lua": `function grow() local list = {}; for i = 1, 1e7 do list[i] = { i } end end; function run() %s; Db.reached() end`,
		"t.js":  `function grow() { const list = []; for (let i = 0; i < 1e7; i++) list.push([i]) }; async function run() { %s; Db.reached() }`,
	}
	for _, l := range tenantLanguages {
		for _, src := range sources[l.file] {
			reached := false
			reg := script.NewRegistry()
			db := reg.Package("db")
			script.Command0(db, "async db_later()", "", func() error { return nil })
			script.Command1(db, "db_reached(why?)", "", func(script.Value) error {
				reached = true
				return nil
			})
			vm, err := l.backend.Open(reg, script.WithTimeout(0), script.WithMaxMemory(1<<20))
			if err != nil {
				t.Fatal(err)
			}
			if err := vm.Load(l.file, fmt.Appendf(nil, functions[l.file], src)); err != nil {
				t.Fatal(err)
			}
			if err := script.DoContext(t.Context(), vm.Global("run")); !errors.Is(err, script.ErrMemory) || reached {
				t.Errorf("%s: got %v; went on: %t", src, err, reached)
			}
			vm.Close()
		}
	}
}

func TestLargeAllocationsAreRefusedAndSmallOnesWork(t *testing.T) {
	t.Parallel()
	sources := map[string][]string{
		"t.lua": {
			`local t = {}; t[N] = 1`, `local t = { [N] = 1 }`, `rawset({}, N, 1)`, `table.insert({}, N, 1)`, `local t = {}; t[N] = nil`,
			`local u = newproxy(true); getmetatable(u).__newindex = {}; u[N] = 1`,
			`setmetatable({}, { __newindex = {} })[N] = 1`, `assert(#("ab"):rep(N) == 2 * N)`, `assert(#("a"):rep(N / 8):split("") == N / 8)`,
		},
		"t.js": {
			`check(new ArrayBuffer(N).byteLength === N)`, `check(new Uint8Array(N) instanceof Uint8Array && Uint8Array.of(1).length === 1)`,
			`check(new Float64Array({ length: N }).subarray(1).constructor === Float64Array)`, `check(Int32Array.from({ length: N }).length === N)`,
			`check(Array(N).length === N && Array.isArray(new Array(1, 2)) && Array.name === "Array")`, `check(Array.from({ length: N }).length === N)`,
			`const a = []; a.length = N; check(a.fill(1)[N - 1] === 1)`, `check("ab".repeat(N).length === 2 * N)`, `check("".padEnd(N).length === N)`,
			`check("a".repeat(N / 8).split("").length === N / 8)`, `class Bytes extends Uint8Array {}; check(new Bytes(N).slice(1) instanceof Bytes)`,
			`const o = { s: "x" }; while (o.s.length < N) o.s += o.s`, `let s = "x"; while (s.length < N) s = s.concat(s)`,
			"let s = 'x'; while (s.length < N) s = `${s}${s}`",
		},
	}
	for _, l := range tenantLanguages {
		for _, src := range sources[l.file] {
			if l.file == "t.js" {
				src = `const check = (ok) => { if (!ok) throw new Error("failed") }; ` + src
			}
			vm := openTenantVM(t, l.backend, script.WithMaxMemory(1<<20))
			if err := runInstance(vm, l.file, strings.ReplaceAll(src, "N", "4000")); err != nil {
				t.Errorf("%s, when small: %v", src, err)
			}
			if err := runInstance(vm, l.file, strings.ReplaceAll(src, "N", "4000000")); !errors.Is(err, script.ErrMemory) {
				t.Errorf("%s, when large: got %v", src, err)
			}
		}
	}
}

// A piece would keep its whole string alive, and be counted only for its own length. The test reads the heap, so it runs alone.
func TestASmallPieceOfAStringLetsTheRestGo(t *testing.T) {
	const blocks, blockSize = 100, 100_000
	for _, method := range []string{"slice(-99)", "substring(1e5)", "substr(1e5)", "trim()", "trimStart()"} {
		vm := openTenantVM(t, js.New(), script.WithMaxMemory(1<<20))
		runtime.GC()
		before := heapInUse()
		src := fmt.Sprintf(`kept = []; for (let i = 0; i < %d; i++) kept.push((" ".repeat(%d) + "id" + i).%s)`, blocks, blockSize, method)
		if err := vm.Load("t.js", []byte(src)); err != nil {
			t.Fatal(err)
		}
		runtime.GC()
		if held := heapInUse() - before; held > blocks*blockSize/2 {
			t.Errorf("%s: the pieces hold %.0f bytes", method, held)
		}
		vm.Close()
	}
}

func TestClosingAnInstanceGivesItsMemoryBack(t *testing.T) {
	t.Parallel()
	sources := map[string]string{
		"t.lua": `function grow() while true do state[#state + 1] = Db.read(1e4) end end; function get() return Db.get() end`,
		"t.js":  `function grow() { for (let i = 0; ; i++) state[i] = Db.read(1e4) }; function get() { return Db.get() }`,
	}
	for _, l := range tenantLanguages {
		vm := openTenantVM(t, l.backend, script.WithMaxMemory(1<<20))
		program, err := vm.Compile(l.file, []byte(sources[l.file]), []string{"grow", "get"})
		if err != nil {
			t.Fatal(err)
		}
		greedy, modest := program.NewInstance(), program.NewInstance()
		if err := errors.Join(greedy.Run(), modest.Run()); err != nil {
			t.Fatal(err)
		}
		for _, fn := range []script.Func{greedy.Func("grow"), modest.Func("get")} {
			if err := script.Do(fn); !errors.Is(err, script.ErrMemory) {
				t.Errorf("%s: got %v from a full VM", l.file, err)
			}
		}
		greedy.Close()
		if got, err := script.Call[int](modest.Func("get")); got != 7 || err != nil {
			t.Errorf("%s: got %v, %v", l.file, got, err)
		}
	}
}

func readMetric(name string) float64 {
	sample := []metrics.Sample{{Name: name}}
	metrics.Read(sample)
	return float64(sample[0].Value.Uint64())
}

// heapInUse counts garbage too.
func heapInUse() float64 { return readMetric("/memory/classes/heap/objects:bytes") }

// peakHeapDuring returns the most that the heap was seen to hold while work ran.
func peakHeapDuring(work func()) float64 {
	done := make(chan struct{})
	go func() {
		defer close(done)
		work()
	}()
	var peak float64
	for {
		select {
		case <-done:
			return max(peak, heapInUse())
		case <-time.After(200 * time.Microsecond):
			peak = max(peak, heapInUse())
		}
	}
}

// BenchmarkMemoryOvershoot shows how far Go's heap gets past a limit of 16 MiB, as multiples of it: at its peak, garbage included,
// and in what the VM still holds after the stop. "stopped" is 0 for a runaway that gets past.
func BenchmarkMemoryOvershoot(b *testing.B) {
	const limit = 16 << 20
	for _, l := range tenantLanguages {
		for _, r := range slices.Concat(runaways, escapes) {
			if r.lua == "" && l.file == "t.lua" {
				continue
			}
			b.Run(l.file[2:]+"/"+r.name, func(b *testing.B) {
				var peak, held float64
				stopped := 1.0
				for b.Loop() {
					vm := openTenantVM(b, l.backend, script.WithMaxMemory(limit))
					runtime.GC()
					before := heapInUse()
					var err error
					peak = max(peak, peakHeapDuring(func() { err = vm.Load(l.file, []byte(l.source(r))) })-before)
					runtime.GC()
					held = max(held, heapInUse()-before)
					if !errors.Is(err, script.ErrMemory) {
						stopped = 0
					}
					if err := script.SetGlobal(vm, "kept", false); err != nil {
						b.Fatal(err)
					}
					vm.Close()
				}
				b.ReportMetric(peak/limit, "peak/limit")
				b.ReportMetric(held/limit, "held/limit")
				b.ReportMetric(stopped, "stopped")
			})
		}
	}
}

// BenchmarkScaleMemoryLimit runs away under limits of so many pages of 4 KiB.
func BenchmarkScaleMemoryLimit(b *testing.B) {
	for _, l := range tenantLanguages {
		for _, pages := range []int64{1000, 10_000} {
			b.Run(fmt.Sprintf("%s/%d", l.file[2:], pages), func(b *testing.B) {
				for b.Loop() {
					vm := openTenantVM(b, l.backend, script.WithMaxMemory(pages*4096))
					if err := runInstance(vm, l.file, map[string]string{"t.lua": "local ", "t.js": "let "}[l.file]+l.source(runaways[1])); !errors.Is(err, script.ErrMemory) {
						b.Fatal(err)
					}
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(int64(b.N)*pages), "ns/page")
			})
		}
	}
}
