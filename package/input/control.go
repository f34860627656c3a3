package input

import (
	"fmt"
	"slices"
)

// anyDevice is the index, beside the gamepads' 1 to MaxPads, of the state that joins every device.
// In an event it stands for the keyboard, the mouse and touches.
const anyDevice = 0

// downThreshold is how far an analogue button must be pushed to count as down.
const downThreshold = 0.5

// edges says whether a button went down, went up or did both, in some span of time.
type edges struct{ pressed, released bool }

// record notes that the button has just gone down, or up.
func (e *edges) record(down bool) {
	if down {
		e.pressed = true
	} else {
		e.released = true
	}
}

// controlState is the state of one button or action, on one gamepad or on any device.
type controlState struct {
	value float64 // from 0 to 1
	down  bool

	frameEdges   edges // of this frame
	stepEdges    edges // that the running fixed step sees
	pendingEdges edges // that no fixed step has seen yet; the next one takes them
}

// control is a button or an action: anything that a game can ask about by name.
type control struct {
	states   [1 + MaxPads]controlState // by gamepad, after anyDevice
	raw      [1 + MaxPads]float64      // for a button: the value that each device last sent
	buttons  []*control                // for an action: the buttons that it is bound to
	hasEdges bool                      // it is listed in State.withEdges
}

// combineButtons works out an action's state on one device: the highest value of its buttons, and whether any is down.
func (c *control) combineButtons(device int) (value float64, down bool) {
	for _, button := range c.buttons {
		state := &button.states[device]
		value = max(value, state.value)
		down = down || state.down
	}
	return value, down
}

// stateOf returns a copy of an action's or a button's state. Inside a fixed step, the copy's frameEdges are those
// of the step, so that callers need not ask where they are.
func (s *State) stateOf(name Button, pad int) (controlState, error) {
	c := s.actions[name]
	if c == nil {
		c = s.buttons[name]
	}
	if c == nil {
		return controlState{}, unknownButtonError(name, s.actions)
	}
	if pad < 0 || pad > MaxPads {
		return controlState{}, fmt.Errorf("there is no gamepad %d: they count from 1 to %d", pad, MaxPads)
	}
	state := c.states[pad]
	if s.host.InFixedStep() {
		state.frameEdges = state.stepEdges
	}
	return state, nil
}

// setButton takes in a button's new value from one device, and updates the actions that are bound to it.
func (s *State) setButton(button *control, device int, value float64) {
	value = min(value, 1)
	button.raw[device] = value
	if device != anyDevice {
		s.setState(button, device, value, value >= downThreshold)
	}
	strongest := slices.Max(button.raw[:])
	s.setState(button, anyDevice, strongest, strongest >= downThreshold)
	for _, action := range s.actionOrder {
		if slices.Contains(action.buttons, button) {
			s.updateAction(action)
		}
	}
}

// updateAction brings an action into line with its buttons, on every device.
func (s *State) updateAction(action *control) {
	for device := range action.states {
		value, down := action.combineButtons(device)
		s.setState(action, device, value, down)
	}
}

// setState stores a control's state on one device, and records an edge if it went down or up.
func (s *State) setState(c *control, device int, value float64, down bool) {
	state := &c.states[device]
	state.value = value
	if state.down == down {
		return
	}
	state.down = down
	state.frameEdges.record(down)
	if !s.host.Paused() {
		state.pendingEdges.record(down)
	}
	if !c.hasEdges {
		c.hasEdges = true
		s.withEdges = append(s.withEdges, c)
	}
}
