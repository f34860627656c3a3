package scripttest

import (
	"errors"
	"io/fs"
	"math/rand/v2"
	"testing/fstest"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/vmkit"
)

func (s *subject) counters() script.Program {
	s.Helper()
	program, err := s.vm.Compile("counter"+s.ext, s.source("counter"), []string{"count", "keep", "later", "replace_state", "undefined_entry"})
	s.must(err)
	return program
}

func (s *subject) started(in script.Instance) script.Instance {
	s.Helper()
	s.must(in.Run())
	return in
}

// counts checks an instance's counts: of its top-level variable, of its state and of the shared module.
func (s *subject) counts(in script.Instance, want ...int) {
	s.Helper()
	got, err := script.Call[[]int](in.Func("count"))
	s.must(err)
	s.equal(got, want)
}

func lifeTests() []test {
	return []test{
		{"instances", func(s *subject) {
			program := s.counters()
			a, b := s.started(program.NewInstance()), s.started(program.NewInstance())
			s.counts(a, 1, 1, 1)
			s.vm.Batch(func() {
				s.counts(a, 2, 2, 2)
				s.counts(b, 1, 1, 3)
			})
			s.equal(a.Func("undefined_entry"), nil)
			s.equal(s.vm.Global("count"), nil)
			_, err := script.Call[any](a.Func("keep"))
			s.must(err)
			s.equal(s.kept.Owner() == a, true)
			a.Close()
			err = script.Do(s.kept)
			s.equal(err, script.ErrClosed)
			s.counts(s.started(s.counters().Successor(a)), 1, 3, 4)
		}},
		{"entries are the instance's own", func(s *subject) {
			program, err := s.vm.Compile("counter"+s.ext, s.source("counter"), []string{"nothing", "print", "if", "on-load", "count"})
			s.must(err)
			in := s.started(program.NewInstance())
			for _, name := range []string{"nothing", "print", "if", "on-load"} {
				s.equal(in.Func(name), nil)
			}
			s.counts(in, 1, 1, 1)
		}},
		{"a state that is replaced", func(s *subject) {
			old := s.started(s.counters().NewInstance())
			_, err := script.Call[any](old.Func("replace_state"), 40)
			s.must(err)
			s.counts(s.started(s.counters().Successor(old)), 1, 41, 1)
		}},
		{"loading a source again", func(s *subject) {
			for range 2 {
				s.must(s.vm.Load("tally"+s.ext, s.source("tally")))
				s.returns("second 1", "tally")
				s.returns("second 2", "tally")
			}
			if s.vm.Load("tally"+s.ext, s.source("broken")) == nil {
				s.Error("a broken source was loaded")
			}
			s.returns("second 3", "tally")
		}},
		{"closing", func(s *subject) {
			fn := s.vm.Global("nothing")
			s.equal(fn.Owner(), nil)
			s.vm.Close()
			err := script.Do(fn)
			s.equal(err, script.ErrClosed)
			s.equal(s.vm.Load("main"+s.ext, s.source("main")), script.ErrClosed)
		}},
		{"modules", func(s *subject) {
			s.returns("second", "load_module", "lib/first")
			s.returns("second", "load_module", "./lib/../lib/first"+s.ext)
			s.equal(s.output.String(), "first ran\n")
			missing := s.failure("lib/third"+s.ext, "load_module", "lib/third")
			s.equal(errors.Is(missing, fs.ErrNotExist), true)
		}},
		{"reloading a module", func(s *subject) {
			first, second := "lib/first"+s.ext, "lib/second"+s.ext
			files := fstest.MapFS{first: {Data: s.source("lib/first")}, second: {Data: s.source("lib/second")}}
			s.open(script.WithFiles(files))
			s.returns("second", "load_module", "lib/first")
			files[second].Data = s.source("lib/edited")
			users, err := s.vm.Reload(second)
			s.must(err)
			s.equal(users, []string{first, "main" + s.ext})
			s.returns("edited", "load_module", "lib/first")
			files[second].Data = s.source("broken")
			if _, err := s.vm.Reload(second); err == nil {
				s.Error("a broken module was reloaded")
			}
			s.returns("edited", "load_module", "lib/first")
		}},
		{"waiting", func(s *subject) {
			s.returns(nil, "sequence", "slow", 2)
			s.returns(nil, "sequence", "quick", 1.5)
			s.vm.Advance(1)
			s.equal(s.output.String(), "")
			s.vm.Advance(1)
			s.equal(s.output.String(), "quick\t2\nslow\t2\n")
			s.equal(len(s.late), 0)
			s.vm.Advance(0)
			if len(s.late) != 2 || s.late[1].Error() != s.place("main", "late")+": slow" {
				s.Errorf("the error handler got %v", s.late)
			}
			s.fails(vmkit.ErrWait.Error(), "sequence", "never", -1)
		}},
		{"a closed instance's waits", func(s *subject) {
			program := s.counters()
			closed, open := s.started(program.NewInstance()), s.started(program.NewInstance())
			for _, in := range []script.Instance{closed, open} {
				_, err := script.Call[any](in.Func("later"))
				s.must(err)
			}
			closed.Close()
			s.vm.Advance(1)
			s.counts(open, 2, 2, 2)
			s.equal(s.kept.Owner() == open, true)
		}},
		{"seeded random numbers", func(s *subject) {
			s.open(script.WithRand(rand.New(rand.NewPCG(1, 2))))
			twin := rand.New(rand.NewPCG(1, 2))
			s.returns(twin.Float64(), "random")
			s.returns(twin.Float64(), "random")
		}},
	}
}
