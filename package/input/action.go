package input

import (
	"fmt"
	"slices"

	"github.com/jengine-go/jengine/script/plaindata"
)

// action is a name for some buttons. Saves hold its fields by their names.
type action struct {
	name    Button
	buttons []Button // replaced, never changed
	states  control  `keep:"memory"`
}

// findAction returns nil if there is none of that name. The pointer is good until the next Bind.
func (s *State) findAction(name Button) *action {
	for i := range s.actions {
		if s.actions[i].name == name {
			return &s.actions[i]
		}
	}
	return nil
}

// Bind makes an action that is down while any of its buttons is, in place of any earlier binding.
// An action may share a key's name, such as "left", and then hides the key.
func (s *State) Bind(action Button, buttons ...Button) error {
	for _, name := range buttons {
		if !s.isButton[name] {
			return unknownButtonError(name, nil)
		}
	}
	s.bind(action, slices.Clone(buttons))
	return nil
}

func (s *State) bind(name Button, buttons []Button) {
	if s.findAction(name) == nil {
		s.actions = append(s.actions, action{name: name})
	}
	a := s.findAction(name)
	a.buttons = buttons
	s.settleAction(a)
	s.unsaved.list = slices.Clone(s.actions)
}

// settleAction is updateAction with no edge recorded, so that a button that is already held is not a new press.
func (s *State) settleAction(a *action) {
	for device := range a.states {
		state := &a.states[device]
		state.value, state.down = s.combineButtons(a.buttons, device)
	}
}

// unknownButtonError suggests the nearest name among the buttons, and among any actions that are given.
func unknownButtonError(b Button, actions []action) error {
	var names []string
	for _, name := range Buttons() {
		names = append(names, string(name))
	}
	for _, a := range actions {
		names = append(names, string(a.name))
	}
	return fmt.Errorf("unknown button %q%s", b, plaindata.Hint(string(b), names))
}
