package pack

import (
	"errors"
	"fmt"
	"log/slog"
	"regexp"
	"runtime"
	"strings"

	"github.com/jengine-go/jengine/script"
)

const (
	keptErrors   = 10   // for Err
	maxRemembers = 1000 // distinct errors counted for the rate limit
)

// entityNumber is the part of a message that differs when one mistake is made with entity after entity.
var entityNumber = regexp.MustCompile(`entity \d+`)

type reports struct {
	seen      map[string]int
	first     []error
	reporting bool
}

// Report logs an error and emits [Failed]; the game goes on. One that repeats is passed on only the
// 1st, 10th, 100th (and so on) time. A nil error is ignored.
func (h *Host) Report(err error) {
	if err != nil {
		h.report(entityNumber.ReplaceAllString(err.Error(), "entity"), err)
	}
}

func (h *Host) report(key string, err error) {
	if h.seen == nil || len(h.seen) > maxRemembers {
		h.seen = map[string]int{}
	}
	h.seen[key]++
	times := h.seen[key]
	for n := times; n != 1; n /= 10 {
		if n%10 != 0 {
			return
		}
	}
	var details []any
	if times > 1 {
		details = append(details, slog.Int("times", times))
	} else if len(h.first) < keptErrors {
		h.first = append(h.first, err)
	}
	if inScript, ok := errors.AsType[*script.Error](err); ok && strings.Count(inScript.Stack, "\n") > 1 {
		details = append(details, slog.String("stack", inScript.Stack))
	}
	h.Logger().Error(err.Error(), details...)
	if !h.reporting {
		h.reporting = true
		Failed.Emit(h, err)
		h.reporting = false
	}
}

// Err returns the first ten different errors that were reported, joined, or nil if there were none.
func (h *Host) Err() error { return errors.Join(h.first...) }

// rescue is deferred around other people's code. depth is the world's, from before it ran.
func (h *Host) rescue(what string, depth int) {
	value := recover()
	h.world.Unwind(depth)
	if value != nil {
		// The same panic often differs in its numbers, so its place is the key.
		h.report(h.label+what+panicSite(), fmt.Errorf("%s: %s: %w", h.label, what, panicError(value)))
	}
}

func (h *Host) guard(what string, fn func()) {
	defer h.rescue(what, h.world.Depth())
	fn()
}

// attempt returns a panic as an error.
func (h *Host) attempt(fn func() error) (err error) {
	defer func(depth int) {
		if value := recover(); value != nil {
			err = panicError(value)
		}
		h.world.Unwind(depth)
	}(h.world.Depth())
	return fn()
}

func panicError(value any) error {
	if err, ok := value.(error); ok {
		return fmt.Errorf("panic at %s: %w", panicSite(), err)
	}
	return fmt.Errorf("panic at %s: %v", panicSite(), value)
}

// panicSite returns the file and line that panicked. Call it while recovering.
func panicSite() string {
	var callers [32]uintptr
	frames := runtime.CallersFrames(callers[:runtime.Callers(1, callers[:])])
	panicking := false
	for more := true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		if inRuntime := strings.HasPrefix(frame.Function, "runtime.") || strings.HasPrefix(frame.Function, "internal/"); inRuntime {
			panicking = true
		} else if panicking {
			return fmt.Sprintf("%s:%d", frame.File, frame.Line)
		}
	}
	return "an unknown place"
}
