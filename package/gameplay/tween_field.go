package gameplay

import (
	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
)

// tweenedField names what a tween changes: one field of an entity's component, which has the given key.
type tweenedField struct {
	entity     ecs.Entity
	key, field string
}

// ends are the values that a tween goes between. from is read as the delay ends.
type ends[T any] struct{ from, to T }

// fieldTween is a tween of one field. It is data and not a closure, so that a save can hold it.
type fieldTween struct {
	target tweenedField
	run    tweenRun
	begun  bool // it has taken its first step
	id     int  // that a script knows it by, or zero
	ended  endMark

	// Exactly one of these is set.
	move *ends[pack.Vec]
	fade *ends[float64]
	data *ends[any]

	blend blendFunc `keep:"-"` // of data's ends; nil until it is needed
}

func (t *fieldTween) hasEnded() bool { return t.run.hasEnded() }

// MoveTo slides an entity to a point of its parent's space, from where it is when the delay ends.
// It takes the place of any earlier MoveTo.
func (s *System) MoveTo(e ecs.Entity, to pack.Vec, t Tween) *pack.Listener {
	return s.startFieldTween(newMove(e, to), t)
}

// FadeTo changes an entity's opacity, in place of any earlier FadeTo. With no renderer it only takes its time.
func (s *System) FadeTo(e ecs.Entity, opacity float64, t Tween) *pack.Listener {
	return s.startFieldTween(newFade(e, opacity), t)
}

func newMove(e ecs.Entity, to pack.Vec) *fieldTween {
	return &fieldTween{target: tweenedField{entity: e, key: "transform", field: "position"}, move: &ends[pack.Vec]{from: to, to: to}}
}

func newFade(e ecs.Entity, opacity float64) *fieldTween {
	return &fieldTween{target: tweenedField{entity: e, key: "style", field: "opacity"}, fade: &ends[float64]{to: opacity}}
}

// startFieldTween starts a tween that ends with its entity, in place of any other of the same field.
func (s *System) startFieldTween(t *fieldTween, timing Tween) *pack.Listener {
	s.resumeLoadedTweens()
	t.run = tweenRun{timing: timing, elapsed: -timing.Delay}
	s.runFieldTween(t)
	s.tweens.add(t)
	return t.run.listener
}

// runFieldTween has each update advance a tween from where it is.
func (s *System) runFieldTween(t *fieldTween) {
	t.run.start(s.host.For(t.target.entity), func(progress float64) {
		first := !t.begun
		t.begun = true
		switch {
		case t.move != nil:
			s.stepMove(t.target.entity, t.move, first, progress)
		case t.fade != nil:
			s.stepFade(t.target.entity, t.fade, first, progress)
		case t.data != nil:
			s.stepData(t, first, progress)
		}
	})
}

func (s *System) stepMove(e ecs.Entity, move *ends[pack.Vec], first bool, progress float64) {
	own := s.transforms.Of(e)
	if own == nil {
		return
	}
	if first {
		move.from = own.Position
	}
	own.Position = pack.V(lerp(move.from.X, move.to.X, progress), lerp(move.from.Y, move.to.Y, progress))
}

func (s *System) stepFade(e ecs.Entity, fade *ends[float64], first bool, progress float64) {
	looks := pack.Get[pack.Looks](s.host)
	if looks == nil {
		return
	}
	if first {
		fade.from = looks.Opacity(e)
	}
	opacity := lerp(fade.from, fade.to, progress)
	looks.SetOpacity(e, min(max(opacity, 0), 1))
}
