package input

import (
	pack "github.com/jengine-go/jengine/package"
)

// EventKind says which fields of an [Event] count.
type EventKind uint8

// The kinds of event. Recordings store their numbers, which never change.
const (
	ButtonChanged      EventKind = iota // Button, Value from 0 to 1, and ID: the gamepad, or 0
	PointerMoved                        // Position
	WheelTurned                         // Position: how far
	TextTyped                           // Text
	TouchChanged                        // ID, Position, and Value: 1 while down, 0 when lifted
	PadChanged                          // ID, and Value: 1 when connected, 0 when gone
	CompositionChanged                  // Text: all that the input method is now composing
	FocusChanged                        // Value: 1 when the window has the keyboard, 0 when it has lost it
	CloseRequested                      // no field: the window's close button, which a game hears of through [Closing]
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
// It is not emitted while [pack.Host.Rerunning]: the frame then has the events of its first run.
var Latching = pack.NewHook[*[]Event]("input.Latching")

// Inject queues events for the next frame. One that makes no sense, such as an unknown button or a position
// that is not finite, is then reported and dropped.
func (s *State) Inject(events ...Event) {
	if !s.host.Rerunning() { // or else the frame's first run has queued them
		s.queue = append(s.queue, events...)
	}
}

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
