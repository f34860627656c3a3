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

// at returns the eased progress some seconds after the delay, and whether that is the end.
func (t Tween) at(elapsed float64) (progress float64, over bool) {
	legs, end := 1.0, 1.0
	if t.PingPong {
		legs, end = 2, 0
	}
	if t.Seconds == 0 || t.Repeats != Forever && elapsed+slack >= t.Seconds*legs*(float64(t.Repeats)+1) {
		return end, true
	}
	along := math.Mod(elapsed/t.Seconds, legs)
	return t.Ease.At(min(along, 2-along)), false
}

// Start calls step in each update after the delay, with the eased progress from 0 to 1. The last call gets
// exactly 1, or 0 for a ping-pong. The tween belongs to h's owner. One with bad timing is reported and never runs.
func (t Tween) Start(h *pack.Host, step func(progress float64)) *pack.Listener {
	if err := t.check(); err != nil {
		h.Report(fmt.Errorf("tween: %w", err))
		return &pack.Listener{}
	}
	var self *pack.Listener
	elapsed := -t.Delay
	self = pack.Update.On(h, func(dt float64) {
		if elapsed += dt; elapsed < 0 {
			return
		}
		progress, over := t.at(elapsed)
		if over {
			self.Cancel()
		}
		if step(progress); over && t.Done != nil {
			t.Done()
		}
	})
	return self
}

type tweenedField struct {
	entity     ecs.Entity
	key, field string
}

// tweenField starts a tween that ends with its entity, in place of any other of the same field.
// begin runs just before the first step, so that a delayed tween starts from the value of that moment.
func (s *System) tweenField(f tweenedField, t Tween, begin func(), step func(float64)) *pack.Listener {
	begun := false
	l := t.Start(s.host.For(f.entity), func(progress float64) {
		if !begun {
			begun = true
			begin()
		}
		step(progress)
	})
	s.tweens.put(f, l)
	return l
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
	return s.tweenField(tweenedField{e, "transform", "position"}, t, begin, func(progress float64) {
		if own := s.transforms.Of(e); own != nil {
			own.Position = pack.V(mix(from.X, to.X, progress), mix(from.Y, to.Y, progress))
		}
	})
}

// FadeTo changes an entity's opacity, in place of any earlier FadeTo. With no renderer it only takes its time.
func (s *System) FadeTo(e ecs.Entity, opacity float64, t Tween) *pack.Listener {
	begin, step := func() {}, func(float64) {}
	if looks := pack.Get[pack.Looks](s.host); looks != nil {
		var from float64
		begin = func() { from = looks.Opacity(e) }
		step = func(progress float64) { looks.SetOpacity(e, min(max(mix(from, opacity, progress), 0), 1)) }
	}
	return s.tweenField(tweenedField{e, "style", "opacity"}, t, begin, step)
}

// mix is exact at both ends.
func mix(from, to, progress float64) float64 {
	if progress == 1 {
		return to
	}
	return from + (to-from)*progress
}
