package profile_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	pprof "github.com/google/pprof/profile"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/lua"
	"github.com/jengine-go/jengine/script/profile"
	"github.com/jengine-go/jengine/script/ts"
	"go.uber.org/goleak"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

var backends = map[string]script.Backend{"rules.lua": lua.New(), "rules.ts": ts.New()}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func source(t *testing.T, file string) []byte {
	t.Helper()
	src, err := os.ReadFile(filepath.Join("testdata", file))
	must(t, err)
	return src
}

// place returns "file:line" for the line that ends in a mark.
func place(t *testing.T, file, mark string) string {
	before, _, _ := strings.Cut(string(source(t, file)), "@"+mark)
	return fmt.Sprintf("%s:%d", file, strings.Count(before, "\n")+1)
}

// open returns a VM for a file's language, whose Db.get and Db.fetch are slow.
func open(t *testing.T, file string, opts ...script.Option) script.VM {
	t.Helper()
	reg := script.NewRegistry()
	db := reg.Package("db")
	slow := func() error {
		time.Sleep(4 * time.Millisecond)
		return nil
	}
	script.Command0(db, "db_get()", "", slow)
	script.Command0(db, "async db_fetch()", "", slow)
	script.Command1(db, "db_each(fn)", "", func(fn script.Func) error { return script.Do(fn) })
	vm, err := backends[file].Open(reg, append([]script.Option{script.WithTimeout(0)}, opts...)...)
	must(t, err)
	t.Cleanup(vm.Close)
	return vm
}

// quote returns that function of a new VM.
func quote(t *testing.T, file string, opts ...script.Option) script.Func {
	t.Helper()
	vm := open(t, file, opts...)
	must(t, vm.Load(file, source(t, file)))
	return vm.Global("quote")
}

// stacks returns each stack of a profile as text, innermost call first.
func stacks(t *testing.T, written io.Reader) []string {
	t.Helper()
	parsed, err := pprof.Parse(written)
	must(t, err)
	var all []string
	for _, sample := range parsed.Sample {
		var calls []string
		for _, location := range sample.Location {
			line := location.Line[0]
			calls = append(calls, strings.TrimSuffix(fmt.Sprintf("%s %s:%d", line.Function.Name, line.Function.Filename, line.Line), " :0"))
		}
		all = append(all, strings.Join(calls, " < "))
	}
	return all
}

// Samples fall where they may, so the test takes profiles until it has seen every stack that it wants.
func TestOneProfileGathersFromVMsOnManyGoroutines(t *testing.T) {
	var profiler profile.Profiler
	var quotes []script.Func
	var wanted []string
	for file := range backends {
		quotes = append(quotes, quote(t, file, script.WithProfiler(&profiler)),
			quote(t, file, script.WithProfiler(&profiler), script.WithFrozenLibraries(), script.WithMaxMemory(1<<20), script.WithBudget(1e7)))
		callback := map[string]string{"rules.lua": "rules.lua:9 < Db.each < rules.lua:quote rules.lua:8", "rules.ts": "rules.ts:14 < Db.each < rules.ts:quote rules.ts:13"}
		wanted = append(wanted,
			fmt.Sprintf("%s:price %s < %[1]s:(anonymous) %[3]s", file, place(t, file, "hot"), callback[file]),
			fmt.Sprintf("Db.get < %s:quote %s", file, place(t, file, "get")),
			fmt.Sprintf("Db.fetch < %s:quote %s", file, place(t, file, "fetch")))
	}
	var seen []string
	for attempt := 0; attempt < 50 && len(wanted) > 0; attempt++ {
		var written bytes.Buffer
		must(t, profiler.Start(&written))
		var calls sync.WaitGroup
		for _, fn := range quotes {
			calls.Go(func() {
				for range 3 {
					if err := script.DoContext(context.Background(), fn); err != nil {
						t.Error(err)
					}
				}
			})
		}
		calls.Wait()
		must(t, profiler.Stop())
		seen = stacks(t, &written)
		wanted = slices.DeleteFunc(wanted, func(stack string) bool { return slices.Contains(seen, stack) })
	}
	if len(wanted) > 0 {
		t.Errorf("never saw\n%s\nbut last saw\n%s", strings.Join(wanted, "\n"), strings.Join(seen, "\n"))
	}
}

func TestOnlyItsOwnVMsAreSampledAndOnlyInCalls(t *testing.T) {
	var profiler profile.Profiler
	for file := range backends {
		ours, other := quote(t, file, script.WithProfiler(&profiler)), quote(t, file)
		must(t, script.DoContext(context.Background(), ours))
		var written bytes.Buffer
		must(t, profiler.Start(&written))
		must(t, script.DoContext(context.Background(), other))
		must(t, profiler.Stop())
		if got := stacks(t, &written); len(got) > 0 {
			t.Errorf("%s: got %q", file, got)
		}
	}
}

func TestProfilingDoesNotMoveTheEndOfABudget(t *testing.T) {
	var profiler profile.Profiler
	must(t, profiler.Start(io.Discard))
	defer func() { must(t, profiler.Stop()) }()
	for file, src := range map[string]string{
		"rules.lua": `n = 0; function spin() while true do n = n + #("x"):rep(200) end end; function count() return n end`,
		"rules.ts":  `let n = 0; function spin() { for (;;) n++ }; function count() { return n }`,
	} {
		var counts []int
		for _, opt := range []script.Option{script.WithProfiler(nil), script.WithProfiler(&profiler)} {
			vm, err := backends[file].Open(script.NewRegistry(), script.WithTimeout(0), script.WithBudget(20_000), opt)
			must(t, err)
			t.Cleanup(vm.Close)
			must(t, vm.Load(file, []byte(src)))
			if err := script.Do(vm.Global("spin")); !errors.Is(err, script.ErrBudget) {
				t.Fatal(err)
			}
			count, err := script.Call[int](vm.Global("count"))
			must(t, err)
			counts = append(counts, count)
		}
		if counts[0] != counts[1] {
			t.Errorf("%s counted to %v", file, counts)
		}
	}
}

func TestASampledCallKeepsItsTimeLimit(t *testing.T) {
	var profiler profile.Profiler
	must(t, profiler.Start(io.Discard))
	defer func() { must(t, profiler.Stop()) }()
	for file, src := range map[string]string{
		"rules.lua": `for i = 1, 200 do Db.each(function() Db.get() end) end`,
		"rules.ts":  `for (let i = 0; i < 200; i++) Db.each(() => Db.get())`,
	} {
		synctest.Test(t, func(t *testing.T) {
			vm := open(t, file, script.WithProfiler(&profiler), script.WithTimeout(100*time.Millisecond))
			if err := vm.Load(file, []byte(src)); !errors.Is(err, script.ErrTimeout) {
				t.Errorf("%s: got %v", file, err)
			}
		})
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, io.ErrShortWrite }

func TestStartAndStopReportMisuseAndFailure(t *testing.T) {
	var profiler profile.Profiler
	for i, step := range []struct{ got, want error }{
		{profiler.Stop(), profile.ErrNotStarted},
		{profiler.Start(fullDisk{}), nil},
		{profiler.Start(io.Discard), profile.ErrStarted},
		{profiler.Stop(), io.ErrShortWrite},
		{profiler.Stop(), profile.ErrNotStarted},
	} {
		if !errors.Is(step.got, step.want) {
			t.Errorf("step %d: got %v, want %v", i, step.got, step.want)
		}
	}
}
