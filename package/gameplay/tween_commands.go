package gameplay

import (
	"cmp"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/transform"
	"github.com/jengine-go/jengine/script"
)

// tweenOptions is the rest of a [Tween], as a script gives it.
type tweenOptions struct {
	Ease     Easing
	Delay    float64
	Repeats  int  `doc:"How many more times it runs. -1 is for ever."`
	PingPong bool `doc:"Each run goes there and back."`
	Done     script.Func
	RealTime bool `doc:"Ignores pause and time scale."`
}

// toTween joins the options with a duration, and checks the result.
func (o tweenOptions) toTween(h *pack.Host, seconds float64) (Tween, error) {
	t := Tween{Seconds: seconds, Delay: o.Delay, Ease: o.Ease, Repeats: o.Repeats, PingPong: o.PingPong, RealTime: o.RealTime}
	if o.Done != nil {
		_, call := h.Callback(o.Done)
		t.Done = func() { call() }
	}
	return t, t.check()
}

func (s *System) registerTweenCommands() {
	h := s.host
	tweens := &s.tweens.ids
	start := func(tween *fieldTween, timing Tween) (id int) {
		listener := s.startFieldTween(tween, timing)
		tween.id = tweens.add(listener)
		return tween.id
	}
	const optionsDoc = " options has ease, delay, repeats, ping_pong, done and real_time. Returns the tween's id."
	p := h.Commands().Namespace("Tween", "tween_")
	script.Query6(p, "to(e, key, field, target, seconds, options?)",
		"Changes a number, vector or colour of a component smoothly. A value that the component refuses is an error: at the call "+
			"if the component can tell by then, and otherwise when the tween reaches it, and stops."+optionsDoc,
		func(e ecs.Entity, key, field string, target any, seconds float64, o tweenOptions) (int, error) {
			t, err := o.toTween(h, seconds)
			if err != nil {
				return 0, err
			}
			tween, err := newDataTween(h, tweenedField{entity: e, key: key, field: field}, target)
			if err != nil {
				return tweens.add(nil), err // a call that fails here uses up an id, which recordings depend on
			}
			return start(tween, t), nil
		})
	script.Query5(p, "move_to(e, x, y, seconds, options?)", "Slides an entity to a point."+optionsDoc,
		func(e ecs.Entity, x, y, seconds float64, o tweenOptions) (int, error) {
			t, optionsErr := o.toTween(h, seconds)
			_, entityErr := pack.Need[transform.Transform](h, e)
			if err := cmp.Or(entityErr, optionsErr); err != nil {
				return 0, err
			}
			return start(newMove(e, pack.V(x, y)), t), nil
		})
	script.Query4(p, "fade_to(e, opacity, seconds, options?)", "Changes an entity's opacity smoothly."+optionsDoc,
		func(e ecs.Entity, opacity, seconds float64, o tweenOptions) (int, error) {
			t, optionsErr := o.toTween(h, seconds)
			if err := cmp.Or(h.Check(e), optionsErr); err != nil {
				return 0, err
			}
			return start(newFade(e, opacity), t), nil
		})
	script.Query5(p, "value(from, to, seconds, fn, options?)",
		"Calls fn(value) each frame as a number goes from one value to another."+optionsDoc,
		func(from, to, seconds float64, fn script.Func, o tweenOptions) (int, error) {
			t, err := o.toTween(h, seconds)
			if err != nil {
				return 0, err
			}
			owner, call := h.Callback(fn)
			listener := t.Start(owner, func(progress float64) { call(lerp(from, to, progress)) })
			return tweens.add(listener), nil
		})
	script.Command1(p, "cancel(id?)", "Stops a tween where it is, if it is still running.", func(id int) error {
		s.resumeLoadedTweens()
		return tweens.cancel(id)
	})
	script.Query1(p, "running(id?)", "Whether a tween has yet to end.", func(id int) (bool, error) {
		s.resumeLoadedTweens()
		return tweens.running(id)
	})
	script.Query2(p, "ease(name, t)", "An easing's progress at a time from 0 to 1.",
		func(e Easing, t float64) (float64, error) { return e.At(t), nil })
}
