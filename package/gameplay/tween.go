package gameplay

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script/plaindata"
)

// Forever is the [Tween] Repeats that never ends.
const Forever = -1

// Tween is the timing of a smooth change.
type Tween struct {
	Seconds  float64 // of one run
	Delay    float64
	Ease     Easing
	Repeats  int    // how many more times it runs, or Forever
	PingPong bool   // each run goes there and back, and so takes twice Seconds
	Done     func() // called at the end, unless the tween is cancelled first
	RealTime bool   // it ignores pause and time scale, as [pack.Host.AfterRealTime] does, and steps at [pack.FrameStart]
}

func (t Tween) check() error {
	if t.Repeats < Forever {
		return fmt.Errorf("the repeat count is %d: use %d for ever", t.Repeats, Forever)
	}
	if t.Ease != "" && !slices.Contains(t.Ease.Enum(), string(t.Ease)) {
		return fmt.Errorf("unknown easing %q%s", t.Ease, plaindata.Hint(string(t.Ease), t.Ease.Enum()))
	}
	return cmp.Or(plaindata.NotNegative("seconds", t.Seconds), plaindata.NotNegative("delay", t.Delay))
}

// isTimedLike compares all but Done.
func (t Tween) isTimedLike(other Tween) bool {
	sameTimes := t.Seconds == other.Seconds && t.Delay == other.Delay && t.RealTime == other.RealTime
	return sameTimes && t.Ease == other.Ease && t.Repeats == other.Repeats && t.PingPong == other.PingPong
}

// progressAt returns the eased progress some seconds after the delay, and whether the tween has then finished.
func (t Tween) progressAt(elapsed float64) (progress float64, finished bool) {
	// A leg is one trip from end to end, and takes t.Seconds.
	legsPerRun := 1.0
	finalProgress := 1.0
	if t.PingPong {
		legsPerRun = 2
		finalProgress = 0
	}
	totalSeconds := t.Seconds * legsPerRun * (float64(t.Repeats) + 1)
	timeIsUp := t.Repeats != Forever && elapsed+timeTolerance >= totalSeconds
	if t.Seconds == 0 || timeIsUp {
		return finalProgress, true
	}
	legsDone := math.Mod(elapsed/t.Seconds, legsPerRun) // in this run; from 1 to 2 it is on the way back
	return t.Ease.At(min(legsDone, 2-legsDone)), false
}

// Start calls step in each frame after the delay, with the eased progress from 0 to 1. The last call gets
// exactly 1, or 0 for a ping-pong. The tween belongs to h's owner. One with bad timing is reported and never runs.
func (t Tween) Start(h *pack.Host, step func(progress float64)) *pack.Listener {
	run := &tweenRun{timing: t, elapsed: -t.Delay}
	run.start(h, step)
	pack.KeepWith(run.listener, run)
	return run.listener
}

// tweenRun is a [Tween] that has been started.
type tweenRun struct {
	timing   Tween
	elapsed  float64 // seconds since the delay ended, so below zero until it has
	listener *pack.Listener
}

func (run *tweenRun) hasEnded() bool { return !run.listener.Active() }

// start has each frame advance the run, for as long as h's owner lasts.
func (run *tweenRun) start(h *pack.Host, step func(progress float64)) {
	if err := run.timing.check(); err != nil {
		h.Report(fmt.Errorf("tween: %w", err))
		run.listener = &pack.Listener{}
		return
	}
	eachFrame := pack.Update
	if run.timing.RealTime {
		eachFrame = pack.FrameStart
	}
	run.listener = eachFrame.On(h, func(dt float64) {
		run.elapsed += dt
		if run.elapsed < 0 {
			return
		}
		progress, finished := run.timing.progressAt(run.elapsed)
		if finished {
			run.listener.Cancel()
		}
		step(progress)
		if finished && run.timing.Done != nil {
			run.timing.Done()
		}
	})
}

// lerp interpolates between two numbers. At a progress of 1 it gives exactly to, which the formula alone may miss.
func lerp(from, to, progress float64) float64 {
	if progress == 1 {
		return to
	}
	return from + float64((to-from)*progress)
}
