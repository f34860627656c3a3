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
}

func (o tweenOptions) tween(h *pack.Host, seconds float64) (Tween, error) {
	t := Tween{Seconds: seconds, Delay: o.Delay, Ease: o.Ease, Repeats: o.Repeats, PingPong: o.PingPong}
	if o.Done != nil {
		_, call := h.Callback(o.Done)
		t.Done = func() { call() }
	}
	return t, t.check()
}

func (s *System) registerTweens() {
	h := s.host
	var tweens numbered
	const options = " options has ease, delay, repeats, ping_pong and done. Returns the tween's id."
	p := h.Commands().Namespace("Tween", "tween_")
	script.Query6(p, "to(e, key, field, target, seconds, options?)", "Changes a number, vector or colour of a component smoothly."+options,
		func(e ecs.Entity, key, field string, target any, seconds float64, o tweenOptions) (int, error) {
			t, err := o.tween(h, seconds)
			if err != nil {
				return 0, err
			}
			l, err := s.tweenData(tweenedField{e, key, field}, target, t)
			return tweens.add(l), err
		})
	script.Query5(p, "move_to(e, x, y, seconds, options?)", "Slides an entity to a point."+options,
		func(e ecs.Entity, x, y, seconds float64, o tweenOptions) (int, error) {
			t, err := o.tween(h, seconds)
			if _, missing := pack.Need[transform.Transform](h, e); err != nil || missing != nil {
				return 0, cmp.Or(missing, err)
			}
			return tweens.add(s.MoveTo(e, pack.V(x, y), t)), nil
		})
	script.Query4(p, "fade_to(e, opacity, seconds, options?)", "Changes an entity's opacity smoothly."+options,
		func(e ecs.Entity, opacity, seconds float64, o tweenOptions) (int, error) {
			t, err := o.tween(h, seconds)
			if err = cmp.Or(h.Check(e), err); err != nil {
				return 0, err
			}
			return tweens.add(s.FadeTo(e, opacity, t)), nil
		})
	script.Query5(p, "value(from, to, seconds, fn, options?)", "Calls fn(value) each frame as a number goes from one value to another."+options,
		func(from, to, seconds float64, fn script.Func, o tweenOptions) (int, error) {
			t, err := o.tween(h, seconds)
			if err != nil {
				return 0, err
			}
			owner, call := h.Callback(fn)
			return tweens.add(t.Start(owner, func(progress float64) { call(mix(from, to, progress)) })), nil
		})
	script.Command1(p, "cancel(id?)", "Stops a tween where it is, if it is still running.", tweens.cancel)
	script.Query1(p, "running(id?)", "Whether a tween has yet to end.", tweens.active)
	script.Query2(p, "ease(name, t)", "An easing's progress at a time from 0 to 1.",
		func(e Easing, t float64) (float64, error) { return e.At(t), nil })
}
