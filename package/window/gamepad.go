package window

import (
	"fmt"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
)

// gamepad is a connected gamepad.
type gamepad struct {
	id      ebiten.GamepadID
	guessed guessedLayout            // for as long as it has no standard one
	values  map[input.Button]float64 // as the game was last told
}

// padReading is a gamepad's buttons, from 0 to 1, and its axes, from -1 to 1. Both are in the standard layout's order.
type padReading struct {
	buttons [ebiten.StandardGamepadButtonCenterCenter]float64 // up to the home button, which is the system's
	axes    [ebiten.StandardGamepadAxisMax + 1]float64
}

// AddPadMappings gives gamepads the standard layout, from lines in the format of SDL's gamecontrollerdb.txt. Ebitengine has
// that file, so this is for newer pads. It holds for the whole process. After an error, nothing has changed.
func (*Window) AddPadMappings(lines string) error {
	if _, err := ebiten.UpdateStandardGamepadLayoutMappings(lines); err != nil {
		return fmt.Errorf("the gamepad mappings cannot be read: %w", err)
	}
	return nil
}

// pollPads notes the gamepads that have been disconnected and connected, and sends what has changed on each.
func (d *devices) pollPads() {
	d.padIDs = ebiten.AppendGamepadIDs(d.padIDs[:0])
	for i, pad := range d.pads {
		if pad != nil && !slices.Contains(d.padIDs, pad.id) {
			d.pads[i] = nil
			d.fresh.Inject(input.Event{Kind: input.PadChanged, ID: i + 1})
		}
	}
	for _, id := range d.padIDs {
		i := slices.IndexFunc(d.pads[:], func(pad *gamepad) bool { return pad != nil && pad.id == id })
		if i < 0 {
			i = d.connectPad(id)
		}
		if i >= 0 {
			d.pads[i].send(&d.fresh, i+1, d.pads[i].read(), d.in.DeadZone())
		}
	}
}

// connectPad gives a new gamepad the lowest free number, and returns its index in d.pads, or -1 if no number is free. One with
// no standard layout also gets -1 until a button is pressed, since some mice and keyboards claim to be gamepads.
func (d *devices) connectPad(id ebiten.GamepadID) int {
	i := slices.Index(d.pads[:], nil)
	if i < 0 {
		return -1
	}
	unmapped := readUnmapped(id)
	if !ebiten.IsStandardGamepadLayoutAvailable(id) && !slices.Contains(unmapped.buttons[:], 1) {
		return -1
	}
	d.pads[i] = &gamepad{id: id, guessed: guessLayout(unmapped), values: map[input.Button]float64{}}
	d.fresh.Inject(input.Event{Kind: input.PadChanged, ID: i + 1, Value: 1})
	return i
}

func (d *devices) rumble(asked input.PadRumble) {
	pad := d.pads[asked.Pad-1]
	if pad == nil { // its connection was injected, and is not a real one
		return
	}
	ebiten.VibrateGamepad(pad.id, &ebiten.VibrateGamepadOptions{
		Duration: time.Duration(asked.Seconds * float64(time.Second)), StrongMagnitude: asked.Strong, WeakMagnitude: asked.Weak,
	})
}

func (pad *gamepad) read() (now padReading) {
	if !ebiten.IsStandardGamepadLayoutAvailable(pad.id) {
		return pad.guessed.apply(readUnmapped(pad.id))
	}
	for i := range now.buttons {
		now.buttons[i] = ebiten.StandardGamepadButtonValue(pad.id, ebiten.StandardGamepadButton(i))
	}
	for i := range now.axes {
		now.axes[i] = ebiten.StandardGamepadAxisValue(pad.id, ebiten.StandardGamepadAxis(i))
	}
	return now
}

// send sends the buttons and sticks that have changed, as those of the pad with a number.
func (pad *gamepad) send(in injector, number int, now padReading, zone input.DeadZone) {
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
		set(button, now.buttons[source])
	}
	// An axis runs from -1 to 1. To the game it is two buttons, one for each direction, that run from 0 to 1.
	setAxis := func(negative, positive input.Button, value float64) {
		set(negative, max(-value, 0))
		set(positive, max(value, 0))
	}
	axes := &now.axes
	left := zone.Apply(pack.V(axes[ebiten.StandardGamepadAxisLeftStickHorizontal], axes[ebiten.StandardGamepadAxisLeftStickVertical]))
	right := zone.Apply(pack.V(axes[ebiten.StandardGamepadAxisRightStickHorizontal], axes[ebiten.StandardGamepadAxisRightStickVertical]))
	setAxis(input.StickLeft, input.StickRight, left.X)
	setAxis(input.StickUp, input.StickDown, left.Y)
	setAxis(input.AimLeft, input.AimRight, right.X)
	setAxis(input.AimUp, input.AimDown, right.Y)
}
