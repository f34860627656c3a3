package scripttest

import (
	"context"
	"errors"
	"time"

	"github.com/jengine-go/jengine/script"
)

// slowCall is how long Job.slow takes.
const slowCall = 70 * time.Millisecond

// contextTests check a script.ContextVM and its script.ContextFuncs, on the script "control".
func contextTests() []testCase {
	return []testCase{
		controlTest("Go functions get the context", func(c *controlFixture) {
			c.wantAwaited("ann", 0, "user")
			c.wantResult(nil, "user")
			c.wantAwaited("", 0, "note_user_in_callback")
			c.wantNotes("ann")
		}),
		controlTest("variadic functions", func(c *controlFixture) {
			c.wantResult(list{"", "a", "a-b-c"}, "joins")
		}),
		controlTest("a context stops a script", func(c *controlFixture) {
			for _, name := range []string{"spin", "spin_catching", "spin_suspended", "catch_cancel", "cancel_in_callback"} {
				c.wantFailure(context.Canceled, name)
			}
			c.wantNothingLeft()
		}),
		controlTest("an ended context runs nothing", func(c *controlFixture) {
			ctx, cancel := context.WithCancelCause(c.ctx)
			cancel(errRefused)
			errs := []error{
				script.DoContext(ctx, c.vm.Global("note_user_in_callback")),
				script.LoadContext(ctx, c.vm, "late"+c.ext, []byte(`Job.note("loaded")`)),
			}
			for _, err := range errs {
				c.wantEqual(errors.Is(err, context.Canceled) && errors.Is(err, errRefused), true)
			}
			c.wantNotes()
		}),
		controlTest("a stop has the code of its cause", func(c *controlFixture) {
			for _, name := range []string{"slow_loop", "catch_forever"} {
				ctx, cancel := context.WithTimeoutCause(c.ctx, time.Second, script.Coded("late", errRefused))
				failure, ok := errors.AsType[*script.Error](script.DoContext(ctx, c.vm.Global(name)))
				c.wantEqual(ok && failure.Code == "late" && failure.Stack != "", true)
				cancel()
			}
		}),
		controlTest("loading under a context", func(c *controlFixture) {
			err := script.LoadContext(c.ctx, c.vm, "top"+c.ext, []byte("Job.note(Job.user())\nspin()"))
			c.wantEqual(errors.Is(err, context.Canceled), true)
			c.wantNotes("ann")
			c.wantResult(nil, "user")
		}),
		controlTest("an inner context stops only its own call", func(c *controlFixture) {
			c.wantAwaited(true, time.Second+50*time.Millisecond, "outlast_inner")
		}),
		controlTest("an outer context stops an inner call", func(c *controlFixture) {
			c.wantFailure(context.Canceled, "cancel_outer")
			c.wantNotes()
		}),
		controlTest("a late end of a context stops no other call", func(c *controlFixture) {
			for range 300 {
				ctx, cancel := context.WithCancel(c.ctx)
				go cancel()
				if err := script.DoContext(ctx, c.vm.Global("user")); !errors.Is(err, context.Canceled) {
					c.must(err)
				}
				c.wantResult(nil, "user")
			}
		}),
		controlTest("slow Go calls", func(c *controlFixture) {
			const limit = 200 * time.Millisecond
			c.open(script.WithTimeout(limit))
			for _, name := range []string{"slow_loop", "slow_after_quick", "slow_callbacks", "slow_in_library"} {
				start := time.Now()
				c.wantFailure(script.ErrTimeout, name)
				if took := time.Since(start); took < limit || took > limit+slowCall+limit/10 {
					c.Errorf("%s was stopped after %v, with a limit of %v and calls of %v", name, took, limit, slowCall)
				}
			}
			start := time.Now()
			c.wantFailure(script.ErrTimeout, "sleep_twice", 5000)
			c.wantEqual(time.Since(start), 5*time.Second)
			for range 5 { // the time between calls, and that of earlier ones, is not counted
				time.Sleep(time.Minute)
				c.wantResult(nil, "sleep_twice", 90)
				c.wantResult(nil, "sleep_twice", 90)
			}
		}),
	}
}
