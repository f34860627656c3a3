package input

import (
	"fmt"
	"slices"

	pack "github.com/jengine-go/jengine/package"
)

// EventKind says which fields of an [Event] count.
type EventKind uint8

// The kinds of event.
const (
	ButtonChanged EventKind = iota // Button, Value from 0 to 1, and ID: the gamepad, or 0
	PointerMoved                   // Position
	WheelTurned                    // Position: how far
	TextTyped                      // Text
	TouchChanged                   // ID, Position, and Value: 1 while down, 0 when lifted
	PadChanged                     // ID, and Value: 1 when connected, 0 when gone
)

// Event is one thing that a player did.
type Event struct {
	Kind     EventKind
	Button   Button
	ID       int
	Value    float64
	Position pack.Vec
	Text     string
}

// Latching carries each frame's events just before they take effect. A listener may read or replace them.
var Latching = pack.NewHook[*[]Event]("input.Latching")

// Inject queues events for the next frame.
func (s *State) Inject(events ...Event) { s.queue = append(s.queue, events...) }

// Press holds keys or buttons down from the next frame on. It takes no actions.
func (s *State) Press(buttons ...Button) {
	for _, b := range buttons {
		s.Inject(Event{Button: b, Value: 1})
	}
}

// Release lets go of keys or buttons.
func (s *State) Release(buttons ...Button) {
	for _, b := range buttons {
		s.Inject(Event{Button: b})
	}
}

// Tap presses and releases a button before the next frame.
func (s *State) Tap(b Button) {
	s.Press(b)
	s.Release(b)
}

// Click moves the pointer and taps the left mouse button.
func (s *State) Click(at pack.Vec) {
	s.Inject(Event{Kind: PointerMoved, Position: at})
	s.Tap(MouseLeft)
}

// Type types text, without pressing any key.
func (s *State) Type(text string) { s.Inject(Event{Kind: TextTyped, Text: text}) }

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
	if usesPad := event.Kind == ButtonChanged || event.Kind == PadChanged; usesPad && (event.ID < 0 || event.ID > MaxPads) {
		return fmt.Errorf("input: there is no gamepad %d", event.ID)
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
		if s.pads[event.ID] = event.Value > 0 && event.ID > 0; event.Value == 0 {
			for _, b := range Buttons() {
				s.setButton(s.buttons[b], event.ID, 0)
			}
		}
	}
	return nil
}

func (s *State) setButton(b *entry, device int, value float64) {
	if !(value > 0) {
		value = 0
	}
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
