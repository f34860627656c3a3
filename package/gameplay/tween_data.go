package gameplay

import (
	"fmt"
	"maps"
	"math"
	"slices"

	pack "github.com/jengine-go/jengine/package"
)

// blendFunc returns the value, as plain data, that lies some part of the way between two others.
type blendFunc func(progress float64) any

// A colour that is not set and transparent black are both written in the first way. Only the second is read as black.
const (
	unsetColor = "#00000000"
	clearBlack = "#0000"
)

// read returns the field in a form that can be written back.
func (f tweenedField) read(h *pack.Host) (any, error) {
	data, err := h.Field(f.entity, f.key, f.field)
	if data == unsetColor && f.isSetColor(h) {
		return clearBlack, nil
	}
	return data, err
}

// isSetColor reports whether the field is a colour other than the zero one.
func (f tweenedField) isSetColor(h *pack.Host) bool {
	return slices.ContainsFunc([]string{".r", ".g", ".b", ".a"}, func(channel string) bool {
		level, err := h.Field(f.entity, f.key, f.field+channel)
		return err == nil && level != 0.0
	})
}

func (f tweenedField) write(h *pack.Host, data any) error {
	return h.SetField(f.entity, f.key, f.field, data)
}

func (f tweenedField) cannotBlend(from, to any) error {
	return fmt.Errorf("%s.%s cannot go smoothly from %v to %v", f.key, f.field, from, to)
}

// newDataTween returns a tween of any field of a registered component, as plain data.
func newDataTween(h *pack.Host, f tweenedField, target any) (*fieldTween, error) {
	from, to, err := f.endpoints(h, target)
	if err != nil {
		return nil, err
	}
	if newBlend(from, to) == nil {
		return nil, f.cannotBlend(from, to)
	}
	return &fieldTween{target: f, data: &ends[any]{from: from, to: to}}, nil
}

// stepData writes a tween's field. It stops the tween if the component has been removed.
func (s *System) stepData(t *fieldTween, first bool, progress float64) {
	h, f := s.host, t.target
	if first { // the field may have changed during the delay
		current, err := f.read(h)
		if err == nil && newBlend(current, t.data.to) != nil {
			t.data.from = current
		}
	}
	if t.blend == nil {
		t.blend = newBlend(t.data.from, t.data.to)
	}
	if t.blend == nil { // only a damaged save has such ends
		t.run.listener.Cancel()
		h.Report(fmt.Errorf("tween of %s: %w", h.Describe(f.entity), f.cannotBlend(t.data.from, t.data.to)))
		return
	}
	err := f.writeOrRound(h, t.blend(progress))
	// Some easings overshoot. A field may refuse such a value, and then just keeps its last one.
	inRange := progress >= 0 && progress <= 1
	if err == nil || !inRange {
		return
	}
	t.run.listener.Cancel()
	if current, _ := f.read(h); current != nil { // a component that was removed is no error
		h.Report(fmt.Errorf("tween of %s: %w", h.Describe(f.entity), err))
	}
}

// endpoints returns the field's present value and the target, in the same form. It changes nothing.
func (f tweenedField) endpoints(h *pack.Host, target any) (from, to any, err error) {
	from, err = f.read(h)
	if err != nil {
		return nil, nil, err
	}
	if from != nil && newBlend(from, from) == nil {
		return nil, nil, fmt.Errorf("%s.%s is not a number, a vector or a colour", f.key, f.field)
	}
	to, err = h.PreviewField(f.entity, f.key, f.field, target)
	return from, to, err
}

// writeOrRound writes a value. A number that is refused is tried again rounded, as the field may be an integer.
// If that fails too, the first error is returned.
func (f tweenedField) writeOrRound(h *pack.Host, value any) error {
	err := f.write(h, value)
	number, isNumber := value.(float64)
	if err == nil || !isNumber {
		return err
	}
	if roundedErr := f.write(h, math.Round(number)); roundedErr != nil {
		return err
	}
	return nil
}

// newBlend returns the blend of two numbers, two colours or two maps of those, such as vectors. For anything else it
// returns nil.
func newBlend(from, to any) blendFunc {
	switch from := from.(type) {
	case float64:
		if to, ok := to.(float64); ok {
			return func(progress float64) any { return lerp(from, to, progress) }
		}
	case string:
		return newColorBlend(from, to)
	case map[string]any:
		to, _ := to.(map[string]any)
		return newMapBlend(from, to)
	}
	return nil
}

// newColorBlend returns nil unless both values are colours.
func newColorBlend(from, to any) blendFunc {
	var first, last pack.Color
	if err := first.UnmarshalData(from); err != nil {
		return nil
	}
	if err := last.UnmarshalData(to); err != nil {
		return nil
	}
	return func(progress float64) any {
		if progress == 0 { // as at the end of a ping-pong
			return from
		}
		text := first.Lerp(last, progress).String()
		if text == unsetColor {
			return clearBlack
		}
		return text
	}
}

// newMapBlend blends each of from's entries with to's of the same key. It returns nil if any pair cannot be blended.
func newMapBlend(from, to map[string]any) blendFunc {
	keys := slices.Sorted(maps.Keys(from))
	blends := make([]blendFunc, len(keys))
	for i, key := range keys {
		blends[i] = newBlend(from[key], to[key])
		if blends[i] == nil {
			return nil
		}
	}
	return func(progress float64) any {
		blended := make(map[string]any, len(keys))
		for i, key := range keys {
			blended[key] = blends[i](progress)
		}
		return blended
	}
}
