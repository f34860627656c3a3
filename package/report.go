package pack

import (
	"errors"
	"fmt"
	"log/slog"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/catalog"
	"github.com/jengine-go/jengine/script"
)

const (
	keptErrors       = 10   // for Err
	maxCountedErrors = 1000 // different errors whose repeats are counted; past that, counting starts again
)

// entityNumber is the part of a message that differs when one mistake is made with entity after entity.
var entityNumber = regexp.MustCompile(`entity \d+`)

// Report logs an error and emits [Failed]; the game goes on. One that repeats is passed on only the
// 1st, 10th, 100th (and so on) time. A nil error is ignored.
func (h *Host) Report(err error) { h.reporter.report(err) }

// Err returns the first ten different errors that were reported, joined, or nil if there were none.
func (h *Host) Err() error { return h.reporter.err() }

// reporter logs errors, thins out those that repeat, and keeps panics in other people's code from ending the game.
type reporter struct {
	logger   *slog.Logger
	world    *ecs.World // whose query loops a panic leaves open
	syncTest *syncTest
	notify   func(error)

	counts    map[string]int
	first     []error
	notifying bool
}

func newReporter(logger *slog.Logger, world *ecs.World, syncTest *syncTest, notify func(error)) *reporter {
	return &reporter{logger: logger, world: world, syncTest: syncTest, notify: notify, counts: map[string]int{}}
}

func (r *reporter) err() error { return errors.Join(r.first...) }

func (r *reporter) report(err error) {
	if err != nil {
		r.reportAs(entityNumber.ReplaceAllString(err.Error(), "entity"), err)
	}
}

// reportAs reports an error, which counts as a repeat of any earlier one with the same key.
func (r *reporter) reportAs(key string, err error) {
	refuseInParallel(r.world)
	if r.syncTest.isRepeating() { // the frame's first run has reported it
		return
	}
	if len(r.counts) > maxCountedErrors {
		clear(r.counts)
	}
	r.counts[key]++
	times := r.counts[key]
	if !isPowerOfTen(times) {
		return
	}
	var details []any
	if times > 1 {
		details = append(details, slog.Int("times", times))
	} else if len(r.first) < keptErrors && !r.hasKept(err) {
		r.first = append(r.first, err)
	}
	if inScript, ok := errors.AsType[*script.Error](err); ok && strings.Count(inScript.Stack, "\n") > 1 {
		details = append(details, slog.String("stack", inScript.Stack))
	}
	r.logger.Error(err.Error(), details...)
	if !r.notifying { // an error in a listener of Failed is only logged
		r.notifying = true
		r.notify(err)
		r.notifying = false
	}
}

// refuseInParallel starts the calls that a parallel loop is likeliest to make. They would write to maps from several goroutines,
// which ends the process. A panic only ends the loop, and is reported by whoever called that.
func refuseInParallel(world *ecs.World) {
	if world.InParallel() {
		panic("a parallel loop cannot spawn, add or report through the host: gather what to do, and do it after the loop")
	}
}

func (r *reporter) hasKept(err error) bool {
	return slices.ContainsFunc(r.first, func(kept error) bool { return kept.Error() == err.Error() })
}

// forgetRepeats has each error passed on again, the next time that it comes.
func (r *reporter) forgetRepeats() { clear(r.counts) }

func isPowerOfTen(n int) bool {
	for n%10 == 0 {
		n /= 10
	}
	return n == 1
}

// recoverPanic is deferred around other people's code, and reports its panic as "label: what: ...".
// loopDepth is the world's Depth from before that code ran.
func (r *reporter) recoverPanic(label, what string, loopDepth int) {
	value := recover()
	r.world.Unwind(loopDepth)
	if value != nil {
		// The same panic often differs in its numbers, so its place is the key.
		r.reportAs(label+what+panicSite(), fmt.Errorf("%s: %s: %w", label, what, panicError(value)))
	}
}

// guard runs fn, and reports its panic.
func (r *reporter) guard(label, what string, fn func()) {
	defer r.recoverPanic(label, what, r.world.Depth())
	fn()
}

// catch runs fn, and returns its panic as an error.
func (r *reporter) catch(fn func() error) (err error) {
	loopDepth := r.world.Depth()
	defer func() {
		if value := recover(); value != nil {
			err = panicError(value)
		}
		r.world.Unwind(loopDepth)
	}()
	return fn()
}

// panicError turns a recovered value into an error. Call it while recovering.
func panicError(value any) error {
	if err, ok := value.(error); ok {
		return fmt.Errorf("panic at %s: %w", panicSite(), err)
	}
	return fmt.Errorf("panic at %s: %v", panicSite(), value)
}

// panicSite returns the file and line that panicked. If those are jengine's, as when From gave nil for a package that was left out,
// it adds the line that called jengine. Call it while recovering.
func panicSite() string {
	frames := panickingFrames()
	if len(frames) == 0 {
		return "an unknown place"
	}
	site := frames[0]
	place := fmt.Sprintf("%s:%d", site.File, site.Line)
	caller := slices.IndexFunc(frames, isOutsideJengine)
	if caller < 1 {
		return place
	}
	return fmt.Sprintf("%s, called from %s:%d", place, frames[caller].File, frames[caller].Line)
}

// isOutsideJengine reports whether a frame is of a program that uses jengine, as our tests are too.
func isOutsideJengine(f runtime.Frame) bool {
	isOurs := strings.HasPrefix(f.Function, catalog.Module+"/") || strings.HasPrefix(f.Function, catalog.Module+".")
	return !isOurs || strings.HasSuffix(f.File, "_test.go")
}

// panickingFrames returns the code that panicked, and its callers. While recovering, the stack holds our deferred calls,
// the runtime's frames for the panic, and below those these frames.
func panickingFrames() (found []runtime.Frame) {
	var callers [32]uintptr
	frames := runtime.CallersFrames(callers[:runtime.Callers(1, callers[:])])
	passedRuntime := false
	for more := true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		if strings.HasPrefix(frame.Function, "runtime.") || strings.HasPrefix(frame.Function, "internal/") {
			passedRuntime = true
		} else if passedRuntime {
			found = append(found, frame)
		}
	}
	return found
}
