package gameplay

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/transform"
	"github.com/jengine-go/jengine/script"
)

// tweenOptions is the rest of a [Tween], as a script gives it.
type tweenOptions struct {
	Ease    Easing
	Delay   float64
	Repeats int  `doc:"How many more times it runs. -1 is for ever."`
	Yoyo    bool `doc:"Each run goes there and back."`
	Done    script.Func
}

func (o tweenOptions) tween(h *pack.Host, seconds float64) (Tween, error) {
	t := Tween{Seconds: seconds, Delay: o.Delay, Ease: o.Ease, Repeat: o.Repeats, Yoyo: o.Yoyo}
	if o.Done != nil {
		_, call := h.Callback(o.Done)
		t.Done = func() { call() }
	}
	return t, t.check()
}

func (s *System) registerTweens() {
	h := s.host
	var tweens numbered
	const options = " options has ease, delay, repeats, yoyo and done. Returns the tween's id."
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
	script.Query5(p, "move(e, x, y, seconds, options?)", "Slides an entity to a point."+options,
		func(e ecs.Entity, x, y, seconds float64, o tweenOptions) (int, error) {
			t, err := o.tween(h, seconds)
			if _, missing := pack.Need[transform.Transform](h, e); err != nil || missing != nil {
				return 0, cmp.Or(missing, err)
			}
			return tweens.add(s.MoveTo(e, pack.V(x, y), t)), nil
		})
	script.Query4(p, "fade(e, opacity, seconds, options?)", "Changes an entity's opacity smoothly."+options,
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

// tweenData tweens any registered field. It stops if the component is removed.
func (s *System) tweenData(f tweenedField, target any, t Tween) (*pack.Listener, error) {
	h := s.host
	read := func() (any, error) { return h.Field(f.entity, f.key, f.field) }
	write := func(data any) error { return h.SetField(f.entity, f.key, f.field, data) }
	from, err := read()
	if err != nil {
		return nil, err
	}
	if from != nil && blender(from, from) == nil {
		return nil, fmt.Errorf("%s.%s is not a number, a vector or a colour", f.key, f.field)
	}
	// A trial write checks the target, and gives it back in the same form as from.
	if err := write(target); err != nil {
		return nil, err
	}
	to, err := read()
	if err = cmp.Or(err, write(from)); err != nil {
		return nil, err
	}
	blend := blender(from, to)
	if blend == nil {
		return nil, fmt.Errorf("%s.%s cannot go smoothly from %v to %v", f.key, f.field, from, to)
	}
	var self *pack.Listener
	self = s.tweenField(f, t, func(progress float64) {
		value := blend(progress)
		err := write(value)
		if n, ok := value.(float64); ok && err != nil && write(math.Round(n)) == nil {
			return // the field is an integer
		}
		// A field may refuse the overshoot of an easing: it then keeps its last value.
		if err != nil && progress >= 0 && progress <= 1 {
			self.Cancel()
			if now, _ := read(); now != nil {
				h.Report(fmt.Errorf("tween of %s: %w", h.Describe(f.entity), err))
			}
		}
	})
	return self, nil
}

// blender returns the function that mixes two numbers, colours or maps of them, or nil for anything else.
func blender(from, to any) func(progress float64) any {
	switch from := from.(type) {
	case float64:
		if to, ok := to.(float64); ok {
			return func(progress float64) any { return mix(from, to, progress) }
		}
	case string:
		var a, b pack.Color
		if a.UnmarshalData(from) == nil && b.UnmarshalData(to) == nil {
			return func(progress float64) any { return a.Lerp(b, progress).String() }
		}
	case map[string]any:
		to, _ := to.(map[string]any)
		keys := slices.Sorted(maps.Keys(from))
		parts := make([]func(float64) any, len(keys))
		for i, key := range keys {
			if parts[i] = blender(from[key], to[key]); parts[i] == nil {
				return nil
			}
		}
		return func(progress float64) any {
			mixed := make(map[string]any, len(keys))
			for i, key := range keys {
				mixed[key] = parts[i](progress)
			}
			return mixed
		}
	}
	return nil
}
