package scripttest_test

import (
	"os"
	"os/exec"
	"regexp"
	"slices"
	"testing"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/lua"
	"github.com/jengine-go/jengine/script/scripttest"
)

// unseeded is the Lua backend with one fault: it ignores the source of random numbers that it is given.
// It also has no budgets and no snapshots, which is no fault.
type unseeded struct{ script.Backend }

func (b unseeded) Open(reg *script.Registry, opts ...script.Option) (script.VM, error) {
	vm, err := b.Backend.Open(reg, append(opts, script.WithRand(script.NewConfig().Rand))...)
	return struct{ script.VM }{vm}, err
}

// The suite fails the test that it runs in, so it runs in a second process.
func TestTheSuiteFindsAFaultAndNoOther(t *testing.T) {
	const inner = "SCRIPTTEST_INNER"
	if os.Getenv(inner) != "" {
		scripttest.Run(t, unseeded{lua.New()}, os.DirFS("../lua/testdata/conformance"))
		return
	}
	suite := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	suite.Env = append(os.Environ(), inner+"=1")
	out, err := suite.CombinedOutput()
	failed := regexp.MustCompile(`FAIL: \w+/\S+`).FindAllString(string(out), -1)
	if err == nil || !slices.Equal(failed, []string{"FAIL: " + t.Name() + "/seeded_random_numbers"}) {
		t.Errorf("the suite ended with %v:\n%s", err, out)
	}
}
