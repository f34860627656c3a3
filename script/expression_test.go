package script_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"strings"
	"testing"
	"time"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/js"
	"github.com/jengine-go/jengine/script/lua"
	"github.com/jengine-go/jengine/script/ts"
)

type basket struct {
	Price float64
	Count int
	Err   error // which cannot cross, and need not unless it is mentioned
}

func ExampleCompileExpression() {
	vm, err := lua.New().Open(script.NewRegistry())
	if err != nil {
		log.Fatal(err)
	}
	defer vm.Close()
	rule, err := script.CompileExpression[basket, bool](vm, "free shipping", "price * count > 100")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(rule.Eval(context.Background(), basket{Price: 30, Count: 4}))
	_, err = script.CompileExpression[basket, bool](vm, "bulk", "cuont > 10")
	fmt.Println(err)
	// Output:
	// true <nil>
	// bulk:1: unknown name "cuont"; did you mean "count"?
}

func ExampleEvaluate() {
	vm, err := lua.New().Open(script.NewRegistry())
	if err != nil {
		log.Fatal(err)
	}
	defer vm.Close()
	for _, line := range []string{"local size = 2", "{size = size, name = 'box'}", "if size then"} {
		shown, err := script.Evaluate(context.Background(), vm, "repl", line)
		fmt.Printf("%q %v\n", shown, errors.Is(err, script.ErrIncomplete))
	}
	// Output:
	// "" false
	// "{size = 2, name = \"box\"}" false
	// "" true
}

// expressionVM opens a VM that has the async function rate(n), which gives n + 1.
func expressionVM(t testing.TB, backend script.Backend) script.VM {
	reg := script.NewRegistry()
	script.Query1(reg.Package("fx"), "async rate(n)", "", func(n float64) (float64, error) { return n + 1, nil })
	vm, err := backend.Open(reg, script.WithTimeout(0))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(vm.Close)
	return vm
}

func TestAnExpressionIsEvaluatedUnderItsContext(t *testing.T) {
	t.Parallel()
	for _, language := range []struct {
		backend        script.Backend
		async, endless string
	}{
		{lua.New(), "rate(price * count)", "(function() while count do end end)()"},
		{js.New(), "rate(price * count)", "(() => { while (count) {} })()"},
		{ts.New(), "rate((price as number) * count!)", "((): never => { for (;;) {} })()"},
	} {
		vm := expressionVM(t, language.backend)
		evaluate := func(ctx context.Context, src string) (float64, error) {
			expression, err := script.CompileExpression[basket, float64](vm, "rule", src)
			if err != nil {
				t.Fatal(err)
			}
			return expression.Eval(ctx, basket{Price: 2, Count: 3, Err: errors.New("unused")})
		}
		ctx, cancel := context.WithTimeout(t.Context(), 10*time.Millisecond)
		if _, err := evaluate(ctx, language.endless); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("%s: got %v", language.endless, err)
		}
		cancel()
		if got, err := evaluate(t.Context(), language.async); got != 7 || err != nil {
			t.Errorf("%s: got %v, %v", language.async, got, err)
		}
	}
}

func TestTheErrorsOfAnExpressionNameIt(t *testing.T) {
	t.Parallel()
	for _, backend := range []script.Backend{lua.New(), js.New(), ts.New()} {
		for src, want := range map[string]string{
			"count": "rule: result: want true or false, got 2",
			"err":   "rule: err: a Go error",
		} {
			rule, err := script.CompileExpression[basket, bool](expressionVM(t, backend), "rule", src)
			if err != nil {
				t.Fatal(err)
			}
			_, err = rule.Eval(t.Context(), basket{Count: 2, Err: errors.New("lost")})
			wantError(t, err, want)
		}
	}
	_, err := script.CompileExpression[basket, bool](expressionVM(t, ts.New()), "rule", "count > 1 and price > 2")
	wantError(t, err, `rule:1: Unexpected "and"`)
}

func TestALineWaitsForAnAsyncFunction(t *testing.T) {
	t.Parallel()
	for src, backend := range map[string]script.Backend{"local n = rate(1)": lua.New(), "const n: number = await rate(1)": ts.New()} {
		vm := expressionVM(t, backend)
		_, err := script.Evaluate(t.Context(), vm, "repl", src)
		if shown, _ := script.Evaluate(t.Context(), vm, "repl", "n"); shown != "2" || err != nil {
			t.Errorf("%s: got %s, %v", src, shown, err)
		}
	}
}

func TestALineShowsTheValuesOfGo(t *testing.T) {
	t.Parallel()
	type till struct{ open bool }
	reg := script.NewRegistryWith(script.WithRichValues())
	script.Object[till](reg.Package("shop"), "Till", "")
	values := []any{&till{open: true}, script.ReadOnlySlice[int]{1, 2}, script.ReadOnlyMap[string, int]{"a": 1}, int64(1 << 60), []byte("b")}
	for want, backend := range map[string]script.Backend{
		`{Till, {1, 2}, {a = 1}, 1152921504606846976, "b"}`:             lua.New(),
		`[Till, [1, 2], {a: 1}, 1152921504606846976n, Uint8Array [98]]`: js.New(),
	} {
		vm, err := backend.Open(reg)
		if err == nil {
			err = script.SetGlobal(vm, "values", values)
		}
		if err != nil {
			t.Fatal(err)
		}
		if got, err := script.Evaluate(t.Context(), vm, "repl", "values"); got != want || err != nil {
			t.Errorf("got %s, %v; want %s", got, err, want)
		}
		vm.Close()
	}
}

func TestAnExpressionMayComeFromAFile(t *testing.T) {
	t.Parallel()
	for _, backend := range []script.Backend{lua.New(), js.New(), ts.New()} {
		expression, err := script.CompileExpression[basket, int](expressionVM(t, backend), "rule", "\ufeffprice *\r\ncount\r\n")
		if err != nil {
			t.Fatal(err)
		}
		if got, err := expression.Eval(t.Context(), basket{Price: 2, Count: 3}); got != 6 || err != nil {
			t.Errorf("%s: got %v, %v", backend.Extensions(), got, err)
		}
	}
}

func TestAnAbsurdlyLongChainIsRefused(t *testing.T) {
	t.Parallel()
	for _, backend := range []script.Backend{lua.New(), js.New(), ts.New()} {
		vm := expressionVM(t, backend)
		if _, err := script.CompileExpression[basket, int](vm, "rule", "1"+strings.Repeat(" + price", 100)); err != nil {
			t.Errorf("%s: a long chain gave %v", backend.Extensions(), err)
		}
		chain := "price" + strings.Repeat(" + price", 1001)
		_, err := script.CompileExpression[basket, int](vm, "rule", chain)
		if !strings.HasPrefix(fmt.Sprint(err), "rule:1: ") {
			t.Errorf("%s: got %v", backend.Extensions(), err)
		}
	}
}
