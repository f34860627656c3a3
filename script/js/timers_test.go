package js_test

import (
	"bytes"
	"context"
	"strings"
	"testing"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/js"
)

// wantFrames advances a VM by a tenth of a second for each frame, and checks the words that each prints.
func wantFrames(t *testing.T, vm script.VM, out *bytes.Buffer, frames ...string) {
	t.Helper()
	for i, want := range frames {
		out.Reset()
		vm.Advance(0.1)
		if got := strings.Join(strings.Fields(out.String()), " "); got != want {
			t.Errorf("frame %d printed %q, want %q", i+1, got, want)
		}
	}
}

func startInstance(t *testing.T, vm script.VM, src string) script.Instance {
	t.Helper()
	program, err := vm.Compile("t.js", []byte(src), nil)
	must(t, err)
	instance := program.NewInstance()
	must(t, instance.Run())
	return instance
}

func TestTimersFireInOrder(t *testing.T) {
	t.Parallel()
	vm, out := project{}.open(t, js.New())
	startInstance(t, vm, `
		setTimeout(print, 300, "late", 1)
		setTimeout(() => { print("b"); clearTimeout(cleared); setImmediate(print, "next") }, 50)
		const cleared = setTimeout(print, 60, "never")
		setTimeout(() => { print("a"); queueMicrotask(() => print("job")) }, NaN)
		let beats = 0
		const beat = setInterval(() => { print("beat"); if (++beats === 2) clearInterval(beat) }, 200)
		setInterval(() => { throw new Error("once") }, 500)`)
	wantFrames(t, vm, out, "a job b", "next beat", "late 1", "beat", "t.js:8: once", "", "", "", "", "")
}

func TestTimersEndWithTheirInstanceOrCall(t *testing.T) {
	t.Parallel()
	vm, out := project{}.open(t, js.New(), script.WithBudget(1000))
	instance := startInstance(t, vm, `setInterval(print, 0, "own")`)
	must(t, vm.Load("t.js", []byte(`function run(spin) { setTimeout(print, 0, spin); while (spin); }`)))
	for _, spin := range []bool{false, true} {
		run, _ := vm.Global("run").(script.ContextFunc)
		err := run.InvokeContext(context.Background(), []script.Value{{Kind: script.KindData, Data: spin}}, nil)
		if (err != nil) != spin {
			t.Fatalf("run(%v) gave %v", spin, err)
		}
	}
	wantFrames(t, vm, out, "own false")
	instance.Close()
	wantFrames(t, vm, out, "")
}

func TestSnapshotRestoresTimersAndWebObjects(t *testing.T) {
	t.Parallel()
	vm, out := project{}.open(t, js.New())
	startInstance(t, vm, `{
		let n = 0
		setInterval((url) => { url.searchParams.append("n", ++n); print(url.search) }, 100, new URL("http://a/"))
		setTimeout(() => { console.count("once"); setTimeout(print, 200, "later") }, 200)
	}`)
	wantFrames(t, vm, out, "?n=1")
	snapshotter, _ := vm.(script.Snapshotter)
	snapshot, err := snapshotter.Snapshot()
	must(t, err)
	for range 3 {
		wantFrames(t, vm, out, "?n=1&n=2 once: 1", "?n=1&n=2&n=3")
		snapshot.Restore()
	}
}
