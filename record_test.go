package jengine_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/storage"
	"github.com/jengine-go/jengine/package/transform"
)

// visitCounter is a game that draws a square at a place from its dice and its save, and moves it in frame 5.
func visitCounter(jump float64) []jengine.Option {
	return []jengine.Option{jengine.WithSize(64, 64), jengine.WithScene("count", func(h *pack.Host) error {
		var visits float64
		if _, err := storage.Load(h, "visits", &visits); err != nil {
			return err
		}
		square := h.Spawn(transform.At(10+visits, float64(10+h.Rand().IntN(40))), render.Rect{Size: pack.V(4, 4)})
		h.After(5*pack.FixedStep, func() { transform.From(h).Of(square).Position.X += jump })
		return storage.Save(h, "visits", visits+1)
	})}
}

func TestRecordReplayAndSavesFlags(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	tape, retaped, shot := filepath.Join(dir, "a.replay"), filepath.Join(dir, "b.replay"), filepath.Join(dir, "a.png")
	run := func(f jengine.Flags, jump float64) error {
		f.Headless = true
		return f.Run(t.Context(), visitCounter(jump)...)
	}
	succeed := func(f jengine.Flags, jump float64) {
		t.Helper()
		if err := run(f, jump); err != nil {
			t.Fatal(err)
		}
	}
	saved := func() string {
		data, _ := os.ReadFile(filepath.Join(dir, "visits.json"))
		return string(data)
	}
	succeed(jengine.Flags{Frames: 1, Saves: dir}, 10)
	succeed(jengine.Flags{Frames: 10, Saves: dir, Seed: new(uint64(9)), Record: tape, Screenshot: shot}, 10)
	succeed(jengine.Flags{Replay: tape, Saves: dir}, 10)
	succeed(jengine.Flags{Frames: 1, Saves: "memory"}, 10)
	if want := `{"version":1,"data":2}`; saved() != want {
		t.Errorf("the save is %s, want %s", saved(), want)
	}

	enginetest.Contains(t, run(jengine.Flags{Replay: tape}, 20), "at frame 5", "transform")
	succeed(jengine.Flags{Replay: tape, Frames: 4}, 20)
	succeed(jengine.Flags{Replay: tape, Record: retaped}, 20)
	succeed(jengine.Flags{Replay: retaped}, 20)

	enginetest.Contains(t, run(jengine.Flags{Replay: tape, Record: tape}, 10), "write over")
	enginetest.Contains(t, run(jengine.Flags{Replay: tape, Seed: new(uint64(1))}, 10), "recorded with 9")
	enginetest.Contains(t, run(jengine.Flags{Replay: shot}, 10), "a.png", "not a jengine recording")
	enginetest.Contains(t, run(jengine.Flags{Frames: 1, Record: filepath.Join(dir, "no", "a")}, 10), "-record")
	enginetest.Contains(t, jengine.Flags{Record: tape}.Run(t.Context(), jengine.WithStartScene("nowhere")), "nowhere")
	jengine.WantScreenshot(t, jengine.Replay(t, tape, visitCounter(10)...), shot) // after all that, the file is whole

	judge := &failures{TB: t}
	jengine.Replay(judge, tape, visitCounter(20)...)
	enginetest.Contains(t, judge.last, "a.replay", "at frame 5")
	if os.Getenv("JENGINE_UPDATE") == "" {
		jengine.WantScreenshot(judge, jengine.ReplayInput(t, tape, visitCounter(20)...), shot)
		enginetest.Contains(t, judge.last, "32 pixels differ", "a.got.png")
		if written, _ := filepath.Glob(filepath.Join(dir, "a.*.png")); len(written) != 2 {
			t.Errorf("the failure wrote %q", written)
		}
	}
}

// failures is a test that keeps what would fail it.
type failures struct {
	testing.TB
	last error
}

func (f *failures) Error(args ...any)                 { f.last = fmt.Errorf("%v", args) }
func (f *failures) Fatalf(format string, args ...any) { f.last = fmt.Errorf(format, args...) }

func TestTheEnginesOfAFactoryShareTheSavesOfTheFlag(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	factory := jengine.Flags{Saves: dir}.Factory(visitCounter(0)...)
	for range 2 {
		h, err := factory(pack.Launch{Scene: "count"})
		if err != nil {
			t.Fatal(err)
		}
		h.Report(h.WaitForLoads(t.Context()))
		h.Tick()
		h.Close()
	}
	if data, err := os.ReadFile(filepath.Join(dir, "visits.json")); string(data) != `{"version":1,"data":2}` {
		t.Errorf("the save is %s: %v", data, err)
	}
}
