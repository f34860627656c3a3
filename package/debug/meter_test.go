package debug

import (
	"log/slog"
	"slices"
	"testing"
	"time"

	pack "github.com/jengine-go/jengine/package"
)

func TestTheMeterListsEachSystemThatRan(t *testing.T) {
	t.Parallel()
	h, err := pack.NewHost(pack.Config{Packages: []pack.Package{New(), pack.New(pack.Meta{Name: "jengine-tide"}, func(h *pack.Host) error {
		h.System("ebb", pack.PhasePreUpdate, 0, func(float64) { time.Sleep(time.Microsecond) })
		pack.PausedUpdate.On(h, func(float64) {})
		return nil
	})}, Logger: slog.New(slog.DiscardHandler)})
	if err != nil {
		t.Fatal(err)
	}
	defer h.Close()
	From(h).SetShown(true)
	for range 40 {
		h.Step(0.02)
	}
	m := From(h).meter
	listed := func(name string) bool {
		return slices.ContainsFunc(m.systems, func(c systemCost) bool { return c.name == name })
	}
	if !listed("tide ebb") || listed("tide PausedUpdate") || int(m.fps+0.5) != 50 {
		t.Errorf("at %v frames a second, the systems are %v", m.fps, m.systems)
	}
}

func TestTheFramesNumberStandsStillInAPause(t *testing.T) {
	t.Parallel()
	h, err := pack.NewHost(pack.Config{Packages: []pack.Package{New()}})
	if err != nil {
		t.Fatal(err)
	}
	defer h.Close()
	overlay := From(h)
	overlay.SetShown(true)
	want := func(frames int, text string) {
		t.Helper()
		for range frames {
			h.Step(pack.FixedStep)
		}
		if got := overlay.summaryRows()[0].right; got != text {
			t.Errorf("got %q, want %q", got, text)
		}
	}
	want(3, "frame 3")
	h.SetPaused(true)
	want(5, "frame 3")
	overlay.Step()
	want(5, "frame 4")
	overlay.StepBack()
	want(5, "frame 3")
}
