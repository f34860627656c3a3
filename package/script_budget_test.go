package pack_test

import (
	"testing"
	"time"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/js"
	"github.com/jengine-go/jengine/script/lua"
	"github.com/jengine-go/jengine/script/ts"
)

// spy notes the limits that its backend is opened with.
type spy struct {
	script.Backend
	config *script.Config
}

func (s spy) Open(reg *script.Registry, opts ...script.Option) (script.VM, error) {
	*s.config = script.NewConfig(opts...)
	return s.Backend.Open(reg, opts...)
}

type countingSpy struct {
	spy
	script.StepCounter
}

func TestAnEngineCountsWorkUnlessItIsGivenATimeout(t *testing.T) {
	t.Parallel()
	for _, backend := range []script.Backend{lua.New(), js.New(), ts.New()} {
		var got script.Config
		counting := countingSpy{spy{backend, &got}, backend.(script.StepCounter)}
		for name, c := range map[string]struct {
			backend script.Backend
			opts    []script.Option
			budget  int64
			timeout time.Duration
		}{
			"by default":                    {counting, nil, 10_000_000, 30 * time.Second},
			"with a timeout":                {counting, []script.Option{script.WithTimeout(time.Minute)}, 0, time.Minute},
			"with a budget":                 {counting, []script.Option{script.WithBudget(5000)}, 5000, 30 * time.Second},
			"with a budget, then a timeout": {counting, []script.Option{script.WithBudget(5000), script.WithTimeout(time.Minute)}, 5000, time.Minute},
			"with a timeout, then a budget": {counting, []script.Option{script.WithTimeout(time.Minute), script.WithBudget(5000)}, 5000, time.Minute},
			"with no limit":                 {counting, []script.Option{script.WithTimeout(0)}, 0, 0},
			"a backend that can't count":    {counting.spy, nil, 0, time.Second},
		} {
			startLogged(t, pack.Config{Scripts: []script.Backend{c.backend}, ScriptOptions: c.opts})
			if got.Budget != c.budget || got.Timeout != c.timeout {
				t.Errorf("%s, %v: the limits are %d steps and %v", name, backend.Extensions(), got.Budget, got.Timeout)
			}
		}
	}
}
