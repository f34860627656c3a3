package input

import (
	"fmt"
	"math"
	"slices"

	pack "github.com/jengine-go/jengine/package"
)

// latch starts a frame: it forgets what belonged to the last one, applies the events queued since, and lets a user interface
// take its share. The state then stays the same until the next frame.
func (s *State) latch(dt float64) {
	s.seen.forgetFrame()
	s.text.forgetFrame()
	s.clearEdges()
	if !s.host.Rerunning() {
		s.takeEvents()
		s.present.beginFrame()
	}
	if s.present.missed != nil {
		s.catchUp(s.present.missed)
	}
	wasFocused := s.Focused()
	for _, event := range s.events {
		s.host.Report(s.applyEvent(event))
	}
	s.repeatHeld(dt)
	s.notePresent()
	if s.isShown != nil {
		s.seen.forgetAllButButtons()
	}

	s.announceWindowEvents(wasFocused)
	capturing.Emit(s.host, struct{}{})
	Latched.Emit(s.host, struct{}{})
	s.joinByPresses()
	s.applyDrives()
	s.eachState(func(state *controlState) { state.seenDown = state.seenDown || state.down })
}

// takeEvents settles what this frame's events are.
func (s *State) takeEvents() {
	// The two buffers change places, so that an event injected from here on waits for the next frame.
	s.queue, s.events = s.events[:0], s.queue
	s.latching = s.events
	Latching.Emit(s.host, &s.latching)
	s.events = append(s.events[:0], s.latching...)
}

// eachState calls fn for every view's state of the active buttons and of the actions.
func (s *State) eachState(fn func(*controlState)) {
	for i := range s.seen.buttons {
		fn(&s.seen.buttons[i].physical)
		for view := range viewCount {
			fn(&s.seen.buttons[i].states[view])
		}
	}
	for i := range s.actions {
		for view := range viewCount {
			fn(&s.actions[i].states[view])
		}
	}
}

// clearEdges forgets the last frame's presses and releases, but for those that still wait for a fixed step.
func (s *State) clearEdges() {
	s.eachState(func(state *controlState) {
		state.frameEdges = edges{}
		state.stepEdges = edges{}
		state.seenDown = state.down
		state.olderPending = state.pendingEdges
	})
	s.seen.buttons = slices.DeleteFunc(s.seen.buttons, func(b activeButton) bool { return b == activeButton{name: b.name} })
}

// takePendingEdges gives the waiting presses and releases to the fixed step that is about to run, and to no other.
func (s *State) takePendingEdges() {
	s.eachState(func(state *controlState) {
		state.stepEdges = state.pendingEdges
		state.pendingEdges = edges{}
	})
}

// dropPendingEdges keeps presses and releases from reaching the first fixed step after a pause.
func (s *State) dropPendingEdges() {
	s.eachState(func(state *controlState) { state.pendingEdges = edges{} })
}

// checkEvent refuses a gamepad that does not exist, and a position that is not finite.
func checkEvent(event Event) error {
	isPadButton := event.Kind == ButtonChanged && event.ID != keyboardSource
	namesPad := event.Kind == PadChanged || isPadButton
	if namesPad && (event.ID < 1 || event.ID > MaxPads) {
		return fmt.Errorf("input: there is no gamepad %d: they count from 1 to %d", event.ID, MaxPads)
	}
	if !isFinite(event.Position) {
		return fmt.Errorf("input: an event's position is %v, and must be finite", event.Position)
	}
	return nil
}

// isFinite is false for NaN too.
func isFinite(v pack.Vec) bool { return v.Len() < math.Inf(1) }

// applyEvent changes the state as one event says. An event that is in error changes nothing.
func (s *State) applyEvent(event Event) error {
	if err := checkEvent(event); err != nil {
		return err
	}
	if !(event.Value > 0) { // negative or NaN
		event.Value = 0
	}
	switch event.Kind {
	case ButtonChanged:
		if !s.isButton[event.Button] {
			return fmt.Errorf("input: %w", unknownButtonError(event.Button, nil))
		}
		s.setButton(event.Button, event.ID, event.Value)
	case PointerMoved:
		s.seen.pointer = event.Position
		s.seen.lastDevice = Mouse
	case WheelTurned:
		s.seen.wheel = s.seen.wheel.Add(event.Position)
		s.seen.lastDevice = Mouse
	case TextTyped:
		s.seen.text += event.Text
	case TouchChanged:
		s.applyTouch(event)
	case PadChanged:
		s.setPadConnected(event.ID, event.Value > 0)
	case CompositionChanged:
		s.seen.composition = event.Text
	case FocusChanged:
		s.seen.unfocused = event.Value == 0
	case CloseRequested:
		s.seen.closing = true
	default:
		return fmt.Errorf("input: there is no kind of event %d", event.Kind)
	}
	return nil
}

// setPadConnected notes that a gamepad has come or gone. One that has gone releases all its buttons.
func (s *State) setPadConnected(pad int, connected bool) {
	s.seen.padConnected[pad] = connected
	if connected {
		return
	}
	for i := range s.seen.buttons {
		s.setButton(s.seen.buttons[i].name, pad, 0)
	}
}

// applyTouch adds, moves or removes a finger. One that lands on an empty screen acts as the mouse until it lifts.
func (s *State) applyTouch(event Event) {
	seen := &s.seen
	down := event.Value > 0
	if lands := down && !slices.ContainsFunc(seen.touches, hasID(event.ID)); lands {
		seen.touches = append(seen.touches, Touch{ID: event.ID})
		seen.shownTouches = append(seen.shownTouches, Touch{ID: event.ID})
		seen.lastDevice = TouchScreen
		if len(seen.touches) == 1 {
			seen.touchPoints = true
			seen.pointerTouch = event.ID
		}
	}
	seen.touches = moveOrLift(seen.touches, event)
	seen.shownTouches = moveOrLift(seen.shownTouches, event)
	if !seen.touchPoints || seen.pointerTouch != event.ID {
		return
	}
	seen.pointer = event.Position
	seen.touchPoints = down
	s.setButton(MouseLeft, fingerSource, event.Value)
}

// moveOrLift applies an event to its finger, if that is in the list.
func moveOrLift(touches []Touch, event Event) []Touch {
	if event.Value == 0 {
		return slices.DeleteFunc(touches, hasID(event.ID))
	}
	if index := slices.IndexFunc(touches, hasID(event.ID)); index >= 0 {
		touches[index].Position = event.Position
	}
	return touches
}

func hasID(id int) func(Touch) bool { return func(t Touch) bool { return t.ID == id } }
