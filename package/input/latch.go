package input

import (
	"fmt"
	"math"
	"slices"

	pack "github.com/jengine-go/jengine/package"
)

// latch starts a frame: it forgets what belonged to the last one, and applies the events queued since.
// The state then stays the same until the next frame.
func (s *State) latch() {
	s.seen.wheel = pack.Vec{}
	s.seen.text = ""
	s.clearEdges()
	if !s.host.Rerunning() {
		s.takeEvents()
		s.present.beginFrame()
	}
	if s.present.missed != nil {
		s.catchUp(s.present.missed)
	}
	for _, event := range s.events {
		s.host.Report(s.applyEvent(event))
	}
	s.present.devices.copyFrom(&s.seen)
}

// takeEvents settles what this frame's events are.
func (s *State) takeEvents() {
	// The two buffers change places, so that an event injected from here on waits for the next frame.
	s.queue, s.events = s.events[:0], s.queue
	s.latching = s.events
	Latching.Emit(s.host, &s.latching)
	s.events = append(s.events[:0], s.latching...)
}

// eachState calls fn for every device's state of the active buttons and of the actions.
func (s *State) eachState(fn func(*controlState)) {
	for i := range s.seen.buttons {
		for device := range 1 + MaxPads {
			fn(&s.seen.buttons[i].states[device])
		}
	}
	for i := range s.actions {
		for device := range 1 + MaxPads {
			fn(&s.actions[i].states[device])
		}
	}
}

// clearEdges forgets the last frame's presses and releases, but for those that still wait for a fixed step.
func (s *State) clearEdges() {
	s.eachState(func(state *controlState) {
		state.frameEdges = edges{}
		state.stepEdges = edges{}
	})
	s.seen.buttons = slices.DeleteFunc(s.seen.buttons, func(b activeButton) bool { return b.states == control{} })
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
	isPadButton := event.Kind == ButtonChanged && event.ID != anyDevice
	namesPad := event.Kind == PadChanged || isPadButton
	if namesPad && (event.ID < 1 || event.ID > MaxPads) {
		return fmt.Errorf("input: there is no gamepad %d: they count from 1 to %d", event.ID, MaxPads)
	}
	if !(event.Position.Len() < math.Inf(1)) { // written so that NaN fails too
		return fmt.Errorf("input: an event's position is %v, and must be finite", event.Position)
	}
	return nil
}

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
	case WheelTurned:
		s.seen.wheel = s.seen.wheel.Add(event.Position)
	case TextTyped:
		s.seen.text += event.Text
	case TouchChanged:
		s.applyTouch(event)
	case PadChanged:
		s.setPadConnected(event.ID, event.Value > 0)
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
	index := slices.IndexFunc(s.seen.touches, func(t Touch) bool { return t.ID == event.ID })
	known := index >= 0
	down := event.Value > 0
	switch {
	case known && down:
		s.seen.touches[index].Position = event.Position
	case known:
		s.seen.touches = slices.Delete(s.seen.touches, index, index+1)
	case down:
		s.seen.touches = append(s.seen.touches, Touch{ID: event.ID, Position: event.Position})
		if len(s.seen.touches) == 1 {
			s.seen.touchPoints = true
			s.seen.pointerTouch = event.ID
		}
	}
	if !s.seen.touchPoints || s.seen.pointerTouch != event.ID {
		return
	}
	s.seen.pointer = event.Position
	s.setButton(MouseLeft, anyDevice, event.Value)
	if !down {
		s.seen.touchPoints = false
	}
}
