package pack_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
)

type everyFunc func(h *pack.Host, seconds float64, fn func()) *pack.Listener

// everyByPolling is the plainest statement of Host.Every: each timer looks at the clock in each frame, oldest first.
func everyByPolling(h *pack.Host, seconds float64, fn func()) *pack.Listener {
	mostCalls := 100
	if seconds <= 0 {
		mostCalls = 1
	}
	due := h.Time() + seconds
	var timer *pack.Listener
	timer = pack.Update.On(h, func(float64) {
		for calls := 0; h.Time()+1e-9 >= due && timer.Active(); calls++ {
			if calls == mostCalls {
				due = h.Time() + seconds
				return
			}
			due += seconds
			fn()
		}
	})
	return timer
}

// playTimers runs timers that start and cancel each other at random, over uneven frames, and lists their calls.
func playTimers(t *testing.T, seed uint64, every everyFunc) (calls []string) {
	g := enginetest.Start(t)
	random := rand.New(rand.NewPCG(seed, 0))
	intervals := []float64{-1, 0, 0.002, 1.0 / 60, 0.1, 0.1, 0.3, 0.5, 1, 2, math.Inf(1), math.NaN()}
	var timers []*pack.Listener
	var meddle func()
	meddle = func() {
		id := len(timers)
		switch choice := random.IntN(8); {
		case choice < 2 && id < 300:
			timers = append(timers, every(g.Host, intervals[random.IntN(len(intervals))], func() {
				calls = append(calls, fmt.Sprint(id, " in frame ", g.Frame()))
				meddle()
			}))
		case choice < 4 && id > 0:
			timers[random.IntN(id)].Cancel()
		}
	}
	for range 200 {
		meddle()
		meddle()
		g.Step([]float64{0, 1.0 / 60, 1.0 / 60, 0.25}[random.IntN(4)])
	}
	return calls
}

func TestTimersFireAsIfEachWatchedTheClock(t *testing.T) {
	t.Parallel()
	for seed := range uint64(20) {
		want := playTimers(t, seed, everyByPolling)
		if len(want) < 100 {
			t.Fatalf("seed %d makes only %d calls", seed, len(want))
		}
		for name, every := range map[string]everyFunc{"game": (*pack.Host).Every, "real": (*pack.Host).EveryRealTime} {
			if got := playTimers(t, seed, every); !slices.Equal(got, want) {
				t.Errorf("seed %d: the %d calls in %s time are not the %d that polling makes", seed, len(got), name, len(want))
			}
		}
	}
}

func TestAPanicInATimerStopsNoOther(t *testing.T) {
	t.Parallel()
	g := enginetest.Start(t)
	calls := 0
	g.After(0.1, func() { panic("burnt") })
	g.Every(0.1, func() { calls++ })
	g.Frames(12)
	g.WantError("timer", "burnt")
	if calls != 2 {
		t.Errorf("the other fired %d times", calls)
	}
}

func TestRealTimersIgnorePauseAndTimeScale(t *testing.T) {
	t.Parallel()
	for name, disturb := range map[string]func(*pack.Host){
		"paused": func(h *pack.Host) { h.SetPaused(true) },
		"frozen": func(h *pack.Host) { h.SetTimeScale(0) },
		"fast":   func(h *pack.Host) { h.SetTimeScale(10) },
	} {
		g := enginetest.Start(t)
		disturb(g.Host)
		var frames []int
		note := func() { frames = append(frames, g.Frame()+1) }
		g.AfterRealTime(0.25, note)
		g.EveryRealTime(0.2, note)
		e := g.Spawn()
		g.For(e).AfterRealTime(0.1, note)
		g.Destroy(e)
		g.Frames(30)
		if want := []int{12, 15, 24}; !slices.Equal(frames, want) {
			t.Errorf("%s: they fired in frames %v, want %v", name, frames, want)
		}
	}
}

func TestLoadingASaveLeavesAnEnginesTimersAsFarFromDue(t *testing.T) {
	t.Parallel()
	g := enginetest.Start(t)
	save := g.SaveJSON()
	g.Frames(600)
	var frames []int
	note := func() { frames = append(frames, g.Frame()+1) }
	g.ForEngine().After(0.5, note)
	g.ForEngine().AfterRealTime(0.5, note)
	g.Frames(10)
	if err := g.LoadJSON(save); err != nil {
		t.Fatal(err)
	}
	g.Frames(30)
	if want := []int{20, 20}; !slices.Equal(frames, want) {
		t.Errorf("they fired in frames %v, want %v", frames, want)
	}
}
