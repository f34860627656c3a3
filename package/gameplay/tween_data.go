package gameplay

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	pack "github.com/jengine-go/jengine/package"
)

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
	begin := func() {
		if now, err := read(); err == nil && blender(now, to) != nil {
			blend = blender(now, to)
		}
	}
	self = s.tweenField(f, t, begin, func(progress float64) {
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
