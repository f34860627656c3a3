package scripttest

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/vmkit"
)

// errorTests check the text, the place and the cause of errors.
func errorTests() []testCase {
	return []testCase{
		{name: "the same error text", run: func(f *fixture) {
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
				f.wantEqual(f.errorOf(message, "relay", call...).Error(), f.markedLine("main", "relay")+": "+message)
				caught, _ := f.call("caught", call...)
				if !strings.HasSuffix(fmt.Sprint(caught), message) {
					f.Errorf("the script caught %q, want %q", caught, message)
				}
			}
			f.wantError(`unknown field "cuont"`, "relay", "order", list{fields{"cuont": 1}})
		}},
		{name: "place, stack and cause", run: func(f *fixture) {
			failure := f.errorOf("50% gone", "outer", "50% gone")
			f.wantEqual(failure.Error(), f.markedLine("main", "fail")+": 50% gone")
			f.wantEqual(failure.Stack, f.markedLine("main", "fail")+"\n"+f.markedLine("main", "outer")+"\n")
			f.wantEqual(failure.Err, nil)
			f.wantEqual(errors.Is(f.errorOf("refused", "relay", "refuse", list{}), errRefused), true)
			f.wantEqual(errors.Is(f.errorOf("refused", "refuse_inside"), errRefused), true)
		}},
		{name: "odd things thrown", run: func(f *fixture) {
			f.wantEqual(f.errorOf("", "throw_value", fields{"message": "told"}).Message, "told")
			f.wantEqual(f.errorOf("", "throw_value", fields{"code": 7}).Message, `{"code":7}`)
			f.wantEqual(f.errorOf("", "throw_value", false).Message, "false")
			f.wantEqual(f.errorOf("", "throw_value", nil).Message, vmkit.NoTextMessage)
			f.wantEqual(f.errorOf("", "throw_hostile").Message, vmkit.NoTextMessage)
		}},
		{name: "syntax errors", run: func(f *fixture) {
			_, compileErr := f.vm.Compile("broken"+f.ext, f.source("broken"), nil)
			_, requireErr := f.call("load_module", "broken")
			loadErr := f.vm.Load("broken"+f.ext, f.source("broken"))
			place := f.markedLine("broken", "broken")
			for _, err := range []error{loadErr, compileErr, requireErr} {
				if _, ok := errors.AsType[*script.Error](err); !ok || !strings.HasPrefix(err.Error(), place+": ") {
					f.Errorf("want an error at %s, got: %v", place, err)
				}
			}
			// A byte order mark is no error.
			f.must(f.vm.Load("marked"+f.ext, append([]byte("\ufeff"), f.source("main")...)))
		}},
	}
}
