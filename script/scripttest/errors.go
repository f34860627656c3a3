package scripttest

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/vmkit"
)

func errorTests() []test {
	return []test{
		{"the same error text", func(s *subject) {
			for message, call := range map[string]list{
				`Host.add: argument "a": want a number, got "1"`:                     {"add", list{"1"}},
				`Host.add: argument "a": want a number, got nothing`:                 {"add", list{}},
				`Host.add: argument "b": want a finite number, got NaN`:              {"add", list{1, math.NaN()}},
				`Host.add: too many arguments: it takes 2`:                           {"add", list{1, 2, 3}},
				`Host.whole: argument "n": want a whole number, got 1.5`:             {"whole", list{1.5}},
				`Host.order: argument "order": tags.1: want a string, got 2`:         {"order", list{fields{"tags": list{"a", 2}}}},
				`Host.keep: argument "fn": want a function, got an empty collection`: {"keep", list{list{}}},
				`Host.refuse: 100% refused`:                                          {"refuse", list{}},
				`Host.panic: panic in package host: broken`:                          {"panic", list{}},
			} {
				s.equal(s.failure(message, "relay", call...).Error(), s.place("main", "relay")+": "+message)
				if caught, _ := s.call("caught", call...); !strings.HasSuffix(fmt.Sprint(caught), message) {
					s.Errorf("the script caught %q, want %q", caught, message)
				}
			}
			s.fails(`unknown field "cuont"`, "relay", "order", list{fields{"cuont": 1}})
		}},
		{"place, stack and cause", func(s *subject) {
			failure := s.failure("50% gone", "outer", "50% gone")
			s.equal(failure.Error(), s.place("main", "fail")+": 50% gone")
			s.equal(failure.Stack, s.place("main", "fail")+"\n"+s.place("main", "outer")+"\n")
			s.equal(failure.Err, nil)
			s.equal(errors.Is(s.failure("refused", "relay", "refuse", list{}), errRefused), true)
			s.equal(errors.Is(s.failure("refused", "refuse_inside"), errRefused), true)
		}},
		{"odd things thrown", func(s *subject) {
			s.equal(s.failure("", "throw_value", fields{"message": "told"}).Message, "told")
			s.equal(s.failure("", "throw_value", fields{"code": 7}).Message, `{"code":7}`)
			s.equal(s.failure("", "throw_value", false).Message, "false")
			s.equal(s.failure("", "throw_value", nil).Message, vmkit.NoText)
			s.equal(s.failure("", "throw_hostile").Message, vmkit.NoText)
		}},
		{"syntax errors", func(s *subject) {
			_, compiled := s.vm.Compile("broken"+s.ext, s.source("broken"), nil)
			_, required := s.call("load_module", "broken")
			for _, err := range []error{s.vm.Load("broken"+s.ext, s.source("broken")), compiled, required} {
				if _, ok := errors.AsType[*script.Error](err); !ok || !strings.HasPrefix(err.Error(), s.place("broken", "broken")+": ") {
					s.Errorf("want an error at %s, got: %v", s.place("broken", "broken"), err)
				}
			}
			s.must(s.vm.Load("marked"+s.ext, append([]byte("\ufeff"), s.source("main")...)))
		}},
	}
}

func guardTests() []test {
	return []test{
		{"runaway loops", func(s *subject) {
			s.open(script.WithTimeout(100 * time.Millisecond))
			for _, name := range []string{"spin", "spin_catching", "spin_suspended", "spin_calling_back", "spin_shielded"} {
				s.equal(errors.Is(s.failure(script.ErrTimeout.Error(), name), script.ErrTimeout), true)
			}
			s.equal(strings.HasPrefix(s.failure("", "spin").Error(), s.place("main", "spin")+": "), true)
			s.returns(false, "relay", "shield", list{s.vm.Global("spin")})
		}},
		{"runaway recursion", func(s *subject) {
			s.returns(1000.0, "descend", 1000)
			s.equal(s.failure("", "descend", 1e9).Message, vmkit.Overflow)
			s.fails(vmkit.Overflow, "reenter", 1e9)
			s.open(script.WithMaxDepth(100))
			s.fails(vmkit.Overflow, "descend", 1000)
		}},
		{"absurd strings", func(s *subject) {
			s.returns("ababab", "repeated", "ab", 3)
			s.fails(vmkit.TooLong(script.NewConfig().MaxString).Error(), "repeated", "ab", 1e12)
			s.open(script.WithMaxString(5))
			s.returns("ab-cd", "joined", list{"ab", "cd"})
			s.fails(vmkit.TooLong(5).Error(), "joined", list{"abc", "de"})
			s.fails(vmkit.TooLong(5).Error(), "repeated", "ab", 3)
		}},
		{"nothing of the machine", func(s *subject) {
			s.returns(list{}, "escapes")
			s.fails("leads out of the project", "load_module", "../main")
			s.open(script.WithFiles(nil))
			s.fails("no files", "load_module", "lib/first")
		}},
	}
}
