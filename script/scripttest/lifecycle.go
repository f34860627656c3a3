package scripttest

import (
	"errors"
	"io/fs"
	"math/rand/v2"
	"testing/fstest"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/vmkit"
)

// compileCounter compiles the script counter, with one entry that it does not define.
func (f *fixture) compileCounter() script.Program {
	f.Helper()
	entries := []string{"count", "keep", "later", "replace_state", "undefined_entry"}
	program, err := f.vm.Compile("counter"+f.ext, f.source("counter"), entries)
	f.must(err)
	return program
}

// start runs an instance's top level, and returns the instance.
func (f *fixture) start(in script.Instance) script.Instance {
	f.Helper()
	f.must(in.Run())
	return in
}

// wantCounts calls an instance's count, which adds one to three counters and returns them: a top-level variable, a field
// of its state, and a field of the module that all instances share.
func (f *fixture) wantCounts(in script.Instance, want ...int) {
	f.Helper()
	got, err := script.Call[[]int](in.Func("count"))
	f.must(err)
	f.wantEqual(got, want)
}

// lifecycleTests check instances, modules, reloading, waiting and closing.
func lifecycleTests() []testCase {
	return []testCase{
		{name: "instances", run: func(f *fixture) {
			program := f.compileCounter()
			a := f.start(program.NewInstance())
			b := f.start(program.NewInstance())
			f.wantCounts(a, 1, 1, 1)
			f.vm.Batch(func() {
				f.wantCounts(a, 2, 2, 2)
				f.wantCounts(b, 1, 1, 3)
			})
			f.wantEqual(a.Func("undefined_entry"), nil)
			f.wantEqual(f.vm.Global("count"), nil)
			_, err := script.Call[any](a.Func("keep"))
			f.must(err)
			f.wantEqual(f.kept.Owner() == a, true)
			a.Close()
			err = script.Do(f.kept)
			f.wantEqual(err, script.ErrClosed)
			f.wantCounts(f.start(f.compileCounter().Successor(a)), 1, 3, 4)
		}},
		{name: "entries are the instance's own", run: func(f *fixture) {
			program, err := f.vm.Compile("counter"+f.ext, f.source("counter"), []string{"nothing", "print", "if", "on-load", "count"})
			f.must(err)
			in := f.start(program.NewInstance())
			for _, name := range []string{"nothing", "print", "if", "on-load"} {
				f.wantEqual(in.Func(name), nil)
			}
			f.wantCounts(in, 1, 1, 1)
		}},
		{name: "a state that is replaced", run: func(f *fixture) {
			old := f.start(f.compileCounter().NewInstance())
			_, err := script.Call[any](old.Func("replace_state"), 40)
			f.must(err)
			f.wantCounts(f.start(f.compileCounter().Successor(old)), 1, 41, 1)
		}},
		{name: "loading a source again", run: func(f *fixture) {
			for range 2 {
				f.must(f.vm.Load("tally"+f.ext, f.source("tally")))
				f.wantResult("second 1", "tally")
				f.wantResult("second 2", "tally")
			}
			if err := f.vm.Load("tally"+f.ext, f.source("broken")); err == nil {
				f.Error("a broken source was loaded")
			}
			f.wantResult("second 3", "tally")
		}},
		{name: "closing", run: func(f *fixture) {
			fn := f.vm.Global("nothing")
			f.wantEqual(fn.Owner(), nil)
			f.vm.Close()
			err := script.Do(fn)
			f.wantEqual(err, script.ErrClosed)
			f.wantEqual(f.vm.Load("main"+f.ext, f.source("main")), script.ErrClosed)
		}},
		{name: "modules", run: func(f *fixture) {
			f.wantResult("second", "load_module", "lib/first")
			f.wantResult("second", "load_module", "./lib/../lib/first"+f.ext)
			f.wantEqual(f.output.String(), "first ran\n")
			missing := f.errorOf("lib/third"+f.ext, "load_module", "lib/third")
			f.wantEqual(errors.Is(missing, fs.ErrNotExist), true)
		}},
		{name: "reloading a module", run: func(f *fixture) {
			first, second := "lib/first"+f.ext, "lib/second"+f.ext
			files := fstest.MapFS{first: {Data: f.source("lib/first")}, second: {Data: f.source("lib/second")}}
			f.openVM(script.WithFiles(files))
			f.wantResult("second", "load_module", "lib/first")
			files[second].Data = f.source("lib/edited")
			users, err := f.vm.Reload(second)
			f.must(err)
			f.wantEqual(users, []string{first, "main" + f.ext})
			f.wantResult("edited", "load_module", "lib/first")
			files[second].Data = f.source("broken")
			if _, err := f.vm.Reload(second); err == nil {
				f.Error("a broken module was reloaded")
			}
			f.wantResult("edited", "load_module", "lib/first")
		}},
		{name: "waiting", run: func(f *fixture) {
			f.wantResult(nil, "sequence", "slow", 2)
			f.wantResult(nil, "sequence", "quick", 1.5)
			f.vm.Advance(1)
			f.wantEqual(f.output.String(), "")
			f.vm.Advance(1)
			f.wantEqual(f.output.String(), "quick\t2\nslow\t2\n")
			f.wantEqual(len(f.handled), 0)
			f.vm.Advance(0)
			if len(f.handled) != 2 || f.handled[1].Error() != f.markedLine("main", "late")+": slow" {
				f.Errorf("the error handler got %v", f.handled)
			}
			f.wantError(vmkit.ErrBadWait.Error(), "sequence", "never", -1)
		}},
		{name: "a closed instance's waits", run: func(f *fixture) {
			program := f.compileCounter()
			closed := f.start(program.NewInstance())
			open := f.start(program.NewInstance())
			for _, in := range []script.Instance{closed, open} {
				_, err := script.Call[any](in.Func("later"))
				f.must(err)
			}
			closed.Close()
			f.vm.Advance(1)
			f.wantCounts(open, 2, 2, 2)
			f.wantEqual(f.kept.Owner() == open, true)
		}},
		{name: "seeded random numbers", run: func(f *fixture) {
			f.openVM(script.WithRand(rand.New(rand.NewPCG(1, 2))))
			sameSeed := rand.New(rand.NewPCG(1, 2))
			f.wantResult(sameSeed.Float64(), "random")
			f.wantResult(sameSeed.Float64(), "random")
		}},
	}
}
