package scripttest

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"time"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/vmkit"
)

// expressionVariables are what the suite's expressions can read.
var expressionVariables = []string{"count", "price", "unused"}

// expressionTests check a script.ExpressionCompiler, on the snippets of the file "expressions".
func expressionTests() []testCase {
	return []testCase{
		{name: "expressions", run: func(f *fixture) {
			f.needExpressions()
			f.wantExpression("arithmetic", true)
			f.wantExpression("with a comment", 30.0)
			f.wantExpression("with globals", 34.0)
			f.wantExpression("with a function", 8.0)
			_, used, err := f.compileExpression("with a comment")
			f.must(err)
			f.wantEqual(used, []string{"price"})
		}},
		{name: "expressions that do not compile", run: func(f *fixture) {
			f.needExpressions()
			f.wantRefused("misspelt on line 2", `rule:2: unknown name "cuont"; did you mean "count"?`)
			f.wantRefused("misspelt in a function", `rule:1: unknown name "prise"; did you mean "price"?`)
			f.wantRefused("out of scope on line 2", `rule:2: unknown name "inner"`)
			f.wantRefused("cut short on line 2", "rule:2: ")
			f.wantRefused("assigns a global", "rule:1: "+vmkit.AssignmentMessage)
			f.wantRefused("empty", "rule:1: "+vmkit.NotOneExpressionMessage)
			f.wantRefused("two", "rule:1: "+vmkit.NotOneExpressionMessage)
			for src := range strings.Lines(f.snippet("expressions", "each line is no expression")) {
				_, _, err := f.vm.(script.ExpressionCompiler).CompileExpression("rule", src, expressionVariables)
				if failure, ok := errors.AsType[*script.Error](err); !ok || failure.Line != 1 {
					f.Errorf("%q: want a *script.Error on line 1, got: %v", src, err)
				}
			}
			f.wantEqual(f.output.String(), "") // none of them has run
		}},
		{name: "expressions that fail", run: func(f *fixture) {
			f.needExpressions()
			_, err := f.evaluateExpression("fails on line 2")
			f.wantEqual(strings.HasPrefix(fmt.Sprint(err), "rule:2: "), true)
			f.openVM(script.WithTimeout(20 * time.Millisecond))
			_, err = f.evaluateExpression("endless")
			f.wantEqual(errors.Is(err, script.ErrTimeout), true)
			f.needBudgets()
			_, err = f.evaluateExpression("endless")
			f.wantEqual(errors.Is(err, script.ErrBudget), true)
			f.wantExpression("arithmetic", true)
		}},
	}
}

// needExpressions skips the test if the VM is no script.ExpressionCompiler.
func (f *fixture) needExpressions() {
	f.Helper()
	if _, ok := f.vm.(script.ExpressionCompiler); !ok {
		f.Skip("the backend compiles no expressions")
	}
}

// snippet returns the lines of a file that follow a comment ending in "@mark", up to the next blank line.
// It skips the test if the backend has no such file.
func (f *fixture) snippet(file, mark string) string {
	f.Helper()
	src, err := fs.ReadFile(f.files, file+f.ext)
	if errors.Is(err, fs.ErrNotExist) {
		f.Skipf("the backend has no %s", file+f.ext)
	}
	f.must(err)
	_, after, found := strings.Cut(strings.ReplaceAll(string(src), "\r", ""), "@"+mark+"\n")
	if !found {
		f.Fatalf("%s has no snippet marked @%s", file+f.ext, mark)
	}
	lines, _, _ := strings.Cut("\n"+after, "\n\n")
	return strings.TrimSpace(lines)
}

func (f *fixture) compileExpression(mark string) (script.Func, []string, error) {
	f.Helper()
	return f.vm.(script.ExpressionCompiler).CompileExpression("rule", f.snippet("expressions", mark), expressionVariables)
}

// evaluateExpression evaluates a snippet for a count of 4 and a price of 30.
func (f *fixture) evaluateExpression(mark string) (any, error) {
	f.Helper()
	fn, used, err := f.compileExpression(mark)
	f.must(err)
	values := map[string]any{"count": 4, "price": 30}
	var args []any
	for _, name := range used {
		args = append(args, values[name])
	}
	return script.Call[any](fn, args...)
}

func (f *fixture) wantExpression(mark string, want any) {
	f.Helper()
	got, err := f.evaluateExpression(mark)
	if err != nil || got != want {
		f.Errorf("the expression @%s = %#v, %v; want %#v", mark, got, err, want)
	}
}

// wantRefused checks that a snippet does not compile, and how its error starts.
func (f *fixture) wantRefused(mark, start string) {
	f.Helper()
	_, _, err := f.compileExpression(mark)
	if _, ok := errors.AsType[*script.Error](err); !ok || !strings.HasPrefix(err.Error(), start) {
		f.Errorf("the expression @%s: want a *script.Error that starts %q, got: %v", mark, start, err)
	}
}
