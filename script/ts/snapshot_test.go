package ts_test

import (
	"errors"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/ts"
)

func TestSnapshotsAndBudgetsFollowTheSourceAsWritten(t *testing.T) {
	t.Parallel()
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	var out strings.Builder
	files := fstest.MapFS{"score.ts": {Data: []byte(`export let score = 0
		export namespace Ids { let last = 0; export const next = () => ++last }
		export function add(n: number) { score += n }`)}}
	vm, err := ts.New().Open(script.NewRegistry(), script.WithFiles(files), script.WithOutput(&out),
		script.WithTimeout(0), script.WithBudget(1000))
	check(err)
	defer vm.Close()
	program, err := vm.Compile("game.ts", []byte(`import { score, add, Ids } from "./score"
		interface Unused {}
		let seen: WeakSet<object>
		class Lives { #left = 3; lose() { return --this.#left } }
		const lives = new Lives()
		export function step() { add(2); print(score, Ids.next(), lives.lose()) }
		export function spin() { seen = new WeakSet()
			for (;;) {} }`), []string{"step", "spin"})
	check(err)
	in := program.NewInstance()
	check(in.Run())
	snapshotter := vm.(script.Snapshotter)
	snapshot, err := snapshotter.Snapshot()
	check(err)
	for range 2 {
		check(script.Do(in.Func("step")))
		snapshot.Restore()
	}
	if got := out.String(); got != "2\t1\t2\n2\t1\t2\n" {
		t.Errorf("printed %q", got)
	}

	err = script.Do(in.Func("spin"))
	if !errors.Is(err, script.ErrBudget) || !strings.HasPrefix(err.Error(), "game.ts:8: ") {
		t.Errorf("spin gave %v", err)
	}
	_, err = snapshotter.Snapshot()
	if err == nil || err.Error() != "game.ts:3: a snapshot cannot hold a WeakSet (in seen)" {
		t.Errorf("the snapshot gave %v", err)
	}
}
