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

// control is the state of a button or an action on each gamepad, after that on anyDevice.
type control [1 + MaxPads]controlState

// activeButton is a button that is pushed, or has an edge to report.
type activeButton struct {
	name   Button
	raw    [1 + MaxPads]float64 // the value that each device last sent
	states control
}

// combineButtons works out an action's state on one device: the highest value of its buttons, and whether any is down.
func (s *State) combineButtons(names []Button, device int) (value float64, down bool) {
	for _, name := range names {
		if button := s.seen.find(name); button != nil {
			value = max(value, button.states[device].value)
			down = down || button.states[device].down
		}
	}
	return value, down
}

// stateOf returns a copy of an action's or a button's state. Inside a fixed step, the copy's frameEdges are those
// of the step, so that callers need not ask where they are.
func (s *State) stateOf(name Button, pad int) (controlState, error) {
	action := s.findAction(name)
	if action == nil && !s.isButton[name] {
		return controlState{}, unknownButtonError(name, s.actions)
	}
	if pad < 0 || pad > MaxPads {
		return controlState{}, fmt.Errorf("there is no gamepad %d: they count from 1 to %d", pad, MaxPads)
	}
	var state controlState
	if action != nil {
		state = action.states[pad]
	} else if button := s.seen.find(name); button != nil {
		state = button.states[pad]
	}
	if s.host.InFixedStep() {
		state.frameEdges = state.stepEdges
	}
	return state, nil
}

// setButton takes in a button's new value from one device, and updates the actions that are bound to it.
func (s *State) setButton(name Button, device int, value float64) {
	button := s.seen.activate(name)
	value = min(value, 1)
	button.raw[device] = value
	if device != anyDevice {
		s.setState(&button.states[device], value, value >= downThreshold)
	}
	strongest := slices.Max(button.raw[:])
	s.setState(&button.states[anyDevice], strongest, strongest >= downThreshold)
	for i := range s.actions {
		if slices.Contains(s.actions[i].buttons, name) {
			s.updateAction(&s.actions[i])
		}
	}
}

// updateAction brings an action into line with its buttons, on every device.
func (s *State) updateAction(a *action) {
	for device := range a.states {
		value, down := s.combineButtons(a.buttons, device)
		s.setState(&a.states[device], value, down)
	}
}

// setState stores a control's state on one device, and records an edge if it went down or up.
func (s *State) setState(state *controlState, value float64, down bool) {
	state.value = value
	if state.down == down {
		return
	}
	state.down = down
	state.frameEdges.record(down)
	if !s.host.Paused() {
		state.pendingEdges.record(down)
	}
}
