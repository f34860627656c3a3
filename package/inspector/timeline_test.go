package inspector

import (
	"math"
	"net/http"
	"testing"
)

func TestTheTimeBarTakesTheGameBack(t *testing.T) {
	b := start(t)
	b.StartSyncTest()
	b.want("scrub", `{"ago": 1}`, http.StatusBadRequest, "no history")
	b.want("timeline", `{}`, http.StatusOK, `"ago":0`)
	b.Frames(40)
	b.Destroy(b.car)
	b.Frames(20)
	b.SetPaused(true)
	newest := b.Time()

	b.want("scrub", `{"ago": 0.5}`, http.StatusOK, "")
	view := b.state(`{"selected": CAR}`)
	if !view.Paused || view.Entity == nil || math.Abs(newest-0.5-view.Time) > 1e-6 {
		t.Fatalf("half a second before %v, the page shows %+v", newest, view)
	}
	b.want("step", `{}`, http.StatusOK, "")
	b.Frames(2)
	b.want("timeline", `{}`, http.StatusOK, `"ago":0,`)
	if steps := (b.Time() - view.Time) * 60; math.Round(steps) != 1 || !b.World().Alive(b.car) {
		t.Errorf("the game went on by %v steps", steps)
	}
}

func TestTheFrameCountStandsStillInAPauseAndGoesBackInTime(t *testing.T) {
	t.Parallel()
	b := start(t)
	b.StartSyncTest()
	b.want("timeline", `{}`, http.StatusOK, "")
	check := func(when string) {
		t.Helper()
		b.SetPaused(true)
		b.Frames(7)
		if view := b.state(`{}`); float64(view.Frame) != math.Round(view.Time*60) || view.EngineFrame <= view.Frame {
			t.Errorf("%s: frame %d of the engine's %d, at %v s", when, view.Frame, view.EngineFrame, view.Time)
		}
	}
	for range 3 {
		b.SetPaused(false)
		b.Frames(15)
		check("in a pause")
	}
	for _, ago := range []string{"0.6", "0.1", "0.4"} {
		b.want("scrub", `{"ago": `+ago+`}`, http.StatusOK, "")
		check(ago + " s ago")
	}
	b.want("step", `{}`, http.StatusOK, "")
	b.Frames(1)
	check("after a step")
	b.SetPaused(false)
	b.Frames(20)
	for _, ago := range []string{"0.1", "0.5", "0"} {
		b.want("scrub", `{"ago": `+ago+`}`, http.StatusOK, "")
		check("after playing on, " + ago + " s ago")
	}
}
