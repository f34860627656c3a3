package js_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/js"
)

func (vm *testVM) snapshot(tb testing.TB) script.Snapshot {
	tb.Helper()
	snapshot, err := vm.VM.(script.Snapshotter).Snapshot()
	must(tb, err)
	return snapshot
}

// variables lists the VM's variables without their owners, which differ between VMs.
func (vm *testVM) variables() []string {
	var list []string
	for _, v := range vm.VM.(script.Snapshotter).Variables() {
		list = append(list, fmt.Sprint(v.File, " ", v.Name, " ", v.Hash))
	}
	return list
}

func (vm *testVM) start(tb testing.TB, src string) script.Instance {
	tb.Helper()
	program, err := vm.Compile("t.js", []byte(src), []string{"step"})
	must(tb, err)
	in := program.NewInstance()
	must(tb, in.Run())
	return in
}

// play calls step three times, with every kept function after it, and returns what they print.
func (vm *testVM) play(t *testing.T, step script.Func) string {
	t.Helper()
	vm.out.Reset()
	for range 3 {
		must(t, script.Do(step))
		for _, fn := range vm.kept {
			must(t, script.Do(fn))
		}
	}
	return vm.out.String()
}

var counterModule = script.WithFiles(fstest.MapFS{
	"counter.js": {Data: []byte(`let n = 0; exports.calls = 0; exports.next = () => exports.calls++ + n++`)},
})

// Each source has a function step, whose output depends on state that it changes.
var statefulSources = []string{
	`let a = 0; var b = 0; const c = {n: 0}; function step() { print(a++, b++, c.n++) }`,
	`function step() { globalThis.g = (globalThis.g ?? 0) + 1; print(g) }`,
	`function step() { print(typeof wait); wait = 1 }`,
	`{ let seed = 1; Math.random = () => seed++ }; function step() { print(Math.random()) }`,
	`function step() { print(Math.seed, Math.abs(-1)); Math.seed = 1; Math.abs = String }`,
	`function step() { print(require("counter").next()) }`,
	`const counter = require("counter"); function step() { print(counter.next()) }`,
	`function step() { print(step.calls = (step.calls ?? 0) + 1) }`,
	`function f() { return 1 }; function step() { print(f()); f = () => 2 }`,
	`const o = {a: 1, b: 2, 5: 0, c: 3}; function step() { print(o); const [, key] = Object.keys(o); delete o[key]; o[key] = 0 }`,
	`const s = Symbol(), o = {[s]: 0}; o.self = o; function step() { print(o.self === o, o[s]++); o.self = {} }`,
	`const a = [1, , 3]; a.name = "x"; function step() { print(a, a.name); a.push(a.length); a.name += "y" }`,
	`const a = [1, 2, 3, 4]; function step() { print(a, a.shift()) }`,
	`const a = []; a[4e9] = 0; function step() { print(a[4e9]++, a.length++) }`,
	`const k = {n: 0}, m = new Map([[k, 1], [2, 2]]); function step() { print(m, m.get(k)); k.n++; m.delete(k); m.set(k, k.n) }`,
	`const s = new Set([1, 2]); function step() { print(s); s.delete(1); s.add(s.size * 7).add(1) }`,
	`const d = new Date(0); function step() { print(d.setTime(d.getTime() + 1)) }`,
	`const a = new Float32Array(4).subarray(1), v = new DataView(new ArrayBuffer(2));
		function step() { print(a[0]++, v.getInt8(1)); v.setInt8(1, a[0]) }`,
	`class V extends Int8Array { n = 0 }; const v = new V(2); function step() { print(v.n++, v[1]--) }`,
	`const r = /./g; function step() { print(r.exec("abcdefg")[0]) }`,
	`const e = new Error("a"); function step() { print(e.message += "b") }`,
	`class A { static n = 0; m() { return 1 } }; const a = new A; function step() { print(A.n++, a.m()); A.prototype.m = () => 2 }`,
	`const a = {x: 1}, b = {__proto__: a}; function step() { print(b.x); Object.setPrototypeOf(b, null); Object.setPrototypeOf(a, b) }`,
	`class A { #n = 0; static #all = [0]; next() { return [this.#n++, A.#all[0]++] } }
		class B extends A { #n = 5; next() { return [super.next(), this.#n--] } }; const b = new B; function step() { print(b.next()) }`,
	`const o = { n: 0, get x() { print("got"); return this.n++ }, set x(_) { print("set") } }; function step() { print(o.x) }`,
	`const o = {x: 1}; function step() { print(o.x); Object.defineProperty(o, "x", {get: () => 2}) }`,
	`const traps = new Proxy({}, { get: (_, name) => (...args) => (print(name), Reflect[name](...args)) })
		const p = new Proxy({n: 0}, traps), child = Object.create(p); function step() { print(p.n++) }`,
	`const next = (() => { let n = 0; const box = [0]; return () => [n++, box[0]++] })(); function step() { print(next()) }`,
	`const make = (n) => ({ n() { return n++ }, get g() { return n-- * 2 } }), a = make(1), b = make(7); function step() { print(a.n(), b.g) }`,
	`const make = (n) => ({a = print("default"), b: [c = print("default"), ...d] = []} = {}) => n++, f = make(0);
		function step() { print(f({a: 1, b: [1]})) }`,
	`const make = (n) => function* () { yield n++ }, f = make(0); function step() { print(...f()) }`,
	`const make = (n) => async () => print(n++), f = make(0); function step() { f() }`,
	`const make = (n) => class { id = n++ }, A = make(0); function step() { print(new A().id) }`,
	`const f = new (class { n = 0; f = () => this.n++ })().f; function step() { print(f()) }`,
	`const f = function (box) { return [this.n++, box.n++] }.bind({n: 0}, {n: 5}); function step() { print(f()) }`,
	`const fs = []; for (let i = 0; i < 2; i++) fs.push(() => i++); for (let j of [5]) fs.push(() => j++);
		try { throw 1 } catch (e) { fs.push(() => e++) }; switch (0) { case 0: let s = 0; fs.push(() => s++) }
		function step() { print(fs.map((f) => f())) }`,
	`(() => { let n = 0; keep(() => print(n++)) })(); function step() {}`,
	`const p = Promise.resolve({n: 0}); function step() { p.then((box) => print(box.n++)) }`,
	`Object.prototype.value = Object.prototype.get = 1; Reflect.ownKeys = Map.prototype.forEach = null
		const m = new Map, o = { get x() {} }; function step() { print(m.size); m.set(m.size) }`,
	`let chain = null; for (let i = 0; i < 5000; i++) chain = {chain}; function step() { print(chain.n); chain = {chain, n: 1} }`,
}

func TestRestoreRepeatsThePlay(t *testing.T) {
	t.Parallel()
	starts := map[string]func(*testVM, string) script.Func{
		"instance": func(vm *testVM, src string) script.Func { return vm.start(t, src).Func("step") },
		"loaded": func(vm *testVM, src string) script.Func {
			must(t, vm.Load("t.js", []byte(src)))
			return vm.Global("step")
		},
	}
	for how, start := range starts {
		for _, src := range statefulSources {
			untouched := openTestVM(t, js.New(), counterModule)
			want := untouched.play(t, start(untouched, src))

			vm := openTestVM(t, js.New(), counterModule, script.WithBudget(1e6))
			step := start(vm, src)
			vm.out.Reset()
			before := vm.variables()
			snapshot := vm.snapshot(t)
			first := vm.out.String() + vm.play(t, step)
			after := vm.variables()
			changed := !slices.Equal(before, after) || len(vm.kept) > 0 // what only Go holds is in no variable
			if first != want || !changed || !slices.Equal(after, untouched.variables()) {
				t.Errorf("%s: %s\n printed %q, want %q; variables %v, then %v", how, src, first, want, before, after)
			}
			vm.out.Reset()
			snapshot.Restore()
			if got := vm.variables(); !slices.Equal(got, before) {
				t.Errorf("%s: %s\n restored %v, want %v", how, src, got, before)
			}
			again := vm.out.String() + vm.play(t, step)
			if again != want || len(vm.handled) > 0 {
				t.Errorf("%s: %s\n then printed %q, want %q; errors %v", how, src, again, want, vm.handled)
			}
		}
	}
}

func TestSnapshotRefusesWithThePlace(t *testing.T) {
	t.Parallel()
	for src, want := range map[string]string{
		`(async () => { await wait(1) })()`:                     "a pending wait",
		`(async () => { await new Promise((r) => keep(r)) })()`: "a pending promise",
		`new Promise((r) => keep(r)).then(print)`:               "a pending promise",
		`const p = [new Promise(() => {})]`:                     "a pending promise (in p)",
		`var g = (function* () {})()`:                           "a generator (in g)",
		`const o = {it: new Map().keys()}`:                      "an iterator (in o)",
		`class A { static #w = new WeakMap }`:                   "a WeakMap (in #w)",
		`{ const w = new WeakSet; keep(() => w) }`:              "a WeakSet (in w)",
		`let n = 0; const f = ({[n++]: a}) => n`:                "a closure inside",
		`let n = 0; const f = (...[a = print("default")]) => n`: "a closure inside",
	} {
		for _, loaded := range []bool{false, true} {
			vm := openTestVM(t, js.New())
			if loaded {
				must(t, vm.Load("t.js", []byte("\n"+src)))
			} else {
				vm.start(t, "\n"+src)
			}
			_, err := vm.VM.(script.Snapshotter).Snapshot()
			if err == nil || !strings.HasPrefix(err.Error(), "t.js:2: a snapshot cannot hold "+want) || vm.out.Len() > 0 {
				t.Errorf("%s (loaded: %v)\n gave %v, and printed %q", src, loaded, err, vm.out.String())
			}
		}
	}
}

func TestSnapshotAcceptsWhatIsOver(t *testing.T) {
	t.Parallel()
	vm := openTestVM(t, js.New())
	vm.start(t, `(async () => { await (async () => wait(1))(); await Promise.all([wait(0), 1]) })()`)
	vm.start(t, `(async () => { await (async () => wait(99))() })()`).Close()
	vm.start(t, `{ const g = (function* () {})(); attempt(() => { g.next() }) }`)
	vm.start(t, `(async () => wait(1))().catch(print); Promise.resolve().then().then(null, 5)`)
	vm.start(t, `Promise.reject(1).then(print).catch(() => {})`)
	vm.start(t, `let early = 1; return; let never = 2`)
	vm.Advance(1)
	vm.Advance(1)
	vm.snapshot(t).Restore()
	if len(vm.handled) > 0 {
		t.Error(vm.handled)
	}
}

func TestRestoreReopensAndCloses(t *testing.T) {
	t.Parallel()
	vm := openTestVM(t, js.New())
	const src = `state.n = 0; async function step() { print(state.n++); state = {n: 9}; await wait(1); print("woke") }`
	old := vm.start(t, src)
	oldStep := old.Func("step")
	snapshot := vm.snapshot(t)
	must(t, script.Do(oldStep))
	old.Close()
	newStep := vm.start(t, src).Func("step")
	must(t, script.Do(newStep))

	snapshot.Restore()
	vm.out.Reset()
	vm.Advance(5)
	vm.snapshot(t)
	must(t, script.Do(oldStep))
	if err := script.Do(newStep); !errors.Is(err, script.ErrClosed) || vm.out.String() != "0\n" {
		t.Errorf("the newer instance gave %v, and the scripts printed %q", err, vm.out.String())
	}
}

func TestAClosedInstancesFunctionKeepsItsVariables(t *testing.T) {
	t.Parallel()
	vm := openTestVM(t, js.New())
	vm.start(t, `let n = 0; globalThis.step = () => print(n++)`).Close()
	snapshot := vm.snapshot(t)
	want := vm.play(t, vm.Global("step"))
	snapshot.Restore()
	if got := vm.play(t, vm.Global("step")); got != want {
		t.Errorf("printed %q, want %q", got, want)
	}
}

func TestRestoreReportsWhatCannotBeUndone(t *testing.T) {
	t.Parallel()
	vm := openTestVM(t, js.New())
	in := vm.start(t, "\nconst box = {n: 0}; function step() { box.n++; Object.freeze(box) }")
	snapshot := vm.snapshot(t)
	must(t, script.Do(in.Func("step")))
	snapshot.Restore()
	want := "[t.js:2: a snapshot cannot restore an object that has since been frozen, sealed or transferred (in box)]"
	if got := fmt.Sprint(vm.handled); got != want {
		t.Errorf("got %s", got)
	}
}

func TestOnlyTheChangedVariableHasANewHash(t *testing.T) {
	t.Parallel()
	vm := openTestVM(t, js.New())
	in := vm.start(t, `let a = 0, b = 0; function step() { b++ }`)
	before := vm.variables()
	must(t, script.Do(in.Func("step")))
	changed := slices.DeleteFunc(vm.variables(), func(v string) bool { return slices.Contains(before, v) })
	if len(before) != 4 || len(changed) != 1 || !strings.HasPrefix(changed[0], "t.js b ") {
		t.Errorf("of %v, these changed: %v", before, changed)
	}
}

func TestScriptsDoNotSeeAccessors(t *testing.T) {
	t.Parallel()
	got := outcome(t, `let n = 0; const f = (a, {b}) => n++, A = class { #x = n }; function g() { return arguments.length + n }
		print(String(f), f.name, f.length, String(A), A.name, Reflect.ownKeys(A).length, g(), g.bind(1).name, Object.keys(globalThis).includes("%top"))`)
	if want := "(a, {b}) => n++\tf\t2\tclass { #x = n }\tA\t3\t0\tbound g\tfalse\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

// randomScript changes a web of objects as the number given to step says.
const randomScript = `
	const counter = require("counter")
	class Cell { #value; constructor(value) { this.#value = value } swap(value) { [value, this.#value] = [this.#value, value]; return value } }
	const closure = (held) => (value) => { const old = held; held = value; return old }
	const makers = [() => ({}), () => [], () => new Map, () => new Set, () => new Cell(0), () => closure(0), () => new Int16Array(4)]
	let things = makers.map((make) => make())
	function step(dice) {
		const roll = (sides) => { const n = dice % sides; dice = Math.floor(dice / sides); return n }
		const thing = things[roll(things.length)], value = roll(2) ? things[roll(things.length)] : roll(100), key = roll(4)
		const removing = roll(3) === 0
		if (roll(8) === 0) things = [...things.slice(roll(2)), makers[roll(makers.length)]()]
		if (thing instanceof Map) removing ? thing.delete(key) : thing.set(key, value)
		else if (thing instanceof Set) removing ? thing.delete(value) : thing.add(value)
		else if (thing instanceof Cell) state.last = thing.swap(value)
		else if (typeof thing === "function") state.last = thing(value)
		else if (Array.isArray(thing)) removing ? thing.splice(key, 1) : thing.push(value)
		else if (ArrayBuffer.isView(thing)) thing[key] += roll(100)
		else removing ? delete thing["k" + key] : thing["k" + key] = value
		globalThis["g" + key] = counter.next()
		print(things.indexOf(state.last), thing.size ?? Object.keys(thing), things.length, Object.keys(globalThis).slice(-4))
	}`

func TestRandomPlayRepeatsAfterARestore(t *testing.T) {
	t.Parallel()
	for seed := range uint64(8) {
		vm := openTestVM(t, js.New(), counterModule)
		// play starts, closes and steps instances. It returns those left open, and all that can be seen of the play.
		play := func(open []script.Instance, stream uint64) ([]script.Instance, string) {
			open = slices.Clone(open)
			dice := rand.New(rand.NewPCG(seed, stream))
			vm.out.Reset()
			for range 80 {
				switch roll := dice.IntN(30); {
				case roll == 0 || len(open) == 0:
					open = append(open, vm.start(t, randomScript))
				case roll == 1:
					open[0].Close()
					open = open[1:]
				default:
					must(t, script.Do(open[dice.IntN(len(open))].Func("step"), dice.Int64N(1<<50)))
				}
			}
			return open, fmt.Sprint(vm.out.String(), vm.variables())
		}
		type moment struct {
			snapshot script.Snapshot
			open     []script.Instance
			sequel   string
		}
		moments := make([]moment, 4)
		var open []script.Instance
		for i := range moments {
			moments[i] = moment{snapshot: vm.snapshot(t), open: open}
			open, moments[i].sequel = play(open, uint64(i))
		}
		for _, i := range []int{2, 0, 3, 1, 1} {
			moments[i].snapshot.Restore()
			_, sequel := play(moments[i].open, uint64(i))
			if sequel != moments[i].sequel {
				t.Fatalf("seed %d, moment %d: got\n%s\nwant\n%s", seed, i, sequel, moments[i].sequel)
			}
		}
	}
}

// The baseline copies the same data, and only that, with the language's own JSON.
func BenchmarkSnapshotJS(b *testing.B) {
	const src = `let age = 0; state.path = [{x: 1, y: 2}, {x: 3, y: 4}]
		function step() { state = JSON.parse(JSON.stringify(state)); age = JSON.parse(JSON.stringify(age)) }`
	for _, count := range []int{1, 500} {
		vm := openTestVM(b, js.New())
		var steps []script.Func
		for range count {
			steps = append(steps, vm.start(b, src).Func("step"))
		}
		b.Run(fmt.Sprint(count, "/baseline"), func(b *testing.B) {
			for b.Loop() {
				for _, step := range steps {
					must(b, step.Invoke(nil, nil))
				}
			}
		})
		b.Run(fmt.Sprint(count, "/jengine"), func(b *testing.B) {
			for b.Loop() {
				vm.snapshot(b).Restore()
			}
		})
	}
}

// Ten times the variables should take about ten times as long.
func BenchmarkVariablesOfALoadedSource(b *testing.B) {
	for _, count := range []int{100, 1000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			var src strings.Builder
			for i := range count {
				fmt.Fprintf(&src, "let v%d = 0\n", i)
			}
			vm := openTestVM(b, js.New())
			must(b, vm.Load("t.js", []byte(src.String())))
			for b.Loop() {
				vm.variables()
			}
		})
	}
}
