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
	s.wheel = pack.Vec{}
	s.text = ""
	s.clearEdges()
	// The two buffers change places, so that an event injected from here on waits for the next frame.
	s.queue, s.lastQueue = s.lastQueue[:0], s.queue
	s.latching = s.lastQueue
	Latching.Emit(s.host, &s.latching)
	for _, event := range s.latching {
		s.host.Report(s.applyEvent(event))
	}
}

// eachStateWithEdges calls fn for every device's state of the controls that went down or up lately.
func (s *State) eachStateWithEdges(fn func(*controlState)) {
	for _, c := range s.withEdges {
		for device := range c.states {
			fn(&c.states[device])
		}
	}
}

// clearEdges forgets the last frame's presses and releases, but for those that still wait for a fixed step.
func (s *State) clearEdges() {
	s.eachStateWithEdges(func(state *controlState) {
		state.frameEdges = edges{}
		state.stepEdges = edges{}
	})
	isPending := func(state controlState) bool { return state.pendingEdges != edges{} }
	s.withEdges = slices.DeleteFunc(s.withEdges, func(c *control) bool {
		c.hasEdges = slices.ContainsFunc(c.states[:], isPending)
		return !c.hasEdges
	})
}

// takePendingEdges gives the waiting presses and releases to the fixed step that is about to run, and to no other.
func (s *State) takePendingEdges() {
	s.eachStateWithEdges(func(state *controlState) {
		state.stepEdges = state.pendingEdges
		state.pendingEdges = edges{}
	})
}

// dropPendingEdges keeps presses and releases from reaching the first fixed step after a pause.
func (s *State) dropPendingEdges() {
	s.eachStateWithEdges(func(state *controlState) { state.pendingEdges = edges{} })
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
		button := s.buttons[event.Button]
		if button == nil {
			return fmt.Errorf("input: %w", unknownButtonError(event.Button, nil))
		}
		s.setButton(button, event.ID, event.Value)
	case PointerMoved:
		s.pointer = event.Position
	case WheelTurned:
		s.wheel = s.wheel.Add(event.Position)
	case TextTyped:
		s.text += event.Text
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
	s.padConnected[pad] = connected
	if connected {
		return
	}
	for _, name := range Buttons() {
		s.setButton(s.buttons[name], pad, 0)
	}
}

// applyTouch adds, moves or removes a finger. One that lands on an empty screen acts as the mouse until it lifts.
func (s *State) applyTouch(event Event) {
	index := slices.IndexFunc(s.touches, func(t Touch) bool { return t.ID == event.ID })
	known := index >= 0
	down := event.Value > 0
	switch {
	case known && down:
		s.touches[index].Position = event.Position
	case known:
		s.touches = slices.Delete(s.touches, index, index+1)
	case down:
		s.touches = append(s.touches, Touch{ID: event.ID, Position: event.Position})
		if len(s.touches) == 1 {
			s.pointerTouch = &event.ID
		}
	}
	if s.pointerTouch == nil || *s.pointerTouch != event.ID {
		return
	}
	s.pointer = event.Position
	s.setButton(s.buttons[MouseLeft], anyDevice, event.Value)
	if !down {
		s.pointerTouch = nil
	}
}
