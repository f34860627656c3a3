package scripttest

import (
	"context"
	"errors"
	"io/fs"
	"runtime"
	"strings"
	"time"

	"github.com/jengine-go/jengine/script"
)

// tenantsScript is the script of the tests in this file.
const tenantsScript = "tenants"

// memoryLimit is that of the tests, in bytes. The script's sizes are chosen against it.
const memoryLimit = 2 << 20

// tenantFixture is a VM with the namespaces Db and Meter, and the script "tenants" loaded.
type tenantFixture struct {
	*fixture
	ticks int           // how often Meter.tick has been called
	delay time.Duration // of Meter.later
}

// tenantTest makes a test that is skipped for a backend that has no script "tenants".
func tenantTest(name string, run func(*tenantFixture)) testCase {
	return testCase{name: name, run: func(f *fixture) {
		if _, err := fs.Stat(f.files, tenantsScript+f.ext); err != nil {
			f.Skip("the suite has no script for tenants")
		}
		run(&tenantFixture{fixture: f})
	}}
}

// open replaces the VM with a new one.
func (f *tenantFixture) open(opts ...script.Option) {
	f.Helper()
	reg := goValuesRegistry()
	p := reg.Package("meter")
	script.Command0(p, "meter_tick()", "", func() error {
		f.ticks++
		return nil
	})
	delay := f.delay
	script.Query1(p, "async meter_later(n)", "", func(n int) (int, error) {
		time.Sleep(delay * time.Duration(n))
		return n, nil
	})
	script.Query1(p, "meter_shield(fn)", "", func(fn script.Func) (bool, error) { return script.Do(fn) == nil, nil })
	script.Command1(p, "meter_keep(fn)", "", func(fn script.Func) error {
		f.kept = fn
		return nil
	})
	script.Query0(p, "meter_kept()", "", func() (script.Func, error) { return f.kept, nil })
	vm, err := f.backend.Open(reg, append([]script.Option{script.WithTimeout(time.Minute)}, opts...)...)
	f.must(err)
	f.Cleanup(vm.Close)
	f.vm = vm
	f.must(vm.Load("main"+f.ext, f.source("main")))
	f.must(vm.Load(tenantsScript+f.ext, f.source(tenantsScript)))
}

// tenantTests check frozen libraries, the memory limit, and that a budget stops a script at the same place in every run.
func tenantTests() []testCase {
	return []testCase{
		tenantTest("frozen libraries", func(f *tenantFixture) {
			f.open(script.WithFrozenLibraries())
			for _, name := range []string{"replace_member", "add_member", "remove_member", "replace_library_member"} {
				failure := f.errorOf("the libraries are frozen", name)
				f.wantEqual(strings.HasPrefix(failure.Error(), f.markedLine(tenantsScript, name)+": "), true)
			}
			f.wantError("", "replace_namespace")
			f.wantError("", "replace_flat_name")
			f.wantResult(3.0, "use_libraries")
			f.wantResult(7.0, "add_global")
			if setter, ok := f.vm.(script.GlobalSetter); ok {
				f.wantEqual(setter.SetGlobal("Db", script.Value{}) != nil, true)
			}
		}),
		tenantTest("snapshots of a frozen VM", func(f *tenantFixture) {
			f.open()
			variables := f.needSnapshots().Variables()
			f.open(script.WithFrozenLibraries(), script.WithMaxMemory(memoryLimit))
			snapshotter := f.needSnapshots()
			f.wantEqual(len(snapshotter.Variables()), len(variables))
			variables = snapshotter.Variables()
			snapshot, err := snapshotter.Snapshot()
			f.must(err)
			f.wantResult(7.0, "add_global")
			snapshot.Restore()
			f.wantEqual(snapshotter.Variables(), variables)
		}),
		tenantTest("the memory limit stops a runaway", func(f *tenantFixture) {
			f.open(script.WithMaxMemory(memoryLimit))
			for _, name := range []string{"grow", "grow_catching", "grow_suspended", "grow_shielded", "double", "allocate_at_once"} {
				failure := f.errorOf(script.ErrMemory.Error(), name)
				f.wantEqual(errors.Is(failure, script.ErrMemory), true)
				f.wantEqual(failure.File, tenantsScript+f.ext)
			}
			f.wantEqual(f.ticks, 0) // nothing caught a stop
		}),
		tenantTest("the memory limit counts no garbage, and what is shared once", func(f *tenantFixture) {
			f.open(script.WithMaxMemory(memoryLimit))
			f.wantResult(300.0, "churn")
		}),
		tenantTest("the memory limit covers what calls keep", func(f *tenantFixture) {
			for _, name := range []string{"keep_in_variable", "keep_in_callback", "keep_in_wait"} {
				f.open(script.WithMaxMemory(memoryLimit))
				const bytesPerCall = 100_000
				leak := f.vm.Global(name)
				calls := 0
				var err error
				for ; calls < 100 && err == nil; calls++ {
					err = script.Do(leak)
				}
				if kept := calls * bytesPerCall; kept < memoryLimit/4 || kept > memoryLimit*2 { // compiled code counts too
					f.Errorf("%s was stopped with %d bytes, under a limit of %d", name, kept, memoryLimit)
				}
				f.wantEqual(errors.Is(err, script.ErrMemory), true)
				f.kept = nil
			}
		}),
		tenantTest("a budget ends at the same place in every run", func(f *tenantFixture) {
			for _, name := range []string{"use_async", "use_views", "use_rich_values"} {
				f.wantSameStop(name)
			}
		}),
	}
}

// wantSameStop runs a function until its budget is spent, at several speeds and under other options. The script says how far
// it must get, so that the answer is the same on every machine too.
func (f *tenantFixture) wantSameStop(name string) {
	f.Helper()
	rows := script.ReadOnlySlice[row]{{Price: 1, Tags: []string{"a"}}, {Price: 2}}
	prices := script.ReadOnlyMap[string, int]{"a": 1, "b": 2, "c": 3, "d": 4}
	values := list{&transaction{rows: map[string]string{}}, []byte("bytes"), int64(1) << 60, time.Unix(86400, 0)}
	for i, opt := range []script.Option{script.WithTimeout(0), script.WithFrozenLibraries(), script.WithMaxMemory(memoryLimit)} {
		f.ticks, f.delay = 0, time.Duration(i)*100*time.Microsecond
		f.open(opt, script.WithBudget(200))
		runtime.GC()
		err := script.DoContext(context.Background(), f.vm.Global(name), rows, prices, values)
		if !errors.Is(err, script.ErrBudget) {
			f.Fatalf("%s: want the budget to end it, got: %v", name, err)
		}
		f.wantResult(float64(f.ticks), "ticks_within_budget", name)
	}
}
