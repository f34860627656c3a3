package input

import (
	"fmt"
	"math"
	"slices"

	pack "github.com/jengine-go/jengine/package"
)

func (s *State) eachActive(fn func(*control)) {
	for _, e := range s.active {
		for i := range e.controls {
			fn(&e.controls[i])
		}
	}
}

func (s *State) latch() {
	s.wheel, s.text = pack.Vec{}, ""
	s.eachActive(func(c *control) { c.frame, c.fixed = edges{}, edges{} })
	s.active = slices.DeleteFunc(s.active, func(e *entry) bool {
		e.active = slices.ContainsFunc(e.controls[:], func(c control) bool { return c.owed != edges{} })
		return !e.active
	})
	s.queue, s.spare = s.spare[:0], s.queue
	s.latching = s.spare // a listener may put a slice of its own here, which must not become the queue
	Latching.Emit(s.host, &s.latching)
	for _, event := range s.latching {
		s.host.Report(s.apply(event))
	}
}

func (s *State) apply(event Event) error {
	usesPad := event.Kind == PadChanged || event.Kind == ButtonChanged && event.ID != 0
	if usesPad && (event.ID < 1 || event.ID > MaxPads) {
		return fmt.Errorf("input: there is no gamepad %d: they count from 1 to %d", event.ID, MaxPads)
	}
	if !(event.Position.Len() < math.Inf(1)) {
		return fmt.Errorf("input: an event's position is %v, and must be finite", event.Position)
	}
	if !(event.Value > 0) {
		event.Value = 0
	}
	switch event.Kind {
	case ButtonChanged:
		b := s.buttons[event.Button]
		if b == nil {
			return fmt.Errorf("input: %w", s.unknown(event.Button, nil))
		}
		s.setButton(b, event.ID, event.Value)
	case PointerMoved:
		s.pointer = event.Position
	case WheelTurned:
		s.wheel = s.wheel.Add(event.Position)
	case TextTyped:
		s.text += event.Text
	case TouchChanged:
		s.touch(event)
	case PadChanged:
		if s.pads[event.ID] = event.Value > 0; event.Value == 0 {
			for _, b := range Buttons() {
				s.setButton(s.buttons[b], event.ID, 0)
			}
		}
	default:
		return fmt.Errorf("input: there is no kind of event %d", event.Kind)
	}
	return nil
}

func (s *State) setButton(b *entry, device int, value float64) {
	b.raw[device] = min(value, 1)
	if device != 0 {
		s.update(b, device, b.raw[device], b.raw[device] >= 0.5)
	}
	strongest := slices.Max(b.raw[:])
	s.update(b, 0, strongest, strongest >= 0.5)
	for _, a := range s.bound {
		if slices.Contains(a.sources, b) {
			for i := range a.controls {
				value, down := a.joined(i)
				s.update(a, i, value, down)
			}
		}
	}
}

func (e *entry) joined(device int) (value float64, down bool) {
	for _, source := range e.sources {
		value, down = max(value, source.controls[device].value), down || source.controls[device].down
	}
	return value, down
}

func (s *State) update(e *entry, device int, value float64, down bool) {
	c := &e.controls[device]
	if c.value = value; c.down == down {
		return
	}
	c.down = down
	c.frame.note(down)
	if !s.host.Paused() {
		c.owed.note(down)
	}
	if !e.active {
		e.active, s.active = true, append(s.active, e)
	}
}

func (e *edges) note(down bool) { e.pressed, e.released = e.pressed || down, e.released || !down }

func (s *State) touch(event Event) {
	switch i := slices.IndexFunc(s.touches, func(t Touch) bool { return t.ID == event.ID }); {
	case i >= 0 && event.Value > 0:
		s.touches[i].Position = event.Position
	case i >= 0:
		s.touches = slices.Delete(s.touches, i, i+1)
	case event.Value > 0:
		if s.touches = append(s.touches, Touch{event.ID, event.Position}); len(s.touches) == 1 {
			s.primary = &event.ID
		}
	}
	if s.primary != nil && *s.primary == event.ID {
		s.pointer = event.Position
		s.setButton(s.buttons[MouseLeft], 0, event.Value)
		if event.Value == 0 {
			s.primary = nil
		}
	}
}
