package input

// Device reads buttons from one gamepad, or from every device at once. An unknown name is reported, and is up.
// Get one from [State.Pad]: the zero value is of no use.
type Device struct {
	state *State
	pad   int
}

// Pad returns one gamepad, counted from 1. Pad 0 is every device at once.
func (s *State) Pad(number int) Device { return Device{state: s, pad: number} }

// stateOf reports any error to the engine, and then returns the state of a button that is up.
func (d Device) stateOf(b Button) controlState {
	state, err := d.state.stateOf(b, d.pad)
	d.state.host.Report(err)
	return state
}

// Down reports whether a button is held. An analogue one is, from half way.
func (d Device) Down(b Button) bool { return d.stateOf(b).down }

// Pressed reports whether a button went down in this frame or, in a fixed step, since the step before.
func (d Device) Pressed(b Button) bool { return d.stateOf(b).frameEdges.pressed }

// Released is Pressed for going up.
func (d Device) Released(b Button) bool { return d.stateOf(b).frameEdges.released }

// Value returns how far a button is pushed, from 0 to 1.
func (d Device) Value(b Button) float64 { return d.stateOf(b).value }

// Axis returns positive's value less negative's, from -1 to 1.
func (d Device) Axis(negative, positive Button) float64 { return d.Value(positive) - d.Value(negative) }
