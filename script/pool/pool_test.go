package pool_test

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/fstest"
	"time"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/js"
	"github.com/jengine-go/jengine/script/lua"
	"github.com/jengine-go/jengine/script/pool"
	"go.uber.org/goleak"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// Each function that may be stopped first counts itself in calls, so a VM that was kept can be told from a new one.
const luaSource = `
local calls = 0
function count() calls = calls + 1 return calls end
function version() return require("version") end
function hold() count() Host.hold() return version() end
function spin() count() while true do end end
function fail() count() error("no") end
function closure() return { list = { count } } end
function leak() kept = kept or {} kept[#kept + 1] = { 1, 2, 3, ("x"):rep(2000) .. #kept } return count() end
function random() return math.random() end`

const jsSource = `
let calls = 0
function count() { return ++calls }
function version() { return require("version") }
async function hold() { count(); await Host.hold(); return version() }
function spin() { count(); for (;;) {} }
function stuck() { count(); return new Promise(() => {}) }
function fail() { count(); throw new Error("no") }
function closure() { return { list: [count] } }
const kept = []
function leak() { kept.push([1, 2, 3, "x".repeat(2000) + kept.length]); return count() }
function random() { return Math.random() }`

// fixture is a language, and a host whose function Host.hold waits until the test lets it go.
type fixture struct {
	*testing.T
	config             pool.Config
	main, source       string
	module, moduleText string
	held, release      chan struct{}
}

func eachLanguage(t *testing.T, test func(f *fixture)) {
	for _, f := range []*fixture{
		{config: pool.Config{Backend: lua.New()}, main: "main.lua", source: luaSource, module: "version.lua", moduleText: "return %d"},
		{config: pool.Config{Backend: js.New()}, main: "main.js", source: jsSource, module: "version.js", moduleText: "module.exports = %d"},
	} {
		t.Run(f.main, func(t *testing.T) {
			f.T, f.held, f.release = t, make(chan struct{}, 100), make(chan struct{})
			f.config.Size = 1
			f.config.Options = []script.Option{script.WithTimeout(time.Minute), script.WithBudget(100_000)}
			f.config.Registry = script.NewRegistry()
			script.Command1(f.config.Registry.Package("host"), "async host_hold()", "", func(ctx context.Context) error {
				f.held <- struct{}{}
				select {
				case <-f.release:
					return nil
				case <-ctx.Done():
					return ctx.Err()
				}
			})
			test(f)
		})
	}
}

func (f *fixture) files(version int) fstest.MapFS {
	return fstest.MapFS{f.main: {Data: []byte(f.source)}, f.module: {Data: fmt.Appendf(nil, f.moduleText, version)}}
}

func (f *fixture) open(files fstest.MapFS) *pool.Pool {
	f.Helper()
	p, err := pool.New(f.Context(), f.config, files, f.main)
	if err != nil {
		f.Fatal(err)
	}
	f.Cleanup(p.Close)
	return p
}

func (f *fixture) want(p *pool.Pool, name string, want int) {
	f.Helper()
	if got, err := pool.Call[int](f.Context(), p, name); got != want || err != nil {
		f.Errorf("%s gave %d, %v; want %d", name, got, err, want)
	}
}

func (f *fixture) wantError(err, want error) {
	f.Helper()
	if !errors.Is(err, want) {
		f.Errorf("got %v, want %v", err, want)
	}
}

func (f *fixture) await(holds func() bool) {
	f.Helper()
	for end := time.Now().Add(time.Minute); !holds(); time.Sleep(time.Millisecond) {
		if time.Now().After(end) {
			f.Fatal("it never happened")
		}
	}
}

// Only JavaScript can get stuck in a pool, where Lua has no wait.
func TestAVMThatGotStuckIsReplaced(t *testing.T) {
	f := &fixture{T: t, main: "main.js", config: pool.Config{Backend: js.New(), Registry: script.NewRegistry(), Size: 1}}
	p := f.open(fstest.MapFS{f.main: {Data: []byte(jsSource)}})
	f.wantError(pool.Do(f.Context(), p, "stuck"), script.ErrStuck)
	f.want(p, "count", 1)
}

func TestAVMThatWasStoppedIsReplaced(t *testing.T) {
	eachLanguage(t, func(f *fixture) {
		p := f.open(f.files(1))
		f.wantError(pool.Do(f.Context(), p, "spin"), script.ErrBudget)
		f.want(p, "count", 1)

		ctx, cancel := context.WithCancel(f.Context())
		go func() { <-f.held; cancel() }()
		f.wantError(pool.Do(ctx, p, "hold"), context.Canceled)
		f.want(p, "count", 1)

		f.wantError(p.Use(f.Context(), func(vm script.VM) error { return script.Do(vm.Global("spin")) }), script.ErrBudget)
		f.want(p, "count", 1)
		if got, want := p.Stats(), (pool.Stats{Size: 1, Idle: 1, Calls: 6, Replaced: 3}); got != want {
			f.Errorf("got %+v, want %+v", got, want)
		}
	})
}

func TestAVMThatSlowlyFillsItsMemoryIsReplaced(t *testing.T) {
	eachLanguage(t, func(f *fixture) {
		f.config.Options = append(f.config.Options, script.WithMaxMemory(2<<20))
		p := f.open(f.files(1))
		for range 5 { // since the place of the stop varies
			var err error
			for i := 0; err == nil && i < 20_000; i++ {
				err = pool.Do(f.Context(), p, "leak")
			}
			f.wantError(err, script.ErrMemory)
			f.want(p, "count", 1)
		}
	})
}

func TestAVMOutlivesOrdinaryErrors(t *testing.T) {
	eachLanguage(t, func(f *fixture) {
		p := f.open(f.files(1))
		if failure, ok := errors.AsType[*script.Error](pool.Do(f.Context(), p, "fail")); !ok || failure.File != f.main {
			f.Errorf("got %v", failure)
		}
		f.wantError(pool.Do(f.Context(), p, "absent"), script.ErrUndefined)
		ended, cancel := context.WithCancel(f.Context())
		cancel()
		f.wantError(pool.Do(ended, p, "count"), context.Canceled)
		f.want(p, "count", 2)
	})
}

func TestAPanicInUseGoesOnAndCostsNoVM(t *testing.T) {
	eachLanguage(t, func(f *fixture) {
		p := f.open(f.files(1))
		f.want(p, "count", 1)
		defer func() {
			if value := recover(); value != "mine" {
				f.Errorf("recovered %v", value)
			}
			f.want(p, "count", 1)
		}()
		_ = p.Use(f.Context(), func(script.VM) error { panic("mine") })
	})
}

func TestNoFunctionLeavesItsVM(t *testing.T) {
	eachLanguage(t, func(f *fixture) {
		p := f.open(f.files(1))
		_, asAny := pool.Call[any](f.Context(), p, "closure")
		_, asValue := pool.Call[script.Value](f.Context(), p, "closure")
		_, asStruct := pool.Call[struct{ List []script.Func }](f.Context(), p, "closure")
		_, evaluated := pool.Eval[any](f.Context(), p, "rule", "count", struct{}{})
		for _, err := range []error{asAny, asValue, asStruct, evaluated} {
			if err == nil || !strings.Contains(err.Error(), "cannot leave its VM") {
				f.Errorf("got %v", err)
			}
		}
		f.wantError(pool.Do(f.Context(), p, "closure"), nil)
	})
}

func TestTheContextBoundsTheWaitForAVM(t *testing.T) {
	eachLanguage(t, func(f *fixture) {
		p := f.open(f.files(1))
		var calls sync.WaitGroup
		calls.Go(func() { f.want(p, "hold", 1) })
		<-f.held
		ctx, cancel := context.WithCancel(f.Context())
		go func() { f.await(func() bool { return p.Stats().Waiting == 1 }); cancel() }()
		err := pool.Do(ctx, p, "count")
		f.wantError(err, pool.ErrBusy)
		f.wantError(err, context.Canceled)
		close(f.release)
		calls.Wait()
		f.want(p, "count", 2)
	})
}

func TestASwapMovesWaitingCallsOnAndLetsRunningOnesFinish(t *testing.T) {
	eachLanguage(t, func(f *fixture) {
		var first script.Func
		f.config.Warm = func(_ context.Context, vm script.VM) error {
			if first == nil {
				first = vm.Global("count")
			}
			return nil
		}
		p := f.open(f.files(1))
		var running, waiting sync.WaitGroup
		running.Go(func() { f.want(p, "hold", 1) })
		<-f.held
		waiting.Go(func() { f.want(p, "version", 2) })
		f.await(func() bool { return p.Stats().Waiting == 1 })

		f.wantError(p.Swap(f.Context(), f.files(2), f.main), nil)
		waiting.Wait()
		close(f.release)
		running.Wait()
		p.Close()
		f.wantError(script.Do(first), script.ErrClosed)
	})
}

func TestTheOldSourcesOutliveABrokenSave(t *testing.T) {
	eachLanguage(t, func(f *fixture) {
		files := f.files(1)
		p := f.open(files)
		files[f.main].Data = []byte("\nfunction (")
		files[f.module].Data = []byte("(")
		if err := p.Swap(f.Context(), files, f.main); err == nil || !strings.HasPrefix(err.Error(), f.main+":2:") {
			f.Errorf("got %v", err)
		}
		if err := p.Swap(f.Context(), files, "absent"); err == nil || !strings.HasPrefix(err.Error(), "absent") {
			f.Errorf("got %v", err)
		}
		f.want(p, "version", 1)
		f.wantError(pool.Do(f.Context(), p, "spin"), script.ErrBudget)
		f.want(p, "version", 1) // on a VM that was opened after the save
	})
}

func TestJavaScriptHasItsPackagesAndJSON(t *testing.T) {
	t.Parallel()
	f := &fixture{T: t, main: "main.js", config: pool.Config{Backend: js.New(), Registry: script.NewRegistry(), Size: 1}}
	p := f.open(fstest.MapFS{
		"main.js":                        {Data: []byte(`function sum() { return require("a") + require("./n.json") }`)},
		"n.json":                         {Data: []byte("2")},
		"bundled_modules/a/package.json": {Data: []byte(`{"main": "a.cjs"}`)},
		"bundled_modules/a/a.cjs":        {Data: []byte("module.exports = 1")},
	})
	f.want(p, "sum", 3)
}

func TestASwapThatFailsPartWayClosesWhatItOpened(t *testing.T) {
	eachLanguage(t, func(f *fixture) {
		var opened []script.Func
		f.config.Size = 2
		f.config.Warm = func(_ context.Context, vm script.VM) error {
			opened = append(opened, vm.Global("count"))
			if len(opened) == 4 {
				return errors.ErrUnsupported
			}
			return nil
		}
		p := f.open(f.files(1))
		f.wantError(p.Swap(f.Context(), f.files(2), f.main), errors.ErrUnsupported)
		f.wantError(script.Do(opened[2]), script.ErrClosed)
		f.wantError(script.Do(opened[3]), script.ErrClosed)
		f.want(p, "version", 1)
	})
}

func TestAReplacementIsTriedUntilItWarms(t *testing.T) {
	eachLanguage(t, func(f *fixture) {
		var log strings.Builder
		var tries atomic.Int32
		f.config.Options = append(f.config.Options, script.WithLogger(slog.New(slog.NewTextHandler(&log, nil))))
		f.config.Warm = func(context.Context, script.VM) error {
			switch tries.Add(1) {
			case 2:
				return errors.New("the database is down")
			case 3:
				panic("still down")
			}
			return nil
		}
		p := f.open(f.files(1))
		f.wantError(pool.Do(f.Context(), p, "spin"), script.ErrBudget)
		f.want(p, "count", 1)
		if !strings.Contains(log.String(), "the database is down") || !strings.Contains(log.String(), "still down") {
			f.Errorf("the log is %q", log.String())
		}
	})
}

func TestAReplacementWarmsWithTheValuesOfTheFirstContext(t *testing.T) {
	type tenantKey struct{}
	eachLanguage(t, func(f *fixture) {
		tenants := make(chan any, 2)
		f.config.Warm = func(ctx context.Context, _ script.VM) error {
			tenants <- ctx.Value(tenantKey{})
			return ctx.Err()
		}
		ctx, cancel := context.WithCancel(context.WithValue(f.Context(), tenantKey{}, "bakery"))
		p, err := pool.New(ctx, f.config, f.files(1), f.main)
		cancel()
		if err != nil {
			f.Fatal(err)
		}
		defer p.Close()
		f.wantError(pool.Do(f.Context(), p, "spin"), script.ErrBudget)
		f.want(p, "count", 1)
		if first, second := <-tenants, <-tenants; first != "bakery" || second != "bakery" {
			f.Errorf("warmed for %v, and then for %v", first, second)
		}
	})
}

func TestCloseRefusesWaitingCallsAndWaitsForRunningOnes(t *testing.T) {
	eachLanguage(t, func(f *fixture) {
		p := f.open(f.files(1))
		var running, waiting sync.WaitGroup
		running.Go(func() { f.want(p, "hold", 1) })
		<-f.held
		waiting.Go(func() { f.wantError(pool.Do(f.Context(), p, "count"), pool.ErrClosed) })
		f.await(func() bool { return p.Stats().Waiting == 1 })

		var closed atomic.Bool
		running.Go(func() { p.Close(); closed.Store(true) })
		waiting.Wait()
		f.wantError(p.Swap(f.Context(), f.files(2), f.main), pool.ErrClosed)
		if closed.Load() {
			f.Error("Close returned while a call ran")
		}
		close(f.release)
		running.Wait()
	})
}

func TestCloseEndsASwapThatIsLoading(t *testing.T) {
	eachLanguage(t, func(f *fixture) {
		loading := make(chan struct{})
		var tries atomic.Int32
		f.config.Warm = func(ctx context.Context, _ script.VM) error {
			if tries.Add(1) > 1 {
				close(loading)
				<-ctx.Done()
			}
			return ctx.Err()
		}
		p := f.open(f.files(1))
		go func() { <-loading; p.Close() }()
		f.wantError(p.Swap(f.Context(), f.files(2), f.main), pool.ErrClosed)
	})
}

func TestCallsNeverGoBackAVersionAcrossSwaps(t *testing.T) {
	eachLanguage(t, func(f *fixture) {
		f.config.Size = 3
		f.config.Options = append(f.config.Options, script.WithRand(rand.New(rand.NewPCG(1, 2))))
		p := f.open(f.files(0))
		var swapped atomic.Int64
		var all sync.WaitGroup
		for range 6 {
			all.Go(func() {
				for i := range 60 {
					atLeast := swapped.Load()
					if got, err := pool.Call[int64](f.Context(), p, "version"); got < atLeast || err != nil {
						f.Errorf("got %d, %v after the swap to %d", got, err, atLeast)
					}
					f.wantError(pool.Do(f.Context(), p, "random"), nil)
					if i%30 == 0 {
						f.wantError(pool.Do(f.Context(), p, "spin"), script.ErrBudget)
					}
				}
			})
		}
		for version := range 5 {
			var swaps sync.WaitGroup
			for range 2 {
				swaps.Go(func() { f.wantError(p.Swap(f.Context(), f.files(version), f.main), nil) })
			}
			swaps.Wait()
			swapped.Store(int64(version))
		}
		all.Wait()
		f.await(func() bool { return p.Stats().Idle == 3 })
		if got := p.Stats().Swaps; got != 10 {
			f.Errorf("%d swaps", got)
		}
	})
}

func TestExpressionsFollowTheirTypesAndTheSources(t *testing.T) {
	eachLanguage(t, func(f *fixture) {
		type order struct{ Price, Quantity int }
		p := f.open(f.files(1))
		for version := 1; version <= 2; version++ {
			for price := range 2 {
				if got, err := pool.Eval[int](f.Context(), p, "rule", "price * quantity * version()", order{price, 3}); got != price*3*version || err != nil {
					f.Errorf("got %d, %v", got, err)
				}
			}
			f.wantError(p.Swap(f.Context(), f.files(2), f.main), nil)
		}
		if got, err := pool.Eval[int](f.Context(), p, "rule", "price", order{Price: 2}); got != 2 || err != nil {
			f.Errorf("got %d, %v", got, err)
		}
		if _, err := pool.Eval[int](f.Context(), p, "rule", "price", struct{ Cost int }{}); err == nil || !strings.HasPrefix(err.Error(), "rule:1:") {
			f.Errorf("got %v", err)
		}
		for n := range 1010 { // more than a VM keeps
			if got, err := pool.Eval[int](f.Context(), p, "rule", fmt.Sprint(n), order{}); got != n || err != nil {
				f.Fatalf("got %d, %v; want %d", got, err, n)
			}
		}
	})
}
