package script_test

import (
	"bytes"
	"testing"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/js"
	"github.com/jengine-go/jengine/script/lua"
)

// runOf loads a source in the language of its file's name, and returns its function run.
func runOf(b *testing.B, reg *script.Registry, name, src string) script.Func {
	backend := map[string]script.Backend{"a.lua": lua.New(), "a.js": js.New()}[name]
	vm, err := backend.Open(reg)
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(vm.Close)
	if err := vm.Load(name, []byte(src)); err != nil {
		b.Fatal(err)
	}
	return vm.Global("run")
}

func repeatCall(b *testing.B, run script.Func, arg any) {
	for b.Loop() {
		if err := script.Do(run, arg); err != nil {
			b.Fatal(err)
		}
	}
}

// BenchmarkBytes gives a script 1 MiB. The baseline is one copy of it.
func BenchmarkBytes(b *testing.B) {
	data := make([]byte, 1<<20)
	reg := script.NewRegistryWith(script.WithRichValues())
	b.Run("baseline", func(b *testing.B) {
		for b.Loop() {
			data = bytes.Clone(data)
		}
	})
	b.Run("lua", func(b *testing.B) { repeatCall(b, runOf(b, reg, "a.lua", `function run(b) return #b end`), data) })
	b.Run("js", func(b *testing.B) { repeatCall(b, runOf(b, reg, "a.js", `function run(b) { return b.length }`), data) })
}

type tally struct{ sum float64 }

func (t *tally) add(n float64) error {
	t.sum += n
	return nil
}

// benchmarkMethod calls a method 1,000 times. The baseline calls a command that does the same.
func benchmarkMethod(b *testing.B, name, commandLoop, methodLoop string) {
	object := &tally{}
	reg := script.NewRegistry()
	p := reg.Package("sum")
	script.Command1(p, "sum_add(n)", "", object.add)
	script.Command2(script.Object[tally](p, "Tally", ""), "add(n)", "", (*tally).add)
	b.Run("baseline", func(b *testing.B) { repeatCall(b, runOf(b, reg, name, commandLoop), object) })
	b.Run("jengine", func(b *testing.B) { repeatCall(b, runOf(b, reg, name, methodLoop), object) })
}

func BenchmarkMethodLua(b *testing.B) {
	benchmarkMethod(b, "a.lua",
		`function run(t) for i = 1, 1000 do Sum.add(1.5) end end`,
		`function run(t) for i = 1, 1000 do t:add(1.5) end end`)
}

func BenchmarkMethodJS(b *testing.B) {
	benchmarkMethod(b, "a.js",
		`function run(t) { for (let i = 0; i < 1000; i++) Sum.add(1.5) }`,
		`function run(t) { for (let i = 0; i < 1000; i++) t.add(1.5) }`)
}
