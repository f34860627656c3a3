package gameplay

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/jengine-go/jengine/ecs"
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

// Start calls step in each update after the delay, with the eased progress from 0 to 1. The last call gets
// exactly 1, or 0 for a ping-pong. The tween belongs to h's owner. One with bad timing is reported and never runs.
func (t Tween) Start(h *pack.Host, step func(progress float64)) *pack.Listener {
	if err := t.check(); err != nil {
		h.Report(fmt.Errorf("tween: %w", err))
		return &pack.Listener{}
	}
	var listener *pack.Listener
	elapsed := -t.Delay
	listener = pack.Update.On(h, func(dt float64) {
		elapsed += dt
		if elapsed < 0 { // still in the delay
			return
		}
		progress, finished := t.progressAt(elapsed)
		if finished {
			listener.Cancel()
		}
		step(progress)
		if finished && t.Done != nil {
			t.Done()
		}
	})
	return listener
}

// tweenedField names what a tween changes: one field of an entity's component, which has the given key.
type tweenedField struct {
	entity     ecs.Entity
	key, field string
}

// startFieldTween starts a tween that ends with its entity, in place of any other of the same field.
// begin runs just before the first step, so that a delayed tween starts from the value of that moment.
func (s *System) startFieldTween(f tweenedField, t Tween, begin func(), step func(float64)) *pack.Listener {
	begun := false
	listener := t.Start(s.host.For(f.entity), func(progress float64) {
		if !begun {
			begun = true
			begin()
		}
		step(progress)
	})
	s.tweensByField.replace(f, listener)
	return listener
}

// MoveTo slides an entity to a point of its parent's space, from where it is when the delay ends.
// It takes the place of any earlier MoveTo.
func (s *System) MoveTo(e ecs.Entity, to pack.Vec, t Tween) *pack.Listener {
	from := to
	begin := func() {
		if own := s.transforms.Of(e); own != nil {
			from = own.Position
		}
	}
	position := tweenedField{entity: e, key: "transform", field: "position"}
	return s.startFieldTween(position, t, begin, func(progress float64) {
		if own := s.transforms.Of(e); own != nil {
			own.Position = pack.V(lerp(from.X, to.X, progress), lerp(from.Y, to.Y, progress))
		}
	})
}

// FadeTo changes an entity's opacity, in place of any earlier FadeTo. With no renderer it only takes its time.
func (s *System) FadeTo(e ecs.Entity, opacity float64, t Tween) *pack.Listener {
	begin := func() {}
	step := func(float64) {}
	if looks := pack.Get[pack.Looks](s.host); looks != nil {
		var from float64
		begin = func() { from = looks.Opacity(e) }
		step = func(progress float64) { looks.SetOpacity(e, min(max(lerp(from, opacity, progress), 0), 1)) }
	}
	return s.startFieldTween(tweenedField{entity: e, key: "style", field: "opacity"}, t, begin, step)
}

// lerp interpolates between two numbers. At a progress of 1 it gives exactly to, which the formula alone may miss.
func lerp(from, to, progress float64) float64 {
	if progress == 1 {
		return to
	}
	return from + float64((to-from)*progress)
}
