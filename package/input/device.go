package input

import (
	"cmp"
	"fmt"
)

// Device reads buttons from one gamepad, from one player's devices, or from every device at once. An unknown name is
// reported, and is up. Get one from [State.Pad], [State.Player] or [State.Raw]: the zero value is of no use.
type Device struct {
	state    *State
	pad      int
	player   int  // or everyone
	isPlayer bool // it came from State.Player, so its player must be one that exists
	raw      bool
}

// Pad returns one gamepad, counted from 1. Pad 0 is every device at once.
func (s *State) Pad(number int) Device { return Device{state: s, pad: number} }

// Raw returns every device as the hands work it, for a user interface to read. There a name is always a key's or a button's and
// never an action's, what [State.Take] has hidden is still seen, and what [State.Drive] pushes is not.
func (s *State) Raw() Device { return Device{state: s, raw: true} }

// check refuses a gamepad or a player that cannot exist.
func (d Device) check() error {
	if d.pad < 0 || d.pad > MaxPads {
		return fmt.Errorf("there is no gamepad %d: they count from 1 to %d", d.pad, MaxPads)
	}
	if d.isPlayer && (d.player < 1 || d.player > MaxPlayers) {
		return fmt.Errorf("there is no player %d: they count from 1 to %d", d.player, MaxPlayers)
	}
	return nil
}

func (d Device) view() int {
	if d.isPlayer {
		return playerView(d.player)
	}
	return d.pad
}

// resolve returns the action that a name means here, or nil if it means a key or a button.
func (d Device) resolve(name Button) (*action, error) {
	s := d.state
	if d.raw {
		return nil, s.checkButtons([]Button{name})
	}
	a := s.actionFor(name, d.player)
	if a == nil && !s.isButton[name] {
		player := Player{Device: d}
		return nil, unknownButtonError(name, player.Actions())
	}
	return a, d.check()
}

// read returns a copy of an action's or a button's state. Inside a fixed step, the copy's frameEdges are those
// of the step, so that callers need not ask where they are.
func (d Device) read(name Button) (controlState, error) {
	s := d.state
	action, err := d.resolve(name)
	if err != nil {
		return controlState{}, err
	}
	if action == nil && !s.wasRead[name] {
		s.wasRead[name] = true
	}
	var state controlState
	if d.isHidden(name, action != nil) {
		return state, nil
	}
	if action != nil {
		state = action.states[d.view()]
	} else if button := s.seen.find(name); button != nil && d.raw {
		state = button.physical
	} else if button != nil {
		state = button.states[d.view()]
	}
	if s.host.InFixedStep() {
		state.frameEdges = state.stepEdges
	}
	return state, nil
}

// readAxis is [Device.Axis] for a script, which gets the error.
func (d Device) readAxis(negative, positive Button) (float64, error) {
	low, lowErr := d.read(negative)
	high, highErr := d.read(positive)
	return high.value - low.value, cmp.Or(lowErr, highErr)
}

// stateOf reports any error to the engine, and then returns the state of a button that is up.
func (d Device) stateOf(b Button) controlState {
	state, err := d.read(b)
	d.state.host.Report(err)
	return state
}

// Down reports whether a button is held. An analogue one is, from half way.
func (d Device) Down(b Button) bool { return d.stateOf(b).down }

// Pressed reports whether a button went down in this frame or, in a fixed step, since the step before.
func (d Device) Pressed(b Button) bool { return d.stateOf(b).frameEdges.pressed }

// Released reports whether a button went up in this frame or, in a fixed step, since the step before.
func (d Device) Released(b Button) bool { return d.stateOf(b).frameEdges.released }

// Repeated reports a press, and is true again at intervals while the button is held, as a key types. See [State.SetRepeat].
func (d Device) Repeated(b Button) bool { return d.stateOf(b).pressedOrRepeated() }

// Value returns how far a button is pushed, from 0 to 1.
func (d Device) Value(b Button) float64 { return d.stateOf(b).value }

// Axis returns positive's value less negative's, from -1 to 1.
func (d Device) Axis(negative, positive Button) float64 { return d.Value(positive) - d.Value(negative) }
