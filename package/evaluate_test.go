package pack_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/js"
	"github.com/jengine-go/jengine/script/lua"
)

func consoleHost(t *testing.T, output *strings.Builder) *pack.Host {
	t.Helper()
	h, err := pack.NewHost(pack.Config{
		Scripts: []script.Backend{lua.New(), js.New()}, ScriptOptions: []script.Option{script.WithBudget(10_000)}, Output: output,
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(h.Close)
	h.Step(0)
	return h
}

func TestALineReachesTheGameAndItsPrintsAreCopied(t *testing.T) {
	t.Parallel()
	var output, printed strings.Builder
	h := consoleHost(t, &output)
	h.Spawn(pack.Name("Hero"))
	shown, err := h.Evaluate(t.Context(), "console.js", `print("hello"); Entity.name(Entity.find_by_name("Hero"))`, &printed)
	if shown != `"Hero"` || err != nil {
		t.Errorf("got %s, %v", shown, err)
	}
	if _, err := h.Evaluate(t.Context(), "console.lua", `print("again") while true do end`, nil); !errors.Is(err, script.ErrBudget) {
		t.Errorf("a runaway gave %v", err)
	}
	if printed.String() != "hello\n" || output.String() != "hello\nagain\n" {
		t.Errorf("the console got %q, and the game's output %q", &printed, &output)
	}
	if _, err := h.Evaluate(t.Context(), "console.ts", "1", nil); err == nil || !slices.Equal(h.ScriptExtensions(), []string{".lua", ".js"}) {
		t.Errorf("with %q, TypeScript gave %v", h.ScriptExtensions(), err)
	}
}

func TestASnapshotHoldsWhatLinesHaveMade(t *testing.T) {
	t.Parallel()
	for name, lines := range map[string][]string{
		"console.lua": {"local n = 0", "function count() n = n + 1 return n end"},
		"console.js":  {"let n = await 0", "function count() { return ++n }"},
	} {
		h := consoleHost(t, &strings.Builder{})
		evaluate := func(src string) string {
			shown, err := h.Evaluate(t.Context(), name, src, nil)
			if err != nil {
				t.Fatal(err)
			}
			return shown
		}
		for _, line := range lines {
			evaluate(line)
		}
		snapshot := &pack.Snapshot{}
		if err := h.Snapshot(snapshot); err != nil {
			t.Fatal(err)
		}
		evaluate("count() + count()")
		if err := h.Restore(snapshot); err != nil {
			t.Fatal(err)
		}
		if got := evaluate("count()"); got != "1" {
			t.Errorf("%s: the count is %s after a restore", name, got)
		}
	}
}
