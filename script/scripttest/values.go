package scripttest

import (
	"math"
	"strings"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/plaindata"
	"github.com/jengine-go/jengine/script/vmkit"
)

// Short names for the collections of plain data.
type (
	list   = []any
	fields = map[string]any
)

// valueTests check how data and functions cross between Go and a script.
func valueTests() []testCase {
	return []testCase{
		{name: "values each way", run: func(f *fixture) {
			for _, value := range []any{
				nil, true, false, 0.0, -1.5, 1e300, float64(1 << 53), math.Inf(-1), "", "a\x00b", "żółć 日本語 🎮",
				list{}, list{1.0, "two", list{false, list{}}},
				fields{"a": fields{"b": list{fields{"c": 1.0}}}, "ключ": true, "__proto__": 1.0, "": 2.0},
			} {
				f.wantResult(value, "identity", value)
				f.wantResult(value, "through_go", value)
			}
			f.wantResult(fields{"list": list{1.0, 2.0}, "text": "é🎮", "yes": true}, "literal")
		}},
		{name: "what is absent", run: func(f *fixture) {
			f.wantResult(nil, "nothing")
			f.wantResult(true, "is_absent", nil)
			f.wantResult(false, "is_absent", false)
			f.wantResult(1.0, "relay", "add", list{1})
			f.wantResult(0.0, "empty_collections")
		}},
		{name: "numbers", run: func(f *fixture) {
			n, err := script.Call[any](f.vm.Global("identity"), math.NaN())
			if number, ok := n.(float64); err != nil || !ok || !math.IsNaN(number) {
				f.Errorf("NaN came back as %v, %v", n, err)
			}
			f.wantResult(float64(1<<53), "relay", "whole", list{1 << 53})
			f.wantError("9007199254740993 is past 2^53", "relay", "huge", list{})
			f.wantError("past 2^53", "relay", "whole", list{float64(1 << 54)})
			if _, err := f.call("identity", uint64(1<<53+1)); err == nil {
				f.Error("an integer past 2^53 was rounded")
			}
		}},
		{name: "structs", run: func(f *fixture) {
			want := order{SKU: "A1", Count: 2, Tags: []string{"new"}, Note: new("fragile")}
			got, err := script.Call[order](f.vm.Global("relay"), "order", list{want})
			f.must(err)
			f.wantEqual(got, want)
			if _, err := script.Call[int](f.vm.Global("identity"), 1.5); err == nil {
				f.Error("1.5 was taken for an int")
			}
		}},
		{name: "cycles and sharing", run: func(f *fixture) {
			f.wantError(plaindata.ErrTooDeep.Error(), "pass_cycle")
			f.wantError(plaindata.ErrTooDeep.Error(), "cycle")
			f.wantResult(list{list{1.0}, list{1.0}}, "doubled", 1)
			f.wantError(vmkit.ErrTooLarge.Error(), "doubled", 60)
			cycle := fields{}
			cycle["a"], cycle["b"] = cycle, cycle
			if _, err := f.call("identity", cycle); err == nil {
				f.Error("a Go map that holds itself was accepted")
			}
		}},
		{name: "callbacks", run: func(f *fixture) {
			f.wantResult(20.0, "reenter", 20)
			f.wantResult(nil, "keep_adder", 10)
			sum, err := script.Call[int](f.kept, 5)
			f.must(err)
			f.wantEqual(sum, 15)
			f.wantResult(11.0, "relay", "apply", list{f.kept, 1})
			f.wantResult(true, "same_function")
			bound := f.vm.Global("say").Bind(script.String("bound"))
			f.must(script.Do(bound, 1))
			f.must(script.Do(bound.Bind(script.String("twice")), 2))
			f.wantEqual(f.output.String(), "bound\t1\nbound\ttwice\t2\n")
			sum, err = script.Call[int](f.kept.Bind(script.Number(7)))
			f.must(err)
			f.wantEqual(sum, 17)
		}},
		{name: "functions of another VM", run: func(f *fixture) {
			f.wantResult(nil, "keep_adder", 10)
			f.openVM()
			f.wantResult(12.0, "invoke", f.kept, 2)
		}},
		{name: "print and warn", run: func(f *fixture) {
			f.wantResult(nil, "say", "a %d", 1.5, true, 4294967297.0)
			f.wantEqual(f.output.String(), "a %d\t1.5\ttrue\t4294967297\n")
			f.wantResult(nil, "complain", "careful")
			f.wantEqual(strings.Contains(f.logged.String(), "level=WARN msg=careful"), true)
		}},
	}
}
