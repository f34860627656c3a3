package script_test

import (
	"testing"
	"time"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/js"
	"github.com/jengine-go/jengine/script/lua"
)

func TestABudgetHoldsBeforeATimeoutAndSaysWhatStoppedTheScript(t *testing.T) {
	t.Parallel()
	for src, backend := range map[string]script.Backend{"for i = 1, 1e6 do end": lua.New(), "for (let i = 0; i < 1e6; i++) {}": js.New()} {
		vm, err := backend.Open(script.NewRegistry(), script.WithBudget(1000), script.WithTimeout(time.Minute))
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(vm.Close)
		wantError(t, vm.Load("loop", []byte(src)), "loop:1: the script ran for too long and was stopped: it used up its budget of steps")
	}
}
