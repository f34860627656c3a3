package scripttest

import (
	"errors"
	"strings"
	"time"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/vmkit"
)

// guardTests check that no script can hang or crash the host, or reach the machine.
func guardTests() []testCase {
	return []testCase{
		{name: "runaway loops", run: func(f *fixture) {
			f.openVM(script.WithTimeout(100 * time.Millisecond))
			for _, name := range []string{"spin", "spin_catching", "spin_suspended", "spin_calling_back", "spin_shielded"} {
				f.wantEqual(errors.Is(f.errorOf(script.ErrTimeout.Error(), name), script.ErrTimeout), true)
			}
			f.wantEqual(strings.HasPrefix(f.errorOf("", "spin").Error(), f.markedLine("main", "spin")+": "), true)
			f.wantResult(false, "relay", "shield", list{f.vm.Global("spin")})
		}},
		{name: "runaway recursion", run: func(f *fixture) {
			f.wantResult(1000.0, "descend", 1000)
			f.wantEqual(f.errorOf("", "descend", 1e9).Message, vmkit.StackOverflowMessage)
			f.wantError(vmkit.StackOverflowMessage, "reenter", 1e9)
			f.openVM(script.WithMaxDepth(100))
			f.wantError(vmkit.StackOverflowMessage, "descend", 1000)
		}},
		{name: "absurd strings", run: func(f *fixture) {
			f.wantResult("ababab", "repeated", "ab", 3)
			f.wantError(vmkit.StringTooLong(script.NewConfig().MaxString).Error(), "repeated", "ab", 1e12)
			f.openVM(script.WithMaxString(5))
			f.wantResult("ab-cd", "joined", list{"ab", "cd"})
			f.wantError(vmkit.StringTooLong(5).Error(), "joined", list{"abc", "de"})
			f.wantError(vmkit.StringTooLong(5).Error(), "repeated", "ab", 3)
		}},
		{name: "nothing of the machine", run: func(f *fixture) {
			f.wantResult(list{}, "escapes")
			f.wantError("leads out of the project", "load_module", "../main")
			f.openVM(script.WithFiles(nil))
			f.wantError("no files", "load_module", "lib/first")
		}},
	}
}
