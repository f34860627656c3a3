package window

import (
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/jengine-go/jengine/package/input"
)

// deadZone is how far a stick can drift from its centre without counting.
const deadZone = 0.2

type gamepad struct {
	id     ebiten.GamepadID
	values map[input.Button]float64
}

// pollPads gives each gamepad with a standard layout the lowest free number.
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
			if i = slices.Index(d.pads[:], nil); i < 0 || !ebiten.IsStandardGamepadLayoutAvailable(id) {
				continue
			}
			d.pads[i] = &gamepad{id, map[input.Button]float64{}}
			d.in.Inject(input.Event{Kind: input.PadChanged, ID: i + 1, Value: 1})
		}
		d.pads[i].poll(d.in, i+1)
	}
}

func (pad *gamepad) poll(in *input.State, number int) {
	set := func(button input.Button, value float64) {
		if pad.values[button] != value {
			pad.values[button] = value
			in.Inject(input.Event{Button: button, ID: number, Value: value})
		}
	}
	for source, button := range [...]input.Button{
		ebiten.StandardGamepadButtonRightBottom: input.PadA, ebiten.StandardGamepadButtonRightRight: input.PadB,
		ebiten.StandardGamepadButtonRightLeft: input.PadX, ebiten.StandardGamepadButtonRightTop: input.PadY,
		ebiten.StandardGamepadButtonFrontTopLeft: input.PadLeftBumper, ebiten.StandardGamepadButtonFrontTopRight: input.PadRightBumper,
		ebiten.StandardGamepadButtonFrontBottomLeft: input.PadLeftTrigger, ebiten.StandardGamepadButtonFrontBottomRight: input.PadRightTrigger,
		ebiten.StandardGamepadButtonCenterLeft: input.PadBack, ebiten.StandardGamepadButtonCenterRight: input.PadStart,
		ebiten.StandardGamepadButtonLeftStick: input.PadLeftStick, ebiten.StandardGamepadButtonRightStick: input.PadRightStick,
		ebiten.StandardGamepadButtonLeftTop: input.PadUp, ebiten.StandardGamepadButtonLeftBottom: input.PadDown,
		ebiten.StandardGamepadButtonLeftLeft: input.PadLeft, ebiten.StandardGamepadButtonLeftRight: input.PadRight,
	} {
		set(button, ebiten.StandardGamepadButtonValue(pad.id, ebiten.StandardGamepadButton(source)))
	}
	for axis, ends := range [...][2]input.Button{
		ebiten.StandardGamepadAxisLeftStickHorizontal: {input.StickLeft, input.StickRight}, ebiten.StandardGamepadAxisLeftStickVertical: {input.StickUp, input.StickDown},
		ebiten.StandardGamepadAxisRightStickHorizontal: {input.AimLeft, input.AimRight}, ebiten.StandardGamepadAxisRightStickVertical: {input.AimUp, input.AimDown},
	} {
		value := ebiten.StandardGamepadAxisValue(pad.id, ebiten.StandardGamepadAxis(axis))
		set(ends[0], max(-value-deadZone, 0)/(1-deadZone))
		set(ends[1], max(value-deadZone, 0)/(1-deadZone))
	}
}
