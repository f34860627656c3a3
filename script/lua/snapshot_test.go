package lua_test

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"weak"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/lua"
)

// game is a VM, and a host that holds instances and the callbacks given to Host.keep.
type game struct {
	script.VM
	script.Snapshotter
	tb  testing.TB
	out bytes.Buffer
	hostState
}

// hostState is what the host must put back for itself when it restores a snapshot.
type hostState struct {
	dice      rand.PCG // behind math.random
	instances []script.Instance
	kept      []script.Func
}

func (h hostState) clone() hostState {
	return hostState{dice: h.dice, instances: slices.Clone(h.instances), kept: slices.Clone(h.kept)}
}

func newGame(tb testing.TB) *game {
	g := &game{tb: tb}
	reg := script.NewRegistry()
	host := reg.Package("host")
	script.Command1(host, "host_keep(fn)", "", func(fn script.Func) error {
		g.kept = append(g.kept, fn)
		return nil
	})
	script.Command0(host, "host_snapshot()", "", func() error {
		_, err := g.Snapshot()
		return err
	})
	module := &fstest.MapFile{Data: []byte(`print("loading", ...) local sum = 0 return {add = function() sum = sum + 1 print(sum) end}`)}
	files := fstest.MapFS{"one.lua": module, "two.lua": module}
	vm, err := lua.New().Open(reg, script.WithOutput(&g.out), script.WithFiles(files), script.WithRand(rand.New(&g.dice)), script.WithTimeout(0))
	must(tb, err)
	tb.Cleanup(vm.Close)
	g.VM = vm
	g.Snapshotter = vm.(script.Snapshotter)
	return g
}

func (g *game) compile(src string) script.Program {
	program, err := g.Compile("t.lua", []byte(src), nil)
	must(g.tb, err)
	return program
}

func (g *game) start(program script.Program) script.Instance {
	instance := program.NewInstance()
	must(g.tb, instance.Run())
	g.instances = append(g.instances, instance)
	return instance
}

// save takes a snapshot, and returns a function that restores both it and the host.
func (g *game) save() (restore func()) {
	snapshot, err := g.Snapshot()
	must(g.tb, err)
	host := g.clone()
	return func() {
		snapshot.Restore()
		g.hostState = host.clone()
	}
}

// variables writes one line for each variable, with its owner as a position among the host's instances.
func (g *game) variables() []string {
	var lines []string
	for _, v := range g.Variables() {
		lines = append(lines, fmt.Sprintf("%d %s %s %x", slices.Index(g.instances, v.Owner), v.File, v.Name, v.Hash))
	}
	return lines
}

// play makes random moves, and returns what they printed and the variables that they left. It calls between after each.
func (g *game) play(program script.Program, seed uint64, between func()) string {
	r := rand.New(rand.NewPCG(seed, 1))
	g.out.Reset()
	for range 60 {
		switch choice := r.IntN(30); {
		case choice == 0 || len(g.instances) == 0:
			g.start(program)
		case choice == 1:
			g.instances[0].Close()
			g.instances = g.instances[1:]
		case choice < 5:
			for _, fn := range g.kept {
				count, err := script.Call[int](fn)
				fmt.Fprintln(&g.out, count, err)
			}
		default:
			must(g.tb, script.Do(g.instances[r.IntN(len(g.instances))].Func("move")))
		}
		between()
	}
	for _, instance := range g.instances {
		must(g.tb, script.Do(instance.Func("show")))
	}
	return g.out.String() + strings.Join(g.variables(), "\n")
}

// Three plays follow each other from a snapshot each. Then the snapshots are restored in any order, with other plays
// between, and each play must go as it does in a VM that never takes a snapshot.
func TestAPlayFromASnapshotRepeats(t *testing.T) {
	t.Parallel()
	src, err := os.ReadFile("testdata/snapshot/play.lua")
	must(t, err)
	nothing := func() {}
	for seed := range uint64(10) {
		plain, g := newGame(t), newGame(t)
		plain.dice.Seed(seed, 0)
		g.dice.Seed(seed, 0)
		plainProgram, program := plain.compile(string(src)), g.compile(string(src))
		var restores []func()
		var before [][]string
		var want []string
		for part := range uint64(3) {
			restores = append(restores, g.save())
			before = append(before, plain.variables())
			want = append(want, plain.play(plainProgram, seed*3+part, nothing))
			if got := g.play(program, seed*3+part, func() { g.save() }); got != want[part] {
				t.Fatalf("seed %d: taking snapshots changed part %d to\n%s\nfrom\n%s", seed, part, got, want[part])
			}
		}
		r := rand.New(rand.NewPCG(seed, 2))
		for range 6 {
			part := r.Uint64N(3)
			restores[part]()
			if got := g.variables(); !slices.Equal(got, before[part]) {
				t.Fatalf("seed %d: snapshot %d restored\n%q\nwant\n%q", seed, part, got, before[part])
			}
			if got := g.play(program, seed*3+part, nothing); got != want[part] {
				t.Fatalf("seed %d: part %d played again as\n%s\nwant\n%s", seed, part, got, want[part])
			}
			restores[r.IntN(3)]()
			g.play(program, r.Uint64(), nothing)
			restore := g.save()
			restore()
		}
	}
}

func TestARestoreKeepsWhatNoVariableShows(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ name, before, between, after, want string }{
		{"a cleared key's place", `t = {a = 1, b = 2} t.a = nil`, `t.c = 3`, `t.d = 4 t.c = 3 t.a = 1 for k in pairs(t) do print(k) end`, "a\nb\nd\nc\n"},
		{"identity", `t = {} u = {[t] = t} t.u = u`, `u[t] = nil t = {}`, `print(u[t] == t, t.u == u)`, "true\ttrue\n"},
		{"a zero's sign", `t = {0} t.z = 0`, `t[1] = -t[1] t.z = -t.z`, `print(1 / t[1], 1 / t.z)`, "inf\tinf\n"},
		{"deep data", `t = {n = 1} last = t for i = 1, 5e4 do t = {t} end`, `last.n = 2`, `print(last.n)`, "1\n"},
		{"a dead coroutine", `co = coroutine.create(print) coroutine.resume(co)`, `co = nil`, `print(coroutine.status(co))`, "dead\n"},
		{"a dropped coroutine's local", `coroutine.wrap(function() local n = 0 function f() n = n + 1 return n end coroutine.yield() end)()`,
			`f()`, `print(f())`, "1\n"},
		{"no later wait", ``, `coroutine.wrap(function() wait(1) print("woke") end)()`, ``, ""},
		{"the modules", `require("one").add()`, `require("one").add() require("two")`, `require("one").add() require("two")`, "2\nloading\ttwo\n"},
	} {
		g := newGame(t)
		must(t, g.Load("t.lua", []byte(c.before)))
		restore := g.save()
		variables := g.variables()
		must(t, g.Load("t.lua", []byte(c.between)))
		restore()
		if got := g.variables(); !slices.Equal(got, variables) {
			t.Errorf("%s: restored %q, want %q", c.name, got, variables)
		}
		g.out.Reset()
		must(t, g.Load("t.lua", []byte(c.after)))
		g.Advance(2)
		if got := g.out.String(); got != c.want {
			t.Errorf("%s: printed %q, want %q", c.name, got, c.want)
		}
	}
}

func TestBoundArgumentsAreRestored(t *testing.T) {
	t.Parallel()
	g := newGame(t)
	must(t, g.Load("t.lua", []byte(`Host.keep(function(a, b) a[1], b[1] = a[1] + 1, b[1] + 10 return a[1] + b[1] end)`)))
	list := script.Value{Kind: script.KindData, Data: []any{0.0}}
	bound := g.kept[0].Bind(list).Bind(list)
	g.kept = nil
	runtime.GC()
	restore := g.save()
	for range 2 {
		sum, err := script.Call[int](bound)
		if sum != 11 || err != nil {
			t.Errorf("got %d and %v, want 11", sum, err)
		}
		restore()
	}
}

func TestASnapshotRefusesWhatIsSuspended(t *testing.T) {
	t.Parallel()
	const coroutine = "a snapshot cannot hold a suspended coroutine"
	for src, want := range map[string]string{
		"coroutine.wrap(function()\nwait(1)\nend)()":                                   "t.lua:2: a snapshot cannot hold a pending wait",
		"state.step = coroutine.wrap(function()\ncoroutine.yield()\nend) state.step()": "t.lua:2: " + coroutine,
		"\n\nstate[coroutine.create(print)] = true":                                    "t.lua:3: " + coroutine,
		"a = coroutine.create(print)\nb = coroutine.create(print)":                     "t.lua:1: " + coroutine,
		"\nlocal co = coroutine.create(print) function f() return co end":              "t.lua:2: " + coroutine,
		"\nHost.keep(coroutine.wrap(print))":                                           "t.lua:2: " + coroutine,
	} {
		g := newGame(t)
		instance := g.start(g.compile(src))
		_, err := g.Snapshot()
		if failure, ok := errors.AsType[*script.Error](err); !ok || failure.Error() != want {
			t.Errorf("%s gave %v, want %s", src, err, want)
		}
		instance.Close()
		g.save()
	}
}

func TestARefusalEndsWhenGoDropsTheCoroutine(t *testing.T) {
	t.Parallel()
	g := newGame(t)
	must(t, g.Load("t.lua", []byte(`Host.keep(coroutine.wrap(print))`)))
	_, err := g.Snapshot()
	if err == nil {
		t.Fatal("a coroutine that Go holds was not refused")
	}
	g.kept = nil
	g.save()
}

func TestASnapshotRefusesARunningOrClosedVM(t *testing.T) {
	t.Parallel()
	g := newGame(t)
	err := g.Load("t.lua", []byte(`Host.snapshot()`))
	if err == nil || !strings.Contains(err.Error(), "while a script is running") {
		t.Errorf("inside a call, got %v", err)
	}
	g.Close()
	if _, err := g.Snapshot(); !errors.Is(err, script.ErrClosed) {
		t.Errorf("after Close, got %v", err)
	}
}

func TestWhatGoDropsIsForgotten(t *testing.T) {
	t.Parallel()
	g := newGame(t)
	must(t, g.Load("t.lua", []byte(`Host.keep(coroutine.wrap(print))`)))
	g.kept = nil
	g.save() // must not be refused

	output := new(bytes.Buffer)
	outputAlive := weak.Make(output)
	foreign, err := lua.New().Open(script.NewRegistry(), script.WithOutput(output))
	must(t, err)
	must(t, g.Load("t.lua", []byte(`function hold(value) Host.keep(function() return value end) end`)))
	must(t, script.Do(g.Global("hold"), foreign.Global("print"))) // now only the callback leads to output
	must(t, script.Do(g.Global("hold"), 1))                       // overwrites what the call left on the VM's stack
	g.save()
	g.kept = nil
	for range 3 { // one to drop the callback, and one for each VM that a snapshot then lets go of
		runtime.GC()
		g.save()
	}
	if outputAlive.Value() != nil {
		t.Error("a dropped callback keeps what it closed over alive")
	}
}

func TestVariablesNameWhatChanged(t *testing.T) {
	t.Parallel()
	const src = `
		local age, heard = 0, 0
		local util = require("one")
		local function counter() local n = 0 return function() n = n + 1 end end
		tick = counter()
		state.deep = {{x = 1, y = 2}}
		Host.keep(function() heard = heard + 1 end)
		function update() return function() age = age + 1 return util end end
		function run(code) setfenv(loadstring(code), getfenv())() end`
	for code, want := range map[string]string{
		`update()()`:                    "0 t.lua age",
		`tick()`:                        "0 t.lua tick",
		`state.deep[1].x = 5`:           "0 t.lua state",
		`setmetatable(state.deep, {})`:  "0 t.lua state",
		`require("one").add()`:          "-1 one.lua sum",
		`_G.score = 1`:                  "-1  score",
		`math.tau = 6`:                  "-1  math",
		`callback`:                      "0 t.lua heard",
		`state.deep = {{y = 2, x = 1}}`: "0 t.lua state",
		`state.deep = {{x = 1, y = 2}}`: "",
	} {
		g := newGame(t)
		instance := g.start(g.compile(src))
		before := g.variables()
		if code == "callback" {
			must(t, script.Do(g.kept[0]))
		} else {
			must(t, script.Do(instance.Func("run"), code))
		}
		var changed []string
		for _, line := range g.variables() {
			if !slices.Contains(before, line) {
				changed = append(changed, line[:strings.LastIndex(line, " ")])
			}
		}
		if got := strings.Join(changed, ", "); got != want {
			t.Errorf("%s changed %q, want %q", code, got, want)
		}
	}
}

// BenchmarkSnapshotLua sets a snapshot after each tick, and a restore, against the tick itself.
func BenchmarkSnapshotLua(b *testing.B) {
	g := newGame(b)
	program := g.compile(`
		local age = 0
		state.position, state.path = {x = 0, y = 0}, {1, 2, 3, 4}
		function update() age = age + 1 state.position.x = state.position.x + 1.5 end`)
	var updates []script.Func
	for range 500 {
		updates = append(updates, g.start(program).Func("update"))
	}
	tick := func() {
		for _, update := range updates {
			must(b, update.Invoke(nil, nil))
		}
	}
	restore := g.save()
	for name, after := range map[string]func(){"tick": func() {}, "tick and snapshot": func() { g.save() }, "tick and restore": restore} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				tick()
				after()
			}
		})
	}
}
