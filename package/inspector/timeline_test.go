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
