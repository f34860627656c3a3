package scripttest

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/jengine-go/jengine/script"
)

// asyncTests check async functions, on the script "control".
func asyncTests() []testCase { return slices.Concat(awaitedTests(), unawaitedTests()) }

// awaitedTests are of calls under a context.
func awaitedTests() []testCase {
	return []testCase{
		controlTest("a call awaits async functions", func(c *controlFixture) {
			c.wantAwaited("ANN", time.Second, "lookup", "user", 1)
			c.wantAwaited("AB", 5*time.Second, "one_by_one")
			c.wantAwaited(list{"A", "BC", "none"}, 3*time.Second, "side_by_side")
			c.wantNothingLeft()
		}),
		controlTest("the errors of async functions", func(c *controlFixture) {
			c.wantFailure(errRefused, "lookup", "missing", 1)
			c.wantAwaited(true, time.Second, "caught", "missing", "Job.lookup: "+errRefused.Error())
			c.wantAwaited(true, time.Second, "caught", "broken", "panic in package job")
			c.wantFailure(errRefused, "first_error")
			c.wantCancelled(1)
			c.wantNothingLeft()
		}),
		controlTest("async calls are cancelled with their caller", func(c *controlFixture) {
			for _, name := range []string{"catch_forever", "both_forever"} {
				ctx, cancel := context.WithTimeout(c.ctx, time.Second)
				c.ctx = ctx
				c.wantFailure(context.DeadlineExceeded, name)
				cancel()
			}
			c.wantCancelled(3)
			c.wantNothingLeft()
		}),
		controlTest("the limits are for the whole call", func(c *controlFixture) {
			c.open(script.WithTimeout(4500 * time.Millisecond))
			start := time.Now()
			c.wantFailure(script.ErrTimeout, "lookup_forever")
			c.wantEqual(time.Since(start), 4500*time.Millisecond)
			c.wantCancelled(1)
			if _, counts := c.backend.(script.StepCounter); counts {
				c.open(script.WithBudget(100))
				c.wantFailure(script.ErrBudget, "lookup_forever")
			}
			c.wantNothingLeft()
		}),
		controlTest("a wait that cannot end", func(c *controlFixture) {
			c.wantFailure(script.ErrStuck, "stuck")
			c.wantNothingLeft()
		}),
		controlTest("too many async calls", func(c *controlFixture) {
			c.open(script.WithMaxAsync(1))
			err := script.DoContext(c.ctx, c.vm.Global("side_by_side"))
			c.wantEqual(strings.Contains(textOf(err), "1 async calls are in flight already"), true)
			c.wantAwaited("AB", 5*time.Second, "one_by_one")
		}),
	}
}

// unawaitedTests are of calls under no context, whose results come later.
func unawaitedTests() []testCase {
	return []testCase{
		controlTest("results come in Advance", func(c *controlFixture) {
			c.wantResult(nil, "start", "a")
			c.wantResult(nil, "start", "missing")
			time.Sleep(time.Minute)
			c.wantNotes()
			c.pass(0)
			slices.Sort(c.notes)
			c.wantNotes("A", "failed")
			c.wantResult(nil, "start_side_by_side")
			for range 3 {
				c.wantNotes()
				c.pass(1)
			}
			c.wantNotes("A BC none")
			c.wantNothingLeft()
		}),
		controlTest("an error that nobody catches", func(c *controlFixture) {
			c.wantResult(nil, "start_uncaught")
			c.pass(1)
			err := errors.Join(c.handled...)
			if len(c.handled) != 1 || !errors.Is(err, errRefused) || !strings.HasPrefix(err.Error(), c.markedLine("control", "lookup")) {
				c.Errorf("the error handler was given: %v", c.handled)
			}
		}),
		controlTest("an async runner", func(c *controlFixture) {
			var calls []script.AsyncCall
			c.open(script.WithAsyncRunner(func(call script.AsyncCall) { calls = append(calls, call) }))
			c.wantAwaited(nil, 0, "start", "a")
			c.wantResult(nil, "start", "b")
			c.wantFailure(context.Canceled, "start_and_spin")
			c.pass(10)
			c.wantEqual(calls[1].Args[0].Text, "b")
			c.wantEqual([]bool{calls[0].Abandoned(), calls[1].Abandoned(), calls[2].Abandoned()}, []bool{false, false, true})
			calls[2].Finish(script.String("late"), nil)
			calls[1].Finish(script.Value{}, errRefused)
			calls[0].Finish(script.String("recorded"), nil)
			c.wantNotes("failed", "recorded")
			c.wantNothingLeft()
		}),
		controlTest("closing cancels async calls", func(c *controlFixture) {
			program, err := c.vm.Compile("user"+c.ext, []byte(`start("a")`), nil)
			c.must(err)
			c.start(program.NewInstance()).Close()
			c.wantCancelled(1)
			c.wantNothingLeft()
			c.wantResult(nil, "start", "a")
			c.vm.Close()
			c.wantCancelled(1)
			c.pass(10)
			c.wantNotes()
		}),
		controlTest("snapshots and async calls", func(c *controlFixture) {
			snapshotter := c.needSnapshots()
			snapshot, err := snapshotter.Snapshot()
			c.must(err)
			c.wantResult(nil, "start", "a")
			_, err = snapshotter.Snapshot()
			c.wantEqual(textOf(err), c.markedLine("control", "lookup")+": a snapshot cannot hold a pending call of Job.lookup")
			snapshot.Restore()
			c.wantCancelled(1)
			c.wantNothingLeft()
		}),
	}
}
