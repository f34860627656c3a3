package scripttest

import (
	"math"
	"strings"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/plaindata"
	"github.com/jengine-go/jengine/script/vmkit"
)

type (
	list   = []any
	fields = map[string]any
)

func valueTests() []test {
	return []test{
		{"values each way", func(s *subject) {
			for _, value := range []any{
				nil, true, false, 0.0, -1.5, 1e300, float64(1 << 53), math.Inf(-1), "", "a\x00b", "żółć 日本語 🎮",
				list{}, list{1.0, "two", list{false, list{}}},
				fields{"a": fields{"b": list{fields{"c": 1.0}}}, "ключ": true, "__proto__": 1.0, "": 2.0},
			} {
				s.returns(value, "identity", value)
				s.returns(value, "through_go", value)
			}
			s.returns(fields{"list": list{1.0, 2.0}, "text": "é🎮", "yes": true}, "literal")
		}},
		{"what is absent", func(s *subject) {
			s.returns(nil, "nothing")
			s.returns(true, "is_absent", nil)
			s.returns(false, "is_absent", false)
			s.returns(1.0, "relay", "add", list{1})
			s.returns(0.0, "empty_collections")
		}},
		{"numbers", func(s *subject) {
			n, err := script.Call[any](s.vm.Global("identity"), math.NaN())
			if number, ok := n.(float64); err != nil || !ok || !math.IsNaN(number) {
				s.Errorf("NaN came back as %v, %v", n, err)
			}
			s.returns(float64(1<<53), "relay", "whole", list{1 << 53})
			s.fails("9007199254740993 is past 2^53", "relay", "huge", list{})
			s.fails("past 2^53", "relay", "whole", list{float64(1 << 54)})
			if _, err := s.call("identity", uint64(1<<53+1)); err == nil {
				s.Error("an integer past 2^53 was rounded")
			}
		}},
		{"structs", func(s *subject) {
			want := order{SKU: "A1", Count: 2, Tags: []string{"new"}, Note: new("fragile")}
			got, err := script.Call[order](s.vm.Global("relay"), "order", list{want})
			s.must(err)
			s.equal(got, want)
			if _, err := script.Call[int](s.vm.Global("identity"), 1.5); err == nil {
				s.Error("1.5 was taken for an int")
			}
		}},
		{"cycles and sharing", func(s *subject) {
			s.fails(plaindata.ErrTooDeep.Error(), "pass_cycle")
			s.fails(plaindata.ErrTooDeep.Error(), "cycle")
			s.returns(list{list{1.0}, list{1.0}}, "doubled", 1)
			s.fails(vmkit.ErrTooLarge.Error(), "doubled", 60)
			cycle := fields{}
			cycle["a"], cycle["b"] = cycle, cycle
			if _, err := s.call("identity", cycle); err == nil {
				s.Error("a Go map that holds itself was accepted")
			}
		}},
		{"callbacks", func(s *subject) {
			s.returns(20.0, "reenter", 20)
			s.returns(nil, "keep_adder", 10)
			sum, err := script.Call[int](s.kept, 5)
			s.must(err)
			s.equal(sum, 15)
			s.returns(11.0, "relay", "apply", list{s.kept, 1})
			s.returns(true, "same_function")
			bound := s.vm.Global("say").Bind(script.String("bound"))
			s.must(script.Do(bound, 1))
			s.must(script.Do(bound.Bind(script.String("twice")), 2))
			s.equal(s.output.String(), "bound\t1\nbound\ttwice\t2\n")
			sum, err = script.Call[int](s.kept.Bind(script.Number(7)))
			s.must(err)
			s.equal(sum, 17)
		}},
		{"functions of another VM", func(s *subject) {
			s.returns(nil, "keep_adder", 10)
			s.open()
			s.returns(12.0, "invoke", s.kept, 2)
		}},
		{"print and warn", func(s *subject) {
			s.returns(nil, "say", "a %d", 1.5, true, 4294967297.0)
			s.equal(s.output.String(), "a %d\t1.5\ttrue\t4294967297\n")
			s.returns(nil, "complain", "careful")
			s.equal(strings.Contains(s.logged.String(), "level=WARN msg=careful"), true)
		}},
	}
}
