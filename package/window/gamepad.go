package window

import (
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/jengine-go/jengine/package/input"
)

// deadZone is how far a stick can drift from its centre without counting, as a share of its whole travel.
const deadZone = 0.2

// gamepad is a connected gamepad.
type gamepad struct {
	id     ebiten.GamepadID
	values map[input.Button]float64 // as the game was last told
}

// pollPads notes the gamepads that have been disconnected and connected, and sends what has changed on each.
func (d *devices) pollPads() {
	d.padIDs = ebiten.AppendGamepadIDs(d.padIDs[:0])
	for i, pad := range d.pads {
		if pad != nil && !slices.Contains(d.padIDs, pad.id) {
			d.pads[i] = nil
			d.in.Inject(input.Event{Kind: input.PadChanged, ID: i + 1})
		}
	}
	for _, id := range d.padIDs {
		i := slices.IndexFunc(d.pads[:], func(pad *gamepad) bool { return pad != nil && pad.id == id })
		if i < 0 {
			i = d.connectPad(id)
		}
		if i >= 0 {
			d.pads[i].poll(d.in, i+1)
		}
	}
}

// connectPad gives a new gamepad the lowest free number, and returns its index in d.pads.
// It returns -1 if no number is free, or if the gamepad does not have the standard layout.
func (d *devices) connectPad(id ebiten.GamepadID) int {
	i := slices.Index(d.pads[:], nil)
	if i < 0 || !ebiten.IsStandardGamepadLayoutAvailable(id) {
		return -1
	}
	d.pads[i] = &gamepad{id: id, values: map[input.Button]float64{}}
	d.in.Inject(input.Event{Kind: input.PadChanged, ID: i + 1, Value: 1})
	return i
}

// poll sends the buttons and sticks that have changed, as those of the pad with a number.
func (pad *gamepad) poll(in *input.State, number int) {
	set := func(button input.Button, value float64) {
		if pad.values[button] != value {
			pad.values[button] = value
			in.Inject(input.Event{Button: button, ID: number, Value: value})
		}
	}
	buttons := [...]input.Button{
		ebiten.StandardGamepadButtonRightBottom:      input.PadA,
		ebiten.StandardGamepadButtonRightRight:       input.PadB,
		ebiten.StandardGamepadButtonRightLeft:        input.PadX,
		ebiten.StandardGamepadButtonRightTop:         input.PadY,
		ebiten.StandardGamepadButtonFrontTopLeft:     input.PadLeftBumper,
		ebiten.StandardGamepadButtonFrontTopRight:    input.PadRightBumper,
		ebiten.StandardGamepadButtonFrontBottomLeft:  input.PadLeftTrigger,
		ebiten.StandardGamepadButtonFrontBottomRight: input.PadRightTrigger,
		ebiten.StandardGamepadButtonCenterLeft:       input.PadBack,
		ebiten.StandardGamepadButtonCenterRight:      input.PadStart,
		ebiten.StandardGamepadButtonLeftStick:        input.PadLeftStick,
		ebiten.StandardGamepadButtonRightStick:       input.PadRightStick,
		ebiten.StandardGamepadButtonLeftTop:          input.PadUp,
		ebiten.StandardGamepadButtonLeftBottom:       input.PadDown,
		ebiten.StandardGamepadButtonLeftLeft:         input.PadLeft,
		ebiten.StandardGamepadButtonLeftRight:        input.PadRight,
	}
	for source, button := range buttons {
		set(button, ebiten.StandardGamepadButtonValue(pad.id, ebiten.StandardGamepadButton(source)))
	}
	// An axis runs from -1 to 1. To the game it is two buttons, one for each direction, that run from 0 to 1.
	axes := [...]struct{ negative, positive input.Button }{
		ebiten.StandardGamepadAxisLeftStickHorizontal:  {negative: input.StickLeft, positive: input.StickRight},
		ebiten.StandardGamepadAxisLeftStickVertical:    {negative: input.StickUp, positive: input.StickDown},
		ebiten.StandardGamepadAxisRightStickHorizontal: {negative: input.AimLeft, positive: input.AimRight},
		ebiten.StandardGamepadAxisRightStickVertical:   {negative: input.AimUp, positive: input.AimDown},
	}
	for source, axis := range axes {
		value := ebiten.StandardGamepadAxisValue(pad.id, ebiten.StandardGamepadAxis(source))
		set(axis.negative, max(-value-deadZone, 0)/(1-deadZone))
		set(axis.positive, max(value-deadZone, 0)/(1-deadZone))
	}
}
