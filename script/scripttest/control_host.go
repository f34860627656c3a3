package scripttest

import (
	"context"
	"errors"
	"io/fs"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/jengine-go/jengine/script"
)

// userKey is the key of the context value that Job.user gives.
type userKey struct{}

// controlFixture is a VM with the script "control" loaded, in a bubble of testing/synctest. Time there passes only while every
// goroutine waits, so the tests of it are exact, and one that leaves a goroutine behind fails.
type controlFixture struct {
	*fixture
	ctx    context.Context // that Job.cancel ends
	cancel context.CancelFunc

	notes     []string     // from Job.note
	cancelled atomic.Int64 // how many calls of Job.lookup have seen their context end
}

// controlTest makes a test that is skipped for a backend that takes no contexts, or has no script "control".
func controlTest(name string, run func(*controlFixture)) testCase {
	return testCase{name: name, run: func(f *fixture) {
		_, takesContexts := f.vm.(script.ContextVM)
		if _, err := fs.Stat(f.files, "control"+f.ext); err != nil || !takesContexts {
			f.Skip("the backend takes no contexts, or the suite has no script for them")
		}
		synctest.Test(f.T, func(t *testing.T) {
			c := &controlFixture{fixture: &fixture{T: t, backend: f.backend, files: f.files, ext: f.ext}}
			c.open()
			run(c)
		})
	}}
}

// open replaces the VM and the context with new ones.
func (c *controlFixture) open(opts ...script.Option) {
	defaults := []script.Option{
		script.WithTimeout(0),
		script.WithErrorHandler(func(_ script.Instance, err error) { c.handled = append(c.handled, err) }),
	}
	vm, err := c.backend.Open(c.jobRegistry(), append(defaults, opts...)...)
	c.must(err)
	c.Cleanup(vm.Close)
	c.vm = vm
	c.must(vm.Load("control"+c.ext, c.source("control")))
	c.renewContext()
}

func (c *controlFixture) renewContext() {
	c.ctx, c.cancel = context.WithCancel(context.WithValue(c.Context(), userKey{}, "ann"))
}

// jobRegistry returns the namespace Job, which the script "control" calls.
func (c *controlFixture) jobRegistry() *script.Registry {
	reg := script.NewRegistry()
	p := reg.Package("job")
	script.Query1(p, "job_user()", "", func(ctx context.Context) (any, error) { return ctx.Value(userKey{}), nil })
	script.Query2(p, "job_join(separator, ...parts)", "", func(separator string, parts []string) (string, error) {
		return strings.Join(parts, separator), nil
	})
	script.Command1(p, "job_note(text)", "", func(text string) error {
		c.notes = append(c.notes, text)
		return nil
	})
	script.Command0(p, "job_cancel()", "", func() error {
		c.cancel()
		return context.Canceled
	})
	script.Command0(p, "job_cancel_soon()", "", func() error {
		go c.cancel()
		return nil
	})
	script.Command1(p, "job_sleep(milliseconds)", "", func(milliseconds int) error {
		time.Sleep(time.Duration(milliseconds) * time.Millisecond)
		return nil
	})
	script.Command1(p, "job_slow(...ignored)", "", func([]any) error {
		time.Sleep(slowCall)
		return nil
	})
	// Job.shield and Job.briefly call a function, and give the text of its error.
	script.Query1(p, "job_shield(fn)", "", func(fn script.Func) (string, error) { return textOf(script.Do(fn)), nil })
	script.Query1(p, "job_briefly(fn)", "", func(fn script.Func) (string, error) {
		ctx, cancel := context.WithTimeout(context.Background(), time.Second)
		defer cancel()
		return textOf(script.DoContext(ctx, fn)), nil
	})
	script.Query3(p, "async job_lookup(key, seconds)", "", c.lookup)
	return reg
}

// lookup gives its key in capitals after some seconds. It fails for the key "missing", and panics for "broken".
func (c *controlFixture) lookup(ctx context.Context, key string, seconds int) (string, error) {
	select {
	case <-time.After(time.Duration(seconds) * time.Second):
	case <-ctx.Done():
		c.cancelled.Add(1)
		return "", ctx.Err()
	}
	switch key {
	case "missing":
		return "", errRefused
	case "broken":
		panic("broken")
	case "user":
		key, _ = ctx.Value(userKey{}).(string)
	}
	return strings.ToUpper(key), nil
}

func textOf(err error) string {
	if err == nil {
		return ""
	}
	return err.Error()
}

// wantAwaited checks the result of a call under the context, and how long it takes.
func (c *controlFixture) wantAwaited(want any, took time.Duration, name string, args ...any) {
	c.Helper()
	start := time.Now()
	got, err := script.CallContext[any](c.ctx, c.vm.Global(name), args...)
	c.must(err)
	c.wantEqual(got, want)
	c.wantEqual(time.Since(start), took)
}

// wantFailure checks that a call under the context fails for cause, at the line marked with the function's name, and that the
// VM goes on working.
func (c *controlFixture) wantFailure(cause error, name string, args ...any) {
	c.Helper()
	err := script.DoContext(c.ctx, c.vm.Global(name), args...)
	failure, ok := errors.AsType[*script.Error](err)
	if place := c.markedLine("control", name); !ok || !errors.Is(err, cause) || !strings.HasPrefix(failure.Error(), place+": ") {
		c.Errorf("%s: want a *script.Error at %s that wraps %q, got: %v", name, place, cause, err)
	}
	c.renewContext()
	c.wantAwaited("ann", 0, "user")
}

// pass lets time pass, and then advances the VM by as much.
func (c *controlFixture) pass(seconds int) {
	time.Sleep(time.Duration(seconds) * time.Second)
	synctest.Wait()
	c.vm.Advance(float64(seconds))
}

// wantNotes checks what Job.note has been given since the last check.
func (c *controlFixture) wantNotes(want ...string) {
	c.Helper()
	c.wantEqual(c.notes, want)
	c.notes = nil
}

// wantCancelled checks how many lookups have been cancelled since the last check.
func (c *controlFixture) wantCancelled(want int64) {
	c.Helper()
	synctest.Wait()
	c.wantEqual(c.cancelled.Swap(0), want)
}

// wantNothingLeft checks that no script runs later, and that none keeps a snapshot from being taken.
func (c *controlFixture) wantNothingLeft() {
	c.Helper()
	if snapshotter, ok := c.vm.(script.Snapshotter); ok {
		_, err := snapshotter.Snapshot()
		c.must(err)
	}
	c.pass(1000)
	c.wantNotes()
	c.wantEqual(c.handled, []error(nil))
}
