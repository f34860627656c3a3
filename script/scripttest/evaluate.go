package scripttest

import (
	"context"
	"errors"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/jengine-go/jengine/script"
)

// outcomeLine matches the comment that ends an entry of a transcript, and says what must come of it.
var outcomeLine = regexp.MustCompile(`^\W+@(shows|fails|incomplete) ?(.*)$`)

// evaluateTests check a script.Evaluator, on the snippets of the file "evaluate".
func evaluateTests() []testCase {
	var tests []testCase
	for _, mark := range []string{"values", "variables", "mistakes", "incomplete entries"} {
		tests = append(tests, testCase{name: "evaluating " + mark, run: func(f *fixture) {
			f.needEvaluator()
			f.playTranscript(f.snippet("evaluate", mark))
		}})
	}
	return append(tests,
		testCase{name: "evaluating a runaway", run: func(f *fixture) {
			f.needEvaluator()
			for src := range strings.Lines(f.snippet("evaluate", "each line is endless")) {
				ctx, cancel := context.WithTimeout(f.Context(), 20*time.Millisecond)
				_, err := script.Evaluate(ctx, f.vm, "line", src)
				cancel()
				f.wantEqual(errors.Is(err, context.DeadlineExceeded), true)
			}
			f.playTranscript(f.snippet("evaluate", "variables"))
		}},
		testCase{name: "evaluating a large value", run: func(f *fixture) {
			f.needEvaluator()
			for src := range strings.Lines(f.snippet("evaluate", "each line is large")) {
				shown, err := script.Evaluate(f.Context(), f.vm, "line", src)
				f.must(err)
				if len(shown) > 100_000 || !strings.Contains(shown, " more") {
					f.Errorf("%s: want it cut short, got %d bytes", src, len(shown))
				}
			}
		}},
	)
}

// needEvaluator skips the test if the VM is no script.Evaluator.
func (f *fixture) needEvaluator() {
	f.Helper()
	if _, ok := f.vm.(script.Evaluator); !ok {
		f.Skip("the backend evaluates no lines")
	}
}

// playTranscript evaluates entries in turn. Each ends with a comment: "@shows" and a text, in which \n is a line break;
// "@fails" and a line's number; or "@incomplete".
func (f *fixture) playTranscript(transcript string) {
	f.Helper()
	var entry []string
	for line := range strings.SplitSeq(transcript, "\n") {
		outcome := outcomeLine.FindStringSubmatch(line)
		if outcome == nil {
			entry = append(entry, line)
			continue
		}
		src := strings.Join(entry, "\n")
		entry = nil
		shown, err := script.Evaluate(f.Context(), f.vm, "line", src)
		if got, want := describeOutcome(shown, err), outcome[1]+" "+outcome[2]; got != want {
			f.Errorf("%s\ngot @%s (%v), want @%s", src, got, err, want)
		}
	}
}

// describeOutcome writes what has come of an entry as a transcript does.
func describeOutcome(shown string, err error) string {
	failure, isScriptError := errors.AsType[*script.Error](err)
	switch {
	case err == nil:
		return "shows " + strings.ReplaceAll(shown, "\n", `\n`)
	case !isScriptError || failure.File != "line":
		return "an error with no place"
	case errors.Is(err, script.ErrIncomplete):
		return "incomplete "
	}
	return "fails " + strconv.Itoa(failure.Line)
}
