package resolve

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"strings"
	"sync"
	"testing"
)

func TestRunsAtOnceEachLeaveTheWholePackage(t *testing.T) {
	t.Parallel()
	y := newYard(t)
	for i := range 60 {
		y.write(fmt.Sprintf("lib/scripts/%d/a.lua", i), "")
	}
	y.must(y.resolve(fromPath))
	want := y.files("game")
	for range 3 {
		y.must(os.RemoveAll(y.at("game/assets")))
		var runs sync.WaitGroup
		logs := make([]strings.Builder, 4)
		for i := range logs {
			runs.Go(func() {
				if err := Project(t.Context(), y.at("game"), Options{Log: &logs[i]}); err != nil {
					t.Error(err)
				}
			})
		}
		runs.Wait()
		copies := 0
		for i := range logs {
			copies += strings.Count(logs[i].String(), "files in")
		}
		if got := y.files("game"); copies != 1 || !maps.Equal(got, want) {
			t.Fatalf("%d runs copied the package, and left %d files of %d", copies, len(got), len(want))
		}
	}
}

// cancelOnWrite is a log that interrupts the run at its first line.
type cancelOnWrite struct {
	cancel func()
	text   string
}

func (w *cancelOnWrite) Write(line []byte) (int, error) {
	w.text += string(line)
	w.cancel()
	return len(line), nil
}

func TestProjectsThatShareAssetsTakeTurnsAndAWaitCanBeInterrupted(t *testing.T) {
	t.Parallel()
	y := newYard(t)
	y.must(y.resolve(fromPath))
	y.write("demo/project.jengine", `{"packages": [{"name": "lib", "source": `+fromPath+`}]}`)
	y.link("game/assets", "demo/assets")

	// The first run holds the folder for as long as its report is not read.
	reader, writer := io.Pipe()
	first := make(chan error)
	go func() { first <- Project(t.Context(), y.at("game"), Options{Log: writer}) }()
	_, err := reader.Read(make([]byte, 1))
	y.must(err)

	ctx, cancel := context.WithCancel(t.Context())
	log := &cancelOnWrite{cancel: cancel}
	err = Project(ctx, y.at("demo"), Options{Log: log})
	if !errors.Is(err, context.Canceled) || !strings.Contains(log.text, "waiting for another") {
		t.Errorf("the second run: %v, %q", err, log.text)
	}
	_, err = reader.Read(make([]byte, 1000))
	y.must(err)
	y.must(<-first)
	y.must(y.run("demo"))
}

func TestWhatAKilledRunLeftIsCleared(t *testing.T) {
	t.Parallel()
	y := newYard(t)
	y.must(y.resolve(fromPath))
	want := y.files("game")
	for _, name := range []string{".lock", ".lib.new/half.lua", ".lib.old/scripts/a.lua"} {
		y.write("game/assets/packages/"+name, "")
	}
	y.must(y.resolve(fromPath))
	if got := y.files("game"); !maps.Equal(got, want) {
		t.Errorf("the project holds %q", got)
	}
}
