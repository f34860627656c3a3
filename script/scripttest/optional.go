package scripttest

import (
	"errors"
	"strings"
	"time"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/vmkit"
)

// optionalTests check budgets and snapshots. Each is skipped for a backend that lacks what it checks.
func optionalTests() []testCase {
	return []testCase{
		{name: "budgets", run: func(f *fixture) {
			f.needBudgets()
			for _, name := range []string{"spin", "spin_catching", "spin_suspended", "spin_calling_back", "spin_shielded"} {
				f.wantEqual(errors.Is(f.errorOf(script.ErrBudget.Error(), name), script.ErrBudget), true)
			}
			f.wantEqual(strings.HasPrefix(f.errorOf("", "spin").Error(), f.markedLine("main", "spin")+": "), true)
			f.wantResult(false, "relay", "shield", list{f.vm.Global("spin")})
		}},
		{name: "snapshots", run: func(f *fixture) {
			snapshotter := f.needSnapshots()
			program := f.compileCounter()
			older := f.start(program.NewInstance())
			f.wantCounts(older, 1, 1, 1)
			variables := snapshotter.Variables()
			snapshot, err := snapshotter.Snapshot()
			f.must(err)
			for range 2 {
				f.wantCounts(older, 2, 2, 2)
				f.must(script.Do(older.Func("replace_state"), 10))
				older.Close()
				newer := f.start(program.NewInstance())
				count := newer.Func("count")
				snapshot.Restore()
				f.wantEqual(script.Do(count), script.ErrClosed)
				f.wantEqual(snapshotter.Variables(), variables)
			}
		}},
		{name: "snapshots and waits", run: func(f *fixture) {
			snapshotter := f.needSnapshots()
			in := f.start(f.compileCounter().NewInstance())
			snapshot, err := snapshotter.Snapshot()
			f.must(err)
			f.must(script.Do(in.Func("later")))
			_, err = snapshotter.Snapshot()
			refusal, ok := errors.AsType[*script.Error](err)
			if !ok || refusal.Line == 0 {
				f.Fatalf("want a *script.Error with a line, got: %v", err)
			}
			place := vmkit.Place{File: "counter" + f.ext, Line: refusal.Line}
			f.wantEqual(refusal.Error(), vmkit.CannotSnapshot(place, "a pending wait").Error())
			snapshot.Restore()
			f.vm.Advance(2)
			f.wantCounts(in, 1, 1, 1) // the wait was dropped, or it would have counted
		}},
	}
}

// needBudgets opens a VM with a budget, or skips the test if the backend is no script.StepCounter.
func (f *fixture) needBudgets() {
	f.Helper()
	_, counts := f.backend.(script.StepCounter)
	if !counts {
		f.Skip("the backend does not count work")
	}
	f.openVM(script.WithTimeout(time.Minute), script.WithBudget(10_000))
}

// needSnapshots returns the VM as a script.Snapshotter, or skips the test if it is none.
func (f *fixture) needSnapshots() script.Snapshotter {
	f.Helper()
	snapshotter, ok := f.vm.(script.Snapshotter)
	if !ok {
		f.Skip("the backend takes no snapshots")
	}
	return snapshotter
}
